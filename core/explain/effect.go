package explain

import (
	"math"
	"slices"

	"importances/core/chance"
	"importances/core/importance"
	"importances/core/problem"
)

// The directions of an Effect.
const (
	up          = "up"
	down        = "down"
	mixed       = "mixed"
	noDirection = "none"
)

const (
	// effectBins is few, so that each bin's mean is sure enough to quote.
	effectBins = 5
	// smallChartLevels is as many labels as a row's chart has room for.
	smallChartLevels = 8
	// missingShare is the part of the differences that missing values must account for, to be the story.
	missingShare = 0.5
)

// contrast is the two sets of rows that an effect compares.
type contrast struct {
	*comparison
	high, low *tally
	// tries counts the contrasts that it was picked from.
	tries     int
	direction string
	// shown is for the small chart.
	shown []*tally
	// among says, in words, to which rows it is confined.
	among string
}

// EffectOf gives an active feature's effect. It is nil if the rows that count have only one of its values.
func (o *Outcome) EffectOf(feature int, results *importance.Results) *Effect {
	result := results.ByFeature[feature]
	viewedOf := func(feature int) Viewed {
		own := results.ByFeature[feature]
		return NewViewed(o.problem.Features[feature].Column, own.View, own.Scope, own.Alone)
	}
	viewed := viewedOf(feature)
	var found contrast
	switch {
	case !result.BeatsChance(o.problem.Options.FDR):
		viewed.View = problem.View{}
		found = o.plainContrast(viewed)
	case needsPartner(result), result.HasPartner() && result.Alone.Bound < results.ByFeature[result.Partner].Alone.Bound:
		// Of a pair, the stronger column is told alone if it can be, and the weaker as it acts beside that one.
		found = o.contrastInPair(viewed, viewedOf(result.Partner))
	default:
		found = o.contrastAlone(viewed, result.Shape)
		best := results.OrderAlone[:min(len(results.OrderAlone), moderatedColumns)]
		if found.Unit != "target" || viewed.View.Kind != "" || !slices.Contains(best, feature) {
			break
		}
		for _, other := range best[:min(len(best), moderators)] {
			if other != feature && o.isModerated(viewed, viewedOf(other)) {
				found = o.contrastInPair(viewed, viewedOf(other))
				break
			}
		}
	}
	if found.low == nil {
		return nil
	}
	return o.describe(found, viewed)
}

// plainContrast is chosen without a look at the target: two halves, or the two commonest labels.
func (o *Outcome) plainContrast(viewed Viewed) contrast {
	c := o.compare(viewed, o.partition(viewed, 2, 2), true)
	found := contrast{comparison: c, tries: 1, direction: noDirection}
	if len(c.tallies) >= 2 {
		found.high, found.low = c.tallies[0], c.tallies[1]
		found.shown = c.tallies[:2]
	}
	return found
}

// contrastAlone sets the missing rows or a tail against the rest, a trend's ends against each other, and otherwise
// the surest extremes.
func (o *Outcome) contrastAlone(viewed Viewed, shape importance.Shape) contrast {
	parts := o.partition(viewed, effectBins, maxLabelsCompared)
	c := o.compare(viewed, parts, false)
	found := contrast{comparison: c, tries: 1, direction: mixed, shown: c.tallies}
	if len(c.tallies) < 2 {
		return found
	}
	present := c.tallies
	if parts.hasMissing {
		present = present[:len(present)-1]
	}
	first, last := present[0], present[len(present)-1]
	if parts.ordered {
		found.direction = c.directionOf(present, shape == importance.Linear || shape == importance.Monotone)
	}
	switch {
	case parts.hasMissing && c.missingTellsMost():
		found.high, found.direction = c.tallies[len(present)], mixed
		found.low = c.allBut(found.high, presentLabel)
	case viewed.View.IsTail():
		found.high = last
		if viewed.View.Kind == problem.LowTail {
			found.high = first
		}
		found.low = c.allBut(found.high, restLabel)
	case found.direction != mixed:
		found.high, found.low = last, first
	default:
		found.high, found.low = c.extremes(c.tallies)
		found.tries = len(c.tallies) * (len(c.tallies) - 1) / 2
		if viewed.View.Cycle() == nil {
			found.shown = found.largest()
		}
	}
	return found
}

// missingTellsMost compares the last part's sum of squares, against all the rest, with that between all parts.
func (c *comparison) missingTellsMost() bool {
	missing, between := c.tallies[len(c.tallies)-1], 0.0
	for _, t := range c.tallies {
		between += t.sum * t.mean()
	}
	between -= float64(len(c.tallies)-2) * c.variance // what chance adds for each further part
	rest := c.allBut(missing, "")
	return missing.sum*missing.mean()+rest.sum*rest.mean() >= missingShare*between
}

