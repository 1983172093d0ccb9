package order

import (
	"math"
	"math/bits"
	"slices"
)

// BinsAtEdges writes into dst how many of the edges each value reaches, or -1 where it is missing, and returns dst.
// The edges must rise, and no value be infinite. It is a binary search without a branch, since none could be predicted.
func BinsAtEdges(dst []int16, values, edges []float64) []int16 {
	size := 1 << bits.Len(uint(len(edges)))
	padded := slices.Repeat([]float64{math.Inf(1)}, size)
	copy(padded, edges)
	// Many searches go a step at a time, so that the processor need not wait for one step to start on the next.
	const rowsAtOnce = 512
	for from := 0; from < len(values); from += rowsAtOnce {
		some := values[from:min(from+rowsAtOnce, len(values))]
		reached := dst[from:][:len(some)]
		clear(reached)
		for step := size >> 1; step > 0; step >>= 1 {
			for row, value := range some {
				difference := value - padded[int(reached[row])+step-1] + 0 // adding 0 turns -0 into 0
				onesIfBelow := int(int64(math.Float64bits(difference)) >> 63)
				reached[row] += int16(step &^ onesIfBelow)
			}
		}
		for row, value := range some {
			if math.IsNaN(value) {
				reached[row] = -1
			}
		}
	}
	return dst[:len(values)]
}
