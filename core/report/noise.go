package report

import (
	"math"

	"importances/core/internal/importance"
	"importances/core/table"
)

// These give what a metric scores, about, for a column like this one that is unrelated to the target.

func (p *pair) complete() float64 {
	if p.Codes == nil {
		return float64(table.SpanOf(p.Numbers).Present)
	}
	return float64(p.joint().N - int(p.joint().Features[0]))
}

func correlationNoise(p *pair) float64 { return math.Sqrt(2 / math.Pi / (p.complete() - 1)) }

// etaNoise serves Cramér's V too: both are about the root of the larger side's freedom over the rows'.
func etaNoise(p *pair) float64 {
	return math.Sqrt(float64(max(p.Levels, p.target.Levels)-1) / (p.complete() - 1))
}

func informationNoise(p *pair) float64 {
	joint := p.joint()
	if p.scratch.shuffle == nil {
		p.scratch.shuffle = importance.NewShuffle(joint.Targets)
	}
	return p.scratch.shuffle.Of(joint.Features).Mean / float64(2*joint.N)
}

// nearestNoise is 0 where neighbours are used, since those estimates are not biased upward.
func nearestNoise(p *pair) float64 {
	if p.Codes != nil && p.target.Codes != nil {
		return informationNoise(p)
	}
	return 0
}
