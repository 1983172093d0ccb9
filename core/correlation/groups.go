package correlation

import (
	"errors"
	"math"
	"slices"

	"importances/core/information"
	"importances/core/internal/kernel"
)

// Eta is the correlation ratio of numbers x and categories: the square root of the share of x's variance that
// lies between the categories, in [0, 1]. It is the effect size of the F-test.
func Eta(x []float64, codes []int32) (float64, error) {
	if len(x) != len(codes) {
		return 0, ErrLengths
	}
	if len(x) < 2 {
		return 0, ErrTooFew
	}
	// Eta is Pearson's correlation of the values with their categories' means, taken around one of the values.
	groups := make([]struct{ n, sum float64 }, max(slices.Max(codes), 0)+1)
	origin, rows, unit := math.NaN(), 0.0, 1.0
	if low, high, _, _ := kernel.Extent(x); max(high, -low) > 1e290 {
		unit = 0x1p-40 // so that no sum overflows
	}
	for i, v := range x {
		if code := codes[i]; code >= 0 && !math.IsNaN(v) {
			if rows++; rows == 1 {
				origin = v * unit
			}
			groups[code].n++
			groups[code].sum += v*unit - origin
		}
	}
	means := make([]float64, len(x))
	for i, code := range codes {
		if means[i] = math.NaN(); code >= 0 {
			means[i] = groups[code].sum / groups[code].n
		}
	}
	eta, err := Pearson(x, means)
	if errors.Is(err, ErrConstant) && !slices.ContainsFunc(groups, func(g struct{ n, sum float64 }) bool { return g.n == rows }) {
		values, _ := complete(x, means)
		if slices.Min(values) < slices.Max(values) {
			return 0, nil // the values vary, and every category has the same mean
		}
	}
	return max(eta, 0), err
}

// CramersV is the association of two categories, in [0, 1]: the square root of chi-squared over
// N·(min(rows, columns) - 1), without corrections. It is the effect size of the chi-squared test.
func CramersV(a, b []int32) (float64, error) {
	if len(a) != len(b) {
		return 0, ErrLengths
	}
	if len(a) > 0 && min(slices.Min(a), slices.Min(b)) < 0 {
		var x, y []int32
		for i := range a {
			if a[i] >= 0 && b[i] >= 0 {
				x, y = append(x, a[i]), append(y, b[i])
			}
		}
		a, b = x, y
	}
	if len(a) < 2 {
		return 0, ErrTooFew
	}
	joint := information.Tabulate(a, b)
	rows, columns := joint.Shape()
	if min(rows, columns) < 2 {
		return 0, ErrConstant
	}
	// An empty cell adds its expected count. Those are summed in whole numbers, so that nothing cancels.
	n, chi, empty := float64(joint.N), 0.0, joint.N*joint.N
	for _, cell := range joint.Cells {
		product := int(joint.Features[cell.Feature]) * int(joint.Targets[cell.Target])
		off := float64(int(cell.Count)*joint.N-product) / n
		chi, empty = chi+off*off/(float64(product)/n), empty-product
	}
	return min(math.Sqrt((chi+float64(empty)/n)/n/float64(min(rows, columns)-1)), 1), nil
}
