package neighbour

import (
	"context"

	"importances/core/internal/kernel"
	"importances/core/internal/order"
	"importances/core/task"
)

// Gaps adds up the weighted gaps from rows to their neighbours, column by column.
//
// Wide rows would be fetched from memory once for each pair. So if they are few, the pairs wait, and are then
// taken through a slab of columns at a time, which stays in the cache. The sums are the same to the bit.
type Gaps struct {
	*Space
	sums []float64
	// slab is the number of columns taken at a time.
	slab int
	// waiting lists rows with where their others end.
	waiting [][2]int
	others  []kernel.Other
	// here and there hold rows while the Space has no copy of them all.
	here, there []float64
}

const slabCells = 1 << 16

// NewGaps takes the most neighbours that a row will have.
func (s *Space) NewGaps(neighbours int) *Gaps {
	width := s.Width()
	g := &Gaps{Space: s, sums: make([]float64, width), slab: width, here: make([]float64, width), there: make([]float64, width)}
	if slab := slabCells / s.rows &^ (2*kernel.Unroll - 1); slab >= 4*kernel.Unroll && 4*slab <= width && 2*min(neighbours, s.rows) <= width {
		g.slab = slab
	}
	return g
}

// Note lists a neighbour of the row that is added next, with the weight of the gaps to it.
func (g *Gaps) Note(other int32, weight float64) {
	g.others = append(g.others, kernel.Other{At: int(other) * g.slab, Weight: weight})
}

// Add adds the gaps from a row to the neighbours noted since the last call.
func (g *Gaps) Add(row int32) {
	if g.slab < g.Width() {
		g.waiting = append(g.waiting, [2]int{int(row), len(g.others)})
		return
	}
	point := g.Row(row, g.here)
	if g.dense != nil {
		g.AddGaps(g.sums, point, g.dense, g.others)
	} else {
		for _, other := range g.others {
			g.AddGaps(g.sums, point, g.Row(int32(other.At/g.slab), g.there), []kernel.Other{{Weight: other.Weight}})
		}
	}
	g.others = g.others[:0]
}

// Sums gives one sum for each coordinate, once all rows are added. They are incomplete if ctx is cancelled.
func (g *Gaps) Sums(ctx context.Context) []float64 {
	var cells []float64
	for first := 0; first < g.Width() && len(g.waiting) > 0; first += g.slab {
		if task.Step(ctx, "Adding up gaps", float64(first)/float64(g.Width())) != nil {
			break
		}
		end, start := min(first+g.slab, g.Width()), 0
		cells = g.lay(order.Resize(cells, g.slab*g.rows), first, g.slab)
		gauge := kernel.Gauge{Plain: max(g.Plain-first, 0), Complete: max(g.Complete-first, 0), Caps: g.Caps[first:], Fills: g.Fills[first:]}
		for _, w := range g.waiting {
			gauge.AddGaps(g.sums[first:end], cells[w[0]*g.slab:], cells, g.others[start:w[1]])
			start = w[1]
		}
	}
	return g.sums
}
