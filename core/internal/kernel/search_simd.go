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

func reals(p *[4]float32) f32 { return archsimd.LoadFloat32x4Array(p) }
func word(x uint16) u16       { return archsimd.BroadcastUint16x8(x) }
func real32(x float32) f32    { return archsimd.BroadcastFloat32x4(x) }

// view reinterprets the memory at s[i].
func view[T, E any](s []E, i int) *T { return (*T)(unsafe.Pointer(&s[i])) }

// after steps to the next value of an array's type.
func after[T any](p *T) *T { return (*T)(unsafe.Add(unsafe.Pointer(p), unsafe.Sizeof(*p))) }

func addTo(out *[4]float32, x f32) { reals(out).Add(x).StoreArray(out) }

// The next four kernels keep the sums of four queries and two vectors of rows in registers. They are written
// out, since a call in their loops would cost speed.

func manhattan(out Panel, tile, queries []uint16, columns int, unit float32) {
	for query := 0; query < out.Queries; query += Unroll {
		for row := 0; row < Tile; row += 16 {
			var v, x0, x1, a0, a1, b0, b1, c0, c1, d0, d1 u16
			x, q := view[[Unroll][Tile / 8][8]uint16](tile, row), view[[Unroll][Tile]uint16](queries, query)
			for range columns / Unroll {
				x0, x1 = archsimd.LoadUint16x8Array(&x[0][0]), archsimd.LoadUint16x8Array(&x[0][1])
				v = archsimd.BroadcastUint16x8(q[0][0])
				a0, a1 = a0.Add(v.Min(x0)), a1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[0][1])
				b0, b1 = b0.Add(v.Min(x0)), b1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[0][2])
				c0, c1 = c0.Add(v.Min(x0)), c1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[0][3])
				d0, d1 = d0.Add(v.Min(x0)), d1.Add(v.Min(x1))
				x0, x1 = archsimd.LoadUint16x8Array(&x[1][0]), archsimd.LoadUint16x8Array(&x[1][1])
				v = archsimd.BroadcastUint16x8(q[1][0])
				a0, a1 = a0.Add(v.Min(x0)), a1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[1][1])
				b0, b1 = b0.Add(v.Min(x0)), b1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[1][2])
				c0, c1 = c0.Add(v.Min(x0)), c1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[1][3])
				d0, d1 = d0.Add(v.Min(x0)), d1.Add(v.Min(x1))
				x0, x1 = archsimd.LoadUint16x8Array(&x[2][0]), archsimd.LoadUint16x8Array(&x[2][1])
				v = archsimd.BroadcastUint16x8(q[2][0])
				a0, a1 = a0.Add(v.Min(x0)), a1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[2][1])
				b0, b1 = b0.Add(v.Min(x0)), b1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[2][2])
				c0, c1 = c0.Add(v.Min(x0)), c1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[2][3])
				d0, d1 = d0.Add(v.Min(x0)), d1.Add(v.Min(x1))
				x0, x1 = archsimd.LoadUint16x8Array(&x[3][0]), archsimd.LoadUint16x8Array(&x[3][1])
				v = archsimd.BroadcastUint16x8(q[3][0])
				a0, a1 = a0.Add(v.Min(x0)), a1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[3][1])
				b0, b1 = b0.Add(v.Min(x0)), b1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[3][2])
				c0, c1 = c0.Add(v.Min(x0)), c1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[3][3])
				d0, d1 = d0.Add(v.Min(x0)), d1.Add(v.Min(x1))
				x, q = after(x), after(q)
			}
			x0, x1 = archsimd.LoadUint16x8Array(&x[0][0]), archsimd.LoadUint16x8Array(&x[0][1])
			u := real32(unit)
			v = word(q[0][0])
			a0, a1 = v.Add(x0).Sub(a0.Add(a0)), v.Add(x1).Sub(a1.Add(a1))
			s := view[[4][4]float32](out.Distances, (query+0)*out.Stride+row)
			addTo(&s[0], a0.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&s[1], a0.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&s[2], a1.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&s[3], a1.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
			v = word(q[0][1])
			b0, b1 = v.Add(x0).Sub(b0.Add(b0)), v.Add(x1).Sub(b1.Add(b1))
			s = view[[4][4]float32](out.Distances, (query+1)*out.Stride+row)
			addTo(&s[0], b0.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&s[1], b0.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&s[2], b1.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&s[3], b1.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
			v = word(q[0][2])
			c0, c1 = v.Add(x0).Sub(c0.Add(c0)), v.Add(x1).Sub(c1.Add(c1))
			s = view[[4][4]float32](out.Distances, (query+2)*out.Stride+row)
			addTo(&s[0], c0.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&s[1], c0.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&s[2], c1.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&s[3], c1.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
			v = word(q[0][3])
			d0, d1 = v.Add(x0).Sub(d0.Add(d0)), v.Add(x1).Sub(d1.Add(d1))
			s = view[[4][4]float32](out.Distances, (query+3)*out.Stride+row)
			addTo(&s[0], d0.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&s[1], d0.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&s[2], d1.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&s[3], d1.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(u))
		}
	}
}

