package importance

import (
	"math"
	"slices"

	"importances/core/chance"
	"importances/core/information"
)

// pairTest decides which of a search's candidates are real.
type pairTest struct {
	search      *pairSearch
	target      *Target
	singles     []*Single
	law         chance.Law
	tablesTried int
}

// partner is a column with which another one tells more.
type partner struct {
	column int
	// together is what the other tells once this one is known.
	together Estimate
	// p is corrected for all the pairs of the other column.
	p float64
}

// confirmedPartners tests a column's candidates. Each of the two must add to the other, at a level that is
// corrected (Bonferroni) for every table that the search tried.
func (t *pairTest) confirmedPartners(column int, pairs []candidate) []partner {
	var partners []partner
	for _, pair := range pairs {
		other := pair.A
		if other == column {
			other = pair.B
		}
		index := &t.search.Indexes[pair.Resolution]
		if onlySuppresses(index, pair) {
			continue
		}
		// On dependent rows each direction is slow to test, and most pairs fail the first.
		together, p := t.conditionalInformation(pair.Resolution, column, other)
		if !t.couldBeChance(p) {
			_, backward := t.conditionalInformation(pair.Resolution, other, column)
			p = max(p, backward)
		}
		if t.couldBeChance(p) {
			continue
		}
		tablesOfColumn := len(pairResolutions) * (t.search.Columns - 1)
		partners = append(partners, partner{column: other, together: together, p: p * float64(tablesOfColumn)})
	}
	return partners
}

// couldBeChance reports whether a p-value is too large, once it has paid for all the tables that were tried.
func (t *pairTest) couldBeChance(p float64) bool { return p*float64(t.tablesTried) > partnerAlpha }

// conditionalInformation estimates I(column; y | given), with chance taken within each level of the given column.
// Its p-value is for the part beyond what the column tells alone.
func (t *pairTest) conditionalInformation(resolution, column, given int) (estimate Estimate, p float64) {
	index := &t.search.Indexes[resolution]
	groups := index.groups()
	var total statistic
	var independent chance.Moments
	counts := index.crossTabulate(nil, given, column, column+1)
	for stratum := range slices.Chunk(counts, index.levels(column)*groups) {
		joint := information.FromCounts(stratum, groups)
		part := statisticOf(joint)
		total.g += part.g
		total.sumOfSquares += part.sumOfSquares
		independent = independent.Plus(t.nullOf(joint))
	}
	alone := information.FromCounts(index.counts(column, column+1), groups)
	shownAlone := max(index.g(column)-t.nullOf(alone).Mean, 0)
	if p := independent.PValue(total.g - shownAlone); t.couldBeChance(p) {
		return Estimate{}, p // a wider law would only make it worse
	}
	null := t.law.Widen(independent, total.g, func() chance.View {
		layout := &t.target.BitLayouts[resolution]
		feature := t.singles[column].Bitmaps[resolution].levelsByRow(layout)
		return chance.View{
			Feature: chance.Side{Codes: feature.Of, Levels: feature.Count},
			Target:  t.target.groupedSide(&layout.Grouping),
			Given:   t.singles[given].Bitmaps[resolution].levelsByRow(layout),
		}
	})
	estimate = total.beyond(null.Size, independent, t.search.Rows)
	return estimate, null.Test.PValue(total.g - shownAlone)
}

func (t *pairTest) nullOf(joint *information.Joint) chance.Moments {
	return t.law.ForTarget(joint.Targets).Moments(joint.Features)
}

// When a pair's gain is more than suppression. These are judgements.
const (
	// decisiveGain is the gain, over what the two columns tell apart, that counts whatever its cause.
	decisiveGain = 1.0
	// The columns' relation to each other can explain a gain only if it is at least relationShare of it.
	relationShare = 0.1
	// interactionShare is the part of the gain that a true interaction must account for.
	interactionShare = 0.5
)

// onlySuppresses reports whether a pair's gain is no interaction, but one column correcting for the other, as a
// suppressor variable does.
//
// A penguin's sex says nothing of its species, yet it sharpens what its size says, because it bears on size.
// So where two columns are related, their pair counts only if the effect of one changes with the other, or if
// together they tell at least twice what they tell apart.
func onlySuppresses(index *bitmapIndex, pair candidate) bool {
	if pair.Gain >= decisiveGain*(index.g(pair.A)+index.g(pair.B)) {
		return false
	}
	table := threeWayTable{
		counts: index.crossTabulate(nil, pair.A, pair.B, pair.B+1),
		sides:  [3]int{index.levels(pair.A), index.levels(pair.B), index.groups()},
	}
	freedom := float64((table.sides[0] - 1) * (table.sides[1] - 1))
	relation := table.associationOfFirstTwo()
	related := relation > freedom+Deviations*math.Sqrt(2*freedom) && relation > relationShare*pair.Gain
	if !related {
		return false
	}
	interactionBeyondChance := table.interaction() - freedom*float64(index.groups()-1)
	return interactionBeyondChance < interactionShare*pair.Gain
}
