// Package correlation measures how strongly two columns go together, on a scale from 0 (or -1) to 1.
//
// NaN is a missing number and a negative code a missing category. A row that lacks either value is left out.
package correlation

import (
	"errors"
	"math"

	"importances/core/table"
)

// The reasons for which a correlation is undefined.
var (
	ErrLengths  = errors.New("the two columns differ in length")
	ErrTooFew   = errors.New("fewer than two rows have both values")
	ErrConstant = errors.New("one of the two does not vary where both have values")
)

// Pearson is the covariance of x and y over the product of their standard deviations, in [-1, 1].
// It sees straight lines only. It stays accurate for values far from zero, and of any finite size.
func Pearson(x, y []float64) (float64, error) {
	if len(x) != len(y) {
		return 0, ErrLengths
	}
	r, ok := pearson(x, y)
	if ok {
		return r, nil
	}
	// Gaps, constants and sizes that overflow are rare, so only now are they looked for.
	x, y = complete(x, y)
	if len(x) < 2 {
		return 0, ErrTooFew
	}
	if r, ok = pearson(table.Rescale(x), table.Rescale(y)); !ok {
		return 0, ErrConstant
	}
	return r, nil
}

// pearson sums around the first values, and then around the means. It fails on anything but ordinary numbers.
func pearson(x, y []float64) (r float64, ok bool) {
	if len(x) < 2 {
		return 0, false
	}
	y = y[:len(x)]
	x0, y0, n := x[0], y[0], float64(len(x))
	var mx, my float64
	for i, v := range x {
		mx, my = mx+(v-x0), my+(y[i]-y0)
	}
	if mx, my = mx/n, my/n; math.IsNaN(mx + my) {
		return 0, false
	}
	var xx, yy, xy float64
	for i, v := range x {
		a, b := v-x0-mx, y[i]-y0-my
		xx, yy, xy = xx+a*a, yy+b*b, xy+a*b
	}
	const least, most = 1e-140, 1e140
	return min(max(xy/math.Sqrt(xx*yy), -1), 1), xx > least && xx < most && yy > least && yy < most
}

// complete copies the rows that have both values.
func complete(x, y []float64) (xs, ys []float64) {
	xs, ys = make([]float64, 0, len(x)), make([]float64, 0, len(x))
	for i, v := range x {
		if !math.IsNaN(v) && !math.IsNaN(y[i]) {
			xs, ys = append(xs, v), append(ys, y[i])
		}
	}
	return xs, ys
}
