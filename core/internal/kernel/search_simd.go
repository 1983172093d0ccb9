//go:build goexperiment.simd && wasm

package kernel

import (
	"simd/archsimd"
	"unsafe"
)

type (
	u16 = archsimd.Uint16x8
	i32 = archsimd.Int32x4
	f32 = archsimd.Float32x4
)

// The innermost loops do not use these short names: Go schedules inlined calls out of order, and the
// spills that follow cost a third of the speed.

func words(p *[8]uint16) u16  { return archsimd.LoadUint16x8Array(p) }
func reals(p *[4]float32) f32 { return archsimd.LoadFloat32x4Array(p) }
func word(x uint16) u16       { return archsimd.BroadcastUint16x8(x) }
func real32(x float32) f32    { return archsimd.BroadcastFloat32x4(x) }

// view reinterprets the memory at s[i].
func view[T, E any](s []E, i int) *T { return (*T)(unsafe.Pointer(&s[i])) }

// after steps to the next value of an array's type.
func after[T any](p *T) *T { return (*T)(unsafe.Add(unsafe.Pointer(p), unsafe.Sizeof(*p))) }

func addTo(out *[4]float32, x f32) { reals(out).Add(x).StoreArray(out) }

// addWords adds a tile of whole distances, in units, to out.
func addWords(out *[8][4]float32, d0, d1, d2, d3 u16, unit f32) {
	addTo(&out[0], d0.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(unit))
	addTo(&out[1], d0.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(unit))
	addTo(&out[2], d1.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(unit))
	addTo(&out[3], d1.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(unit))
	addTo(&out[4], d2.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(unit))
	addTo(&out[5], d2.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(unit))
	addTo(&out[6], d3.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(unit))
	addTo(&out[7], d3.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(unit))
}

func manhattan(out []float32, stride int, tile, queries []uint16, columns int, unit float32) {
	width, totals := columns+1, view[[4][8]uint16](tile, columns*Tile)
	for i, at := 0, 0; i < len(queries); i, at = i+2*width, at+2*stride {
		var a0, a1, a2, a3, b0, b1, b2, b3 u16
		x, p, q := view[[2][4][8]uint16](tile, 0), view[[2]uint16](queries, i), view[[2]uint16](queries, i+width)
		for range columns / 2 {
			x0, x1 := archsimd.LoadUint16x8Array(&x[0][0]), archsimd.LoadUint16x8Array(&x[0][1])
			x2, x3 := archsimd.LoadUint16x8Array(&x[0][2]), archsimd.LoadUint16x8Array(&x[0][3])
			v := archsimd.BroadcastUint16x8(p[0])
			a0, a1, a2, a3 = a0.Add(v.Min(x0)), a1.Add(v.Min(x1)), a2.Add(v.Min(x2)), a3.Add(v.Min(x3))
			v = archsimd.BroadcastUint16x8(q[0])
			b0, b1, b2, b3 = b0.Add(v.Min(x0)), b1.Add(v.Min(x1)), b2.Add(v.Min(x2)), b3.Add(v.Min(x3))
			x0, x1 = archsimd.LoadUint16x8Array(&x[1][0]), archsimd.LoadUint16x8Array(&x[1][1])
			x2, x3 = archsimd.LoadUint16x8Array(&x[1][2]), archsimd.LoadUint16x8Array(&x[1][3])
			v = archsimd.BroadcastUint16x8(p[1])
			a0, a1, a2, a3 = a0.Add(v.Min(x0)), a1.Add(v.Min(x1)), a2.Add(v.Min(x2)), a3.Add(v.Min(x3))
			v = archsimd.BroadcastUint16x8(q[1])
			b0, b1, b2, b3 = b0.Add(v.Min(x0)), b1.Add(v.Min(x1)), b2.Add(v.Min(x2)), b3.Add(v.Min(x3))
			x, p, q = after(x), after(p), after(q)
		}
		t0, t1, t2, t3 := words(&totals[0]), words(&totals[1]), words(&totals[2]), words(&totals[3])
		v, w := word(queries[i+columns]), word(queries[i+width+columns])
		a0, a1, a2, a3 = v.Add(t0).Sub(a0.Add(a0)), v.Add(t1).Sub(a1.Add(a1)), v.Add(t2).Sub(a2.Add(a2)), v.Add(t3).Sub(a3.Add(a3))
		b0, b1, b2, b3 = w.Add(t0).Sub(b0.Add(b0)), w.Add(t1).Sub(b1.Add(b1)), w.Add(t2).Sub(b2.Add(b2)), w.Add(t3).Sub(b3.Add(b3))
		addWords(view[[8][4]float32](out, at), a0, a1, a2, a3, real32(unit))
		addWords(view[[8][4]float32](out, at+stride), b0, b1, b2, b3, real32(unit))
	}
}

