// Package neighbour finds each row's true nearest rows, without holding all the distances.
//
// Tasks measure coarse distances on a packed copy of the table, and keep every row that the error of that
// measure leaves in doubt. The owner of the table then decides among those in float64.
package neighbour

import (
	"cmp"
	"context"
	"math"
	"slices"

	"importances/core/internal/kernel"
	"importances/core/table"
)

// Geometry says how far apart two rows are. Numbers are scaled to their range, unequal categories differ
// by 1, and a missing value differs from anything by its column's mean gap.
type Geometry struct {
	// Euclidean adds up squared gaps, where Manhattan distance adds up gaps.
	Euclidean bool
	// Weights, if set, multiplies each column's gaps by a number in [0, 1].
	Weights []float64
	// MeanGaps asks for the mean gap of every column, not only of those with missing values.
	MeanGaps bool
}

// Space is a table's rows as points. Columns without two different values are no part of it.
type Space struct {
	// Gauge measures the gaps between two results of Row. Its Fills are the mean gaps.
	kernel.Gauge

	axes      []axis
	columns   int
	rows      int
	euclidean bool
	// dense holds every row ready for use, once enough have been fetched to repay the copy.
	dense   []float64
	fetched int
}

// axis is a column of a Space.
type axis struct {
	*table.Column
	// source is the column's place among those given.
	source int
	// A number's coordinate is kernel.Scaled by these.
	low, span, weight float64
	// centre is the mean coordinate, and fill the mean gap.
	centre, fill float64
	complete     bool
	// twoValued is set if every gap is 0 or the weight.
	twoValued bool
}

// New makes the Space of some columns of equal length.
func New(ctx context.Context, columns []table.Column, rows int, geometry Geometry) (*Space, error) {
	s := &Space{axes: make([]axis, 0, len(columns)), columns: len(columns), rows: rows, euclidean: geometry.Euclidean}
	for i := range columns {
		weight := 1.0
		if geometry.Weights != nil {
			weight = geometry.Weights[i]
		}
		if a, varies := newAxis(&columns[i], weight); varies && weight > 0 {
			a.source = i
			s.axes = append(s.axes, a)
		}
	}
	// A fixed order of summation keeps distances the same, to the bit, for any order of the columns.
	slices.SortStableFunc(s.axes, func(a, b axis) int {
		return cmp.Or(cmp.Compare(a.irregularity(), b.irregularity()), cmp.Compare(a.Name, b.Name))
	})
	width := kernel.RoundUp(max(len(s.axes), 1), 2*kernel.Unroll)
	s.Caps, s.Fills = make([]float64, width), make([]float64, width)
	for c, a := range s.axes {
		s.Caps[c] = a.weight
		if a.irregularity() == 0 {
			s.Plain++
		}
		if a.irregularity() <= 1 {
			s.Complete++
		}
	}
	// The padding is zeros, which are of any sort.
	if s.Plain == len(s.axes) {
		s.Plain = width
	}
	if s.Complete == len(s.axes) {
		s.Complete = width
	}
	return s, s.measureMeanGaps(ctx, geometry.MeanGaps)
}

func newAxis(column *table.Column, weight float64) (a axis, varies bool) {
	a = axis{Column: column, weight: weight}
	if column.Kind == table.Categorical {
		a.complete = column.Missing() == 0
		first := max(slices.IndexFunc(column.Codes, func(code int32) bool { return code != table.MissingCode }), 0)
		return a, slices.ContainsFunc(column.Codes, func(code int32) bool { return code != table.MissingCode && code != column.Codes[first] })
	}
	span := table.SpanOf(column.Numbers)
	a.low, a.span, a.complete = span.Low/2, span.High/2-span.Low/2, span.Present == len(column.Numbers)
	a.centre = min(max(kernel.Scaled(span.Mean, a.low, a.span, weight), 0), weight)
	a.twoValued = !slices.ContainsFunc(column.Numbers, func(v float64) bool { return v > span.Low && v < span.High })
	return a, a.span > 0
}

// irregularity is 0 if a gap is simply the difference of two coordinates, 1 if it is whether they differ, and otherwise 2.
func (a *axis) irregularity() int {
	switch {
	case a.complete && a.Kind != table.Categorical:
		return 0
	case a.counted():
		return 1
	}
	return 2
}

// stretch writes the coordinates of the rows from one up to another. A category's is its code, and a gap's is NaN.
func (a *axis) stretch(dst []float64, from, to int) []float64 {
	dst = dst[:to-from]
	if a.Kind != table.Categorical {
		kernel.Scale(dst, a.Numbers[from:to], a.low, a.span, a.weight)
		return dst
	}
	for i, code := range a.Codes[from:to][:len(dst)] {
		dst[i] = table.CodeAsNumber(code)
	}
	return dst
}

// ByColumn puts one value for each coordinate back in the order of the columns given, with NaN for those
// that are no part of the Space.
func (s *Space) ByColumn(values []float64) []float64 {
	scores := slices.Repeat([]float64{math.NaN()}, s.columns)
	for c, a := range s.axes {
		scores[a.source] = values[c]
	}
	return scores
}
