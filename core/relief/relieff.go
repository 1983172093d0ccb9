package relief

import (
	"cmp"
	"context"
	"math"

	"importances/core/internal/neighbour"
	"importances/core/internal/order"
	"importances/core/table"
)

// ReliefF is Kononenko's ReliefF for a categorical target, and RReliefF for a numeric one, both on Manhattan
// distance and as Weka computes them. Scores lie in [-1, 1], and noise scores about 0.
//
// For classes, a score is the mean over rows of the mean gap to the K nearest rows of each other class,
// weighted by those classes' shares, less the mean gap to the K nearest of the row's own.
//
// For numbers it is Σ d·t / Σ t - Σ d·(1-t) / Σ (1-t) over each row and its K nearest, where d is the
// feature's gap and t the target's.
func ReliefF(ctx context.Context, features []table.Column, target table.Column, options Options) (Result, error) { //nolint:revive // the method's name
	p, err := prepare(ctx, features, target, options, neighbour.Geometry{})
	if err != nil {
		return Result{}, err
	}
	if target.Kind == table.Categorical {
		return p.forClasses(ctx)
	}
	return p.forNumbers(ctx)
}

func (p *problem) forClasses(ctx context.Context) (Result, error) {
	classes, sizes := p.target.Codes, p.target.Counts()
	lists := make([]neighbour.List, len(sizes))
	for class := range lists {
		lists[class].Label = int32(class)
	}
	q := p.query("ReliefF", lists, classes)
	keys := make([]uint64, len(classes))
	for i, row := range p.shuffled {
		keys[i] = uint64(classes[row])
	}
	q.Among = table.Gather(p.shuffled, order.Keys(keys))

	gaps := p.NewGaps(p.K * len(lists))
	err := p.Search(ctx, q, func(row int32, nearest [][]int32) {
		own := int(classes[row])
		for class, others := range nearest {
			weight := float64(sizes[class]) / float64(len(classes)-sizes[own])
			if class == own {
				weight = -1
			}
			for _, other := range others {
				gaps.Note(other, weight/float64(len(others)))
			}
		}
		gaps.Add(row)
	})
	return p.result(gaps.Sums(ctx), len(q.Asked)), cmp.Or(err, ctx.Err())
}

func (p *problem) forNumbers(ctx context.Context) (Result, error) {
	y := p.target.Numbers
	span := table.SpanOf(y)
	q := p.query("RReliefF", []neighbour.List{{Label: neighbour.Own}}, make([]int32, len(y)))

	// Each pair counts as unlike in the target by t, and as alike by the rest.
	var unlike, alike float64
	unlikeGaps, alikeGaps := p.NewGaps(p.K), p.NewGaps(p.K)
	err := p.Search(ctx, q, func(row int32, nearest [][]int32) {
		for _, other := range nearest[0] {
			t := math.Abs(y[row]/2-y[other]/2) / (span.High/2 - span.Low/2)
			unlikeGaps.Note(other, t)
			alikeGaps.Note(other, 1-t)
			unlike, alike = unlike+t, alike+(1-t)
		}
		unlikeGaps.Add(row)
		alikeGaps.Add(row)
	})
	ifUnlike, ifAlike := unlikeGaps.Sums(ctx), alikeGaps.Sums(ctx)
	// Where no pair is unlike, or none alike, that term has no evidence and counts as 0.
	for c := range ifUnlike {
		ifUnlike[c] = ifUnlike[c]/max(unlike, math.SmallestNonzeroFloat64) - ifAlike[c]/max(alike, math.SmallestNonzeroFloat64)
	}
	return Result{Scores: p.ByColumn(ifUnlike), Scored: len(q.Asked), Rows: len(y)}, cmp.Or(err, ctx.Err())
}