// mismatches counts the matches, for each of which a comparison gives -1.
func mismatches(out Panel, tile, queries []uint16, columns int) {
	for query := 0; query < out.Queries; query += Unroll {
		for row := 0; row < Tile; row += 16 {
			var v, x0, x1, a0, a1, b0, b1, c0, c1, d0, d1 archsimd.Int8x16
			x, q := view[[Unroll][Tile / 8][16]int8](tile, row), view[[Unroll][Tile]uint16](queries, query)
			for range columns / Unroll {
				x0, x1 = archsimd.LoadInt8x16Array(&x[0][0]), archsimd.LoadInt8x16Array(&x[0][1])
				v = archsimd.BroadcastUint16x8(q[0][0]).ReshapeToUint8s().BitsToInt8()
				a0, a1 = a0.Sub(v.Equal(x0).ToInt8x16()), a1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[0][1]).ReshapeToUint8s().BitsToInt8()
				b0, b1 = b0.Sub(v.Equal(x0).ToInt8x16()), b1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[0][2]).ReshapeToUint8s().BitsToInt8()
				c0, c1 = c0.Sub(v.Equal(x0).ToInt8x16()), c1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[0][3]).ReshapeToUint8s().BitsToInt8()
				d0, d1 = d0.Sub(v.Equal(x0).ToInt8x16()), d1.Sub(v.Equal(x1).ToInt8x16())
				x0, x1 = archsimd.LoadInt8x16Array(&x[1][0]), archsimd.LoadInt8x16Array(&x[1][1])
				v = archsimd.BroadcastUint16x8(q[1][0]).ReshapeToUint8s().BitsToInt8()
				a0, a1 = a0.Sub(v.Equal(x0).ToInt8x16()), a1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[1][1]).ReshapeToUint8s().BitsToInt8()
				b0, b1 = b0.Sub(v.Equal(x0).ToInt8x16()), b1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[1][2]).ReshapeToUint8s().BitsToInt8()
				c0, c1 = c0.Sub(v.Equal(x0).ToInt8x16()), c1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[1][3]).ReshapeToUint8s().BitsToInt8()
				d0, d1 = d0.Sub(v.Equal(x0).ToInt8x16()), d1.Sub(v.Equal(x1).ToInt8x16())
				x0, x1 = archsimd.LoadInt8x16Array(&x[2][0]), archsimd.LoadInt8x16Array(&x[2][1])
				v = archsimd.BroadcastUint16x8(q[2][0]).ReshapeToUint8s().BitsToInt8()
				a0, a1 = a0.Sub(v.Equal(x0).ToInt8x16()), a1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[2][1]).ReshapeToUint8s().BitsToInt8()
				b0, b1 = b0.Sub(v.Equal(x0).ToInt8x16()), b1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[2][2]).ReshapeToUint8s().BitsToInt8()
				c0, c1 = c0.Sub(v.Equal(x0).ToInt8x16()), c1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[2][3]).ReshapeToUint8s().BitsToInt8()
				d0, d1 = d0.Sub(v.Equal(x0).ToInt8x16()), d1.Sub(v.Equal(x1).ToInt8x16())
				x0, x1 = archsimd.LoadInt8x16Array(&x[3][0]), archsimd.LoadInt8x16Array(&x[3][1])
				v = archsimd.BroadcastUint16x8(q[3][0]).ReshapeToUint8s().BitsToInt8()
				a0, a1 = a0.Sub(v.Equal(x0).ToInt8x16()), a1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[3][1]).ReshapeToUint8s().BitsToInt8()
				b0, b1 = b0.Sub(v.Equal(x0).ToInt8x16()), b1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[3][2]).ReshapeToUint8s().BitsToInt8()
				c0, c1 = c0.Sub(v.Equal(x0).ToInt8x16()), c1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[3][3]).ReshapeToUint8s().BitsToInt8()
				d0, d1 = d0.Sub(v.Equal(x0).ToInt8x16()), d1.Sub(v.Equal(x1).ToInt8x16())
				x, q = after(x), after(q)
			}
			addMismatches(view[[4][4]float32](out.Distances, (query+0)*out.Stride+row), a0, a1, 2*columns)
			addMismatches(view[[4][4]float32](out.Distances, (query+1)*out.Stride+row), b0, b1, 2*columns)
			addMismatches(view[[4][4]float32](out.Distances, (query+2)*out.Stride+row), c0, c1, 2*columns)
			addMismatches(view[[4][4]float32](out.Distances, (query+3)*out.Stride+row), d0, d1, 2*columns)
		}
	}
}

