package selection

import (
	"context"
	"slices"
	"time"

	"importances/core/information"
	"importances/core/internal/count"
	"importances/core/internal/kernel"
	"importances/core/internal/order"
	"importances/core/table"
	"importances/core/task"
)

// candidates are features made ready to be crossed, all of them, with one pair of columns after another.
type candidates struct {
	features []Discrete
	// byLevels lists the features, fewest levels first. The first of them are in bundles, in that order.
	byLevels []int32
	bundles  []count.Bundle
	bundled  int
	// shared is set once the bundles have been in a batch.
	shared bool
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

// crossing is a task: some bundles, and the cells to cross them with.
type crossing struct {
	From, To int
	Cells    count.Cells
}

var crossJob = task.Define("crossing", func(bundles *[]count.Bundle, c *crossing) (fits []float64) {
	for i := c.From; i < c.To; i++ {
		some := (*bundles)[i].Fits(&c.Cells)
		fits = append(fits, some[:]...)
	}
	return fits
})

// entropies gives H(wanted | known, x) for each feature x.
func (c *candidates) entropies(ctx context.Context, wanted, known Discrete) ([]float64, error) {
	entropies, rows := make([]float64, len(c.features)), len(wanted.Codes)
	cells := count.NewCells(known.Codes, known.Levels, wanted.Codes, wanted.Levels)
	each := time.Duration(4*rows + 5000)
	tasks, bounds := task.Blocks(len(c.bundles), each)
	err := crossJob.Run(ctx, task.Batch[[]count.Bundle, crossing, []float64]{
		Shared: &c.bundles, Again: c.shared, Count: tasks, Work: each * time.Duration(len(c.bundles)),
		Input: func(i int) crossing {
			from, to := bounds(i)
			return crossing{from, to, *cells}
		},
		Merge: func(i int, fits []float64) {
			from, _ := bounds(i)
			places := c.byLevels[from*kernel.Lanes : c.bundled]
			for at, fit := range fits[:min(len(fits), len(places))] {
				entropies[places[at]] = -fit / float64(max(rows, 1))
			}
		},
	})
	c.shared = true
	for _, i := range c.byLevels[c.bundled:] {
		both, levels := cross(c.features[i], known)
		entropies[i] = information.Count(both, levels, wanted.Codes, wanted.Levels).ConditionalEntropy()
	}
	return entropies, err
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
