package report

import (
	"sync"

	"importances/core/correlation"
	"importances/core/information"
	"importances/core/internal/importance"
	"importances/core/internal/order"
)

// pair is a column and the target. What several metrics need is worked out once, when first asked for.
type pair struct {
	*variable
	target  *variable
	entropy float64
	bins    int
	scratch *scratch

	values []float64
	sorted *order.Sorted
	ranked []float64
	counts *information.Joint
}

// scratch is memory that one column leaves to the next.
type scratch struct {
	sorted order.Sorted
	ranks  []float64
	joint  information.Joint
	// shuffle lasts for one task, since it is for one target.
	shuffle *importance.Shuffle
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func (p *pair) numbers() []float64 {
	if p.values == nil {
		p.values = p.variable.numbers()
	}
	return p.values
}

func (p *pair) order() *order.Sorted {
	if p.sorted == nil {
		p.sorted = p.scratch.sorted.Sort(p.numbers())
	}
	return p.sorted
}

func (p *pair) joint() *information.Joint {
	y := &p.target.Binned
	switch {
	case p.counts != nil:
	case p.Codes != nil:
		p.counts = information.Recount(&p.scratch.joint, p.Codes, p.Levels, y.Codes, y.Levels)
	default:
		if p.Binned.Codes == nil {
			p.Binned = bin(p.order(), len(p.Numbers), p.bins)
		}
		p.counts = information.Recount(&p.scratch.joint, p.Binned.Codes, p.Binned.Levels, y.Codes, y.Levels)
	}
	return p.counts
}

func bin(sorted *order.Sorted, rows, bins int) binned {
	cuts := sorted.Cuts(bins)
	return binned{Codes: order.Bin(make([]int16, rows), sorted, cuts), Levels: len(cuts)}
}

func (p *pair) ranks() []float64 {
	if p.ranked == nil {
		p.scratch.ranks = p.order().Ranks(order.Resize(p.scratch.ranks, len(p.numbers())))
		p.ranked = p.scratch.ranks
	}
	return p.ranked
}

func (p *pair) forImportance() *importance.Column {
	if p.Codes != nil {
		return &importance.Column{Codes: p.Codes, Levels: p.Levels}
	}
	return &importance.Column{Numbers: p.Numbers, Sorted: p.order(), Ranks: p.ranks()}
}

func (p *pair) spearman() (float64, error) {
	if len(p.order().Rows) == len(p.target.Ranks) {
		return correlation.Pearson(p.ranks(), p.target.Ranks)
	}
	return correlation.Spearman(p.numbers(), p.target.Numbers) // gaps change the target's ranks too
}

// sides gives the number and the category of a pair that has one of each.
func (p *pair) sides() ([]float64, []int32) {
	if p.Codes == nil {
		return p.Numbers, p.target.Codes
	}
	return p.target.Numbers, p.Codes
}

func (p *pair) nearestInformation() (nats float64, err error) {
	var estimate information.Estimate
	switch {
	case p.Codes != nil && p.target.Codes != nil:
		return p.joint().MutualInformation(), nil
	case p.Codes == nil && p.target.Codes == nil:
		estimate, err = information.Kraskov(p.Numbers, p.target.Numbers)
	default:
		estimate, err = information.Ross(p.sides())
	}
	if estimate.Tied {
		return min(estimate.Nats, p.entropy), err
	}
	return estimate.Nats, err
}
