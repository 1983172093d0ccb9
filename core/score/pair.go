package score

import (
	"sync"

	"importances/core/chance"
	"importances/core/correlation"
	"importances/core/importance"
	"importances/core/information"
	"importances/core/internal/order"
	"importances/core/problem"
)

// pair is one column and the target: all that a univariate metric sees.
// What several metrics need is worked out once, when it is first asked for.
type pair struct {
	column problem.Variable
	*request
	scratch *scratch

	knownNumbers []float64
	knownSorted  *order.Sorted
	knownRanks   []float64
	knownJoint   *information.Joint
}

// scratch is memory that one column leaves to the next.
type scratch struct {
	sorted order.Sorted
	ranks  []float64
	joint  information.Joint
	// tableLaw and examiner hold what has been worked out about the target of one request.
	request  *request
	tableLaw chance.TableLaw
	examiner *importance.Examiner
}

func (s *scratch) prepareFor(r *request) {
	if s.request == r {
		return
	}
	s.request, s.tableLaw, s.examiner = r, nil, nil
	if r.Examine {
		s.examiner = importance.NewExaminer(&r.ImportanceTarget, &r.Law)
	}
}

var scratchPool = sync.Pool{New: func() any { return new(scratch) }}

func (p *pair) numbers() []float64 {
	if p.knownNumbers == nil {
		p.knownNumbers = p.column.AsNumbers()
	}
	return p.knownNumbers
}

func (p *pair) sorted() *order.Sorted {
	if p.knownSorted == nil {
		p.knownSorted = p.scratch.sorted.Sort(p.numbers())
	}
	return p.knownSorted
}

func (p *pair) ranks() []float64 {
	if p.knownRanks == nil {
		p.scratch.ranks = p.sorted().Ranks(order.Resize(p.scratch.ranks, len(p.numbers())))
		p.knownRanks = p.scratch.ranks
	}
	return p.knownRanks
}

// bin puts a numeric column into bins, unless it has them.
func (p *pair) bin() {
	if !p.column.Categorical() && p.column.Binned.Codes == nil {
		p.column.Binned = problem.Bin(p.sorted(), len(p.column.Numbers), p.Bins)
	}
}

func (p *pair) joint() *information.Joint {
	if p.knownJoint != nil {
		return p.knownJoint
	}
	column, target := &p.column, &p.Target.Binned
	if column.Categorical() {
		p.knownJoint = information.Recount(&p.scratch.joint, column.Codes, column.Levels, target.Codes, target.Levels)
	} else {
		p.bin()
		bins := &column.Binned
		p.knownJoint = information.Recount(&p.scratch.joint, bins.Codes, bins.Levels, target.Codes, target.Levels)
	}
	return p.knownJoint
}

// numberAndCategory gives the two sides of a pair that has one of each.
func (p *pair) numberAndCategory() ([]float64, []int32) {
	if p.column.Categorical() {
		return p.Target.Numbers, p.column.Codes
	}
	return p.column.Numbers, p.Target.Codes
}

func (p *pair) forImportance() *importance.Column {
	if p.column.Categorical() {
		return &importance.Column{Codes: p.column.Codes, Levels: p.column.Levels, Clock: p.column.Clock}
	}
	return &importance.Column{
		Numbers: p.column.Numbers,
		Sorted:  p.sorted(),
		Ranks:   p.ranks(),
		Date:    p.column.Date,
		Clock:   p.column.Clock,
	}
}

// The univariate metrics.

func (p *pair) mutualInformation() (float64, error)    { return p.joint().MutualInformation(), nil }
func (p *pair) conditionalEntropy() (float64, error)   { return p.joint().ConditionalEntropy(), nil }
func (p *pair) gainRatio() (float64, error)            { return p.joint().GainRatio(), nil }
func (p *pair) symmetricUncertainty() (float64, error) { return p.joint().SymmetricUncertainty(), nil }

func (p *pair) pearson() (float64, error) {
	return correlation.Pearson(p.numbers(), p.Target.Numbers)
}

func (p *pair) spearman() (float64, error) {
	noneMissing := len(p.sorted().Rows) == len(p.TargetRanks)
	if noneMissing {
		return correlation.Pearson(p.ranks(), p.TargetRanks)
	}
	// Leaving rows out changes the target's ranks too.
	return correlation.Spearman(p.numbers(), p.Target.Numbers)
}

func (p *pair) correlationRatio() (float64, error) {
	return correlation.Eta(p.numberAndCategory())
}

func (p *pair) cramersV() (float64, error) {
	return correlation.CramersV(p.column.Codes, p.Target.Codes)
}

func (p *pair) nearestNeighbourInformation() (nats float64, err error) {
	var estimate information.Estimate
	switch {
	case p.column.Categorical() && p.Target.Categorical():
		return p.mutualInformation()
	case p.column.Categorical() || p.Target.Categorical():
		estimate, err = information.Ross(p.numberAndCategory())
	default:
		estimate, err = information.Kraskov(p.column.Numbers, p.Target.Numbers)
	}
	if estimate.Tied {
		return min(estimate.Nats, p.Entropy), err
	}
	return estimate.Nats, err
}
