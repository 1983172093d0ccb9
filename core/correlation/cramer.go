package correlation

import (
	"math"
	"slices"

	"importances/core/information"
)

// CramersV is Cramér's V, the association of two categorical columns, in [0, 1]. For a contingency table of N
// observations, in which only the categories that occur have a row or a column:
//
//	V = √(χ² / (N · (min(rows, columns) - 1)))
//
// It is the effect size of the chi-squared test, with no correction for continuity or for bias.
// It returns ErrLengths, ErrTooFew, or ErrConstant if either column has only one category.
func CramersV(a, b []int32) (float64, error) {
	if len(a) != len(b) {
		return 0, ErrLengths
	}
	if hasMissing(a) || hasMissing(b) {
		a, b = completeCodes(a, b)
	}
	if len(a) < minRows {
		return 0, ErrTooFew
	}
	joint := information.Tabulate(a, b)
	rows, columns := joint.Shape()
	shorterSide := min(rows, columns)
	if shorterSide < 2 {
		return 0, ErrConstant
	}
	v := math.Sqrt(chiSquared(joint) / float64(joint.N) / float64(shorterSide-1))
	return min(v, 1), nil // rounding can take V just past 1
}

// chiSquared is Pearson's statistic for independence, Σ (observed - expected)² / expected.
func chiSquared(joint *information.Joint) float64 {
	// A cell's expected count is its row's total times its column's total, over N. The products are kept as whole
	// numbers, so that subtracting them loses nothing. Over all cells they sum to N².
	n := float64(joint.N)
	emptyProducts := joint.N * joint.N
	sum := 0.0
	for _, cell := range joint.Cells {
		product := int(joint.Features[cell.Feature]) * int(joint.Targets[cell.Target])
		expected := float64(product) / n
		residual := float64(int(cell.Count)*joint.N-product) / n
		sum += residual * residual / expected
		emptyProducts -= product
	}
	// Empty cells are not listed. The term of each is its expected count.
	return sum + float64(emptyProducts)/n
}

func hasMissing(codes []int32) bool { return len(codes) > 0 && slices.Min(codes) < 0 }

// completeCodes copies the rows that have both categories. b must be as long as a.
func completeCodes(a, b []int32) (keptA, keptB []int32) {
	b = b[:len(a)]
	for i := range a {
		if a[i] >= 0 && b[i] >= 0 {
			keptA = append(keptA, a[i])
			keptB = append(keptB, b[i])
		}
	}
	return keptA, keptB
}
