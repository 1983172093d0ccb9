package neighbour

import (
	"context"

	"importances/core/internal/kernel"
	"importances/core/internal/order"
	"importances/core/task"
)

// DifferenceSums adds up the weighted differences between rows and their neighbours, column by column.
// For each row, call AddNeighbour for each of its neighbours and then EndRow.
//
// A wide row would be fetched from memory once for each pair that it is in. So for a short, wide table the pairs are
// deferred, and then taken through one slab of columns at a time, which stays in the cache (loop tiling).
// The sums are the same to the bit either way.
type DifferenceSums struct {
	space *Space
	sums  []float64
	// slabWidth is the number of columns taken at a time. Pairs are deferred if it is less than the Space's Width.
	slabWidth int
	// neighbours holds those not yet summed, with their offsets in a matrix of slabWidth columns.
	neighbours []kernel.WeightedRow
	deferred   []deferredRow
}

// deferredRow is a row, and the index in neighbours at which its own end and the next row's start.
type deferredRow struct{ row, neighboursEnd int }

const (
	// slabCells float64 values take 512 kB, which a second-level cache holds.
	slabCells = 1 << 16
	// Each slab takes another pass over the pairs. With narrower slabs or fewer than these, that is judged to cost
	// more than the cache saves.
	minSlabWidth = 16
	minSlabs     = 4
	// cellsPerPair is the size of a deferred pair, in float64 values.
	cellsPerPair = 2
)

// NewDifferenceSums takes the most neighbours that a row will have.
func (s *Space) NewDifferenceSums(neighbours int) *DifferenceSums {
	return &DifferenceSums{space: s, sums: make([]float64, s.Width()), slabWidth: s.slabWidth(neighbours)}
}

// slabWidth is the whole Width unless slabs are quicker, and the deferred pairs take no more memory than the rows.
func (s *Space) slabWidth(neighbours int) int {
	width := slabCells / s.rows / widthMultiple * widthMultiple
	quicker := width >= minSlabWidth && minSlabs*width <= s.Width()
	pairsFit := cellsPerPair*min(neighbours, s.rows) <= s.Width()
	if quicker && pairsFit {
		return width
	}
	return s.Width()
}

// AddNeighbour lists a neighbour of the current row, with the weight of the differences from it.
func (d *DifferenceSums) AddNeighbour(row int32, weight float64) {
	d.neighbours = append(d.neighbours, kernel.WeightedRow{Offset: int(row) * d.slabWidth, Weight: weight})
}

// EndRow adds the differences between a row and the neighbours listed since the last call.
func (d *DifferenceSums) EndRow(row int32) {
	s := d.space
	if d.slabWidth < s.Width() {
		d.deferred = append(d.deferred, deferredRow{row: int(row), neighboursEnd: len(d.neighbours)})
		return
	}
	s.AddDifferences(d.sums, s.Point(row), s.Matrix(), d.neighbours)
	d.neighbours = d.neighbours[:0]
}

// Finish gives one sum for each coordinate. Call it once, after the last row.
// The sums are incomplete if ctx is cancelled.
func (d *DifferenceSums) Finish(ctx context.Context) []float64 {
	if len(d.deferred) == 0 {
		return d.sums
	}
	s := d.space
	var slab []float64
	for first := 0; first < s.Width(); first += d.slabWidth {
		if task.Step(ctx, "Adding up differences", float64(first)/float64(s.Width())) != nil {
			break
		}
		slab = order.Resize(slab, d.slabWidth*s.rows)
		s.transpose(slab, first, d.slabWidth)
		metric := kernel.Metric{
			NumbersEnd: max(s.NumbersEnd-first, 0),
			LabelsEnd:  max(s.LabelsEnd-first, 0),
			Caps:       s.Caps[first:],
			IfMissing:  s.IfMissing[first:],
		}
		sums := d.sums[first:min(first+d.slabWidth, s.Width())]
		start := 0
		for _, next := range d.deferred {
			metric.AddDifferences(sums, slab[next.row*d.slabWidth:], slab, d.neighbours[start:next.neighboursEnd])
			start = next.neighboursEnd
		}
	}
	return d.sums
}
