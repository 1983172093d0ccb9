package neighbour

import (
	"context"
	"time"

	"importances/core/internal/order"
	"importances/core/table"
	"importances/core/task"
)

var meanGapJob = task.Define("mean gaps", func(_ *struct{}, columns *[][]float64) []float64 {
	var sorted order.Sorted
	gaps := make([]float64, len(*columns))
	for i, values := range *columns {
		rows := sorted.Sort(values).Rows
		low, n := values[rows[0]]/2, float64(len(rows))
		span := values[rows[len(rows)-1]]/2 - low
		// In sorted order, a value exceeds those before it and falls short of those after it.
		for before, row := range rows {
			gaps[i] += (2*float64(before) - n + 1) * ((values[row]/2 - low) / span)
		}
		gaps[i] *= 2 / (n * n)
	}
	return gaps
})

// measureMeanGaps sets Fills to each column's mean gap over all ordered pairs of its values.
func (s *Space) measureMeanGaps(ctx context.Context, all bool) error {
	var numeric []int
	for c, a := range s.axes {
		if a.complete && !all {
			continue
		}
		if a.Kind != table.Categorical {
			numeric = append(numeric, c)
			continue
		}
		n, equal := 0, 0
		for _, count := range a.Counts() {
			n, equal = n+count, equal+count*count
		}
		s.setFill(c, float64(n*n-equal)/float64(n*n))
	}
	each := time.Duration(25 * s.rows)
	count, bounds := task.Blocks(len(numeric), each)
	return meanGapJob.Run(ctx, task.Batch[struct{}, [][]float64, []float64]{
		Stage: "Measuring columns", Shared: &struct{}{}, Count: count, Work: each * time.Duration(len(numeric)),
		Input: func(i int) (columns [][]float64) {
			from, to := bounds(i)
			for _, c := range numeric[from:to] {
				columns = append(columns, s.axes[c].Numbers)
			}
			return columns
		},
		Merge: func(i int, gaps []float64) {
			from, _ := bounds(i)
			for j, gap := range gaps {
				s.setFill(numeric[from+j], gap)
			}
		},
	})
}

func (s *Space) setFill(c int, gap float64) {
	s.axes[c].fill = gap * s.axes[c].weight
	s.Fills[c] = s.axes[c].fill
}
