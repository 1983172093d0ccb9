package score

import (
	"math"

	"importances/core/chance"
	"importances/core/table"
)

// A baseline is about what a metric gives a column like this one that is unrelated to the target.
// Weights come from how far a score is above it.

// completeRows counts the rows in which the column has a value.
func (p *pair) completeRows() float64 {
	if !p.column.Categorical() {
		return float64(table.SpanOf(p.column.Numbers).Present)
	}
	joint := p.joint()
	return float64(joint.N - int(joint.Features[0]))
}

// correlationBaseline is the mean size of a normal variable with the variance 1/(n-1) of r under chance.
func (p *pair) correlationBaseline() float64 {
	return math.Sqrt(2 / math.Pi / (p.completeRows() - 1))
}

// associationBaseline serves eta and Cramér's V. The square of either has a mean of about the larger side's degrees
// of freedom over those of the rows.
func (p *pair) associationBaseline() float64 {
	freedom := max(p.column.Levels, p.Target.Levels) - 1
	return math.Sqrt(float64(freedom) / (p.completeRows() - 1))
}

func (p *pair) informationBaseline() float64 {
	joint := p.joint()
	if p.scratch.tableLaw == nil {
		p.scratch.tableLaw = chance.Permutation{}.ForTarget(joint.Targets)
	}
	return p.scratch.tableLaw.Moments(joint.Features).Mean / float64(2*joint.N)
}

func (p *pair) conditionalEntropyBaseline() float64 {
	return p.Entropy - p.informationBaseline()
}

func (p *pair) gainRatioBaseline() float64 {
	return p.informationBaseline() / p.joint().FeatureEntropy()
}

func (p *pair) symmetricUncertaintyBaseline() float64 {
	return 2 * p.informationBaseline() / (p.joint().FeatureEntropy() + p.Entropy)
}

// nearestNeighbourBaseline is 0 where neighbours are used, since those estimates are not biased upward.
func (p *pair) nearestNeighbourBaseline() float64 {
	if p.column.Categorical() && p.Target.Categorical() {
		return p.informationBaseline()
	}
	return 0
}
