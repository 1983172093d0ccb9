package reference

import (
	"cmp"
	"math"
	"slices"

	"importances/core/table"
)

// Axis is a column as distances see it: numbers are scaled to their range, and unequal categories differ by 1.
type Axis struct {
	// Varies is false for a column without two different values, whose differences are all 0.
	Varies bool
	// Weight multiplies the column's differences in distances. It starts at 1.
	Weight float64

	// values holds numbers or codes, and NaN for missing. span is their range.
	values      []float64
	span        float64
	categorical bool
	// meanDifference is 0 until it is first asked for.
	meanDifference float64
}

// NewAxis finds the range of a column.
func NewAxis(column table.Column) *Axis {
	categorical := column.Kind == table.Categorical
	values := make([]float64, column.Len())
	low, high := math.Inf(1), math.Inf(-1)
	for row := range values {
		if !column.Has(row) {
			values[row] = math.NaN()
			continue
		}
		if categorical {
			values[row] = float64(column.Codes[row])
		} else {
			values[row] = column.Numbers[row]
		}
		low = min(low, values[row])
		high = max(high, values[row])
	}
	return &Axis{Varies: low < high, Weight: 1, values: values, span: high - low, categorical: categorical}
}

// Difference is the difference between two rows, in [0, 1]. A missing value differs from anything by the mean difference.
func (a *Axis) Difference(i, j int32) float64 {
	difference := math.Abs(a.values[i] - a.values[j])
	switch {
	case !a.Varies:
		return 0
	case math.IsNaN(difference):
		return a.MeanDifference()
	case a.categorical && difference > 0:
		return 1
	default:
		return difference / a.span
	}
}

// MeanDifference is the mean difference over all ordered pairs of rows with a value, a row and itself included.
func (a *Axis) MeanDifference() float64 {
	if a.meanDifference > 0 || !a.Varies {
		return a.meanDifference
	}
	var present []int32
	for row, v := range a.values {
		if !math.IsNaN(v) {
			present = append(present, int32(row))
		}
	}
	pairs := float64(len(present) * len(present))
	for _, i := range present {
		sum := 0.0
		for _, j := range present {
			sum += a.Difference(i, j)
		}
		a.meanDifference += sum / pairs
	}
	return a.meanDifference
}

// Axes is a table as distances see it.
type Axes []*Axis

// NewAxes scales each column.
func NewAxes(columns []table.Column) Axes {
	axes := make(Axes, len(columns))
	for i, column := range columns {
		axes[i] = NewAxis(column)
	}
	return axes
}

// ByDistance sorts the rows of among, other than row, by their Manhattan or Euclidean distance from it.
// Rows whose sums of differences, or of their squares, are equal once rounded keep the order of among.
func (axes Axes) ByDistance(row int32, among []int32, euclidean bool) []int32 {
	others := slices.DeleteFunc(slices.Clone(among), func(other int32) bool { return other == row })
	distances := make([]float64, slices.Max(among)+1)
	for _, other := range others {
		distances[other] = roundForTies(axes.sumOfDifferences(row, other, euclidean))
	}
	slices.SortStableFunc(others, func(a, b int32) int { return cmp.Compare(distances[a], distances[b]) })
	return others
}

// sumOfDifferences adds the weighted differences between two rows, or their squares.
func (axes Axes) sumOfDifferences(i, j int32, squared bool) float64 {
	sum := 0.0
	for _, axis := range axes {
		difference := axis.Weight * axis.Difference(i, j)
		if squared {
			difference *= difference
		}
		sum += difference
	}
	return sum
}

// roundForTies keeps the leading bit of a number and the 32 after it, which is the precision to which
// docs/metrics.md says that distances are compared.
func roundForTies(distance float64) float64 {
	const keptBits = 1 + 32
	fraction, exponent := math.Frexp(distance)
	return math.Ldexp(math.Round(fraction*(1<<keptBits)), exponent-keptBits)
}

// First lists the first k rows that are wanted, or as many as there are.
func First(k int, rows []int32, wanted func(row int32) bool) []int32 {
	var first []int32
	for _, row := range rows {
		if len(first) < k && wanted(row) {
			first = append(first, row)
		}
	}
	return first
}
