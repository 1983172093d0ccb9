package kernel

import "math"

// Extent gives the least and the greatest of some values, their sum and their number. It skips NaN.
func Extent(values []float64) (low, high, sum float64, present int) {
	inf := math.Inf(1)
	lanes := laneSummaries{
		lows:  [Unroll]float64{inf, inf, inf, inf},
		highs: [Unroll]float64{-inf, -inf, -inf, -inf},
	}
	unrolled := len(values) / Unroll * Unroll
	summarise(&lanes, values[:unrolled])
	summarisePlain(&lanes, values[unrolled:])

	low, high = inf, -inf
	for lane := range Unroll {
		low = min(low, lanes.lows[lane])
		high = max(high, lanes.highs[lane])
		sum += lanes.sums[lane]
		present += int(lanes.counts[lane])
	}
	return low, high, sum, present
}

// laneSummaries describes, in lane i, the values whose index is i modulo Unroll.
type laneSummaries struct {
	lows, highs, sums [Unroll]float64
	counts            [Unroll]int64
}

func summarisePlain(lanes *laneSummaries, values []float64) {
	for i, v := range values {
		lane := i % Unroll
		if v < lanes.lows[lane] {
			lanes.lows[lane] = v
		}
		if v > lanes.highs[lane] {
			lanes.highs[lane] = v
		}
		if !math.IsNaN(v) {
			lanes.sums[lane] += v
			lanes.counts[lane]++
		}
	}
}

// Scaled is min-max scaling: weight * (v - low) / (high - low). It takes half of low and half of the range,
// because the range of finite numbers can overflow.
func Scaled(v, halfLow, halfRange, weight float64) float64 {
	return (float64(v/2) - halfLow) / halfRange * weight
}

// Scale writes Scaled for each value.
func Scale(dst, values []float64, halfLow, halfRange, weight float64) {
	unrolled := len(values) / Unroll * Unroll
	scale(dst[:unrolled], values[:unrolled], halfLow, halfRange, weight)
	scalePlain(dst[unrolled:], values[unrolled:], halfLow, halfRange, weight)
}

func scalePlain(dst, values []float64, halfLow, halfRange, weight float64) {
	for i, v := range values {
		dst[i] = Scaled(v, halfLow, halfRange, weight)
	}
}
