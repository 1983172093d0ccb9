package relief_test

import (
	"context"
	"fmt"

	"importances/core/relief"
	"importances/core/table"
)

// square has a row at each corner of the unit square.
var square = []table.Column{
	table.Numbers("signal", []float64{0, 0, 1, 1}),
	table.Numbers("noise", []float64{0, 1, 0, 1}),
}

// Each row's hit differs from it in noise alone, and its nearest miss in signal alone. Both mean differences are 1/2,
// so signal scores (1 + 1/2) / (0 + 1/2) and noise the inverse.
func ExampleRatio() {
	target := table.Categories("y", []string{"no", "no", "yes", "yes"})
	result, err := relief.Ratio(context.Background(), square, target, 1, relief.Options{K: 1})
	fmt.Printf("%.4f %v\n", result.Scores, err)
	// Output: [3.0000 0.3333] <nil>
}

// The difference from the nearest miss less that from the hit is 1 - 0 for signal and 0 - 1 for noise.
func ExampleReliefF() {
	target := table.Categories("y", []string{"no", "no", "yes", "yes"})
	result, err := relief.ReliefF(context.Background(), square, target, relief.Options{K: 1})
	fmt.Printf("%.4f %v\n", result.Scores, err)
	// Output: [1.0000 -1.0000] <nil>
}

// The target is 3 signal + noise, with a range of 4. Each row has one neighbour that differs in signal, with
// t = 3/4, and one in noise, with t = 1/4. So signal scores 3/4 - 1/4 and noise 1/4 - 3/4.
func ExampleReliefF_numericTarget() {
	target := table.Numbers("y", []float64{0, 1, 3, 4})
	result, err := relief.ReliefF(context.Background(), square, target, relief.Options{K: 2})
	fmt.Printf("%.4f %v\n", result.Scores, err)
	// Output: [0.5000 -0.5000] <nil>
}
