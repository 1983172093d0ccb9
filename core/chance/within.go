package chance

import (
	"math"
	"slices"
)

// Strata says how to compare rows only with others of their own group and period, as a fixed-effects model does.
// What differs between groups, or drifts slowly, is then gone from both sides, and what is left is far more evidence
// than a few groups or one slow wave can be.
type Strata struct {
	// Partitions holds those whose means are taken off.
	Partitions []Partition
	// Clock holds each row's rank in time, or is nil. A steady trend is taken off too.
	Clock []float64
	// Units holds the ways in which what is left is dealt into independent units.
	Units []Partition
}

const (
	// sweeps is how often the means of two partitions are taken off in turn (the method of alternating projections).
	// What is left of either is then too small to matter.
	sweeps = 5
	// The sweeps end sooner if a turn takes off less than settledShare of what is left, as in a balanced panel.
	settledShare = 1e-9
	// leastVariation is the part of its sum of squares that a vector must keep, not to be mere rounding error or the
	// rest of unfinished sweeps.
	leastVariation = 1e-4
	// maxIndicators bounds the levels that get a vector of their own. The rarer ones count as one.
	maxIndicators = 12
)

// WithinTest tests features against one target, within strata.
type WithinTest struct {
	strata *Strata
	// trend and target are orthonormal. The first is empty if there is no trend to take off.
	trend, target [][]float64
	// share is the part of the target's variance that lies within the strata.
	share float64
	// freedom is the number of rows less that of the means taken off.
	freedom float64
}

// WithinResult is what a feature shows within strata.
type WithinResult struct {
	// Statistic is about chi-squared on independent rows. Independent gives its moments there, and Null on these rows.
	Statistic   float64
	Independent Moments
	Null        Widened
	// RSquared is the part of the target's whole variance that the feature explains.
	RSquared float64
	// FeatureShare is the part of the feature's variance that lies within the strata.
	FeatureShare float64
}

// Within gives the test for a target, or nil if there are no strata or the target does not vary within them.
func (d *Dependence) Within(target func() Side) *WithinTest {
	strata := &d.Strata
	if len(strata.Partitions) == 0 {
		return nil
	}
	t := &WithinTest{strata: strata, freedom: float64(len(strata.Partitions[0].Of))}
	for _, partition := range strata.Partitions {
		t.freedom -= float64(partition.Count)
	}
	if strata.Clock != nil {
		t.trend, _ = t.basisOf(Side{Values: strata.Clock})
	}
	t.target, t.share = t.basisOf(target())
	if len(t.target) == 0 || t.freedom < 1 {
		return nil
	}
	return t
}

// Test is a score test of the partial canonical correlations of a feature and the target.
// It reports false if the feature does not vary within the strata.
func (t *WithinTest) Test(feature Side) (WithinResult, bool) {
	basis, share := t.basisOf(feature)
	if len(basis) == 0 {
		return WithinResult{}, false
	}
	dimensions := float64(len(basis) * len(t.target))
	independent := Moments{Mean: dimensions, Variance: 2 * dimensions}
	result := WithinResult{Independent: independent, Null: Unwidened(independent), FeatureShare: share}
	for i := range t.strata.Units {
		products := t.productsByUnit(basis, &t.strata.Units[i])
		result.Statistic = products.total()
		result.Null = result.Null.widenedBy(products, 1, independent)
	}
	result.RSquared = min(1, result.Statistic/t.freedom) * t.share
	return result, true
}

func (t *WithinTest) productsByUnit(feature [][]float64, units *Partition) *unitProducts {
	width := len(feature) * len(t.target)
	vectors := make([]float64, units.Count*width)
	for i, x := range feature {
		for j, y := range t.target {
			place := i*len(t.target) + j
			for row, unit := range units.Of {
				vectors[int(unit)*width+place] += x[row] * y[row]
			}
		}
	}
	all := make([]int32, units.Count)
	for unit := range all {
		all[unit] = int32(unit)
	}
	products := newUnitProducts(units.Count)
	products.add(vectors, all, t.freedom)
	return products
}

// basisOf gives orthonormal vectors that span what is left of a side within the strata, by Gram–Schmidt, and the
// part of the side's variance that is left.
func (t *WithinTest) basisOf(side Side) (basis [][]float64, share float64) {
	var totalSquares, withinSquares float64
	for _, vector := range vectorsOf(side) {
		squares := dot(vector, vector)
		totalSquares += squares
		t.takeOffMeans(vector, squares)
		takeOff(vector, t.trend)
		withinSquares += dot(vector, vector)
		takeOff(vector, basis)
		if left := dot(vector, vector); left > leastVariation*squares {
			scaleBy(vector, 1/math.Sqrt(left))
			basis = append(basis, vector)
		}
	}
	return basis, withinSquares / totalSquares
}

// vectorsOf gives a side's centred values, or the centred indicators of its commonest levels. Levels of equal count
// fare alike, so that their order in the file cannot decide.
func vectorsOf(side Side) [][]float64 {
	if side.Codes == nil {
		return [][]float64{Centred(side.Values)}
	}
	counts := make([]int, side.Levels+1)
	for _, code := range side.Codes {
		counts[code+1]++
	}
	tooFew := 0
	if len(counts) > maxIndicators {
		tooFew = slices.Sorted(slices.Values(counts))[len(counts)-maxIndicators-1]
	}
	var vectors [][]float64
	for place, count := range counts {
		if count <= tooFew {
			continue
		}
		share := float64(count) / float64(len(side.Codes))
		valueOf := slices.Repeat([]float64{-share}, len(counts))
		valueOf[place] = 1 - share
		indicator := make([]float64, len(side.Codes))
		for row, code := range side.Codes {
			indicator[row] = valueOf[code+1]
		}
		vectors = append(vectors, indicator)
	}
	return vectors
}

// takeOffMeans is given the vector's sum of squares.
func (t *WithinTest) takeOffMeans(vector []float64, squares float64) {
	partitions := t.strata.Partitions
	turns := 1
	if len(partitions) > 1 {
		turns = sweeps * len(partitions)
	}
	for turn := range turns {
		takenOff := partitions[turn%len(partitions)].TakeOffMeans(vector)
		squares -= takenOff
		if turn >= len(partitions) && takenOff <= settledShare*squares {
			return
		}
	}
}

// takeOff removes from a vector its projection on some orthonormal ones.
func takeOff(vector []float64, basis [][]float64) {
	for _, direction := range basis {
		length := dot(vector, direction)
		for row := range vector {
			vector[row] -= length * direction[row]
		}
	}
}
