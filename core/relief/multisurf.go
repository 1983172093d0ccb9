package relief

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"importances/core/internal/kernel"
	"importances/core/internal/neighbour"
	"importances/core/internal/order"
	"importances/core/table"
	"importances/core/task"
)

const (
	// These are the work that one pair of rows counts for against the budget, and each of its columns.
	surfCostPerPair   = 200
	surfCostPerColumn = 10
	// surfCostPerNanosecond turns that work into a rough time, which only decides how many helpers join.
	surfCostPerNanosecond = 50
	// maxTaskDistances keeps a task's distances to 4 MB, unless the fewest rows that a kernel takes need more.
	maxTaskDistances = 1 << 20
	// rowsPerPass is about how many of the table's rows a task's rows take their neighbours from, before they all move
	// on to the next. It is a judgement of what stays in the cache; about a third of them are a row's neighbours.
	rowsPerPass = 144
)

// MultiSURF is the Relief of Urbanowicz and others (2018), which needs no K. A row's neighbours are those nearer,
// by Manhattan distance, than its mean distance to the others less half their standard deviation. A score is the
// mean over rows of the mean difference from the misses among those, less that from the hits.
//
// A miss is a row of any other class or, for a numeric target, one that differs by its standard deviation or more.
func MultiSURF(ctx context.Context, features []table.Column, target table.Column, options Options) (Result, error) {
	costPerPair := surfCostPerPair + surfCostPerColumn*len(features)
	workOf := func(int) cost { return cost{perPair: float64(costPerPair)} }
	p, err := prepare(ctx, features, target, options, neighbour.Geometry{}, workOf)
	if err != nil {
		return Result{}, err
	}
	rows := len(p.shuffled)
	// Halving keeps a task's rows within one tile.
	perTask := kernel.Tile
	for perTask > kernel.Unroll && perTask*rows > maxTaskDistances {
		perTask /= 2
	}
	sums := p.newVector()
	err = surfJob.Run(ctx, task.Batch[surfInput, surfTask, []float64]{
		Stage:  "MultiSURF",
		Shared: newSurfInput(p),
		Count:  (rows + perTask - 1) / perTask,
		Work:   time.Duration(rows * rows * costPerPair / surfCostPerNanosecond),
		Input: func(i int) surfTask {
			first := i * perTask
			return surfTask{First: first, Count: min(perTask, rows-first)}
		},
		Merge: func(_ int, part []float64) { floats.Add(sums, part) },
	})
	return p.meanResult(sums), err
}

// surfInput is what MultiSURF's tasks share. A position is an index into the shuffled order of the rows.
type surfInput struct {
	// Rows gives the row at each position.
	Rows []int32
	// Quantised is by position, and Matrix by row.
	Quantised neighbour.QuantisedRows
	Matrix    []float64
	Metric    kernel.Metric
	// Targets is by position. Two rows are misses of each other if their Targets differ by MissFrom or more.
	Targets  []float64
	MissFrom float64
}

func newSurfInput(p *problem) *surfInput {
	input := &surfInput{
		Rows:      p.shuffled,
		Quantised: p.space.Quantise(p.shuffled, neighbour.Bits32),
		Matrix:    p.space.Matrix(),
		Metric:    p.space.Metric,
	}
	if p.target.Codes != nil {
		input.Targets = p.target.CodesAt(make([]float64, len(p.shuffled)), p.shuffled)
		input.MissFrom = 0.5 // codes are whole numbers
	} else {
		input.Targets = table.Rescale(table.Gather(p.target.Numbers, p.shuffled)) // so that no square overflows
		input.MissFrom = stat.StdDev(input.Targets, nil)
	}
	return input
}

// surfTask scores the rows at a few consecutive positions together, so that the other rows are fetched from memory
// once for all of them.
type surfTask struct{ First, Count int }

// surfBuffers is the memory that one task leaves to the next.
type surfBuffers struct {
	distances  []float32
	positions  []int32
	neighbours [kernel.Tile][]kernel.WeightedRow
}

