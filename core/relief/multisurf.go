package relief

import (
	"context"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"importances/core/internal/kernel"
	"importances/core/internal/neighbour"
	"importances/core/table"
	"importances/core/task"
)

// surface is what MultiSURF's tasks share. Its threshold rests on every distance, so they need the rows in full.
type surface struct {
	Gauge kernel.Gauge
	Rows  []float64
	// Two rows are alike if their Targets are less than Near apart.
	Targets []float64
	Near    float64
}

// MultiSURF is the Relief of Urbanowicz and others (2018), which needs no K. A row's neighbours are those nearer,
// by Manhattan distance, than its mean distance to the others less half their standard deviation. A score is the
// mean over rows of the mean gap to the misses among those, less that to the hits.
//
// A miss is a row of any other class or, for a numeric target, one that differs by its standard deviation or more.
func MultiSURF(ctx context.Context, features []table.Column, target table.Column, options Options) (Result, error) {
	p, err := prepare(ctx, features, target, options, neighbour.Geometry{})
	if err != nil {
		return Result{}, err
	}
	s := &surface{Gauge: p.Gauge, Rows: p.Rows(), Targets: make([]float64, len(p.shuffled)), Near: 0.5}
	for row, code := range p.target.Codes {
		s.Targets[row] = float64(code)
	}
	if p.target.Codes == nil {
		s.Targets, s.Near = p.target.Numbers, stat.StdDev(table.Gather(p.target.Numbers, p.shuffled), nil)
	}
	cost := len(p.shuffled) * (200 + 10*p.Width())
	asked, sums := p.sample(cost), p.vector()
	each := time.Duration(surfaceRows * cost / 25)
	blocks := (len(asked) + surfaceRows - 1) / surfaceRows
	count, bounds := task.Blocks(blocks, each)
	err = surfaceJob.Run(ctx, task.Batch[surface, []int32, []float64]{
		Stage: "MultiSURF", Shared: s, Count: count, Work: each * time.Duration(blocks),
		Input: func(i int) []int32 {
			from, to := bounds(i)
			return asked[from*surfaceRows : min(to*surfaceRows, len(asked))]
		},
		Merge: func(_ int, part []float64) { floats.Add(sums, part) },
	})
	return p.result(sums, len(asked)), err
}

// surfaceRows are scored together, so that each other row is fetched from memory once for all of them.
const surfaceRows = 4

var surfaceJob = task.Define("MultiSURF", func(s *surface, asked *[]int32) []float64 {
	width := len(s.Gauge.Caps)
	sums, four := make([]float64, width), make([]float64, surfaceRows*width)
	distances, near := make([][surfaceRows]float64, len(s.Targets)), make([]int32, len(s.Targets)+1)
	for block := range slices.Chunk(*asked, surfaceRows) {
		for q, own := range block {
			copy(four[q*width:][:width], s.Rows[int(own)*width:])
		}
		s.Gauge.Distances(distances, four, s.Rows)
		for q, own := range block {
			s.score(sums, own, nearest(near, distances, q, own))
		}
	}
	return sums
})

// nearest lists, in the memory of near, the rows within one row's threshold. Its distances are the q-th of each four.
func nearest(near []int32, distances [][surfaceRows]float64, q int, own int32) []int32 {
	others, mean, squares := float64(len(distances)-1), 0.0, 0.0
	distances[own][q] = 0
	for i := range distances {
		mean += distances[i][q&3]
	}
	mean /= others
	distances[own][q] = mean
	for i := range distances {
		squares += (distances[i][q&3] - mean) * (distances[i][q&3] - mean)
	}
	// A distance that equals the threshold is not below it, whatever the rounding.
	threshold, n := (mean-math.Sqrt(squares/others)/2)*(1-1e-10), 0
	for i := range distances {
		if near[n] = int32(i); distances[i][q&3] < threshold {
			n++
		}
	}
	return near[:n]
}

// score adds one row's mean gaps to its misses, and takes off those to its hits.
func (s *surface) score(sums []float64, own int32, near []int32) {
	width, target := len(sums), s.Targets[own]
	side := func(other int32) (miss int) {
		if math.Abs(s.Targets[other]-target) >= s.Near {
			miss = 1
		}
		return miss
	}
	misses := 0
	for _, other := range near {
		misses += side(other)
	}
	weights, row := [2]float64{-1 / float64(len(near)-misses), 1 / float64(misses)}, s.Rows[int(own)*width:][:width]
	for _, other := range near {
		s.Gauge.AddGaps(sums, row, s.Rows[int(other)*width:][:width], weights[side(other)&1])
	}
}
