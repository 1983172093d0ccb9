package table

import (
	"math"

	"importances/core/internal/kernel"
	"importances/core/internal/order"
)

// Span summarises the values of a numeric column that are not missing.
type Span struct {
	// Low and High are the minimum and the maximum. They are +Inf and -Inf if there are no values.
	Low, High float64
	// Mean is NaN if there are no values.
	Mean float64
	// Present counts the values.
	Present int
}

// SpanOf summarises values, skipping NaN. The mean of finite values is finite, even if their sum is not.
func SpanOf(values []float64) Span {
	low, high, sum, present := kernel.Extent(values)
	mean := sum / float64(present)
	// Partial sums that overflow in opposite directions give NaN.
	overflowed := math.IsInf(sum, 0) || math.IsNaN(sum)
	if overflowed {
		mean = meanOfHugeValues(values, present)
		mean = min(max(mean, low), high) // rounding can still take it out of range
	}
	return Span{Low: low, High: high, Mean: mean, Present: present}
}

// meanOfHugeValues divides each value by the number present before adding it.
func meanOfHugeValues(values []float64, present int) float64 {
	mean := 0.0
	for _, v := range values {
		if !math.IsNaN(v) {
			mean += v / float64(present)
		}
	}
	return mean
}

// Counts gives the number of rows at each level of a categorical column.
func (c *Column) Counts() []int {
	// Missing values are counted in an extra first place, which spares a branch.
	counts := make([]int, len(c.Levels)+1)
	for _, code := range c.Codes {
		counts[code+1]++
	}
	return counts[1:]
}

// Missing counts the rows without a value.
func (c *Column) Missing() int {
	if c.Kind != Categorical {
		return len(c.Numbers) - SpanOf(c.Numbers).Present
	}
	missing := 0
	for _, code := range c.Codes {
		missing += int(oneIfMissing(code))
	}
	return missing
}

// Distinct counts the different values other than missing, and stops counting at limit, which must be at least 1.
// For a categorical column it counts the levels.
func (c *Column) Distinct(limit int) int {
	if c.Kind == Categorical {
		return min(len(c.Levels), limit)
	}
	seen := order.NewKeyIndex(min(limit, len(c.Numbers)))
	for _, v := range c.Numbers {
		if math.IsNaN(v) {
			continue
		}
		seen.ID(order.HashNumber(v))
		if seen.Len() >= limit {
			break
		}
	}
	return seen.Len()
}

// Whole reports whether a column is numeric and every value that it has is a whole number.
func (c *Column) Whole() bool {
	if c.Kind != Numeric {
		return false
	}
	for _, v := range c.Numbers {
		if v != math.Trunc(v) && !math.IsNaN(v) {
			return false
		}
	}
	return true
}

// maxSafeExponent bounds the binary exponent of values that Rescale leaves alone. 2^100 is about 1e30, so even the
// fourth power of such a value is far from the limits of float64.
const maxSafeExponent = 100

// Rescale makes values safe to square and sum, in place, and returns them. If the largest magnitude is extremely
// large or small, it multiplies all by the power of two that brings that one into [0.5, 1). This keeps their ratios,
// except for values so much smaller that they underflow.
func Rescale(values []float64) []float64 {
	largest := 0.0
	for _, v := range values {
		if math.Abs(v) > largest { // false for NaN
			largest = math.Abs(v)
		}
	}
	_, exponent := math.Frexp(largest)
	if exponent < -maxSafeExponent || exponent > maxSafeExponent {
		for i, v := range values {
			values[i] = math.Ldexp(v, -exponent)
		}
	}
	return values
}
