package information_test

import (
	"fmt"
	"math"

	"importances/core/information"
)

// Probabilities of 1/2, 1/4 and 1/4 take 1, 2 and 2 bits: 1.5 on average.
func ExampleEntropy() {
	nats, err := information.Entropy([]float64{2, 1, 1})
	fmt.Printf("%.6f bits %v\n", nats/math.Ln2, err)
	// Output: 1.500000 bits <nil>
}

// Expecting a fair coin when heads is certain costs ln 2. The reverse rules out something that happens.
func ExampleKLDivergence() {
	certain, fair := []float64{1, 0}, []float64{0.5, 0.5}
	forward, _ := information.KLDivergence(certain, fair)
	reverse, _ := information.KLDivergence(fair, certain)
	fmt.Printf("%.6f %v\n", forward, reverse)
	// Output: 0.693147 +Inf
}

// The six zeros fill a bin of their own, and the other four values share the remaining two.
func ExampleBins() {
	fmt.Println(information.Bins([]float64{0, 0, 0, 0, 0, 0, 1, 2, 30, 400, math.NaN()}, 3))
	// Output: [0 0 0 0 0 0 1 1 2 2 -1] 3
}

// The feature settles the target, so it tells all of H(y) = -0.2 ln 0.2 - 0.8 ln 0.8.
func ExampleMutualInformation() {
	f, _ := information.Bins([]float64{0, 0, 50, 50, 50, 50, 50, 50, 50, 50}, information.DefaultBins)
	y := []int32{0, 0, 1, 1, 1, 1, 1, 1, 1, 1}
	fmt.Printf("%.6f\n", information.MutualInformation(f, y))
	// Output: 0.500402
}

// Half the rows are settled and half are left a fair coin: ln 2 / 2.
func ExampleConditionalEntropy() {
	y, f := []int32{0, 0, 0, 1}, []int32{0, 0, 1, 1}
	fmt.Printf("%.6f\n", information.ConditionalEntropy(y, f))
	// Output: 0.346574
}

// H(f) = ln 2, H(y) = ln 4 - 3/4 ln 3 and H(y|f) = ln 2 / 2. The mutual information is H(y) - H(y|f).
func ExampleTabulate() {
	j := information.Tabulate([]int32{0, 0, 1, 1}, []int32{0, 0, 0, 1})
	fmt.Printf("%.4f %.4f %.4f %.4f\n", j.FeatureEntropy(), j.TargetEntropy(), j.ConditionalEntropy(), j.MutualInformation())
	// Output: 0.6931 0.5623 0.3466 0.2158
}

// Index 0 counts the missing values, and a level that never occurs keeps its place.
func ExampleCount() {
	j := information.Count([]int32{-1, 0, 0, 1}, 3, []int32{0, 0, 0, 1}, 2)
	fmt.Println(j.Features, j.Targets, j.Cells)
	// Output: [1 2 1 0] [0 3 1] [{0 1 1} {1 1 2} {2 2 1}]
}

func ExampleFromCounts() {
	j := information.FromCounts([]int32{
		2, 0,
		1, 1,
	}, 2)
	fmt.Println(j.Features, j.Targets, j.N)
	// Output: [2 2] [3 1] 4
}

// The pair has probability 1/4, twice the 1/2 × 1/4 of unrelated columns: ln 2.
func ExampleJoint_Surprise() {
	j := information.Tabulate([]int32{0, 0, 1, 1}, []int32{0, 0, 0, 1})
	fmt.Printf("%.6f\n", j.Surprise(j.Cells[2]))
	// Output: 0.693147
}

// Against p(y) = (3/4, 1/4), value 0 has (1, 0), which gives ln 4/3. Value 1 has (1/2, 1/2), which gives half that.
func ExampleJoint_Divergences() {
	j := information.Tabulate([]int32{0, 0, 1, 1}, []int32{0, 0, 0, 1})
	fmt.Printf("%.6f\n", j.Divergences()[1:])
	// Output: [0.287682 0.143841]
}
