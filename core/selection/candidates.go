package selection

import (
	"slices"

	"importances/core/information"
	"importances/core/internal/count"
	"importances/core/internal/kernel"
	"importances/core/internal/order"
	"importances/core/table"
)

// candidates are features made ready to be crossed, all of them, with one pair of columns after another.
type candidates struct {
	features []Discrete
	// byLevels lists the features, fewest levels first. The first of them are in bundles, in that order.
	byLevels []int32
	bundles  []*count.Bundle
	bundled  int
}

func newCandidates(features []Discrete) *candidates {
	c, levels, codes := &candidates{features: features}, make([]uint64, len(features)), make([][]int16, len(features))
	for i, f := range features {
		if levels[i], codes[i] = uint64(f.Levels), f.Codes; f.Levels <= count.BundleLevels {
			c.bundled++
		}
	}
	c.byLevels = order.Keys(levels)
	for some := range slices.Chunk(c.byLevels[:c.bundled], kernel.Lanes) {
		c.bundles = append(c.bundles, count.NewBundle(table.Gather(codes, some), features[some[len(some)-1]].Levels))
	}
	return c
}

// entropies gives H(wanted | known, x) for each feature x.
func (c *candidates) entropies(wanted, known Discrete) []float64 {
	entropies, rows := make([]float64, len(c.features)), len(wanted.Codes)
	cells := count.NewCells(known.Codes, known.Levels, wanted.Codes, wanted.Levels)
	var fits [kernel.Lanes]float64
	for place, i := range c.byLevels[:c.bundled] {
		if place%kernel.Lanes == 0 {
			fits = c.bundles[place/kernel.Lanes].Fits(cells)
		}
		entropies[i] = -fits[place%kernel.Lanes] / float64(max(rows, 1))
	}
	for _, i := range c.byLevels[c.bundled:] {
		both, levels := cross(c.features[i], known)
		entropies[i] = information.Count(both, levels, wanted.Codes, wanted.Levels).ConditionalEntropy()
	}
	return entropies
}

// cross gives each pair of values a code. If there could be more pairs than rows, only those that occur get one.
func cross(a, b Discrete) (codes []int32, levels int) {
	codes, levels = make([]int32, len(a.Codes)), (a.Levels+1)*(b.Levels+1)
	for row, code := range a.Codes {
		codes[row] = (int32(code)+1)*int32(b.Levels+1) + int32(b.Codes[row]) + 1
	}
	if levels <= len(codes) {
		return codes, levels
	}
	seen := order.NewIndex(len(codes))
	for row, code := range codes {
		codes[row] = seen.ID(uint64(code))
	}
	return codes, seen.Len()
}

// entropyGiven is H(wanted | known).
func entropyGiven(wanted, known Discrete) float64 {
	return information.Count(known.Codes, known.Levels, wanted.Codes, wanted.Levels).ConditionalEntropy()
}
