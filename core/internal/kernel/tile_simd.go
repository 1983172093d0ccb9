//go:build goexperiment.simd && wasm

package kernel

import "simd/archsimd"

// The first four kernels share one shape. They measure four queries against two vectors of rows at a time:
//
//	x0, x1   one column of the rows
//	v        the same column of one query, in every lane
//	a0, a1   the first query's sums for those rows; b, c and d belong to the other three queries
//
// The eight sums stay in registers. Each step takes Unroll columns, and is written out because a call would be slow.
// A step ends by finding x and q for the next. If it began by finding its own, Go would move all the loads from x to
// the top, and run out of registers.

// A step reads Unroll columns of up to 16 rows, and of Unroll queries. These are the lengths from the first value that
// it reads to the last, so that one bounds check serves all its loads.
const (
	rowsWindow    = (Unroll-1)*Tile + 16
	queriesWindow = (Unroll-1)*Tile + Unroll
)

func rowsAt[T any](tile []T, at int) *[rowsWindow]T {
	return (*[rowsWindow]T)(tile[at : at+rowsWindow])
}

func queriesAt[T any](queries []T, at int) *[queriesWindow]T {
	return (*[queriesWindow]T)(queries[at : at+queriesWindow])
}

func manhattan16(out Panel, tile, queries []uint16, columns int, unit float32) {
	end := columns / Unroll * Unroll * Tile
	for query := 0; query < out.Queries; query += Unroll {
		for row := 0; row < Tile; row += 16 {
			var v, x0, x1, a0, a1, b0, b1, c0, c1, d0, d1 u16
			x, q := rowsAt(tile, row), queriesAt(queries, query)
			for next := Unroll * Tile; ; next += Unroll * Tile {
				x0 = archsimd.LoadUint16x8Array((*[8]uint16)(x[0:]))
				x1 = archsimd.LoadUint16x8Array((*[8]uint16)(x[8:]))
				v = archsimd.BroadcastUint16x8(q[0])
				a0, a1 = a0.Add(v.Min(x0)), a1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[1])
				b0, b1 = b0.Add(v.Min(x0)), b1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[2])
				c0, c1 = c0.Add(v.Min(x0)), c1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[3])
				d0, d1 = d0.Add(v.Min(x0)), d1.Add(v.Min(x1))

				x0 = archsimd.LoadUint16x8Array((*[8]uint16)(x[Tile:]))
				x1 = archsimd.LoadUint16x8Array((*[8]uint16)(x[Tile+8:]))
				v = archsimd.BroadcastUint16x8(q[Tile])
				a0, a1 = a0.Add(v.Min(x0)), a1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[Tile+1])
				b0, b1 = b0.Add(v.Min(x0)), b1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[Tile+2])
				c0, c1 = c0.Add(v.Min(x0)), c1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[Tile+3])
				d0, d1 = d0.Add(v.Min(x0)), d1.Add(v.Min(x1))

				x0 = archsimd.LoadUint16x8Array((*[8]uint16)(x[2*Tile:]))
				x1 = archsimd.LoadUint16x8Array((*[8]uint16)(x[2*Tile+8:]))
				v = archsimd.BroadcastUint16x8(q[2*Tile])
				a0, a1 = a0.Add(v.Min(x0)), a1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[2*Tile+1])
				b0, b1 = b0.Add(v.Min(x0)), b1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[2*Tile+2])
				c0, c1 = c0.Add(v.Min(x0)), c1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[2*Tile+3])
				d0, d1 = d0.Add(v.Min(x0)), d1.Add(v.Min(x1))

				x0 = archsimd.LoadUint16x8Array((*[8]uint16)(x[3*Tile:]))
				x1 = archsimd.LoadUint16x8Array((*[8]uint16)(x[3*Tile+8:]))
				v = archsimd.BroadcastUint16x8(q[3*Tile])
				a0, a1 = a0.Add(v.Min(x0)), a1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[3*Tile+1])
				b0, b1 = b0.Add(v.Min(x0)), b1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[3*Tile+2])
				c0, c1 = c0.Add(v.Min(x0)), c1.Add(v.Min(x1))
				v = archsimd.BroadcastUint16x8(q[3*Tile+3])
				d0, d1 = d0.Add(v.Min(x0)), d1.Add(v.Min(x1))

				if next >= end {
					break
				}
				x, q = rowsAt(tile, next+row), queriesAt(queries, next+query)
			}

			// |a-b| = a + b - 2 min(a,b), with the sums of a and of b from the column of totals.
			rowTotals := (*[16]uint16)(tile[end+row:])
			queryTotals := (*[Unroll]uint16)(queries[end+query:])
			x0 = archsimd.LoadUint16x8Array((*[8]uint16)(rowTotals[0:]))
			x1 = archsimd.LoadUint16x8Array((*[8]uint16)(rowTotals[8:]))
			units := archsimd.BroadcastFloat32x4(unit)

			v = archsimd.BroadcastUint16x8(queryTotals[0])
			a0, a1 = v.Add(x0).Sub(a0.Add(a0)), v.Add(x1).Sub(a1.Add(a1))
			sums := (*[16]float32)(out.Distances[query*out.Stride+row:])
			addToF32(sums[0:], a0.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(units))
			addToF32(sums[4:], a0.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(units))
			addToF32(sums[8:], a1.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(units))
			addToF32(sums[12:], a1.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(units))

			v = archsimd.BroadcastUint16x8(queryTotals[1])
			b0, b1 = v.Add(x0).Sub(b0.Add(b0)), v.Add(x1).Sub(b1.Add(b1))
			sums = (*[16]float32)(out.Distances[(query+1)*out.Stride+row:])
			addToF32(sums[0:], b0.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(units))
			addToF32(sums[4:], b0.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(units))
			addToF32(sums[8:], b1.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(units))
			addToF32(sums[12:], b1.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(units))

			v = archsimd.BroadcastUint16x8(queryTotals[2])
			c0, c1 = v.Add(x0).Sub(c0.Add(c0)), v.Add(x1).Sub(c1.Add(c1))
			sums = (*[16]float32)(out.Distances[(query+2)*out.Stride+row:])
			addToF32(sums[0:], c0.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(units))
			addToF32(sums[4:], c0.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(units))
			addToF32(sums[8:], c1.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(units))
			addToF32(sums[12:], c1.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(units))

			v = archsimd.BroadcastUint16x8(queryTotals[3])
			d0, d1 = v.Add(x0).Sub(d0.Add(d0)), v.Add(x1).Sub(d1.Add(d1))
			sums = (*[16]float32)(out.Distances[(query+3)*out.Stride+row:])
			addToF32(sums[0:], d0.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(units))
			addToF32(sums[4:], d0.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(units))
			addToF32(sums[8:], d1.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32().Mul(units))
			addToF32(sums[12:], d1.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32().Mul(units))
		}
	}
}