// addMismatches takes the matches in the low and in the high bytes of sixteen rows.
func addMismatches(out *[4][4]float32, first, second archsimd.Int8x16, all int) {
	a, b, low := first.ToBits().ReshapeToUint16s(), second.ToBits().ReshapeToUint16s(), word(0xff)
	a, b = word(uint16(all)).Sub(a.And(low)).Sub(a.ShiftAllRight(8)), word(uint16(all)).Sub(b.And(low)).Sub(b.ShiftAllRight(8))
	addTo(&out[0], a.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32())
	addTo(&out[1], a.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32())
	addTo(&out[2], b.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32())
	addTo(&out[3], b.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32())
}

func fineManhattan(out Panel, tile, queries []uint32, columns int, unit float32) {
	for query := 0; query < out.Queries; query += Unroll {
		for row := 0; row < Tile; row += 8 {
			var v, x0, x1, a0, a1, b0, b1, c0, c1, d0, d1 archsimd.Uint32x4
			x, q := view[[Unroll][Tile / 4][4]uint32](tile, row), view[[Unroll][Tile]uint32](queries, query)
			for range columns / Unroll {
				x0, x1 = archsimd.LoadUint32x4Array(&x[0][0]), archsimd.LoadUint32x4Array(&x[0][1])
				v = archsimd.BroadcastUint32x4(q[0][0])
				a0, a1 = a0.Add(v.Min(x0)), a1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[0][1])
				b0, b1 = b0.Add(v.Min(x0)), b1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[0][2])
				c0, c1 = c0.Add(v.Min(x0)), c1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[0][3])
				d0, d1 = d0.Add(v.Min(x0)), d1.Add(v.Min(x1))
				x0, x1 = archsimd.LoadUint32x4Array(&x[1][0]), archsimd.LoadUint32x4Array(&x[1][1])
				v = archsimd.BroadcastUint32x4(q[1][0])
				a0, a1 = a0.Add(v.Min(x0)), a1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[1][1])
				b0, b1 = b0.Add(v.Min(x0)), b1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[1][2])
				c0, c1 = c0.Add(v.Min(x0)), c1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[1][3])
				d0, d1 = d0.Add(v.Min(x0)), d1.Add(v.Min(x1))
				x0, x1 = archsimd.LoadUint32x4Array(&x[2][0]), archsimd.LoadUint32x4Array(&x[2][1])
				v = archsimd.BroadcastUint32x4(q[2][0])
				a0, a1 = a0.Add(v.Min(x0)), a1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[2][1])
				b0, b1 = b0.Add(v.Min(x0)), b1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[2][2])
				c0, c1 = c0.Add(v.Min(x0)), c1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[2][3])
				d0, d1 = d0.Add(v.Min(x0)), d1.Add(v.Min(x1))
				x0, x1 = archsimd.LoadUint32x4Array(&x[3][0]), archsimd.LoadUint32x4Array(&x[3][1])
				v = archsimd.BroadcastUint32x4(q[3][0])
				a0, a1 = a0.Add(v.Min(x0)), a1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[3][1])
				b0, b1 = b0.Add(v.Min(x0)), b1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[3][2])
				c0, c1 = c0.Add(v.Min(x0)), c1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[3][3])
				d0, d1 = d0.Add(v.Min(x0)), d1.Add(v.Min(x1))
				x, q = after(x), after(q)
			}
			x0, x1 = archsimd.LoadUint32x4Array(&x[0][0]), archsimd.LoadUint32x4Array(&x[0][1])
			u := real32(unit)
			v = archsimd.BroadcastUint32x4(q[0][0])
			s := view[[2][4]float32](out.Distances, (query+0)*out.Stride+row)
			addTo(&s[0], v.Add(x0).Sub(a0.Add(a0)).BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&s[1], v.Add(x1).Sub(a1.Add(a1)).BitsToInt32().ConvertToFloat32().Mul(u))
			v = archsimd.BroadcastUint32x4(q[0][1])
			s = view[[2][4]float32](out.Distances, (query+1)*out.Stride+row)
			addTo(&s[0], v.Add(x0).Sub(b0.Add(b0)).BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&s[1], v.Add(x1).Sub(b1.Add(b1)).BitsToInt32().ConvertToFloat32().Mul(u))
			v = archsimd.BroadcastUint32x4(q[0][2])
			s = view[[2][4]float32](out.Distances, (query+2)*out.Stride+row)
			addTo(&s[0], v.Add(x0).Sub(c0.Add(c0)).BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&s[1], v.Add(x1).Sub(c1.Add(c1)).BitsToInt32().ConvertToFloat32().Mul(u))
			v = archsimd.BroadcastUint32x4(q[0][3])
			s = view[[2][4]float32](out.Distances, (query+3)*out.Stride+row)
			addTo(&s[0], v.Add(x0).Sub(d0.Add(d0)).BitsToInt32().ConvertToFloat32().Mul(u))
			addTo(&s[1], v.Add(x1).Sub(d1.Add(d1)).BitsToInt32().ConvertToFloat32().Mul(u))
		}
	}
}

