package selection_test

import (
	"context"
	"fmt"
	"math"

	"importances/core/selection"
)

// The target is two fair bits, and the features are its high bit, a copy of that, and its low bit. Each tells 1 bit
// by itself, so the first is picked first. After that:
//
//   - mRMR takes off the mean information shared with the picks. That leaves the low bit 1 - 0, and then
//     the copy 1 - (1 + 0)/2.
//   - JMI is the mean of what a feature tells together with each pick: 2 for the low bit, and then (1 + 2)/2
//     for the copy.
//   - CMIM is the least that a feature adds to any pick: 1 for the low bit, and 0 for the copy, so it stops.
func ExampleGreedy_methods() {
	names := []string{"high", "copy", "low"}
	features := []selection.Discrete{
		{Codes: []int16{0, 0, 1, 1}, Levels: 2},
		{Codes: []int16{0, 0, 1, 1}, Levels: 2},
		{Codes: []int16{0, 1, 0, 1}, Levels: 2},
	}
	target := selection.Discrete{Codes: []int16{0, 1, 2, 3}, Levels: 4}

	for _, method := range []selection.Method{selection.MRMR, selection.JMI, selection.CMIM} {
		picks, err := selection.Greedy(context.Background(), method, features, target, 3)
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Printf("%s:", method)
		for _, pick := range picks {
			fmt.Printf(" %s=%.1f", names[pick.Feature], pick.Gain/math.Ln2)
		}
		fmt.Println()
	}
	// Output:
	// mrmr: high=1.0 low=1.0 copy=0.5
	// jmi: high=1.0 low=2.0 copy=1.5
	// cmim: high=1.0 low=1.0
}

// No column is above noise, so each of the four gets 1/4.
func ExampleWeights_noSignal() {
	fmt.Println(selection.Weights([]float64{0, -0.1, -0.02, math.NaN()}))
	// Output: [0.25 0.25 0.25 0.25]
}

// Each of the two columns gets 0.1 / 2, and the first gets the other 0.9 as well.
func ExampleProbabilities() {
	fmt.Printf("%.2f\n", selection.Probabilities([]float64{1, 0}))
	// Output: [0.95 0.05]
}

// The probabilities are 19/20 and 1/20. Their inverses are as 1 to 19, which for a mean of 1 is 0.1 and 1.9.
func ExamplePenalties() {
	fmt.Printf("%.2f\n", selection.Penalties([]float64{1, 0}))
	// Output: [0.10 1.90]
}