func manhattan32(out Panel, tile, queries []uint32, columns int, unit float32) {
	end := columns / Unroll * Unroll * Tile
	for query := 0; query < out.Queries; query += Unroll {
		for row := 0; row < Tile; row += 8 {
			var v, x0, x1, a0, a1, b0, b1, c0, c1, d0, d1 archsimd.Uint32x4
			x, q := rowsAt(tile, row), queriesAt(queries, query)
			for next := Unroll * Tile; ; next += Unroll * Tile {
				x0 = archsimd.LoadUint32x4Array((*[4]uint32)(x[0:]))
				x1 = archsimd.LoadUint32x4Array((*[4]uint32)(x[4:]))
				v = archsimd.BroadcastUint32x4(q[0])
				a0, a1 = a0.Add(v.Min(x0)), a1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[1])
				b0, b1 = b0.Add(v.Min(x0)), b1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[2])
				c0, c1 = c0.Add(v.Min(x0)), c1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[3])
				d0, d1 = d0.Add(v.Min(x0)), d1.Add(v.Min(x1))

				x0 = archsimd.LoadUint32x4Array((*[4]uint32)(x[Tile:]))
				x1 = archsimd.LoadUint32x4Array((*[4]uint32)(x[Tile+4:]))
				v = archsimd.BroadcastUint32x4(q[Tile])
				a0, a1 = a0.Add(v.Min(x0)), a1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[Tile+1])
				b0, b1 = b0.Add(v.Min(x0)), b1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[Tile+2])
				c0, c1 = c0.Add(v.Min(x0)), c1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[Tile+3])
				d0, d1 = d0.Add(v.Min(x0)), d1.Add(v.Min(x1))

				x0 = archsimd.LoadUint32x4Array((*[4]uint32)(x[2*Tile:]))
				x1 = archsimd.LoadUint32x4Array((*[4]uint32)(x[2*Tile+4:]))
				v = archsimd.BroadcastUint32x4(q[2*Tile])
				a0, a1 = a0.Add(v.Min(x0)), a1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[2*Tile+1])
				b0, b1 = b0.Add(v.Min(x0)), b1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[2*Tile+2])
				c0, c1 = c0.Add(v.Min(x0)), c1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[2*Tile+3])
				d0, d1 = d0.Add(v.Min(x0)), d1.Add(v.Min(x1))

				x0 = archsimd.LoadUint32x4Array((*[4]uint32)(x[3*Tile:]))
				x1 = archsimd.LoadUint32x4Array((*[4]uint32)(x[3*Tile+4:]))
				v = archsimd.BroadcastUint32x4(q[3*Tile])
				a0, a1 = a0.Add(v.Min(x0)), a1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[3*Tile+1])
				b0, b1 = b0.Add(v.Min(x0)), b1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[3*Tile+2])
				c0, c1 = c0.Add(v.Min(x0)), c1.Add(v.Min(x1))
				v = archsimd.BroadcastUint32x4(q[3*Tile+3])
				d0, d1 = d0.Add(v.Min(x0)), d1.Add(v.Min(x1))

				if next >= end {
					break
				}
				x, q = rowsAt(tile, next+row), queriesAt(queries, next+query)
			}

			// |a-b| = a + b - 2 min(a,b), with the sums of a and of b from the column of totals.
			rowTotals := (*[8]uint32)(tile[end+row:])
			queryTotals := (*[Unroll]uint32)(queries[end+query:])
			x0 = archsimd.LoadUint32x4Array((*[4]uint32)(rowTotals[0:]))
			x1 = archsimd.LoadUint32x4Array((*[4]uint32)(rowTotals[4:]))
			units := archsimd.BroadcastFloat32x4(unit)

			v = archsimd.BroadcastUint32x4(queryTotals[0])
			sums := (*[8]float32)(out.Distances[query*out.Stride+row:])
			addToF32(sums[0:], v.Add(x0).Sub(a0.Add(a0)).BitsToInt32().ConvertToFloat32().Mul(units))
			addToF32(sums[4:], v.Add(x1).Sub(a1.Add(a1)).BitsToInt32().ConvertToFloat32().Mul(units))

			v = archsimd.BroadcastUint32x4(queryTotals[1])
			sums = (*[8]float32)(out.Distances[(query+1)*out.Stride+row:])
			addToF32(sums[0:], v.Add(x0).Sub(b0.Add(b0)).BitsToInt32().ConvertToFloat32().Mul(units))
			addToF32(sums[4:], v.Add(x1).Sub(b1.Add(b1)).BitsToInt32().ConvertToFloat32().Mul(units))

			v = archsimd.BroadcastUint32x4(queryTotals[2])
			sums = (*[8]float32)(out.Distances[(query+2)*out.Stride+row:])
			addToF32(sums[0:], v.Add(x0).Sub(c0.Add(c0)).BitsToInt32().ConvertToFloat32().Mul(units))
			addToF32(sums[4:], v.Add(x1).Sub(c1.Add(c1)).BitsToInt32().ConvertToFloat32().Mul(units))

			v = archsimd.BroadcastUint32x4(queryTotals[3])
			sums = (*[8]float32)(out.Distances[(query+3)*out.Stride+row:])
			addToF32(sums[0:], v.Add(x0).Sub(d0.Add(d0)).BitsToInt32().ConvertToFloat32().Mul(units))
			addToF32(sums[4:], v.Add(x1).Sub(d1.Add(d1)).BitsToInt32().ConvertToFloat32().Mul(units))
		}
	}
}

