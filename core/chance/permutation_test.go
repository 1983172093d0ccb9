package chance

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"importances/core/information"
)

func expand(sizes []int32) (codes []int32) {
	for code, size := range sizes {
		codes = append(codes, slices.Repeat([]int32{int32(code)}, int(size))...)
	}
	return codes
}

func TestChanceOfAWorkedTable(t *testing.T) {
	// Of the 6 ways to deal two of four rows, 2 match the feature (G = 8 ln 2) and 4 give G = 0.
	if got, want := (Permutation{}).ForTarget([]int32{2, 2}).Moments([]int32{2, 2}).Mean, 8*math.Ln2/3; math.Abs(got-want) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
	// If every row has a value of its own, every shuffle gives G = 2·N·H(y).
	got := (Permutation{}).ForTarget([]int32{5, 5}).Moments(slices.Repeat([]int32{1}, 10))
	if math.Abs(got.Mean-20*math.Ln2) > 1e-9 || got.Variance > 1e-9 || got.PValue(20*math.Ln2) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestChanceMatchesRealShuffles(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for name, c := range map[string]struct{ features, targets []int32 }{
		"dense":        {[]int32{100, 100, 100}, []int32{150, 150}},
		"sparse":       {slices.Repeat([]int32{3}, 100), []int32{100, 100, 100}},
		"a rare class": {slices.Repeat([]int32{10}, 30), []int32{288, 12}},
		"uneven":       {append(slices.Repeat([]int32{1, 2, 5}, 15), 180), []int32{200, 70, 30}},
	} {
		f, y := expand(c.features), expand(c.targets)
		const runs = 4000
		var sum, squares float64
		for range runs {
			rng.Shuffle(len(y), func(i, j int) { y[i], y[j] = y[j], y[i] })
			g := 2 * float64(len(y)) * information.MutualInformation(f, y)
			sum, squares = sum+g, squares+g*g
		}
		mean, variance := sum/runs, squares/runs-sum*sum/runs/runs
		got := (Permutation{}).ForTarget(c.targets).Moments(c.features)
		if math.Abs(got.Mean-mean) > 4*math.Sqrt(variance/runs) || got.Variance < 0.85*variance || got.Variance > 1.4*variance {
			t.Errorf("%s: got %+v, shuffles give %v and %v", name, got, mean, variance)
		}
	}
}

func TestQValuesOfAWorkedList(t *testing.T) {
	// Times 4/rank, the sorted values give 0.04, 0.06, 0.0533 and 0.5; each q is the least from there on.
	q := BenjaminiHochberg([]float64{0.04, 0.01, 0.5, 0.03})
	for i, want := range []float64{0.16 / 3, 0.04, 0.5, 0.16 / 3} {
		if math.Abs(q[i]-want) > 1e-15 {
			t.Errorf("q[%d] = %v, want %v", i, q[i], want)
		}
	}
}

func TestPValueIsChiSquaredWhereTheMomentsAre(t *testing.T) {
	// With two degrees of freedom, the mean is 2, the variance 4, and the tail exp(-g/2).
	if got, want := (Moments{Mean: 2, Variance: 4}).PValue(6), math.Exp(-3); math.Abs(got-want) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
}
