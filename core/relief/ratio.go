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

// maxSmoothing is far above any useful value, and keeps the sums finite.
const maxSmoothing = math.MaxFloat32

// One search finds each row's hits and misses under two labellings.
const (
	trueClasses = iota
	permutedClasses
	labellingCount
)

// Ratio is the Relief ratio, for a categorical target. Each row x is compared with its K nearest rows of the
// same class (hits) and of any other (misses), by Euclidean distance:
//
//	I(f) = 1/N Σ_x Σ_k (|f(x) - f(miss_k)| + s g) / (|f(x) - f(hit_k)| + s g)
//
// where g is the feature's mean difference between two rows and s is smoothing. Use 1 unless you need the plain
// ratio: with 0, one tiny difference from a hit swamps the sum. A row with only m < K pairs has its sum scaled by
// K/m, and one with none adds nothing.
func Ratio(
	ctx context.Context, features []table.Column, target table.Column, smoothing float64, options Options,
) (RatioResult, error) {
	return ratioIn(ctx, neighbour.Geometry{Euclidean: true, MeanDifferences: true}, features, target, smoothing, options)
}

// TraceReliefF tells record each term of ReliefF, for two classes of more than k rows each. There, ReliefF is the mean
// of the terms, and its neighbours are those that the ratio would have by Manhattan distance.
func TraceReliefF(ctx context.Context, features []table.Column, target table.Column, k int, record func(Step)) error {
	subtract := func(step Step) {
		step.Subtracts = true
		for i := range step.Terms {
			step.Terms[i] = step.MissDifferences[i] - step.HitDifferences[i]
		}
		record(step)
	}
	_, err := ratioIn(ctx, neighbour.Geometry{MeanDifferences: true}, features, target, 0, Options{K: k, Trace: subtract})
	return err
}

// ratioIn is Ratio, with the neighbours that are nearest in the given geometry.
func ratioIn(
	ctx context.Context, geometry neighbour.Geometry,
	features []table.Column, target table.Column, smoothing float64, options Options,
) (RatioResult, error) {
	if target.Kind != table.Categorical {
		return RatioResult{}, fault.New("numeric-target",
			"The Relief ratio needs classes, and %s is numeric. Use relieff, or list the target as categorical.",
			fault.Quote(target.Name))
	}
	if math.IsNaN(smoothing) || smoothing < 0 || smoothing > maxSmoothing {
		return RatioResult{}, fault.Option("smoothing", smoothing, "0 or more")
	}
	workOf := func(k int) cost { return costOfSearch(features, geometry, 2*k*labellingCount) }
	p, err := prepare(ctx, features, target, options, geometry, workOf)
	if err != nil {
		return RatioResult{}, err
	}
	var lists []neighbour.List
	var sums [labellingCount]*ratioSums
	for labelling := range labellingCount {
		hits := neighbour.List{Labelling: labelling, Label: neighbour.Own}
		misses := neighbour.List{Labelling: labelling, Label: neighbour.Own, Others: true}
		lists = append(lists, hits, misses)
		sums[labelling] = newRatioSums(p, smoothing)
	}
	sums[trueClasses].trace = p.Trace

	q := p.query("Relief", lists, p.target.Codes, p.permuteClasses())
	q.Ordered = true // the k-th hit is paired with the k-th miss
	err = p.space.Search(ctx, q, func(row int32, nearest [][]int32) {
		point := p.space.Point(row)
		for labelling, s := range sums {
			hits, misses := nearest[2*labelling], nearest[2*labelling+1]
			s.addRow(row, point, hits, misses)
		}
	})

	result := RatioResult{
		Result:  p.meanResult(sums[trueClasses].terms),
		Excess:  make([]float64, len(features)),
		Dropped: make([]int, len(features)),
	}
	byChance := p.meanResult(sums[permutedClasses].terms).Scores
	for i, dropped := range p.space.ByColumn(sums[trueClasses].dropped) {
		result.Excess[i] = result.Scores[i] - byChance[i]
		if !math.IsNaN(dropped) {
			result.Dropped[i] = int(dropped)
		}
	}
	return result, err
}

// permuteClasses deals the classes out again, by a permutation that depends only on the rows' content.
func (p *problem) permuteClasses() []int32 {
	randomKeys := make([]uint64, len(p.shuffled))
	for i := range randomKeys {
		randomKeys[i] = order.Mix(uint64(i) + 1)
	}
	classes := make([]int32, len(p.shuffled))
	for i, from := range order.Argsort(randomKeys) {
		classes[p.shuffled[i]] = p.target.Codes[p.shuffled[from]]
	}
	return classes
}

// ratioSums adds up the ratio's terms under one labelling. Its vectors have a value for each coordinate.
type ratioSums struct {
	problem *problem
	// smoothing holds s g, which is added to both differences of a term.
	smoothing []float64
	// terms holds the sums of the terms, and dropped the number left out.
	terms, dropped []float64
	// trace, if set, is told each term.
	trace func(Step)
}

func newRatioSums(p *problem, smoothing float64) *ratioSums {
	s := &ratioSums{
		problem:   p,
		smoothing: p.newVector(),
		terms:     p.newVector(),
		dropped:   p.newVector(),
	}
	for c, meanDifference := range p.space.IfMissing {
		s.smoothing[c] = smoothing * meanDifference
	}
	return s
}

// addRow takes a row, its coordinates, and its hits and misses, nearest first.
func (s *ratioSums) addRow(row int32, point []float64, hits, misses []int32) {
	space := s.problem.space
	pairs := min(len(hits), len(misses))
	weight := float64(s.problem.K) / float64(pairs)
	for k := range pairs {
		hit := space.Point(hits[k])
		miss := space.Point(misses[k])
		space.AddRatios(s.terms, s.dropped, point, hit, miss, s.smoothing, weight)
		if s.trace != nil {
			step := s.explain(point, hit, miss, weight)
			step.Row, step.Hit, step.Miss = row, hits[k], misses[k]
			s.trace(step)
		}
	}
}

// Step is one term of a Relief score: a row with its k-th hit and miss, counting only rows with a target.
type Step struct {
	// Subtracts is set for a term of ReliefF, and not for one of the ratio.
	Subtracts bool  `json:"subtracts"`
	Row       int32 `json:"row"`
	Hit       int32 `json:"hit"`
	Miss      int32 `json:"miss"`
	// By feature: the differences as shares of its range, what smoothing adds to each, and the term that results.
	HitDifferences  []float64 `json:"hitDifferences"`
	MissDifferences []float64 `json:"missDifferences"`
	Smoothing       []float64 `json:"smoothing"`
	Terms           []float64 `json:"terms"`
}

// explain works out the numbers of a Step from the coordinates of its three rows.
func (s *ratioSums) explain(point, hit, miss []float64, weight float64) Step {
	p := s.problem
	differencesFrom := func(other []float64) []float64 {
		differences := p.newVector()
		p.space.AddDifferences(differences, point, other, []kernel.WeightedRow{{Weight: 1}})
		return p.space.ByColumn(differences)
	}
	terms, dropped := p.newVector(), p.newVector()
	p.space.AddRatios(terms, dropped, point, hit, miss, s.smoothing, weight)
	return Step{
		HitDifferences:  differencesFrom(hit),
		MissDifferences: differencesFrom(miss),
		Smoothing:       p.space.ByColumn(s.smoothing),
		Terms:           p.space.ByColumn(terms),
	}
}
