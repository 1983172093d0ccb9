//go:build goexperiment.simd && wasm

package kernel

import (
	"math"
	"simd/archsimd"
	"unsafe"
)

func extend(e *extents, values []float64) {
	lows, highs, sums, counts := view[quad](e.lows[:], 0), view[quad](e.highs[:], 0), view[quad](e.sums[:], 0), view[[2][2]int64](e.counts[:], 0)
	l0, l1, h0, h1, s0, s1 := pair(&lows[0]), pair(&lows[1]), pair(&highs[0]), pair(&highs[1]), pair(&sums[0]), pair(&sums[1])
	n0, n1, x := archsimd.LoadInt64x2Array(&counts[0]), archsimd.LoadInt64x2Array(&counts[1]), view[quad](values, 0)
	for range len(values) / Unroll {
		a, b := archsimd.LoadFloat64x2Array(&x[0]), archsimd.LoadFloat64x2Array(&x[1])
		l0, l1 = a.IfElse(a.Less(l0), l0), b.IfElse(b.Less(l1), l1)
		h0, h1 = a.IfElse(a.Greater(h0), h0), b.IfElse(b.Greater(h1), h1)
		hasA, hasB := a.Equal(a), b.Equal(b) //nolint:gocritic // false only for NaN
		s0, s1 = s0.Add(a.Masked(hasA)), s1.Add(b.Masked(hasB))
		n0, n1 = n0.Sub(hasA.ToInt64x2()), n1.Sub(hasB.ToInt64x2())
		x = after(x)
	}
	l0.StoreArray(&lows[0])
	l1.StoreArray(&lows[1])
	h0.StoreArray(&highs[0])
	h1.StoreArray(&highs[1])
	s0.StoreArray(&sums[0])
	s1.StoreArray(&sums[1])
	n0.StoreArray(&counts[0])
	n1.StoreArray(&counts[1])
}

func scale(dst, values []float64, low, span, weight float64) {
	half, l, s, w := archsimd.BroadcastFloat64x2(0.5), archsimd.BroadcastFloat64x2(low), archsimd.BroadcastFloat64x2(span), archsimd.BroadcastFloat64x2(weight)
	x, out := view[quad](values, 0), view[quad](dst, 0)
	for range len(values) / Unroll {
		archsimd.LoadFloat64x2Array(&x[0]).Mul(half).Sub(l).Div(s).Mul(w).StoreArray(&out[0])
		archsimd.LoadFloat64x2Array(&x[1]).Mul(half).Sub(l).Div(s).Mul(w).StoreArray(&out[1])
		x, out = after(x), after(out)
	}
}

// census counts in bytes, and so 255 rows at a time. A true comparison gives -1.
func census(counts, totals [][Lanes]int32, codes [][Lanes]uint8, rows []int32) {
	var bytes [CensusCodes][Lanes]int8
	for keep := int32(0); len(rows) > 0; keep = -1 {
		some, s, t := rows[:min(len(rows), math.MaxUint8)], view[[4][4]int32](counts, 0), view[[4][4]int32](totals, 0)
		for first := 0; first < len(counts); first += CensusCodes {
			countCodes(&bytes, unsafe.Pointer(&codes[0]), some, uint8(first))
			kept := archsimd.BroadcastInt32x4(keep)
			for code := range bytes {
				n := archsimd.LoadInt8x16Array(&bytes[code]).ToBits()
				low, high := n.ExtendLo8ToUint16(), n.ExtendHi8ToUint16()
				a, b := low.ExtendLo4ToUint32().BitsToInt32(), low.ExtendHi4ToUint32().BitsToInt32()
				c, d := high.ExtendLo4ToUint32().BitsToInt32(), high.ExtendHi4ToUint32().BitsToInt32()
				ints(&s[0]).And(kept).Add(a).StoreArray(&s[0])
				ints(&s[1]).And(kept).Add(b).StoreArray(&s[1])
				ints(&s[2]).And(kept).Add(c).StoreArray(&s[2])
				ints(&s[3]).And(kept).Add(d).StoreArray(&s[3])
				ints(&t[0]).Add(a).StoreArray(&t[0])
				ints(&t[1]).Add(b).StoreArray(&t[1])
				ints(&t[2]).Add(c).StoreArray(&t[2])
				ints(&t[3]).Add(d).StoreArray(&t[3])
				s, t = after(s), after(t)
			}
		}
		rows = rows[len(some):]
	}
}

func countCodes(counts *[CensusCodes][Lanes]int8, codes unsafe.Pointer, rows []int32, first uint8) {
	c0, c1, c2 := archsimd.BroadcastUint8x16(first), archsimd.BroadcastUint8x16(first+1), archsimd.BroadcastUint8x16(first+2)
	c3, c4 := archsimd.BroadcastUint8x16(first+3), archsimd.BroadcastUint8x16(first+4)
	var n0, n1, n2, n3, n4 archsimd.Int8x16
	for _, row := range rows {
		x := archsimd.LoadUint8x16Array((*[Lanes]uint8)(unsafe.Add(codes, Lanes*int(row))))
		n0, n1, n2 = n0.Sub(x.Equal(c0).ToInt8x16()), n1.Sub(x.Equal(c1).ToInt8x16()), n2.Sub(x.Equal(c2).ToInt8x16())
		n3, n4 = n3.Sub(x.Equal(c3).ToInt8x16()), n4.Sub(x.Equal(c4).ToInt8x16())
	}
	n0.StoreArray(&counts[0])
	n1.StoreArray(&counts[1])
	n2.StoreArray(&counts[2])
	n3.StoreArray(&counts[3])
	n4.StoreArray(&counts[4])
}
