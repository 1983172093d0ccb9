package problem

import (
	"slices"

	"importances/core/chance"
	"importances/core/table"
)

// bearOutWeakSigns asks whether many of the numbers differ much between each such candidate's groups. If few do, little
// can seem to matter through the groups, and the candidate is best left a feature.
func (f *frame) bearOutWeakSigns(candidates []groupCandidate, targetPlace int) {
	if !slices.ContainsFunc(candidates, func(c groupCandidate) bool { return c.sign == weakSign }) {
		return
	}
	witnesses := firstFew(f.placesWhere(func(place int) bool {
		return place != targetPlace && f.Columns[place].Kind == table.Numeric && f.profile(place).Aside == ""
	}))
	clustered := make([]int, len(candidates))
	for asked, witness := range witnesses {
		// A witness is sorted once for all the candidates, and only if any is still in doubt.
		var side *chance.Side
		for i := range candidates {
			candidate := &candidates[i]
			needed := witnessesNeeded(witnesses, candidate.place)
			isInDoubt := candidate.sign == weakSign && clustered[i]+len(witnesses)-asked >= needed
			if !isInDoubt || witness == candidate.place {
				continue
			}
			if side == nil {
				side = new(SideOf(&f.Columns[witness]).Remembered())
			}
			if candidate.groups.ShareBetween(*side) >= markingShare && candidate.groups.Clustering(*side) > clusteredDeviations {
				clustered[i]++
			}
			if clustered[i] >= needed {
				candidate.sign = impliedSign
			}
		}
	}
}

func witnessesNeeded(witnesses []int, candidate int) int {
	others := len(witnesses)
	if slices.Contains(witnesses, candidate) {
		others--
	}
	return max(leastConstantColumns, (others+witnessesPerClustered-1)/witnessesPerClustered)
}
