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
// For classes, a score is the mean over rows of the mean difference from the K nearest rows of each other class,
// weighted by those classes' shares, less the mean difference from the K nearest of the row's own.
//
// For numbers it is Σ d·t / Σ t - Σ d·(1-t) / Σ (1-t) over each row and its K nearest, where d is the
// feature's difference and t the target's, both as shares of their range.
//
//nolint:revive // ReliefF is the method's name
func ReliefF(ctx context.Context, features []table.Column, target table.Column, options Options) (Result, error) {
	workOf := func(k int) cost { return costOfSearch(features, neighbour.Geometry{}, k*max(len(target.Levels), 1)) }
	p, err := prepare(ctx, features, target, options, neighbour.Geometry{}, workOf)
	if err != nil {
		return Result{}, err
	}
	if target.Kind == table.Categorical {
		return p.classificationReliefF(ctx)
	}
	return p.regressionReliefF(ctx)
}

func (p *problem) classificationReliefF(ctx context.Context) (Result, error) {
	classes := p.target.Codes
	classSizes := p.target.Counts()
	lists := make([]neighbour.List, len(classSizes))
	for class := range lists {
		lists[class].Label = int32(class)
	}
	q := p.query("ReliefF", lists, classes)
	q.Among = p.shuffledWithinClasses()

	differences := p.space.NewDifferenceSums(p.K * len(lists))
	err := p.space.Search(ctx, q, func(row int32, nearestByClass [][]int32) {
		ownClass := int(classes[row])
		rowsOfOtherClasses := len(classes) - classSizes[ownClass]
		for class, nearest := range nearestByClass {
			weight := -1.0
			if class != ownClass {
				weight = float64(classSizes[class]) / float64(rowsOfOtherClasses)
			}
			for _, other := range nearest {
				differences.AddNeighbour(other, weight/float64(len(nearest)))
			}
		}
		differences.EndRow(row)
	})
	sums := differences.Finish(ctx)
	return p.meanResult(sums), cmp.Or(err, ctx.Err())
}

// shuffledWithinClasses puts each class's rows together, so that the search for a class scans only those.
func (p *problem) shuffledWithinClasses() []int32 {
	classes := make([]uint64, len(p.shuffled))
	for i, row := range p.shuffled {
		classes[i] = uint64(p.target.Codes[row])
	}
	return table.Gather(p.shuffled, order.Argsort(classes))
}

// regressionReliefF is RReliefF. A pair whose targets differ by t counts as a miss with weight t, and as a hit with
// weight 1-t.
func (p *problem) regressionReliefF(ctx context.Context) (Result, error) {
	y := p.target.Numbers
	span := table.SpanOf(y)
	halfRange := span.High/2 - span.Low/2 // the whole range can overflow
	oneClass := make([]int32, len(y))
	q := p.query("RReliefF", []neighbour.List{{Label: neighbour.Own}}, oneClass)

	var missWeight, hitWeight float64
	missDifferences := p.space.NewDifferenceSums(p.K)
	hitDifferences := p.space.NewDifferenceSums(p.K)
	err := p.space.Search(ctx, q, func(row int32, nearest [][]int32) {
		for _, other := range nearest[0] {
			t := math.Abs(y[row]/2-y[other]/2) / halfRange
			missDifferences.AddNeighbour(other, t)
			hitDifferences.AddNeighbour(other, 1-t)
			missWeight += t
			hitWeight += 1 - t
		}
		missDifferences.EndRow(row)
		hitDifferences.EndRow(row)
	})
	missSums := missDifferences.Finish(ctx)
	hitSums := hitDifferences.Finish(ctx)

	// If the misses or the hits have no weight, their sums are 0 too, and their term counts as 0.
	missWeight = max(missWeight, math.SmallestNonzeroFloat64)
	hitWeight = max(hitWeight, math.SmallestNonzeroFloat64)
	scores := p.newVector()
	for c := range scores {
		scores[c] = missSums[c]/missWeight - hitSums[c]/hitWeight
	}
	return p.result(scores), cmp.Or(err, ctx.Err())
}
