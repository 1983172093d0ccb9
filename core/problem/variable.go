package problem

import (
	"cmp"
	"math"
	"strings"

	"importances/core/internal/order"
	"importances/core/table"
)

// Variable is a column's values without its name and labels, which is all that a task on another worker needs.
type Variable struct {
	// Numbers is set for numbers and dates, and for classes that were written as numbers.
	Numbers []float64
	// Codes is set for categories.
	Codes  []int32
	Levels int
	// Positive is the code that counts as 1, if there are two levels: that of the later label.
	Positive int32
	// Date is set if the numbers are dates, and Clock if the column is time itself.
	Date, Clock bool
	// Binned is set for a target, and for numbers that are in bins already.
	Binned Binned
}

// Binned is a column as codes from 0 up to Levels, with -1 for missing.
type Binned struct {
	Codes  []int16
	Levels int
}

// VariableOf shares a column's values.
func VariableOf(column *table.Column) Variable {
	v := Variable{Numbers: column.Numbers, Codes: column.Codes, Levels: len(column.Levels), Date: column.Kind == table.Date}
	if v.Levels == 2 && CompareLabels(column.Levels[0], column.Levels[1]) < 0 {
		v.Positive = 1
	}
	return v
}

// CompareLabels is alphabetical order, in which case decides only between labels that are otherwise equal.
func CompareLabels(a, b string) int {
	return cmp.Or(strings.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(a, b))
}

// PositiveLabel is the label that counts as 1 in correlations, or "" unless the column is two labels.
func PositiveLabel(column *table.Column) string {
	if len(column.Levels) != 2 || column.Numbers != nil {
		return ""
	}
	return column.Levels[VariableOf(column).Positive]
}

// Categorical reports whether the variable is labels or classes.
func (v *Variable) Categorical() bool { return v.Codes != nil }

// Ordered reports whether AsNumbers has anything to give.
func (v *Variable) Ordered() bool { return v.Numbers != nil || v.Levels == 2 }

// AsNumbers gives the values that correlations use. Two labels are 0 and 1, and more labels give nil.
func (v *Variable) AsNumbers() []float64 {
	if v.Numbers != nil || v.Levels != 2 {
		return v.Numbers
	}
	// Indexed by the code plus one, so that missing comes first.
	valueOf := [3]float64{math.NaN(), 0, 0}
	valueOf[v.Positive+1] = 1
	numbers := make([]float64, len(v.Codes))
	for row, code := range v.Codes {
		numbers[row] = valueOf[code+1]
	}
	return numbers
}

// CodesAsBins gives each category a bin of its own. There must be no more than math.MaxInt16 of them.
func (v *Variable) CodesAsBins() Binned {
	codes := make([]int16, len(v.Codes))
	for row, code := range v.Codes {
		codes[row] = int16(code)
	}
	return Binned{Codes: codes, Levels: v.Levels}
}

// Bin puts a sorted column of so many rows into bins of about equal count.
func Bin(sorted *order.Sorted, rows, bins int) Binned {
	cuts := sorted.QuantileCuts(bins)
	return Binned{Codes: order.AssignBins(make([]int16, rows), sorted, cuts), Levels: len(cuts)}
}
