package importance

import (
	"math"

	"importances/core/chance"
	"importances/core/information"
)

// Deviations is how many standard deviations of chance an estimate gives up to become an importance.
// By the three-sigma rule, noise then seldom scores above 0.
const Deviations = 3

// Estimate is information beyond chance, in nats.
type Estimate struct {
	// Excess is the information less its mean under chance.
	Excess float64
	// Bound is Excess less Deviations standard deviations of chance.
	Bound float64
	// StandardError is that of Excess from one sample to the next.
	StandardError float64
	// Widened is set if chance reaches further than on independent rows.
	Widened bool
}

// statistic is what one view of a column shows, before chance is allowed for.
type statistic struct {
	g float64
	// sumOfSquares is that of the rows' pointwise mutual information, about its mean.
	sumOfSquares float64
}

func statisticOf(joint *information.Joint) statistic {
	var sum, squares float64
	for _, cell := range joint.Cells {
		pointwise := joint.Surprise(cell)
		sum += float64(cell.Count) * pointwise
		squares += float64(cell.Count) * pointwise * pointwise
	}
	return statistic{g: 2 * sum, sumOfSquares: max(0, squares-sum*sum/float64(max(joint.N, 1)))}
}

// beyond takes chance off a statistic of so many rows. It is given the moments under the right law, and those that
// independent rows would have.
//
// The standard error is the delta method's, with the variance under chance added, since the first is 0 for a column
// that tells nothing. It grows by the design effect, as far as the law is wider than that of independent rows.
func (s statistic) beyond(null, independent chance.Moments, rows int) Estimate {
	n := float64(rows)
	designEffect := 1.0
	if null != independent {
		designEffect = max(null.Mean/independent.Mean, math.Sqrt(null.Variance/independent.Variance))
	}
	excess := (s.g - null.Mean) / (2 * n)
	return Estimate{
		Excess:        excess,
		Bound:         excess - Deviations*math.Sqrt(null.Variance)/(2*n),
		StandardError: math.Sqrt(designEffect*s.sumOfSquares+null.Variance/4) / n,
		Widened:       null != independent,
	}
}
