package problem

import (
	"slices"

	"importances/core/correlation"
	"importances/core/internal/order"
	"importances/core/table"
)

// When a column is constant within the runs of a key. These are judgements.
const (
	// runsChecked bounds the runs that are looked at.
	runsChecked = 300
	// One run in runsPerException may vary, through a typing error or two groups that happen to share a key.
	runsPerException = 20
	// The column must differ between neighbouring runs leastChangeShare of the time, or it is nearly constant
	// anyway, or a banding of the key.
	leastChangeShare = 0.25
	// leastSurprises is how many of the rows that agree would have differed, had they been in a neighbouring run.
	leastSurprises = 15
	// smoothCorrelation between neighbouring runs makes a number a function of the key, as a square is.
	smoothCorrelation = 0.7
)

// runsOf lists the rows with each value, in ascending order of the values.
func runsOf(sorted *order.Sorted) [][]int32 {
	runs := make([][]int32, len(sorted.Ends))
	start := int32(0)
	for i, end := range sorted.Ends {
		runs[i] = sorted.Rows[start:end]
		start = end
	}
	return runs
}

// constantWithin lists the columns, beside those of the key, that are a trait of its runs: the same within each,
// and unrelated from one to the next. Each run is the rows with one value of the key, and the runs are in its order.
func constantWithin(runs [][]int32, columns []table.Column, key []int) []int {
	var repeated []int
	for i := range len(runs) - 1 {
		if len(runs[i]) > 1 {
			repeated = append(repeated, i)
		}
	}
	checked := make([]int, min(len(repeated), runsChecked))
	for i := range checked {
		checked[i] = repeated[i*len(repeated)/len(checked)]
	}
	var constant []int
	for place := range columns {
		if !slices.Contains(key, place) && isTrait(&columns[place], runs, checked) {
			constant = append(constant, place)
		}
	}
	return constant
}

func isTrait(column *table.Column, runs [][]int32, checked []int) bool {
	var exceptions, agreeingRows, changes int
	var own, next []float64
	for _, i := range checked {
		first := runs[i][0]
		if slices.ContainsFunc(runs[i], func(row int32) bool { return !agree(column, first, row) }) {
			exceptions++
			if exceptions*runsPerException > len(checked) {
				return false
			}
			continue
		}
		agreeingRows += len(runs[i]) - 1
		if !agree(column, first, runs[i+1][0]) {
			changes++
		}
		own = append(own, valueAt(column, first))
		next = append(next, valueAt(column, runs[i+1][0]))
	}
	if changes == 0 {
		return false
	}
	changeShare := float64(changes) / float64(len(own))
	if changeShare < leastChangeShare || changeShare*float64(agreeingRows) < leastSurprises {
		return false
	}
	if column.Kind == table.Categorical {
		return true
	}
	r, err := correlation.Spearman(own, next)
	return err != nil || r < smoothCorrelation
}
