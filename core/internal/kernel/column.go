package kernel

import "math"

// Extent gives the least and the greatest of some values, their sum and their number, all without NaN.
func Extent(values []float64) (low, high, sum float64, present int) {
	inf, whole := math.Inf(1), len(values)/Unroll*Unroll
	e := extents{lows: [Unroll]float64{inf, inf, inf, inf}, highs: [Unroll]float64{-inf, -inf, -inf, -inf}}
	if whole > 0 {
		extend(&e, values[:whole])
	}
	extendPlain(&e, values[whole:])
	for lane := range Unroll {
		sum, present = sum+e.sums[lane], present+int(e.counts[lane])
	}
	return min(e.lows[0], e.lows[1], e.lows[2], e.lows[3]), max(e.highs[0], e.highs[1], e.highs[2], e.highs[3]), sum, present
}

// extents describes every fourth value, from each of the first four.
type extents struct {
	lows, highs, sums [Unroll]float64
	counts            [Unroll]int64
}

func extendPlain(e *extents, values []float64) {
	for i, v := range values {
		lane := i & (Unroll - 1)
		if v < e.lows[lane] {
			e.lows[lane] = v
		}
		if v > e.highs[lane] {
			e.highs[lane] = v
		}
		if !math.IsNaN(v) {
			e.sums[lane] += v
			e.counts[lane]++
		}
	}
}

// Scaled is a value's place in a range. Low and span are halves, which keeps the span finite.
func Scaled(v, low, span, weight float64) float64 { return (float64(v/2) - low) / span * weight }

// Scale writes Scaled for each value.
func Scale(dst, values []float64, low, span, weight float64) {
	whole := len(values) / Unroll * Unroll
	if whole > 0 {
		scale(dst[:whole], values[:whole], low, span, weight)
	}
	scalePlain(dst[whole:], values[whole:], low, span, weight)
}

func scalePlain(dst, values []float64, low, span, weight float64) {
	for i, v := range values {
		dst[i] = Scaled(v, low, span, weight)
	}
}

const (
	// Lanes is the number of columns whose codes Census counts at once.
	Lanes = 16
	// CensusCodes is the number of codes that it looks for at a time.
	CensusCodes = 5
)

// Census counts the codes of some rows, at least one, by code and column. It adds them to totals too.
// Both have a place for every code, in whole multiples of CensusCodes.
func Census(counts, totals [][Lanes]int32, codes [][Lanes]uint8, rows []int32) {
	census(counts, totals, codes, rows)
}

func censusPlain(counts, totals [][Lanes]int32, codes [][Lanes]uint8, rows []int32) {
	clear(counts)
	for _, row := range rows {
		for lane, code := range &codes[row] {
			counts[code][lane]++
		}
	}
	for code := range counts {
		for lane, n := range &counts[code] {
			totals[code][lane] += n
		}
	}
}