func squaredEuclidean(out Panel, tile, queries []float32, columns int) {
	end := columns / Unroll * Unroll * Tile
	for query := 0; query < out.Queries; query += Unroll {
		for row := 0; row < Tile; row += 8 {
			var v, x0, x1, a0, a1, b0, b1, c0, c1, d0, d1 f32
			x, q := rowsAt(tile, row), queriesAt(queries, query)
			for next := Unroll * Tile; ; next += Unroll * Tile {
				x0 = archsimd.LoadFloat32x4Array((*[4]float32)(x[0:]))
				x1 = archsimd.LoadFloat32x4Array((*[4]float32)(x[4:]))
				v = archsimd.BroadcastFloat32x4(q[0])
				a0, a1 = a0.Add(v.Mul(x0)), a1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[1])
				b0, b1 = b0.Add(v.Mul(x0)), b1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[2])
				c0, c1 = c0.Add(v.Mul(x0)), c1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[3])
				d0, d1 = d0.Add(v.Mul(x0)), d1.Add(v.Mul(x1))

				x0 = archsimd.LoadFloat32x4Array((*[4]float32)(x[Tile:]))
				x1 = archsimd.LoadFloat32x4Array((*[4]float32)(x[Tile+4:]))
				v = archsimd.BroadcastFloat32x4(q[Tile])
				a0, a1 = a0.Add(v.Mul(x0)), a1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[Tile+1])
				b0, b1 = b0.Add(v.Mul(x0)), b1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[Tile+2])
				c0, c1 = c0.Add(v.Mul(x0)), c1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[Tile+3])
				d0, d1 = d0.Add(v.Mul(x0)), d1.Add(v.Mul(x1))

				x0 = archsimd.LoadFloat32x4Array((*[4]float32)(x[2*Tile:]))
				x1 = archsimd.LoadFloat32x4Array((*[4]float32)(x[2*Tile+4:]))
				v = archsimd.BroadcastFloat32x4(q[2*Tile])
				a0, a1 = a0.Add(v.Mul(x0)), a1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[2*Tile+1])
				b0, b1 = b0.Add(v.Mul(x0)), b1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[2*Tile+2])
				c0, c1 = c0.Add(v.Mul(x0)), c1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[2*Tile+3])
				d0, d1 = d0.Add(v.Mul(x0)), d1.Add(v.Mul(x1))

				x0 = archsimd.LoadFloat32x4Array((*[4]float32)(x[3*Tile:]))
				x1 = archsimd.LoadFloat32x4Array((*[4]float32)(x[3*Tile+4:]))
				v = archsimd.BroadcastFloat32x4(q[3*Tile])
				a0, a1 = a0.Add(v.Mul(x0)), a1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[3*Tile+1])
				b0, b1 = b0.Add(v.Mul(x0)), b1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[3*Tile+2])
				c0, c1 = c0.Add(v.Mul(x0)), c1.Add(v.Mul(x1))
				v = archsimd.BroadcastFloat32x4(q[3*Tile+3])
				d0, d1 = d0.Add(v.Mul(x0)), d1.Add(v.Mul(x1))

				if next >= end {
					break
				}
				x, q = rowsAt(tile, next+row), queriesAt(queries, next+query)
			}

			// |a|² + |b|² - 2 a·b, with the squared norms from the column of totals.
			rowTotals := (*[8]float32)(tile[end+row:])
			queryTotals := (*[Unroll]float32)(queries[end+query:])
			x0 = archsimd.LoadFloat32x4Array((*[4]float32)(rowTotals[0:]))
			x1 = archsimd.LoadFloat32x4Array((*[4]float32)(rowTotals[4:]))

			v = archsimd.BroadcastFloat32x4(queryTotals[0])
			sums := (*[8]float32)(out.Distances[query*out.Stride+row:])
			addToF32(sums[0:], v.Add(x0).Sub(a0.Add(a0)).Abs())
			addToF32(sums[4:], v.Add(x1).Sub(a1.Add(a1)).Abs())

			v = archsimd.BroadcastFloat32x4(queryTotals[1])
			sums = (*[8]float32)(out.Distances[(query+1)*out.Stride+row:])
			addToF32(sums[0:], v.Add(x0).Sub(b0.Add(b0)).Abs())
			addToF32(sums[4:], v.Add(x1).Sub(b1.Add(b1)).Abs())

			v = archsimd.BroadcastFloat32x4(queryTotals[2])
			sums = (*[8]float32)(out.Distances[(query+2)*out.Stride+row:])
			addToF32(sums[0:], v.Add(x0).Sub(c0.Add(c0)).Abs())
			addToF32(sums[4:], v.Add(x1).Sub(c1.Add(c1)).Abs())

			v = archsimd.BroadcastFloat32x4(queryTotals[3])
			sums = (*[8]float32)(out.Distances[(query+3)*out.Stride+row:])
			addToF32(sums[0:], v.Add(x0).Sub(d0.Add(d0)).Abs())
			addToF32(sums[4:], v.Add(x1).Sub(d1.Add(d1)).Abs())
		}
	}
}

