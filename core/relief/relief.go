// Package relief scores columns by how they differ between each row and its nearest rows. Unlike scores of
// one column at a time, these see columns that matter only together.
//
// Numbers are scaled to their range, unequal categories differ by 1, and a missing value differs from
// anything by its column's mean difference. Rows without a target are left out. Equal distances are ordered by a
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
	// K is the number of nearest hits (rows of the same class), and of nearest misses (rows of another).
	K int
	// Exact scores every row. Otherwise a large table is scored on a sample of its rows.
	Exact bool
	// Shuffled may give table.Shuffled for the hashes of the features and the target, which spares working it out.
	Shuffled []int32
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

// problem is a table made ready for a search. It has only the rows to be scored.
type problem struct {
	Options
	space  *neighbour.Space
	target table.Column
	// rowHashes holds a hash of each row's features.
	rowHashes []uint64
	// shuffled lists the rows in the order that breaks ties.
	shuffled []int32
	// rowsWithTarget counts those that a sample was drawn from.
	rowsWithTarget int
}

func prepare(
	ctx context.Context, features []table.Column, target table.Column, options Options, geometry neighbour.Geometry,
	workOf func(k int) cost,
) (*problem, error) {
	if options.K < 0 || options.K > MaxK {
		return nil, fault.Option("k", options.K, "from 1 to 1000")
	}
	options.K = cmp.Or(options.K, DefaultK)
	if err := table.SameLength(features, target.Len()); err != nil {
		return nil, err
	}
	withTarget := target.Present()
	if len(withTarget) < target.Len() {
		features = table.Take(features, withTarget)
		target = target.Take(withTarget)
	}
	if target.Distinct(2) < 2 {
		return nil, fault.New("constant-target",
			"The target %s has only one value, so there is nothing to explain. Choose another target.",
			fault.Quote(target.Name))
	}
	if target.Len() > fewestScored {
		if sample := drawSample(features, &target, options, workOf(options.K)); sample != nil {
			features, target = table.Take(features, sample), target.Take(sample)
		}
	}
	space, err := neighbour.New(ctx, features, target.Len(), geometry)
	if err != nil {
		return nil, err
	}
	rowHashes := table.RowHashes(features, target.Len())
	targetHashes := table.RowHashes([]table.Column{target}, target.Len())
	return &problem{
		Options:        options,
		space:          space,
		target:         target,
		rowHashes:      rowHashes,
		rowsWithTarget: len(withTarget),
		shuffled:       table.Shuffled(table.JoinHashes(rowHashes, targetHashes)),
	}, nil
}

// query describes a search for the neighbours of every row.
func (p *problem) query(stage string, lists []neighbour.List, labellings ...[]int32) neighbour.Query {
	return neighbour.Query{
		Stage:      stage,
		Asked:      p.shuffled,
		Among:      p.shuffled,
		RowHashes:  p.rowHashes,
		Labellings: labellings,
		Lists:      lists,
		K:          p.K,
	}
}

// meanResult turns sums over the rows scored, one for each coordinate, into means by feature. It overwrites the sums.
func (p *problem) meanResult(sums []float64) Result {
	for c := range sums {
		sums[c] /= float64(len(p.shuffled))
	}
	return p.result(sums)
}

func (p *problem) result(scores []float64) Result {
	return Result{Scores: p.space.ByColumn(scores), Scored: len(p.shuffled), Rows: p.rowsWithTarget}
}

// newVector makes room for one row's coordinates, or one sum for each.
func (p *problem) newVector() []float64 { return make([]float64, p.space.Width()) }
