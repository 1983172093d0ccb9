package selection

import (
	"context"
	"slices"
	"time"

	"importances/core/internal/count"
	"importances/core/internal/kernel"
	"importances/core/internal/order"
	"importances/core/table"
	"importances/core/task"
)

// bundles holds the features of few levels, ready to be crossed all at once with one condition after another.
type bundles struct {
	// members lists those features, fewest levels first.
	members []int32
	list    []count.Bundle
	// shared is set once the list has been in a batch.
	shared bool
}

func newBundles(features []Discrete) *bundles {
	levels, codes, few := make([]uint64, len(features)), make([][]int16, len(features)), 0
	for i, f := range features {
		if levels[i], codes[i] = uint64(f.Levels), f.Codes; f.Levels <= count.BundleLevels {
			few++
		}
	}
	b := &bundles{members: order.Keys(levels)[:few]}
	for some := range slices.Chunk(b.members, kernel.Lanes) {
		b.list = append(b.list, count.NewBundle(table.Gather(codes, some), features[some[len(some)-1]].Levels))
	}
	return b
}

// crossing is a task: some bundles, and the cells to cross them with.
type crossing struct {
	From, To int
	Cells    count.Cells
}

var crossJob = task.Define("crossing", func(list *[]count.Bundle, c *crossing) (fits []float64) {
	for i := c.From; i < c.To; i++ {
		some := (*list)[i].Fits(&c.Cells)
		fits = append(fits, some[:]...)
	}
	return fits
})

// cross tells take H(wanted | known, x) for each member x.
func (b *bundles) cross(ctx context.Context, c *condition, take func(feature int, entropy float64)) error {
	rows, cells := len(c.known.Codes), count.NewCells(c.known.Codes, c.known.Levels, c.wanted.Codes, c.wanted.Levels)
	each, again := time.Duration(4*rows+5000), b.shared
	tasks, bounds := task.Blocks(len(b.list), each)
	b.shared = true
	return crossJob.Run(ctx, task.Batch[[]count.Bundle, crossing, []float64]{
		Shared: &b.list, Again: again, Count: tasks, Work: each * time.Duration(len(b.list)),
		Input: func(i int) crossing {
			from, to := bounds(i)
			return crossing{from, to, *cells}
		},
		Merge: func(i int, fits []float64) {
			from, _ := bounds(i)
			members := b.members[from*kernel.Lanes:]
			for at, fit := range fits[:min(len(fits), len(members))] {
				take(int(members[at]), -fit/float64(max(rows, 1)))
			}
		},
	})
}