// hamming counts the bytes that match. A true comparison gives -1, so subtracting it counts one.
func hamming(out Panel, tile, queries []uint16, columns int) {
	end := columns / Unroll * Unroll * Tile
	for query := 0; query < out.Queries; query += Unroll {
		for row := 0; row < Tile; row += 16 {
			var v, x0, x1, a0, a1, b0, b1, c0, c1, d0, d1 archsimd.Int8x16
			x, q := rowsAt(tile, row), queriesAt(queries, query)
			for next := Unroll * Tile; ; next += Unroll * Tile {
				x0 = archsimd.LoadUint16x8Array((*[8]uint16)(x[0:])).ReshapeToUint8s().BitsToInt8()
				x1 = archsimd.LoadUint16x8Array((*[8]uint16)(x[8:])).ReshapeToUint8s().BitsToInt8()
				v = archsimd.BroadcastUint16x8(q[0]).ReshapeToUint8s().BitsToInt8()
				a0, a1 = a0.Sub(v.Equal(x0).ToInt8x16()), a1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[1]).ReshapeToUint8s().BitsToInt8()
				b0, b1 = b0.Sub(v.Equal(x0).ToInt8x16()), b1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[2]).ReshapeToUint8s().BitsToInt8()
				c0, c1 = c0.Sub(v.Equal(x0).ToInt8x16()), c1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[3]).ReshapeToUint8s().BitsToInt8()
				d0, d1 = d0.Sub(v.Equal(x0).ToInt8x16()), d1.Sub(v.Equal(x1).ToInt8x16())

				x0 = archsimd.LoadUint16x8Array((*[8]uint16)(x[Tile:])).ReshapeToUint8s().BitsToInt8()
				x1 = archsimd.LoadUint16x8Array((*[8]uint16)(x[Tile+8:])).ReshapeToUint8s().BitsToInt8()
				v = archsimd.BroadcastUint16x8(q[Tile]).ReshapeToUint8s().BitsToInt8()
				a0, a1 = a0.Sub(v.Equal(x0).ToInt8x16()), a1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[Tile+1]).ReshapeToUint8s().BitsToInt8()
				b0, b1 = b0.Sub(v.Equal(x0).ToInt8x16()), b1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[Tile+2]).ReshapeToUint8s().BitsToInt8()
				c0, c1 = c0.Sub(v.Equal(x0).ToInt8x16()), c1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[Tile+3]).ReshapeToUint8s().BitsToInt8()
				d0, d1 = d0.Sub(v.Equal(x0).ToInt8x16()), d1.Sub(v.Equal(x1).ToInt8x16())

				x0 = archsimd.LoadUint16x8Array((*[8]uint16)(x[2*Tile:])).ReshapeToUint8s().BitsToInt8()
				x1 = archsimd.LoadUint16x8Array((*[8]uint16)(x[2*Tile+8:])).ReshapeToUint8s().BitsToInt8()
				v = archsimd.BroadcastUint16x8(q[2*Tile]).ReshapeToUint8s().BitsToInt8()
				a0, a1 = a0.Sub(v.Equal(x0).ToInt8x16()), a1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[2*Tile+1]).ReshapeToUint8s().BitsToInt8()
				b0, b1 = b0.Sub(v.Equal(x0).ToInt8x16()), b1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[2*Tile+2]).ReshapeToUint8s().BitsToInt8()
				c0, c1 = c0.Sub(v.Equal(x0).ToInt8x16()), c1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[2*Tile+3]).ReshapeToUint8s().BitsToInt8()
				d0, d1 = d0.Sub(v.Equal(x0).ToInt8x16()), d1.Sub(v.Equal(x1).ToInt8x16())

				x0 = archsimd.LoadUint16x8Array((*[8]uint16)(x[3*Tile:])).ReshapeToUint8s().BitsToInt8()
				x1 = archsimd.LoadUint16x8Array((*[8]uint16)(x[3*Tile+8:])).ReshapeToUint8s().BitsToInt8()
				v = archsimd.BroadcastUint16x8(q[3*Tile]).ReshapeToUint8s().BitsToInt8()
				a0, a1 = a0.Sub(v.Equal(x0).ToInt8x16()), a1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[3*Tile+1]).ReshapeToUint8s().BitsToInt8()
				b0, b1 = b0.Sub(v.Equal(x0).ToInt8x16()), b1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[3*Tile+2]).ReshapeToUint8s().BitsToInt8()
				c0, c1 = c0.Sub(v.Equal(x0).ToInt8x16()), c1.Sub(v.Equal(x1).ToInt8x16())
				v = archsimd.BroadcastUint16x8(q[3*Tile+3]).ReshapeToUint8s().BitsToInt8()
				d0, d1 = d0.Sub(v.Equal(x0).ToInt8x16()), d1.Sub(v.Equal(x1).ToInt8x16())

				if next >= end {
					break
				}
				x, q = rowsAt(tile, next+row), queriesAt(queries, next+query)
			}

			addMismatches((*[16]float32)(out.Distances[query*out.Stride+row:]), a0, a1, 2*columns)
			addMismatches((*[16]float32)(out.Distances[(query+1)*out.Stride+row:]), b0, b1, 2*columns)
			addMismatches((*[16]float32)(out.Distances[(query+2)*out.Stride+row:]), c0, c1, 2*columns)
			addMismatches((*[16]float32)(out.Distances[(query+3)*out.Stride+row:]), d0, d1, 2*columns)
		}
	}
}

