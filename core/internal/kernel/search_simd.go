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

func manhattan(out Panel, tile, queries []uint16, columns int, unit float32) {
	for query := range out.Queries {
		var v, a0, a1, a2, a3 u16
		x, q := view[[Unroll][4][8]uint16](tile, 0), view[[Unroll][Tile]uint16](queries, query)
		for range columns / Unroll {
			v = archsimd.BroadcastUint16x8(q[0][0])
			a0, a1 = a0.Add(v.Min(archsimd.LoadUint16x8Array(&x[0][0]))), a1.Add(v.Min(archsimd.LoadUint16x8Array(&x[0][1])))
			a2, a3 = a2.Add(v.Min(archsimd.LoadUint16x8Array(&x[0][2]))), a3.Add(v.Min(archsimd.LoadUint16x8Array(&x[0][3])))
			v = archsimd.BroadcastUint16x8(q[1][0])
			a0, a1 = a0.Add(v.Min(archsimd.LoadUint16x8Array(&x[1][0]))), a1.Add(v.Min(archsimd.LoadUint16x8Array(&x[1][1])))
			a2, a3 = a2.Add(v.Min(archsimd.LoadUint16x8Array(&x[1][2]))), a3.Add(v.Min(archsimd.LoadUint16x8Array(&x[1][3])))
			v = archsimd.BroadcastUint16x8(q[2][0])
			a0, a1 = a0.Add(v.Min(archsimd.LoadUint16x8Array(&x[2][0]))), a1.Add(v.Min(archsimd.LoadUint16x8Array(&x[2][1])))
			a2, a3 = a2.Add(v.Min(archsimd.LoadUint16x8Array(&x[2][2]))), a3.Add(v.Min(archsimd.LoadUint16x8Array(&x[2][3])))
			v = archsimd.BroadcastUint16x8(q[3][0])
			a0, a1 = a0.Add(v.Min(archsimd.LoadUint16x8Array(&x[3][0]))), a1.Add(v.Min(archsimd.LoadUint16x8Array(&x[3][1])))
			a2, a3 = a2.Add(v.Min(archsimd.LoadUint16x8Array(&x[3][2]))), a3.Add(v.Min(archsimd.LoadUint16x8Array(&x[3][3])))
			x, q = after(x), after(q)
		}
		v = word(q[0][0])
		a0, a1 = v.Add(words(&x[0][0])).Sub(a0.Add(a0)), v.Add(words(&x[0][1])).Sub(a1.Add(a1))
		a2, a3 = v.Add(words(&x[0][2])).Sub(a2.Add(a2)), v.Add(words(&x[0][3])).Sub(a3.Add(a3))
		sums, u := view[[8][4]float32](out.Distances, query*out.Stride), real32(unit)
		addTo(&sums[0], a0.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
		addTo(&sums[1], a0.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
		addTo(&sums[2], a1.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
		addTo(&sums[3], a1.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
		addTo(&sums[4], a2.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
		addTo(&sums[5], a2.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
		addTo(&sums[6], a3.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
		addTo(&sums[7], a3.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
	}
}

// mismatches counts the matches, for each of which a comparison gives -1.
func mismatches(out Panel, tile, queries []uint16, columns int) {
	for query := range out.Queries {
		var v, a0, a1, a2, a3 archsimd.Int8x16
		x, q := view[[Unroll][4][16]int8](tile, 0), view[[Unroll][Tile]uint16](queries, query)
		for range columns / Unroll {
			v = archsimd.BroadcastUint16x8(q[0][0]).ReshapeToUint8s().BitsToInt8()
			a0, a1 = a0.Sub(v.Equal(archsimd.LoadInt8x16Array(&x[0][0])).ToInt8x16()), a1.Sub(v.Equal(archsimd.LoadInt8x16Array(&x[0][1])).ToInt8x16())
			a2, a3 = a2.Sub(v.Equal(archsimd.LoadInt8x16Array(&x[0][2])).ToInt8x16()), a3.Sub(v.Equal(archsimd.LoadInt8x16Array(&x[0][3])).ToInt8x16())
			v = archsimd.BroadcastUint16x8(q[1][0]).ReshapeToUint8s().BitsToInt8()
			a0, a1 = a0.Sub(v.Equal(archsimd.LoadInt8x16Array(&x[1][0])).ToInt8x16()), a1.Sub(v.Equal(archsimd.LoadInt8x16Array(&x[1][1])).ToInt8x16())
			a2, a3 = a2.Sub(v.Equal(archsimd.LoadInt8x16Array(&x[1][2])).ToInt8x16()), a3.Sub(v.Equal(archsimd.LoadInt8x16Array(&x[1][3])).ToInt8x16())
			v = archsimd.BroadcastUint16x8(q[2][0]).ReshapeToUint8s().BitsToInt8()
			a0, a1 = a0.Sub(v.Equal(archsimd.LoadInt8x16Array(&x[2][0])).ToInt8x16()), a1.Sub(v.Equal(archsimd.LoadInt8x16Array(&x[2][1])).ToInt8x16())
			a2, a3 = a2.Sub(v.Equal(archsimd.LoadInt8x16Array(&x[2][2])).ToInt8x16()), a3.Sub(v.Equal(archsimd.LoadInt8x16Array(&x[2][3])).ToInt8x16())
			v = archsimd.BroadcastUint16x8(q[3][0]).ReshapeToUint8s().BitsToInt8()
			a0, a1 = a0.Sub(v.Equal(archsimd.LoadInt8x16Array(&x[3][0])).ToInt8x16()), a1.Sub(v.Equal(archsimd.LoadInt8x16Array(&x[3][1])).ToInt8x16())
			a2, a3 = a2.Sub(v.Equal(archsimd.LoadInt8x16Array(&x[3][2])).ToInt8x16()), a3.Sub(v.Equal(archsimd.LoadInt8x16Array(&x[3][3])).ToInt8x16())
			x, q = after(x), after(q)
		}
		sums := view[[4][2][4]float32](out.Distances, query*out.Stride)
		addMismatches(&sums[0], a0.ToBits().ReshapeToUint16s(), 2*columns)
		addMismatches(&sums[1], a1.ToBits().ReshapeToUint16s(), 2*columns)
		addMismatches(&sums[2], a2.ToBits().ReshapeToUint16s(), 2*columns)
		addMismatches(&sums[3], a3.ToBits().ReshapeToUint16s(), 2*columns)
	}
}

// addMismatches takes the matches in the low and in the high bytes of eight rows.
func addMismatches(out *[2][4]float32, matches u16, all int) {
	left := word(uint16(all)).Sub(matches.And(word(0xff))).Sub(matches.ShiftAllRight(8))
	addTo(&out[0], left.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32())
	addTo(&out[1], left.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32())
}

// The kernels on 32 bits take half a tile at a time, since more sums would not stay in registers.

func fineManhattan(out Panel, tile, queries []uint32, columns int, unit float32) {
	for half := 0; half < Tile; half += Tile / 2 {
		for query := range out.Queries {
			var v, a0, a1, a2, a3 archsimd.Uint32x4
			x, q := view[[Unroll][8][4]uint32](tile, half), view[[Unroll][Tile]uint32](queries, query)
			for range columns / Unroll {
				v = archsimd.BroadcastUint32x4(q[0][0])
				a0, a1 = a0.Add(v.Min(archsimd.LoadUint32x4Array(&x[0][0]))), a1.Add(v.Min(archsimd.LoadUint32x4Array(&x[0][1])))
				a2, a3 = a2.Add(v.Min(archsimd.LoadUint32x4Array(&x[0][2]))), a3.Add(v.Min(archsimd.LoadUint32x4Array(&x[0][3])))
				v = archsimd.BroadcastUint32x4(q[1][0])
				a0, a1 = a0.Add(v.Min(archsimd.LoadUint32x4Array(&x[1][0]))), a1.Add(v.Min(archsimd.LoadUint32x4Array(&x[1][1])))
				a2, a3 = a2.Add(v.Min(archsimd.LoadUint32x4Array(&x[1][2]))), a3.Add(v.Min(archsimd.LoadUint32x4Array(&x[1][3])))
				v = archsimd.BroadcastUint32x4(q[2][0])
				a0, a1 = a0.Add(v.Min(archsimd.LoadUint32x4Array(&x[2][0]))), a1.Add(v.Min(archsimd.LoadUint32x4Array(&x[2][1])))
				a2, a3 = a2.Add(v.Min(archsimd.LoadUint32x4Array(&x[2][2]))), a3.Add(v.Min(archsimd.LoadUint32x4Array(&x[2][3])))
				v = archsimd.BroadcastUint32x4(q[3][0])
				a0, a1 = a0.Add(v.Min(archsimd.LoadUint32x4Array(&x[3][0]))), a1.Add(v.Min(archsimd.LoadUint32x4Array(&x[3][1])))
				a2, a3 = a2.Add(v.Min(archsimd.LoadUint32x4Array(&x[3][2]))), a3.Add(v.Min(archsimd.LoadUint32x4Array(&x[3][3])))
				x, q = after(x), after(q)
			}
			v = archsimd.BroadcastUint32x4(q[0][0])
			sums, u := view[[4][4]float32](out.Distances, query*out.Stride+half), real32(unit)
			addTo(&sums[0], v.Add(archsimd.LoadUint32x4Array(&x[0][0])).Sub(a0.Add(a0)).BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&sums[1], v.Add(archsimd.LoadUint32x4Array(&x[0][1])).Sub(a1.Add(a1)).BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&sums[2], v.Add(archsimd.LoadUint32x4Array(&x[0][2])).Sub(a2.Add(a2)).BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&sums[3], v.Add(archsimd.LoadUint32x4Array(&x[0][3])).Sub(a3.Add(a3)).BitsToInt32().ConvertToFloat32().Mul(u))
		}
	}
}

func squares(out Panel, tile, queries []float32, columns int) {
	for half := 0; half < Tile; half += Tile / 2 {
		for query := range out.Queries {
			var v, a0, a1, a2, a3 f32
			x, q := view[[Unroll][8][4]float32](tile, half), view[[Unroll][Tile]float32](queries, query)
			for range columns / Unroll {
				v = archsimd.BroadcastFloat32x4(q[0][0])
				a0, a1 = a0.Add(v.Mul(archsimd.LoadFloat32x4Array(&x[0][0]))), a1.Add(v.Mul(archsimd.LoadFloat32x4Array(&x[0][1])))
				a2, a3 = a2.Add(v.Mul(archsimd.LoadFloat32x4Array(&x[0][2]))), a3.Add(v.Mul(archsimd.LoadFloat32x4Array(&x[0][3])))
				v = archsimd.BroadcastFloat32x4(q[1][0])
				a0, a1 = a0.Add(v.Mul(archsimd.LoadFloat32x4Array(&x[1][0]))), a1.Add(v.Mul(archsimd.LoadFloat32x4Array(&x[1][1])))
				a2, a3 = a2.Add(v.Mul(archsimd.LoadFloat32x4Array(&x[1][2]))), a3.Add(v.Mul(archsimd.LoadFloat32x4Array(&x[1][3])))
				v = archsimd.BroadcastFloat32x4(q[2][0])
				a0, a1 = a0.Add(v.Mul(archsimd.LoadFloat32x4Array(&x[2][0]))), a1.Add(v.Mul(archsimd.LoadFloat32x4Array(&x[2][1])))
				a2, a3 = a2.Add(v.Mul(archsimd.LoadFloat32x4Array(&x[2][2]))), a3.Add(v.Mul(archsimd.LoadFloat32x4Array(&x[2][3])))
				v = archsimd.BroadcastFloat32x4(q[3][0])
				a0, a1 = a0.Add(v.Mul(archsimd.LoadFloat32x4Array(&x[3][0]))), a1.Add(v.Mul(archsimd.LoadFloat32x4Array(&x[3][1])))
				a2, a3 = a2.Add(v.Mul(archsimd.LoadFloat32x4Array(&x[3][2]))), a3.Add(v.Mul(archsimd.LoadFloat32x4Array(&x[3][3])))
				x, q = after(x), after(q)
			}
			v = real32(q[0][0])
			sums := view[[4][4]float32](out.Distances, query*out.Stride+half)
			addTo(&sums[0], v.Add(reals(&x[0][0])).Sub(a0.Add(a0)).Abs())
			addTo(&sums[1], v.Add(reals(&x[0][1])).Sub(a1.Add(a1)).Abs())
			addTo(&sums[2], v.Add(reals(&x[0][2])).Sub(a2.Add(a2)).Abs())
			addTo(&sums[3], v.Add(reals(&x[0][3])).Sub(a3.Add(a3)).Abs())
		}
	}
}

// lesser compares floats that are not negative by their bits: that takes one instruction, and NaN loses.
func lesser(a, b f32) f32 { return a.ToBits().Min(b.ToBits()).BitsToFloat32() }

// capped is min(|a-b|, limit), and fill where b is NaN: such a lane is limit first, and then has the
// bits in which limit and fill differ flipped.
func capped(a, b, limit f32, flip i32) f32 {
	return lesser(a.Sub(b).Abs(), limit).ToBits().Xor(b.NotEqual(b).ToInt32x4().And(flip).ToBits()).BitsToFloat32()
}

func mixed(out Panel, tile, queries, caps, fills []float32, squared bool) {
	for query := range out.Queries {
		var a0, a1, a2, a3, a4, a5, a6, a7 f32
		x := view[[8][4]float32](tile, 0)
		for c := range caps {
			v, fill := real32(queries[c*Tile+query]), real32(fills[c])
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
		sums := view[[8][4]float32](out.Distances, query*out.Stride)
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