var surfBufferPool = sync.Pool{New: func() any { return new(surfBuffers) }}

var surfJob = task.Define("MultiSURF", func(input *surfInput, t *surfTask) []float64 {
	buffers := surfBufferPool.Get().(*surfBuffers)
	defer surfBufferPool.Put(buffers)

	rows := len(input.Rows)
	panel := kernel.Panel{Stride: kernel.RoundUp(rows, kernel.Tile), Queries: kernel.RoundUp(t.Count, kernel.Unroll)}
	buffers.distances = order.Resize(buffers.distances, panel.Queries*panel.Stride)
	buffers.positions = order.Resize(buffers.positions, rows)
	panel.Distances = buffers.distances
	input.Quantised.Measure(panel, t.First, 0, panel.Stride)

	neighbours := buffers.neighbours[:t.Count]
	for query := range neighbours {
		position := t.First + query
		near := input.nearPositions(buffers.positions, panel.Distances[query*panel.Stride:][:rows], position)
		neighbours[query] = input.weighNeighbours(neighbours[query], position, near)
	}
	return input.sumDifferences(t.First, neighbours)
})

func (in *surfInput) width() int { return len(in.Metric.Caps) }

func (in *surfInput) point(row int32) []float64 { return in.Matrix[int(row)*in.width():][:in.width()] }

// nearPositions lists, in buffer, the neighbours of the row at position self. It goes by the coarse distances unless
// their error leaves a row in doubt.
func (in *surfInput) nearPositions(buffer []int32, coarse []float32, self int) []int32 {
	absoluteError := float64(in.Quantised.AbsoluteError[self])
	near, certain := withinRadius(buffer, coarse, self, absoluteError, float64(in.Quantised.RelativeError))
	if certain && math.IsInf(float64(in.Quantised.ReliableBelow), 1) {
		return near
	}
	// Going by row, and not by position, reads the matrix in order.
	point := in.point(in.Rows[self])
	exact := make([]float64, len(coarse))
	for row := range exact {
		exact[row] = in.Metric.Distance(point, in.point(int32(row)), false)
	}
	near, _ = withinRadius(buffer, table.Gather(exact, in.Rows), self, 0, 0)
	return near
}

// weighNeighbours gives, in buffer, the weights that add one row's mean difference from its misses and subtract that
// from its hits. It overwrites near.
func (in *surfInput) weighNeighbours(buffer []kernel.WeightedRow, self int, near []int32) []kernel.WeightedRow {
	neighbours := slices.Grow(buffer[:0], len(near))[:len(near)]
	target := in.Targets[self]
	width := in.width()
	isMiss := near // each position is replaced by 0 or 1 once it has been read
	misses := 0
	for i, position := range near {
		miss := 1 - oneIfNegative(math.Abs(in.Targets[position]-target)-in.MissFrom)
		neighbours[i].Offset = int(in.Rows[position]) * width
		isMiss[i] = int32(miss)
		misses += miss
	}
	hits := len(near) - misses
	weights := [2]float64{-1 / float64(hits), 1 / float64(misses)}
	for i, miss := range isMiss {
		neighbours[i].Weight = weights[miss&1]
	}
	return neighbours
}

// sumDifferences takes the neighbours of the rows from the position first on. Every row has about as many in each
// part of the table, so the rows take turns, and that part stays in the cache.
func (in *surfInput) sumDifferences(first int, neighbours [][]kernel.WeightedRow) []float64 {
	sums := make([]float64, in.width())
	passes := len(in.Rows)/rowsPerPass + 1
	for pass := range passes {
		for query, all := range neighbours {
			from, to := len(all)*pass/passes, len(all)*(pass+1)/passes
			in.Metric.AddDifferences(sums, in.point(in.Rows[first+query]), in.Matrix, all[from:to])
		}
	}
	return sums
}
