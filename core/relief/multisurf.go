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

// surface is what MultiSURF's tasks share. The Ruler has the rows in shuffled order, as Order and Targets do.
type surface struct {
	Ruler neighbour.Ruler
	Gauge kernel.Gauge
	Rows  []float64
	Order []int32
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
	rows := len(p.shuffled)
	s := &surface{Ruler: p.NewRuler(p.shuffled, true), Gauge: p.Gauge, Rows: p.Rows(), Order: p.shuffled, Near: 0.5}
	if p.target.Codes != nil {
		s.Targets = p.target.CodesAt(make([]float64, rows), p.shuffled)
	} else {
		s.Targets = table.Rescale(table.Gather(p.target.Numbers, p.shuffled)) // so that their squares stay in range
		s.Near = stat.StdDev(s.Targets, nil)
	}
	cost := rows * (200 + 10*p.Width())
	asked, sums, together := len(p.sample(cost)), p.vector(), kernel.Tile
	for together > kernel.Unroll && together*rows > 1<<20 {
		together /= 2
	}
	err = surfaceJob.Run(ctx, task.Batch[surface, [2]int, []float64]{
		Stage: "MultiSURF", Shared: s, Count: (asked + together - 1) / together, Work: time.Duration(asked * cost / 50),
		Input: func(i int) [2]int { return [2]int{i * together, min(together, asked-i*together)} },
		Merge: func(_ int, part []float64) { floats.Add(sums, part) },
	})
	return p.result(sums, asked), err
}

// surfaceMemory is what one task leaves to the next.
type surfaceMemory struct {
	distances []float32
	near      []int32
	others    [kernel.Tile][]kernel.Other
}

var surfaceMemories = sync.Pool{New: func() any { return new(surfaceMemory) }}

// surfaceJob scores a few rows together, given by the first position and their number, so that the other rows
// are fetched from memory once for all of them.
var surfaceJob = task.Define("MultiSURF", func(s *surface, asked *[2]int) []float64 {
	m := surfaceMemories.Get().(*surfaceMemory)
	defer surfaceMemories.Put(m)
	first, rows, width := asked[0], len(s.Order), len(s.Gauge.Caps)
	padded, queries := kernel.RoundUp(rows, kernel.Tile), kernel.RoundUp(asked[1], kernel.Unroll)
	m.distances, m.near = order.Resize(m.distances, queries*padded), order.Resize(m.near, rows+1)
	s.Ruler.Measure(kernel.Panel{Distances: m.distances, Stride: padded, Queries: queries}, first, 0, padded)
	for q := range asked[1] {
		m.others[q] = s.weigh(m.others[q], first+q, s.nearest(m.near, m.distances[q*padded:][:rows], first+q))
	}
	// Each row has about as many neighbours in each stretch of the table, so taking turns keeps them in the cache.
	const turn = 48
	sums, turns := make([]float64, width), rows/(3*turn)+1
	for t := range turns {
		for q, others := range m.others[:asked[1]] {
			s.Gauge.AddGaps(sums, s.row(first+q), s.Rows, others[len(others)*t/turns:len(others)*(t+1)/turns])
		}
	}
	return sums
})

func (s *surface) row(position int) []float64 {
	return s.Rows[int(s.Order[position])*len(s.Gauge.Caps):][:len(s.Gauge.Caps)]
}

// nearest lists, in the memory of near, the positions within one row's threshold. It goes by the coarse distances
// unless their error leaves a row in doubt.
func (s *surface) nearest(near []int32, coarse []float32, own int) []int32 {
	if near, sure := within(near, coarse, own, float64(s.Ruler.Slack[own]), float64(s.Ruler.Relative)); sure {
		return near
	}
	exact, here := make([]float64, len(coarse)), s.row(own)
	for row := range exact {
		exact[row] = s.Gauge.Distance(here, s.Rows[row*len(here):][:len(here)], false)
	}
	near, _ = within(near, table.Gather(exact, s.Order), own, 0, 0)
	return near
}

// within takes distances that may be off by slack + relative*d. The mean and the deviation are then off by
// no more than a distance of the size of their sum, and so the threshold by one and a half times that.
func within[T float32 | float64](near []int32, distances []T, own int, slack, relative float64) (_ []int32, sure bool) {
	distances[own] = distances[(own+1)%len(distances)]
	others, origin, sum, squares := float64(len(distances)-1), float64(distances[own]), 0.0, 0.0
	for _, distance := range distances {
		d := float64(distance) - origin
		sum, squares = sum+d, squares+d*d
	}
	mean, deviation := origin+sum/others, math.Sqrt(max(squares-sum*sum/others, 0)/others)
	// A distance that equals the threshold is not below it, whatever the rounding.
	threshold, doubt := (mean-deviation/2)*(1-1e-10), 2.6*(slack+relative*(mean+deviation))
	distances[own] = T(math.Inf(1))
	n := 0
	for position, distance := range distances {
		near[n] = int32(position)
		n += int(math.Float64bits(float64(distance)-(threshold+doubt)) >> 63)
	}
	return near[:n], !slices.ContainsFunc(near[:n], func(position int32) bool { return float64(distances[position]) >= threshold-doubt })
}

// weigh gives the weights that add one row's mean gaps to its misses, and take off those to its hits.
func (s *surface) weigh(others []kernel.Other, own int, near []int32) []kernel.Other {
	others = slices.Grow(others[:0], len(near))[:len(near)]
	target, width, misses := s.Targets[own], len(s.Gauge.Caps), 0
	for i, position := range near {
		miss := 1 - int(math.Float64bits(math.Abs(s.Targets[position]-target)-s.Near)>>63)
		others[i].At, near[i], misses = int(s.Order[position])*width, int32(miss), misses+miss
	}
	weights := [2]float64{-1 / float64(len(near)-misses), 1 / float64(misses)}
	for i, miss := range near {
		others[i].Weight = weights[miss&1]
	}
	return others
}
