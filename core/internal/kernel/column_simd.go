//go:build goexperiment.simd && wasm

package kernel

import "simd/archsimd"

func summarise(lanes *laneSummaries, values []float64) {
	low0, low1 := loadF64(lanes.lows[0:]), loadF64(lanes.lows[2:])
	high0, high1 := loadF64(lanes.highs[0:]), loadF64(lanes.highs[2:])
	sum0, sum1 := loadF64(lanes.sums[0:]), loadF64(lanes.sums[2:])
	count0, count1 := archsimd.LoadInt64x2(lanes.counts[0:]), archsimd.LoadInt64x2(lanes.counts[2:])
	for at := 0; at < len(values); at += Unroll {
		x := fourAt(values, at)
		a := archsimd.LoadFloat64x2Array((*[2]float64)(x[0:]))
		b := archsimd.LoadFloat64x2Array((*[2]float64)(x[2:]))
		low0, low1 = a.IfElse(a.Less(low0), low0), b.IfElse(b.Less(low1), low1)
		high0, high1 = a.IfElse(a.Greater(high0), high0), b.IfElse(b.Greater(high1), high1)
		presentA, presentB := a.Equal(a), b.Equal(b) //nolint:gocritic // tests for NaN
		sum0, sum1 = sum0.Add(a.Masked(presentA)), sum1.Add(b.Masked(presentB))
		// A true comparison gives -1.
		count0, count1 = count0.Sub(presentA.ToInt64x2()), count1.Sub(presentB.ToInt64x2())
	}
	storeF64(lanes.lows[0:], low0)
	storeF64(lanes.lows[2:], low1)
	storeF64(lanes.highs[0:], high0)
	storeF64(lanes.highs[2:], high1)
	storeF64(lanes.sums[0:], sum0)
	storeF64(lanes.sums[2:], sum1)
	count0.Store(lanes.counts[0:])
	count1.Store(lanes.counts[2:])
}

func scale(dst, values []float64, halfLow, halfRange, weight float64) {
	half := archsimd.BroadcastFloat64x2(0.5)
	lows := archsimd.BroadcastFloat64x2(halfLow)
	ranges := archsimd.BroadcastFloat64x2(halfRange)
	weights := archsimd.BroadcastFloat64x2(weight)
	// With equal capacities, one bounds check serves both.
	n := len(values)
	dst, values = dst[:n:n], values[:n:n]
	for at := 0; at < n; at += Unroll {
		x := fourAt(values, at)
		out := fourAt(dst, at)
		storeF64(out[0:], loadF64(x[0:]).Mul(half).Sub(lows).Div(ranges).Mul(weights))
		storeF64(out[2:], loadF64(x[2:]).Mul(half).Sub(lows).Div(ranges).Mul(weights))
	}
}
