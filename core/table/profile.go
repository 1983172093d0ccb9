package table

import (
	"math"

	"importances/core/internal/kernel"
	"importances/core/internal/order"
)

// Span is the extent of a numeric column.
type Span struct {
	Low, High float64
	// Mean is NaN if there are no values.
	Mean    float64
	Present int
}

// SpanOf measures values, skipping NaN.
func SpanOf(values []float64) Span {
	low, high, sum, present := kernel.Extent(values)
	mean := sum / float64(present)
	if present > 0 && math.IsNaN(sum-sum) { // it overflowed
		mean = 0
		for _, v := range values {
			if !math.IsNaN(v) {
				mean += v / float64(present)
			}
		}
		mean = min(max(mean, low), high)
	}
	return Span{Low: low, High: high, Mean: mean, Present: present}
}

// Missing counts the rows without a value.
func (c *Column) Missing() int {
	if c.Kind != Categorical {
		return len(c.Numbers) - SpanOf(c.Numbers).Present
	}
	missing := 0
	for _, code := range c.Codes {
		missing -= int(code >> 31)
	}
	return missing
}

// Distinct counts the different values, missing aside, and stops counting at limit.
func (c *Column) Distinct(limit int) int {
	if c.Kind == Categorical {
		return min(len(c.Levels), limit)
	}
	seen := order.NewIndex(min(limit, len(c.Numbers)))
	for _, v := range c.Numbers {
		if !math.IsNaN(v) && int(seen.ID(order.HashNumber(v)))+1 >= limit {
			break
		}
	}
	return seen.Len()
}

// Whole reports whether a column is numeric with whole numbers only.
func (c *Column) Whole() bool {
	for _, v := range c.Numbers {
		if v != math.Trunc(v) && !math.IsNaN(v) {
			return false
		}
	}
	return c.Kind == Numeric
}

// Rescale brings the largest of values near 1, in place and by a power of two, which loses nothing.
func Rescale(values []float64) []float64 {
	largest := 0.0
	for _, v := range values {
		if math.Abs(v) > largest {
			largest = math.Abs(v)
		}
	}
	if _, exponent := math.Frexp(largest); exponent < -100 || exponent > 100 {
		for i, v := range values {
			values[i] = math.Ldexp(v, -exponent)
		}
	}
	return values
}
