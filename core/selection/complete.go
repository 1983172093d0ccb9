package selection

import (
	"cmp"
	"slices"

	"importances/core/diagnose"
	"importances/core/fault"
	"importances/core/model"
	"importances/core/table"
)

// This file completes a short list from the model's choice: what else belongs on it, and what covers the rest.

func (b *listBuilder) take(choice *model.Choice) {
	b.Explained = &choice.Explained
	for _, pick := range choice.Picks {
		b.add(pick.Candidate, pick.Adds)
	}
	if b.OnlyOrder {
		return
	}
	if choice.IsCutShort {
		b.Notes = append(b.Notes, table.Notef("screened", nil,
			"The short list stops at %s, though more might each add a little.", fault.Count(len(b.chosen), "column")))
	}
	b.noteDifferences(choice)
	b.noteIfNearlyPerfect(choice)
	b.addUncovered(choice)
	b.addStandIns(choice)
	b.findCovers(choice)
}

// namesListed is how many columns a note names.
const namesListed = 5

func (b *listBuilder) noteDifferences(choice *model.Choice) {
	for _, pair := range choice.Differences {
		names := b.Problem.NamesOf([]int{b.features[pair[0]], b.features[pair[1]]})
		b.Notes = append(b.Notes, table.Notef("difference", names, "%s are nearly the same, and what tells is how they "+
			"differ. Add their difference as a column to see its effect.", fault.List(names, namesListed)))
	}
}

// nearlyPerfect is the share that honest columns seldom explain. It is the same as for a single column.
const nearlyPerfect = 0.98

func (b *listBuilder) noteIfNearlyPerfect(choice *model.Choice) {
	isFlagged := func(feature int) bool { return b.Findings.Leaks[feature] != diagnose.NoLeak }
	if choice.Explained.Share < nearlyPerfect || len(b.Features) < 2 || slices.ContainsFunc(b.Features, isFlagged) {
		return
	}
	b.Notes = append(b.Notes, diagnose.JointLeakNote(b.Problem, b.Features))
}

// addStandIns adds what the list would need if its suspects turned out to be leaks.
func (b *listBuilder) addStandIns(choice *model.Choice) {
	before := len(b.Features)
	for _, pick := range choice.WithoutSuspects {
		if !slices.Contains(b.chosen, pick.Candidate) {
			b.add(pick.Candidate, 0)
		}
	}
	if names := b.Problem.NamesOf(b.Features[before:]); len(names) > 0 {
		b.Notes = append(b.Notes, table.Notef("stand-ins", names,
			"The short list also has what it would need if the possible leak is one: %s.", fault.List(names, namesListed)))
	}
}

// When a column that the model did not pick is listed all the same. These are judgements.
const (
	// coveredShare is the part of its importance that its overlap with the list must stay below.
	coveredShare = 0.5
	// leastImportanceShare is of the best importance on the list.
	leastImportanceShare = 0.02
)

// addUncovered adds the columns that have firm evidence and are unrelated to the list. Those must tell something new,
// since I(x; y | list) ≥ I(x; y) - I(x; list), even where a model of the average cannot use it: they may change only
// the spread, or show only within a period.
func (b *listBuilder) addUncovered(choice *model.Choice) {
	before := len(b.Features)
	best := 0.0
	for _, feature := range b.Features {
		best = max(best, b.Importance.ByFeature[feature].Value)
	}
	for place, feature := range b.features {
		result := b.Importance.ByFeature[feature]
		// That time matters is no help with a later period.
		standsAlone := b.isFirm(feature) && !result.HasPartner() && !result.Clock
		if !standsAlone || result.Value <= leastImportanceShare*best || slices.Contains(b.chosen, place) {
			continue
		}
		overlap := 0.0
		for _, other := range b.chosen {
			overlap += b.overlap(choice, place, other)
		}
		if overlap < coveredShare*result.Value && len(b.chosen) < maxListed {
			b.add(place, 0)
		}
	}
	if names := b.Problem.NamesOf(b.Features[before:]); len(names) > 0 {
		b.Notes = append(b.Notes, table.Notef("no-gain", names, "The short list has %s for telling something that no "+
			"other column on it does, though held-out predictions got no better.", fault.List(names, namesListed)))
	}
}

// overlap is how much of a candidate a chosen one may tell. Time tells none of it, since the evidence has already
// allowed for time.
func (b *listBuilder) overlap(choice *model.Choice, place, chosen int) float64 {
	isClock := func(place int) bool { return b.Importance.ByFeature[b.features[place]].Clock }
	if isClock(chosen) && !isClock(place) {
		return 0
	}
	return choice.Overlap(place, chosen)
}

// maxListed keeps the list short where a great many unrelated columns each tell a little.
const maxListed = 40

// maxCovers is the most chosen columns that are named for another.
const maxCovers = 3

// findCovers names, for each column left out, the chosen ones that overlap it most, until they could tell all it does.
func (b *listBuilder) findCovers(choice *model.Choice) {
	for place, feature := range b.features {
		if !b.beatsChance(feature) || slices.Contains(b.chosen, place) {
			continue
		}
		overlaps := map[int]float64{}
		for _, other := range b.chosen {
			overlaps[other] = b.overlap(choice, place, other)
		}
		mostFirst := slices.Clone(b.chosen)
		slices.SortStableFunc(mostFirst, func(x, y int) int { return cmp.Compare(overlaps[y], overlaps[x]) })
		untold := b.Importance.ByFeature[feature].Value
		for _, other := range mostFirst[:min(len(mostFirst), maxCovers)] {
			if overlaps[other] == 0 || untold < 0 {
				break
			}
			b.CoveredBy[feature] = append(b.CoveredBy[feature], b.features[other])
			untold -= overlaps[other]
		}
	}
}
