// Package relief scores columns by how they differ between each row and its nearest rows. Unlike scores of
// one column at a time, these see columns that matter only together.
//
// Numbers are scaled to their range, unequal categories differ by 1, and a missing value differs from
// anything by its column's mean gap. Rows without a target are left out. Equal distances are ordered by a
// hash of the rows' content, so no score depends on the order of rows or columns.
package relief

import (
	"cmp"
	"context"

	"importances/core/fault"
	"importances/core/internal/neighbour"
	"importances/core/table"
)

// DefaultK is the number of neighbours unless Options has another, and MaxK the most that it may have.
const (
	DefaultK = 10
	MaxK     = 1000
)

// Options are common to the scores of this package.
type Options struct {
	// K is the number of neighbours of each sort.
	K int
	// Exact scores every row. Otherwise a large table has only a sample of its rows scored, though their
	// neighbours are still sought among all.
	Exact bool
	// Trace, if set, is told each term of Ratio's sum.
	Trace func(Step)
}

// Result holds one score for each feature.
type Result struct {
	// Scores is NaN for a feature without two different values, which has no part in the distances either.
	Scores []float64
	// Scored counts the rows that were scored, out of Rows with a target.
	Scored, Rows int
}

const (
	// budget bounds a search, in the units of neighbour.Space.Cost: about 3 seconds of one core.
	budget = 80e9
	// fewestScored rows are scored however long that takes.
	fewestScored = 500
)

// problem is a table made ready for a search.
type problem struct {
	*neighbour.Space
	target table.Column
	points []uint64
	// shuffled lists the rows in the order that breaks ties, and from which samples are taken.
	shuffled []int32
	Options
}

func prepare(ctx context.Context, features []table.Column, target table.Column, options Options, geometry neighbour.Geometry) (*problem, error) {
	if options.K < 0 || options.K > MaxK {
		return nil, fault.Option("k", options.K, "from 1 to 1000")
	}
	options.K = cmp.Or(options.K, DefaultK)
	if err := table.SameLength(features, target.Len()); err != nil {
		return nil, err
	}
	if known := target.Present(); len(known) < target.Len() {
		features, target = table.Take(features, known), target.Take(known)
	}
	if target.Distinct(2) < 2 {
		return nil, fault.New("constant-target", "The target %s has only one value, so there is nothing to explain. Choose another target.", fault.Quote(target.Name))
	}
	space, err := neighbour.New(ctx, features, target.Len(), geometry)
	p := &problem{Space: space, target: target, points: table.RowHashes(features, target.Len()), Options: options}
	p.shuffled = table.Shuffled(table.JoinHashes(p.points, table.RowHashes([]table.Column{target}, target.Len())))
	return p, err
}

// sample lists the rows to score when each costs the given work.
func (p *problem) sample(cost int) []int32 {
	if p.Exact {
		return p.shuffled
	}
	return p.shuffled[:min(len(p.shuffled), max(fewestScored, budget/cost))]
}

// query starts a search of all rows for as many rows as the budget allows.
func (p *problem) query(stage string, lists []neighbour.List, labellings ...[]int32) neighbour.Query {
	cost := len(p.shuffled)*p.Cost() + len(lists)*min(p.K, len(p.shuffled))*(3000+25*p.Width())
	return neighbour.Query{
		Stage: stage, Asked: p.sample(cost), Among: p.shuffled, Points: p.points,
		Labellings: labellings, Lists: lists, K: p.K,
	}
}

// result divides sums over the rows scored by their number.
func (p *problem) result(sums []float64, scored int) Result {
	for c := range sums {
		sums[c] /= float64(scored)
	}
	return Result{Scores: p.ByColumn(sums), Scored: scored, Rows: len(p.shuffled)}
}

// vector makes room for one row's coordinates, or one sum for each.
func (p *problem) vector() []float64 { return make([]float64, p.Width()) }
