// Package chance says what noise would score, and turns a score into a p-value and a q-value.
//
// Throughout, the statistic is that of the G-test: G = 2·N·I, where I is mutual information in nats over N rows.
package chance

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Law is a null law: how G is distributed when a column has nothing to do with the target.
// Which law is right depends on how the rows depend on each other.
type Law interface {
	// ForTarget gives the law of G for tables of counts whose target has these numbers of rows in its classes.
	ForTarget(classSizes []int32) TableLaw
	// Trend gives the moments of G = -N·ln(1 - r²) for a linear model with so many degrees of freedom.
	Trend(rows, freedom float64) Moments
	// Widen takes the moments that the two methods above gave for a statistic g, which are those of independent rows,
	// and allows for the rows depending on each other. It asks for the rows behind g only if it needs them.
	Widen(independent Moments, g float64, rows func() View) Widened
	// Within gives the test of features against a target within groups and periods, or nil if there is none.
	Within(target func() Side) *WithinTest
	// WithoutTime is the law for the column that is time itself.
	WithoutTime() Law
}

// TableLaw is a Law for one target. It may remember earlier answers, so use it on one goroutine.
type TableLaw interface {
	// Moments takes the number of rows with each value of the feature.
	Moments(levelSizes []int32) Moments
}

// Moments are the mean and variance of G under a null law.
type Moments struct {
	Mean, Variance float64
}

// Widened is how far a statistic reaches by chance on dependent rows.
type Widened struct {
	// Test is for the p-value. It takes all that a unit shows for luck, as it is if there is no effect.
	Test Moments
	// Size is for the size of an effect that has passed the test. It takes only the units' disagreement for luck.
	Size Moments
}

// Unwidened is for a statistic that has the same moments as on independent rows.
func Unwidened(independent Moments) Widened { return Widened{Test: independent, Size: independent} }

// Plus gives the moments of the sum of two independent statistics.
func (m Moments) Plus(other Moments) Moments {
	return Moments{Mean: m.Mean + other.Mean, Variance: m.Variance + other.Variance}
}

// Z95 is the half width of a normal 95% interval, in standard errors.
const Z95 = 1.96

const (
	// negligibleVariance is rounding error: below it, every shuffle gives the same table.
	negligibleVariance = 1e-9
	// smallestP keeps p-values clear of underflow, so that none is reported as exactly 0.
	smallestP = 1e-300
)

// PValue is the probability of g or more.
//
// It matches a shifted and scaled chi-squared law to the two moments. The scale is at least 1, because a sparse
// table has a small variance but a tail no lighter than that of plain chi-squared.
func (m Moments) PValue(g float64) float64 {
	if m.Variance < negligibleVariance {
		return 1
	}
	scale := max(1, m.Variance/(2*m.Mean))
	freedom := max(m.Variance/(2*scale*scale), 1)
	chiSquared := (g-m.Mean)/scale + freedom
	if chiSquared <= 0 {
		return 1
	}
	return max(mathext.GammaIncRegComp(freedom/2, chiSquared/2), smallestP)
}

// ChiSquaredQuantile is the value of chi-squared that lies as far into its tail as z does in the standard normal's,
// by the cube-root approximation of Wilson and Hilferty (1931).
func ChiSquaredQuantile(freedom int, z float64) float64 {
	variance := 2 / float64(9*freedom)
	root := 1 - variance + z*math.Sqrt(variance)
	return float64(freedom) * root * root * root
}

// normalDeviate is the inverse of ChiSquaredQuantile.
func normalDeviate(chiSquared, freedom float64) float64 {
	variance := 2 / (9 * freedom)
	return (math.Cbrt(chiSquared/freedom) - 1 + variance) / math.Sqrt(variance)
}
