package neighbour

import (
	"math"
	"slices"

	"importances/core/internal/kernel"
	"importances/core/table"
)

// axis is a column of a Space. A number's coordinate lies in [0, weight], a category's is its code, and a missing
// value's is NaN.
type axis struct {
	*table.Column
	// source is the column's place among those given.
	source int
	// A number's coordinate is kernel.Scaled by these.
	halfLow, halfRange, weight float64
	// centre is a usual coordinate of a numeric column. It serves only the coarse distances, so it changes no result.
	centre float64
	// ifMissing is the difference from a missing value: the weighted mean difference.
	ifMissing float64
	// complete is set if no value is missing.
	complete bool
	// twoValued is set for numbers that take only their least and their greatest value.
	twoValued bool
}

func newAxis(column *table.Column, weight float64) (a axis, varies bool) {
	a = axis{Column: column, weight: weight}
	if column.Kind == table.Categorical {
		a.complete = column.Missing() == 0
		return a, hasTwoCodes(column.Codes)
	}
	span := table.SpanOf(column.Numbers)
	if span.Present == 0 {
		return a, false
	}
	a.halfLow = span.Low / 2
	a.halfRange = span.High/2 - span.Low/2
	a.complete = span.Present == len(column.Numbers)
	varies = a.halfRange > 0
	if -span.Low > farOutFactor*math.Abs(span.High) {
		// Measured from so far below, the other values would lose their digits. From the top, the differences are the same.
		a.halfLow, a.halfRange = span.High/2, -a.halfRange
	}
	a.centre = min(max(kernel.Scaled(usualValue(column.Numbers, span), a.halfLow, a.halfRange, weight), 0), weight)
	a.twoValued = !slices.ContainsFunc(column.Numbers, func(v float64) bool { return v > span.Low && v < span.High })
	return a, varies
}

// A least value that is farOutFactor times as large as the greatest would cost the others 6 of their 16 digits.
const farOutFactor = 1e6

// centreSample is the number of values from which a column's middle half is estimated.
const centreSample = 16

// usualValue is the mean, unless outliers have pulled that out of the middle half of a sample. Then it is the
// nearest value within that half. From far away, the other rows would look all alike in float32.
func usualValue(values []float64, span table.Span) float64 {
	var memory [centreSample]float64
	sample := memory[:0]
	for i := range centreSample {
		if value := values[i*len(values)/centreSample]; !math.IsNaN(value) {
			sample = append(sample, value)
		}
	}
	if len(sample) == 0 {
		return span.Mean
	}
	slices.Sort(sample)
	quarter := len(sample) / 4
	return min(max(span.Mean, sample[quarter]), sample[len(sample)-1-quarter])
}

// hasTwoCodes reports whether the values that are present are not all the same.
func hasTwoCodes(codes []int32) bool {
	first := slices.IndexFunc(codes, func(code int32) bool { return code != table.MissingCode })
	if first < 0 {
		return false
	}
	return slices.ContainsFunc(codes, func(code int32) bool { return code != table.MissingCode && code != codes[first] })
}

// differenceRule is how an axis's differences are computed. The rules are in the order of kernel.Metric's runs.
type differenceRule int

const (
	absoluteDifference differenceRule = iota
	inequality
	cappedOrMissing
)

func (a *axis) rule() differenceRule {
	switch {
	case a.complete && a.Kind != table.Categorical:
		return absoluteDifference
	case a.differsByZeroOrOne():
		return inequality
	}
	return cappedOrMissing
}

func (a *axis) differsByZeroOrOne() bool {
	discrete := a.Kind == table.Categorical || a.twoValued
	return discrete && a.complete && a.weight == 1
}

// coordinates writes those of the rows from one up to another into the start of dst, and returns that part.
func (a *axis) coordinates(dst []float64, from, to int) []float64 {
	dst = dst[:to-from]
	if a.Kind != table.Categorical {
		kernel.Scale(dst, a.Numbers[from:to], a.halfLow, a.halfRange, a.weight)
		return dst
	}
	for i, code := range a.Codes[from:to][:len(dst)] {
		dst[i] = table.CodeAsNumber(code)
	}
	return dst
}
