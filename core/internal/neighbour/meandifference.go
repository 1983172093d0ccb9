package neighbour

import (
	"context"
	"time"

	"importances/core/internal/order"
	"importances/core/table"
	"importances/core/task"
)

// sortTimePerRow is a rough figure, which only sizes the tasks.
const sortTimePerRow = 25 * time.Nanosecond

var meanDifferenceJob = task.Define("mean differences", func(_ *struct{}, columns *[][]float64) []float64 {
	var sorted order.Sorted
	means := make([]float64, len(*columns))
	for i, values := range *columns {
		means[i] = giniMeanDifference(values, sorted.Sort(values).Rows)
	}
	return means
})

// giniMeanDifference is the mean of |a-b| over all n² ordered pairs of values, as a share of their range.
// It takes the rows that have a value, in ascending order of it.
func giniMeanDifference(values []float64, ascending []int32) float64 {
	n := float64(len(ascending))
	halfLow := values[ascending[0]] / 2
	halfRange := values[ascending[len(ascending)-1]]/2 - halfLow
	sum := 0.0
	for rank, row := range ascending {
		// A value is added for each of the rank values below it, and subtracted for each of the n-1-rank above.
		sum += (2*float64(rank) - n + 1) * ((values[row]/2 - halfLow) / halfRange)
	}
	return sum * (2 / (n * n))
}

// giniImpurity is the share of all n² ordered pairs of values whose categories differ.
func giniImpurity(counts []int) float64 {
	var n, equalPairs int
	for _, count := range counts {
		n += count
		equalPairs += count * count
	}
	return float64(n*n-equalPairs) / float64(n*n)
}

// measureMeanDifferences sets IfMissing for the axes with missing values, or for all.
func (s *Space) measureMeanDifferences(ctx context.Context, all bool) error {
	var numeric []int
	for c, a := range s.axes {
		if a.complete && !all {
			continue
		}
		if a.Kind == table.Categorical {
			s.setMeanDifference(c, giniImpurity(a.Counts()))
		} else {
			numeric = append(numeric, c)
		}
	}
	timePerColumn := sortTimePerRow * time.Duration(s.rows)
	count, bounds := task.Blocks(len(numeric), timePerColumn)
	return meanDifferenceJob.Run(ctx, task.Batch[struct{}, [][]float64, []float64]{
		Stage:  "Measuring columns",
		Shared: &struct{}{},
		Count:  count,
		Work:   timePerColumn * time.Duration(len(numeric)),
		Input: func(i int) (columns [][]float64) {
			from, to := bounds(i)
			for _, c := range numeric[from:to] {
				columns = append(columns, s.axes[c].Numbers)
			}
			return columns
		},
		Merge: func(i int, means []float64) {
			from, _ := bounds(i)
			for j, mean := range means {
				s.setMeanDifference(numeric[from+j], mean)
			}
		},
	})
}

func (s *Space) setMeanDifference(c int, mean float64) {
	a := &s.axes[c]
	a.ifMissing = mean * a.weight
	s.IfMissing[c] = a.ifMissing
}
