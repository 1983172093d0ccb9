package neighbour

import (
	"cmp"
	"context"
	"math"
	"slices"

	"importances/core/internal/kernel"
	"importances/core/table"
)

// Geometry says how far apart two rows are. Numbers are scaled to their range, and unequal categories differ by 1.
// A missing value differs from anything by its column's mean difference.
type Geometry struct {
	// Euclidean adds up the squared differences. Otherwise the distance is Manhattan's, the sum of the differences.
	Euclidean bool
	// Weights, if set, multiplies each column's differences by a number in [0, 1].
	Weights []float64
	// MeanDifferences asks for the mean difference of every column, not only of those with missing values.
	MeanDifferences bool
}

// Space is a table's rows as points. Columns without two different values are no part of it.
type Space struct {
	// Metric measures the differences between two results of Row. Its IfMissing holds the mean differences.
	kernel.Metric

	axes []axis
	// columns counts those given, whether or not they became axes.
	columns   int
	rows      int
	euclidean bool
	// matrix holds every row's coordinates, once enough rows have been fetched to repay the copy.
	matrix  []float64
	fetched int
}

// widthMultiple divides a row's Width: it is the most columns that kernel.Metric takes at a time.
const widthMultiple = 2 * kernel.Unroll

// New makes the Space of some columns of equal length.
func New(ctx context.Context, columns []table.Column, rows int, geometry Geometry) (*Space, error) {
	s := &Space{
		axes:      newAxes(columns, geometry.Weights),
		columns:   len(columns),
		rows:      rows,
		euclidean: geometry.Euclidean,
	}
	s.Metric = newMetric(s.axes)
	return s, s.measureMeanDifferences(ctx, geometry.MeanDifferences)
}

// newAxes makes an axis of each column that varies and has weight.
func newAxes(columns []table.Column, weights []float64) []axis {
	axes := make([]axis, 0, len(columns))
	for i := range columns {
		weight := 1.0
		if weights != nil {
			weight = weights[i]
		}
		a, varies := newAxis(&columns[i], weight)
		if varies && weight > 0 {
			a.source = i
			axes = append(axes, a)
		}
	}
	// Sorting by name fixes the order of summation, so that distances are the same to the bit for any order of the
	// columns.
	slices.SortStableFunc(axes, func(a, b axis) int {
		return cmp.Or(cmp.Compare(a.rule(), b.rule()), cmp.Compare(a.Name, b.Name))
	})
	return axes
}

// newMetric describes axes that are in order of their rule. It leaves IfMissing at zero.
func newMetric(axes []axis) kernel.Metric {
	width := kernel.RoundUp(max(len(axes), 1), widthMultiple)
	m := kernel.Metric{Caps: make([]float64, width), IfMissing: make([]float64, width)}
	for c, a := range axes {
		m.Caps[c] = a.weight
		if a.rule() <= absoluteDifference {
			m.NumbersEnd++
		}
		if a.rule() <= inequality {
			m.LabelsEnd++
		}
	}
	// The padding is zeros, which suit any rule.
	if m.NumbersEnd == len(axes) {
		m.NumbersEnd = width
	}
	if m.LabelsEnd == len(axes) {
		m.LabelsEnd = width
	}
	return m
}

// ByColumn puts one value for each coordinate back in the order of the columns given, with NaN for those
// that are no part of the Space.
func (s *Space) ByColumn(values []float64) []float64 {
	byColumn := slices.Repeat([]float64{math.NaN()}, s.columns)
	for c, a := range s.axes {
		byColumn[a.source] = values[c]
	}
	return byColumn
}
