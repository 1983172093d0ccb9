package correlation

import (
	"math"

	"importances/core/table"
)

// Pearson is the product-moment correlation of x and y, in [-1, 1]:
//
//	r = Σ (x - x̄)(y - ȳ) / √(Σ (x - x̄)² · Σ (y - ȳ)²)
//
// It sees straight lines only. It stays accurate for values far from zero, and of any finite size.
// It returns ErrLengths, ErrTooFew or ErrConstant where r is undefined.
func Pearson(x, y []float64) (float64, error) {
	if len(x) != len(y) {
		return 0, ErrLengths
	}
	if r, ok := twoPassPearson(x, y); ok {
		return r, nil
	}
	// Missing values, constants and extreme sizes are rare, so they are looked for only after a failure.
	x, y = completeRows(x, y)
	if len(x) < minRows {
		return 0, ErrTooFew
	}
	if r, ok := twoPassPearson(table.Rescale(x), table.Rescale(y)); ok {
		return r, nil
	}
	return 0, ErrConstant
}

// twoPassPearson finds the means in one pass, and the sums of squares around them in a second. Both passes subtract
// the first row's values, so that a large offset, as in timestamps, costs no digits.
//
// It fails if a value is missing, a column is constant, or a sum of squares is too large or too small.
func twoPassPearson(x, y []float64) (r float64, ok bool) {
	if len(x) < minRows {
		return 0, false
	}
	y = y[:len(x)]
	originX, originY := x[0], y[0]

	var sumX, sumY float64
	for i := range x {
		sumX += x[i] - originX
		sumY += y[i] - originY
	}
	n := float64(len(x))
	meanX, meanY := sumX/n, sumY/n
	if math.IsNaN(meanX + meanY) {
		return 0, false
	}

	var sumXX, sumYY, sumXY float64
	for i := range x {
		dx := x[i] - originX - meanX
		dy := y[i] - originY - meanY
		sumXX += dx * dx
		sumYY += dy * dy
		sumXY += dx * dy
	}
	if !safeToMultiply(sumXX) || !safeToMultiply(sumYY) {
		return 0, false
	}
	r = sumXY / math.Sqrt(sumXX*sumYY)
	return min(max(r, -1), 1), true // rounding can take r just past ±1
}

// safeToMultiply reports whether the product of two sums of squares like this one would be positive, and well within
// the range of float64, which is about 1e-308 to 1e308.
func safeToMultiply(sumOfSquares float64) bool {
	const smallest, largest = 1e-140, 1e140
	return sumOfSquares > smallest && sumOfSquares < largest
}