// mismatches starts from all columns and adds -1, which is what a true comparison gives, for each match.
func mismatches(out []float32, stride int, tile, queries []uint16, columns int) {
	all := word(uint16(columns))
	for i, at := 0, 0; i < len(queries); i, at = i+2*columns, at+2*stride {
		a0, a1, a2, a3, b0, b1, b2, b3 := all, all, all, all, all, all, all, all
		x, p, q := view[[2][4][8]uint16](tile, 0), view[[2]uint16](queries, i), view[[2]uint16](queries, i+columns)
		for range columns / 2 {
			x0, x1 := archsimd.LoadUint16x8Array(&x[0][0]), archsimd.LoadUint16x8Array(&x[0][1])
			x2, x3 := archsimd.LoadUint16x8Array(&x[0][2]), archsimd.LoadUint16x8Array(&x[0][3])
			v := archsimd.BroadcastUint16x8(p[0])
			a0, a1 = a0.Add(v.Equal(x0).ToInt16x8().ToBits()), a1.Add(v.Equal(x1).ToInt16x8().ToBits())
			a2, a3 = a2.Add(v.Equal(x2).ToInt16x8().ToBits()), a3.Add(v.Equal(x3).ToInt16x8().ToBits())
			v = archsimd.BroadcastUint16x8(q[0])
			b0, b1 = b0.Add(v.Equal(x0).ToInt16x8().ToBits()), b1.Add(v.Equal(x1).ToInt16x8().ToBits())
			b2, b3 = b2.Add(v.Equal(x2).ToInt16x8().ToBits()), b3.Add(v.Equal(x3).ToInt16x8().ToBits())
			x0, x1 = archsimd.LoadUint16x8Array(&x[1][0]), archsimd.LoadUint16x8Array(&x[1][1])
			x2, x3 = archsimd.LoadUint16x8Array(&x[1][2]), archsimd.LoadUint16x8Array(&x[1][3])
			v = archsimd.BroadcastUint16x8(p[1])
			a0, a1 = a0.Add(v.Equal(x0).ToInt16x8().ToBits()), a1.Add(v.Equal(x1).ToInt16x8().ToBits())
			a2, a3 = a2.Add(v.Equal(x2).ToInt16x8().ToBits()), a3.Add(v.Equal(x3).ToInt16x8().ToBits())
			v = archsimd.BroadcastUint16x8(q[1])
			b0, b1 = b0.Add(v.Equal(x0).ToInt16x8().ToBits()), b1.Add(v.Equal(x1).ToInt16x8().ToBits())
			b2, b3 = b2.Add(v.Equal(x2).ToInt16x8().ToBits()), b3.Add(v.Equal(x3).ToInt16x8().ToBits())
			x, p, q = after(x), after(p), after(q)
		}
		addWords(view[[8][4]float32](out, at), a0, a1, a2, a3, real32(1))
		addWords(view[[8][4]float32](out, at+stride), b0, b1, b2, b3, real32(1))
	}
}