// directionOf is mixed if the means of some bins both rise and fall beyond chance, or do neither and are no trend.
func (c *comparison) directionOf(bins []*tally, isTrend bool) string {
	if len(bins) < 2 {
		return mixed
	}
	var rises, falls bool
	enough := deviationsFor(len(bins) - 1)
	for i, earlier := range bins {
		for _, later := range bins[i+1:] {
			deviations := c.deviations(later, earlier)
			rises = rises || deviations > enough
			falls = falls || deviations < -enough
		}
	}
	ends := c.deviations(bins[len(bins)-1], bins[0])
	isSteady := isTrend || len(bins) == 2 || math.Abs(ends) > chance.Z95
	switch {
	case isSteady && ends > 0 && !falls:
		return up
	case isSteady && ends < 0 && !rises:
		return down
	}
	return mixed
}

// largest keeps as many parts as a small chart can show: the two that are compared, and those with the most rows.
func (c *contrast) largest() []*tally {
	kept := slices.Clone(c.tallies)
	for len(kept) > smallChartLevels {
		smallest := -1
		for i, t := range kept {
			if t != c.high && t != c.low && (smallest < 0 || t.rows <= kept[smallest].rows) {
				smallest = i
			}
		}
		kept = append(kept[:smallest], kept[smallest+1:]...)
	}
	return kept
}

// A mean's difference may lie almost wholly in one half of another column, which the target's bins can hide. The best
// moderatedColumns are tried with the best moderators, for a difference confinedRatio times that in the other half.
// These are judgements. They choose words, and change no score.
const moderatedColumns, moderators, confinedRatio = 6, 2, 5

// isModerated compares the difference between a column's halves in each half of another column.
func (o *Outcome) isModerated(viewed, other Viewed) bool {
	own, given := o.partition(viewed, 2, 2), o.partition(other.forPairs(), 2, 2)
	if len(own.labels) != 2 || len(given.labels) != 2 {
		return false
	}
	c := o.compare(viewed, given.crossedAndLabelled(own), true)
	t := c.tallies
	if slices.ContainsFunc(t, func(t *tally) bool { return t.rows < leastOwnSpread }) {
		return false
	}
	first, second := math.Abs(t[1].mean()-t[0].mean()), math.Abs(t[3].mean()-t[2].mean())
	standardError := math.Sqrt(c.varianceOf(t[1], t[0]) + c.varianceOf(t[3], t[2]))
	return max(first, second) > confinedRatio*min(first, second) && math.Abs(first-second) > sureDeviations*standardError
}

// The search for pairs tries up to finestPairBins bins, and pairLabels labels.
const finestPairBins, pairLabels = 4, 12

// contrastInPair finds the value of the partner among whose rows the column makes the surest difference.
func (o *Outcome) contrastInPair(viewed, partner Viewed) contrast {
	var best contrast
	surest, tries := math.Inf(-1), 0
	for bins := 2; bins <= finestPairBins; bins++ {
		own := o.partition(viewed.forPairs(), bins, pairLabels)
		given := o.partition(partner.forPairs(), bins, pairLabels)
		c, lines := o.compareInPair(viewed, own, given)
		for i, line := range lines {
			tries += len(line) * (len(line) - 1) / 2
			high, low := c.extremes(o.largeEnough(line))
			if low == nil || c.deviations(high, low) <= surest {
				continue
			}
			surest = c.deviations(high, low)
			best = contrast{comparison: c, high: high, low: low, direction: mixed}
			best.among = condition(subjectOf(partner), given.labels[i])
			for _, t := range line {
				if t.rows > 0 {
					best.shown = append(best.shown, t)
				}
			}
		}
	}
	best.tries = tries
	return best
}

// rowsPerQuotedRow is a judgement: a cell with less than one row in so many is too small to stand for a column.
const rowsPerQuotedRow = 100

// largeEnough leaves out the small cells of a line, if two others remain.
func (o *Outcome) largeEnough(line []*tally) []*tally {
	var large []*tally
	for _, t := range line {
		if t.rows*rowsPerQuotedRow >= float64(o.problem.Rows) {
			large = append(large, t)
		}
	}
	if len(large) < 2 {
		return line
	}
	return large
}

// compareInPair tallies by both columns, and gives a line of the column's parts for each part of the partner.
func (o *Outcome) compareInPair(viewed Viewed, own, given partition) (c *comparison, lines [][]*tally) {
	c = o.compare(viewed, given.crossedAndLabelled(own), false)
	for i := range given.labels {
		lines = append(lines, c.tallies[i*len(own.labels):][:len(own.labels)])
	}
	return c, lines
}
