package correlation_test

import (
	"fmt"
	"math"

	"importances/core/correlation"
)

// Without the incomplete row, the deviations from the means are (-2, -1, 0, 1, 2) and (-1, -2, 1, 0, 2).
// Their products sum to 8 and the squares of each to 10.
func ExamplePearson() {
	r, err := correlation.Pearson([]float64{1, 2, 3, 4, 5, math.NaN()}, []float64{2.5, 1.5, 4.5, 3.5, 5.5, 9})
	fmt.Printf("%.6f %v\n", r, err)
	// Output: 0.800000 <nil>
}