func squares(out Panel, tile, queries []float32, columns int) {
	for query := 0; query < out.Queries; query += Unroll {
		for row := 0; row < Tile; row += 8 {
			var v, x0, x1, a0, a1, b0, b1, c0, c1, d0, d1 f32
			x, q := view[[Unroll][Tile / 4][4]float32](tile, row), view[[Unroll][Tile]float32](queries, query)
			for range columns / Unroll {
				x0, x1 = archsimd.LoadFloat32x4Array(&x[0][0]), archsimd.LoadFloat32x4Array(&x[0][1])
				v = archsimd.BroadcastFloat32x4(q[0][0])
				a0, a1 = a0.Add(v.Mul(x0)), a1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[0][1])
				b0, b1 = b0.Add(v.Mul(x0)), b1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[0][2])
				c0, c1 = c0.Add(v.Mul(x0)), c1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[0][3])
				d0, d1 = d0.Add(v.Mul(x0)), d1.Add(v.Mul(x1))
				x0, x1 = archsimd.LoadFloat32x4Array(&x[1][0]), archsimd.LoadFloat32x4Array(&x[1][1])
				v = archsimd.BroadcastFloat32x4(q[1][0])
				a0, a1 = a0.Add(v.Mul(x0)), a1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[1][1])
				b0, b1 = b0.Add(v.Mul(x0)), b1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[1][2])
				c0, c1 = c0.Add(v.Mul(x0)), c1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[1][3])
				d0, d1 = d0.Add(v.Mul(x0)), d1.Add(v.Mul(x1))
				x0, x1 = archsimd.LoadFloat32x4Array(&x[2][0]), archsimd.LoadFloat32x4Array(&x[2][1])
				v = archsimd.BroadcastFloat32x4(q[2][0])
				a0, a1 = a0.Add(v.Mul(x0)), a1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[2][1])
				b0, b1 = b0.Add(v.Mul(x0)), b1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[2][2])
				c0, c1 = c0.Add(v.Mul(x0)), c1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[2][3])
				d0, d1 = d0.Add(v.Mul(x0)), d1.Add(v.Mul(x1))
				x0, x1 = archsimd.LoadFloat32x4Array(&x[3][0]), archsimd.LoadFloat32x4Array(&x[3][1])
				v = archsimd.BroadcastFloat32x4(q[3][0])
				a0, a1 = a0.Add(v.Mul(x0)), a1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[3][1])
				b0, b1 = b0.Add(v.Mul(x0)), b1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[3][2])
				c0, c1 = c0.Add(v.Mul(x0)), c1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[3][3])
				d0, d1 = d0.Add(v.Mul(x0)), d1.Add(v.Mul(x1))
				x, q = after(x), after(q)
			}
			x0, x1 = archsimd.LoadFloat32x4Array(&x[0][0]), archsimd.LoadFloat32x4Array(&x[0][1])
			v = real32(q[0][0])
			s := view[[2][4]float32](out.Distances, (query+0)*out.Stride+row)
			addTo(&s[0], v.Add(x0).Sub(a0.Add(a0)).Abs())
			addTo(&s[1], v.Add(x1).Sub(a1.Add(a1)).Abs())
			v = real32(q[0][1])
			s = view[[2][4]float32](out.Distances, (query+1)*out.Stride+row)
			addTo(&s[0], v.Add(x0).Sub(b0.Add(b0)).Abs())
			addTo(&s[1], v.Add(x1).Sub(b1.Add(b1)).Abs())
			v = real32(q[0][2])
			s = view[[2][4]float32](out.Distances, (query+2)*out.Stride+row)
			addTo(&s[0], v.Add(x0).Sub(c0.Add(c0)).Abs())
			addTo(&s[1], v.Add(x1).Sub(c1.Add(c1)).Abs())
			v = real32(q[0][3])
			s = view[[2][4]float32](out.Distances, (query+3)*out.Stride+row)
			addTo(&s[0], v.Add(x0).Sub(d0.Add(d0)).Abs())
			addTo(&s[1], v.Add(x1).Sub(d1.Add(d1)).Abs())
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
