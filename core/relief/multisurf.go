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
	cost := len(p.shuffled) * (200 + 12*p.Width())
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
const surfaceRows = 8

var surfaceJob = task.Define("MultiSURF", func(s *surface, asked *[]int32) []float64 {
	width, n := len(s.Gauge.Caps), len(s.Targets)
	row := func(i int) []float64 { return s.Rows[i*width:][:width] }
	sums, distances := make([]float64, width), make([]float64, surfaceRows*n)
	for block := range slices.Chunk(*asked, surfaceRows) {
		for other := range n {
			for q, own := range block {
				distances[q*n+other] = s.Gauge.Distance(row(int(own)), row(other), false)
			}
		}
		for q, own := range block {
			s.weigh(distances[q*n:][:n], int(own))
		}
		for other := range n {
			for q, own := range block {
				if weight := distances[q*n+other]; weight != 0 {
					s.Gauge.AddGaps(sums, row(int(own)), row(other), weight)
				}
			}
		}
	}
	return sums
})

// weigh replaces a row's distances with the weight of each other row's gaps.
func (s *surface) weigh(distances []float64, own int) {
	others := float64(len(distances) - 1)
	distances[own] = 0
	mean, squares := floats.Sum(distances)/others, 0.0
	distances[own] = mean
	for _, d := range distances {
		squares += (d - mean) * (d - mean)
	}
	// A distance that equals the threshold is not below it, whatever the rounding.
	threshold := (mean - math.Sqrt(squares/others)/2) * (1 - 1e-10)
	var sizes [3]float64 // of those too far, the hits and the misses
	for other, d := range distances {
		side := 0
		if d < threshold {
			if side = 1; math.Abs(s.Targets[other]-s.Targets[own]) >= s.Near {
				side = 2
			}
		}
		sizes[side]++
		distances[other] = float64(side)
	}
	weights := [3]float64{0, -1 / sizes[1], 1 / sizes[2]}
	for other, side := range distances {
		distances[other] = weights[int(side)]
	}
}
