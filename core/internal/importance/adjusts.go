package importance

import (
	"math"

	"importances/core/information"
)

// onlyAdjusts reports whether a pair's gain is no interaction, but one column correcting for the other.
//
// A penguin's sex says nothing of its species, yet it sharpens what its size says, because it bears on size.
// So where two columns are related, their pair counts only if the effect of one changes with the other, or if
// together they tell at least twice what they tell apart.
func (b *board) onlyAdjusts(l lead) bool {
	at := &b.Layers[l.Resolution]
	if l.Gain >= 2*(at.Fits[l.A]+at.Fits[l.B]-2*at.Blank) {
		return false
	}
	groups, freedom := at.groups(), float64((at.levels(l.A)-1)*(at.levels(l.B)-1))
	interaction, apart := deviances(at.cross(nil, l.A, l.B, l.B+1), [3]int{at.levels(l.A), at.levels(l.B), groups})
	related := apart > freedom+deviations*math.Sqrt(2*freedom) && apart > l.Gain/10
	return related && interaction-freedom*float64(groups-1) < l.Gain/2
}

// deviances gives G for the interaction of a table's three sides, and for the relation of the first two.
// The first is against the best fit that keeps every two-way total, found by scaling to each in turn.
func deviances(counts []int32, sides [3]int) (interaction, related float64) {
	// Each margin sums over one side. Its place in that margin is a cell's index with that side's part removed.
	strides := [3]int{sides[1] * sides[2], sides[2], 1}
	place := func(cell, side int) int { return cell - cell/strides[side]%sides[side]*strides[side] }
	var wanted [3][]float64
	fitted, totals := make([]float64, len(counts)), make([]float64, len(counts))
	for side := range wanted {
		wanted[side] = make([]float64, len(counts))
		for cell, count := range counts {
			wanted[side][place(cell, side)] += float64(count)
			fitted[cell] = 1
		}
	}
	for round := range 3 * 20 {
		side := round % 3
		clear(totals)
		for cell, value := range fitted {
			totals[place(cell, side)] += value
		}
		for cell := range fitted {
			if at := place(cell, side); totals[at] > 0 {
				fitted[cell] *= wanted[side][at] / totals[at]
			}
		}
	}
	pairs := make([]int32, sides[0]*sides[1])
	for cell, count := range counts {
		if pairs[cell/sides[2]] += count; count > 0 {
			interaction += 2 * float64(count) * math.Log(float64(count)/fitted[cell])
		}
	}
	related, _ = evidence(information.FromCounts(pairs, sides[1]))
	return interaction, related
}