// addMismatches takes the matches of eight rows and of the next eight, out of so many bytes compared. Each row has
// two counts, one for the low bytes of its columns and one for the high.
func addMismatches(sums *[16]float32, first, second archsimd.Int8x16, compared int) {
	all := archsimd.BroadcastUint16x8(uint16(compared))
	lowByte := archsimd.BroadcastUint16x8(0xff)
	a, b := first.ToBits().ReshapeToUint16s(), second.ToBits().ReshapeToUint16s()
	a = all.Sub(a.And(lowByte)).Sub(a.ShiftAllRight(8))
	b = all.Sub(b.And(lowByte)).Sub(b.ShiftAllRight(8))
	addToF32(sums[0:], a.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32())
	addToF32(sums[4:], a.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32())
	addToF32(sums[8:], b.ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32())
	addToF32(sums[12:], b.ExtendHi4ToUint32().BitsToInt32().ConvertToFloat32())
}

// cappedDifferences measures one query against all eight vectors of a tile's rows.
func cappedDifferences(out Panel, tile, queries, caps, ifMissing []float32, squared bool) {
	ifMissing = ifMissing[:len(caps)]
	for query := range out.Queries {
		var a0, a1, a2, a3, a4, a5, a6, a7 f32
		for c := range caps {
			x := tileAt(tile, c*Tile)
			v := archsimd.BroadcastFloat32x4(queries[c*Tile+query])
			missing := archsimd.BroadcastFloat32x4(ifMissing[c])
			// If the query's own value is missing, every difference is NaN, and so becomes the limit.
			limit := archsimd.BroadcastFloat32x4(caps[c]).IfElse(v.Equal(v), missing) //nolint:gocritic // tests for NaN
			toMissing := limit.ToBits().Xor(missing.ToBits()).BitsToInt32()
			d0 := cappedDifference(v, loadF32(x[0:]), limit, toMissing)
			d1 := cappedDifference(v, loadF32(x[4:]), limit, toMissing)
			d2 := cappedDifference(v, loadF32(x[8:]), limit, toMissing)
			d3 := cappedDifference(v, loadF32(x[12:]), limit, toMissing)
			d4 := cappedDifference(v, loadF32(x[16:]), limit, toMissing)
			d5 := cappedDifference(v, loadF32(x[20:]), limit, toMissing)
			d6 := cappedDifference(v, loadF32(x[24:]), limit, toMissing)
			d7 := cappedDifference(v, loadF32(x[28:]), limit, toMissing)
			if squared {
				d0, d1, d2, d3 = d0.Mul(d0), d1.Mul(d1), d2.Mul(d2), d3.Mul(d3)
				d4, d5, d6, d7 = d4.Mul(d4), d5.Mul(d5), d6.Mul(d6), d7.Mul(d7)
			}
			a0, a1, a2, a3 = a0.Add(d0), a1.Add(d1), a2.Add(d2), a3.Add(d3)
			a4, a5, a6, a7 = a4.Add(d4), a5.Add(d5), a6.Add(d6), a7.Add(d7)
		}
		sums := tileAt(out.Distances, query*out.Stride)
		addToF32(sums[0:], a0)
		addToF32(sums[4:], a1)
		addToF32(sums[8:], a2)
		addToF32(sums[12:], a3)
		addToF32(sums[16:], a4)
		addToF32(sums[20:], a5)
		addToF32(sums[24:], a6)
		addToF32(sums[28:], a7)
	}
}

// cappedDifference is min(|a-b|, limit), except where b is NaN. Such a lane first becomes limit, and then has the
// bits of toMissing flipped, which turns limit into the difference for a missing value.
func cappedDifference(a, b, limit f32, toMissing i32) f32 {
	flips := b.NotEqual(b).ToInt32x4().And(toMissing).ToBits()
	return minByBits(a.Sub(b).Abs(), limit).ToBits().Xor(flips).BitsToFloat32()
}

// minByBits is the minimum of floats that are not negative. Comparing their bits takes one instruction, and counts
// NaN as greater than infinity.
func minByBits(a, b f32) f32 { return a.ToBits().Min(b.ToBits()).BitsToFloat32() }