func squares(out []float32, stride int, tile, queries []float32, columns int) {
	width := columns + 1
	for half := 0; half < Tile; half += Tile / 2 { // more sums than this would not fit in registers
		norms := view[[4][4]float32](tile, columns*Tile+half)
		for i, at := 0, half; i < len(queries); i, at = i+2*width, at+2*stride {
			var a0, a1, a2, a3, b0, b1, b2, b3 f32
			x, p, q := view[[2][8][4]float32](tile, half), view[[2]float32](queries, i), view[[2]float32](queries, i+width)
			for range columns / 2 {
				x0, x1 := archsimd.LoadFloat32x4Array(&x[0][0]), archsimd.LoadFloat32x4Array(&x[0][1])
				x2, x3 := archsimd.LoadFloat32x4Array(&x[0][2]), archsimd.LoadFloat32x4Array(&x[0][3])
				v := archsimd.BroadcastFloat32x4(p[0])
				a0, a1, a2, a3 = a0.Add(v.Mul(x0)), a1.Add(v.Mul(x1)), a2.Add(v.Mul(x2)), a3.Add(v.Mul(x3))
				v = archsimd.BroadcastFloat32x4(q[0])
				b0, b1, b2, b3 = b0.Add(v.Mul(x0)), b1.Add(v.Mul(x1)), b2.Add(v.Mul(x2)), b3.Add(v.Mul(x3))
				x0, x1 = archsimd.LoadFloat32x4Array(&x[1][0]), archsimd.LoadFloat32x4Array(&x[1][1])
				x2, x3 = archsimd.LoadFloat32x4Array(&x[1][2]), archsimd.LoadFloat32x4Array(&x[1][3])
				v = archsimd.BroadcastFloat32x4(p[1])
				a0, a1, a2, a3 = a0.Add(v.Mul(x0)), a1.Add(v.Mul(x1)), a2.Add(v.Mul(x2)), a3.Add(v.Mul(x3))
				v = archsimd.BroadcastFloat32x4(q[1])
				b0, b1, b2, b3 = b0.Add(v.Mul(x0)), b1.Add(v.Mul(x1)), b2.Add(v.Mul(x2)), b3.Add(v.Mul(x3))
				x, p, q = after(x), after(p), after(q)
			}
			addSquares(view[[4][4]float32](out, at), norms, real32(queries[i+columns]), a0, a1, a2, a3)
			addSquares(view[[4][4]float32](out, at+stride), norms, real32(queries[i+width+columns]), b0, b1, b2, b3)
		}
	}
}

func addSquares(out, norms *[4][4]float32, norm, p0, p1, p2, p3 f32) {
	addTo(&out[0], norm.Add(reals(&norms[0])).Sub(p0.Add(p0)).Abs())
	addTo(&out[1], norm.Add(reals(&norms[1])).Sub(p1.Add(p1)).Abs())
	addTo(&out[2], norm.Add(reals(&norms[2])).Sub(p2.Add(p2)).Abs())
	addTo(&out[3], norm.Add(reals(&norms[3])).Sub(p3.Add(p3)).Abs())
}

// lesser compares floats that are not negative by their bits: that takes one instruction, and NaN loses.
func lesser(a, b f32) f32 { return a.ToBits().Min(b.ToBits()).BitsToFloat32() }

// capped is min(|a-b|, limit), and fill where b is NaN: such a lane is limit first, and then has the
// bits in which limit and fill differ flipped.
func capped(a, b, limit f32, flip i32) f32 {
	return lesser(a.Sub(b).Abs(), limit).ToBits().Xor(b.NotEqual(b).ToInt32x4().And(flip).ToBits()).BitsToFloat32()
}

func mixed(out []float32, stride int, tile, queries, caps, fills []float32, squared bool) {
	for i, at := 0, 0; i < len(queries); i, at = i+len(caps), at+stride {
		var a0, a1, a2, a3, a4, a5, a6, a7 f32
		x := view[[8][4]float32](tile, 0)
		for c, value := range queries[i:][:len(caps)] {
			v, fill := real32(value), real32(fills[c])
			limit := real32(caps[c]).IfElse(v.Equal(v), fill) //nolint:gocritic // false only for NaN
			flip := limit.ToBits().Xor(fill.ToBits()).BitsToInt32()
			d0, d1 := capped(v, reals(&x[0]), limit, flip), capped(v, reals(&x[1]), limit, flip)
			d2, d3 := capped(v, reals(&x[2]), limit, flip), capped(v, reals(&x[3]), limit, flip)
			d4, d5 := capped(v, reals(&x[4]), limit, flip), capped(v, reals(&x[5]), limit, flip)
			d6, d7 := capped(v, reals(&x[6]), limit, flip), capped(v, reals(&x[7]), limit, flip)
			if squared {
				d0, d1, d2, d3, d4, d5, d6, d7 = d0.Mul(d0), d1.Mul(d1), d2.Mul(d2), d3.Mul(d3), d4.Mul(d4), d5.Mul(d5), d6.Mul(d6), d7.Mul(d7)
			}
			a0, a1, a2, a3, a4, a5, a6, a7 = a0.Add(d0), a1.Add(d1), a2.Add(d2), a3.Add(d3), a4.Add(d4), a5.Add(d5), a6.Add(d6), a7.Add(d7)
			x = after(x)
		}
		sums := view[[8][4]float32](out, at)
		addTo(&sums[0], a0)
		addTo(&sums[1], a1)
		addTo(&sums[2], a2)
		addTo(&sums[3], a3)
		addTo(&sums[4], a4)
		addTo(&sums[5], a5)
		addTo(&sums[6], a6)
		addTo(&sums[7], a7)
	}
}
