package relief

import (
	"context"
	"math"

	"importances/core/fault"
	"importances/core/internal/kernel"
	"importances/core/internal/neighbour"
	"importances/core/internal/order"
	"importances/core/table"
)

// RatioResult is a Result with what the ratio needs to be read rightly.
type RatioResult struct {
	Result
	// Excess is each score less the score under a shuffled target. Noise does not score the same in every
	// column, so compare columns by this.
	Excess []float64
	// Dropped counts each feature's terms that had a zero denominator and were left out.
	Dropped []int
}

// Ratio is the Relief ratio, for a categorical target. Each row x is compared with its K nearest rows of the
// same class (hits) and of any other (misses), by Euclidean distance:
//
//	I(f) = 1/N Σ_x Σ_k (|f(x) - f(miss_k)| + s g) / (|f(x) - f(hit_k)| + s g)
//
// where g is the feature's mean gap between two rows and s is smoothing. Use 1 unless you need the plain
// ratio: with 0, one tiny gap to a hit swamps the sum. A row with only m < K pairs has its sum scaled by K/m,
// and one with none adds nothing.
func Ratio(ctx context.Context, features []table.Column, target table.Column, smoothing float64, options Options) (RatioResult, error) {
	if target.Kind != table.Categorical {
		return RatioResult{}, fault.New("numeric-target", "The Relief ratio needs classes, and %s is numeric. Use relieff, or list the target as categorical.", fault.Quote(target.Name))
	}
	if !(smoothing >= 0 && smoothing <= math.MaxFloat32) {
		return RatioResult{}, fault.Option("smoothing", smoothing, "0 or more")
	}
	p, err := prepare(ctx, features, target, options, neighbour.Geometry{Euclidean: true, MeanGaps: true})
	if err != nil {
		return RatioResult{}, err
	}
	q := p.query("Relief", []neighbour.List{
		{Labelling: 0, Label: neighbour.Own}, {Labelling: 0, Label: neighbour.Own, Others: true},
		{Labelling: 1, Label: neighbour.Own}, {Labelling: 1, Label: neighbour.Own, Others: true},
	}, p.target.Codes, p.shuffledClasses())
	q.Ordered = true

	pad := p.vector()
	for c, gap := range p.Fills {
		pad[c] = smoothing * gap
	}
	sums, zeros := [2][]float64{p.vector(), p.vector()}, [2][]float64{p.vector(), p.vector()}
	here, hit, miss := p.vector(), p.vector(), p.vector()
	err = p.Search(ctx, q, func(row int32, nearest [][]int32) {
		x := p.Row(row, here)
		for labelling := range sums {
			hits, misses := nearest[2*labelling], nearest[2*labelling+1]
			pairs := min(len(hits), len(misses))
			for k := range pairs {
				p.AddRatios(sums[labelling], zeros[labelling], x, p.Row(hits[k], hit), p.Row(misses[k], miss), pad, float64(p.K)/float64(pairs))
				if p.Trace != nil && labelling == 0 {
					p.Trace(p.step(row, hits[k], misses[k], pad, float64(p.K)/float64(pairs)))
				}
			}
		}
	})
	result := RatioResult{Result: p.result(sums[0], len(q.Asked)), Dropped: make([]int, len(features))}
	result.Excess = p.result(sums[1], len(q.Asked)).Scores
	for i, dropped := range p.ByColumn(zeros[0]) {
		if result.Excess[i] = result.Scores[i] - result.Excess[i]; dropped > 0 {
			result.Dropped[i] = int(dropped)
		}
	}
	return result, err
}

// Step is one term of the Relief ratio: a row with its k-th hit and miss, counting only rows with a target.
type Step struct {
	Row  int32 `json:"row"`
	Hit  int32 `json:"hit"`
	Miss int32 `json:"miss"`
	// By feature: the gaps as shares of its range, what smoothing adds to each, and the term that results.
	HitGaps   []float64 `json:"hitGaps"`
	MissGaps  []float64 `json:"missGaps"`
	Smoothing []float64 `json:"smoothing"`
	Terms     []float64 `json:"terms"`
}

func (p *problem) step(row, hit, miss int32, pad []float64, weight float64) Step {
	x, h, m := p.Row(row, p.vector()), p.Row(hit, p.vector()), p.Row(miss, p.vector())
	toHit, toMiss, terms := p.vector(), p.vector(), p.vector()
	p.AddGaps(toHit, x, h, []kernel.Other{{Weight: 1}})
	p.AddGaps(toMiss, x, m, []kernel.Other{{Weight: 1}})
	p.AddRatios(terms, p.vector(), x, h, m, pad, weight)
	return Step{row, hit, miss, p.ByColumn(toHit), p.ByColumn(toMiss), p.ByColumn(pad), p.ByColumn(terms)}
}

// shuffledClasses deals the classes out again, by a permutation that depends only on the rows' content.
func (p *problem) shuffledClasses() []int32 {
	keys := make([]uint64, len(p.shuffled))
	for i := range keys {
		keys[i] = order.Mix(uint64(i) + 1)
	}
	classes := make([]int32, len(keys))
	for i, from := range order.Keys(keys) {
		classes[p.shuffled[i]] = p.target.Codes[p.shuffled[from]]
	}
	return classes
}
