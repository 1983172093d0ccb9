package kernel

import "math"

// The kernels of this file add up the distances from some rows, the queries, to all the rows of one tile.
// Column c of row r is tile[c*Tile+r]. The queries are consecutive rows of another tile, and their slice starts at
// the first of them, so column c of query q is queries[c*Tile+q]. The number of columns is a positive multiple of
// Unroll.

// Panel is a matrix of distances with a row for each query. A kernel adds to Distances[query*Stride:][:Tile].
type Panel struct {
	Distances []float32
	Stride    int
	// Queries is the number of queries, a multiple of Unroll.
	Queries int
}

// Manhattan16 adds unit times the sum of |a-b|. That sum must be below 65536.
//
// It uses |a-b| = a + b - 2 min(a,b), which leaves one minimum and one addition for each difference. So after its
// columns, each row must hold one more with their sum, modulo 65536.
func Manhattan16(out Panel, tile, queries []uint16, columns int, unit float32) {
	manhattan16(out, tile, queries, columns, unit)
}

// Manhattan32 is Manhattan16 on 32 bits, for sums below 2^31.
func Manhattan32(out Panel, tile, queries []uint32, columns int, unit float32) {
	manhattan32(out, tile, queries, columns, unit)
}

// Hamming adds the number of bytes that differ. Each column holds two bytes, and there must be fewer than 256
// columns.
func Hamming(out Panel, tile, queries []uint16, columns int) {
	hamming(out, tile, queries, columns)
}

// SquaredEuclidean adds the sum of (a-b)², computed as |a|² + |b|² - 2 a·b.
// After its columns, each row must hold one more with the sum of their squares.
func SquaredEuclidean(out Panel, tile, queries []float32, columns int) {
	squaredEuclidean(out, tile, queries, columns)
}

// CappedDifferences adds the sum of the differences, or of their squares. The difference in column c is
// min(|a-b|, caps[c]), or ifMissing[c] where either value is NaN; ifMissing[c] must not exceed caps[c].
// The columns need no padding.
func CappedDifferences(out Panel, tile, queries, caps, ifMissing []float32, squared bool) {
	cappedDifferences(out, tile, queries, caps, ifMissing, squared)
}

// plainRows is the number of rows that the twins take at a time: as many sums as stay in registers.
const plainRows = 4

func manhattanPlain[T uint16 | uint32](out Panel, tile, queries []T, columns int, unit float32) {
	totals := columns * Tile
	for query := range out.Queries {
		for row := 0; row < Tile; row += plainRows {
			var s0, s1, s2, s3 T
			for at := 0; at < totals; at += Tile {
				a := queries[at+query]
				b := (*[plainRows]T)(tile[at+row : at+row+plainRows])
				s0 += min(a, b[0])
				s1 += min(a, b[1])
				s2 += min(a, b[2])
				s3 += min(a, b[3])
			}
			for i, minima := range [plainRows]T{s0, s1, s2, s3} {
				steps := int32(queries[totals+query] + tile[totals+row+i] - 2*minima)
				out.Distances[query*out.Stride+row+i] += float32(float32(steps) * unit)
			}
		}
	}
}

func hammingPlain(out Panel, tile, queries []uint16, columns int) {
	for query := range out.Queries {
		var sums [Tile]uint32
		for c := range columns {
			a := queries[c*Tile+query]
			for row, b := range (*[Tile]uint16)(tile[c*Tile:]) {
				unequalBits := a ^ b
				sums[row] += oneUnlessZero(uint8(unequalBits)) + oneUnlessZero(uint8(unequalBits>>8))
			}
		}
		for row, sum := range sums {
			out.Distances[query*out.Stride+row] += float32(sum)
		}
	}
}

// oneUnlessZero takes the sign bit of -x, which needs no branch.
func oneUnlessZero(x uint8) uint32 { return -uint32(x) >> 31 }

func squaredEuclideanPlain(out Panel, tile, queries []float32, columns int) {
	totals := columns * Tile
	for query := range out.Queries {
		for row := 0; row < Tile; row += plainRows {
			var s0, s1, s2, s3 float32
			for at := 0; at < totals; at += Tile {
				a := queries[at+query]
				b := (*[plainRows]float32)(tile[at+row : at+row+plainRows])
				s0 += float32(a * b[0])
				s1 += float32(a * b[1])
				s2 += float32(a * b[2])
				s3 += float32(a * b[3])
			}
			for i, dot := range [plainRows]float32{s0, s1, s2, s3} {
				squaredNorms := queries[totals+query] + tile[totals+row+i]
				// Rounding can leave the result just below zero.
				out.Distances[query*out.Stride+row+i] += abs32(squaredNorms - (dot + dot))
			}
		}
	}
}

func cappedDifferencesPlain(out Panel, tile, queries, caps, ifMissing []float32, squared bool) {
	for query := range out.Queries {
		var sums [Tile]float32
		for c := range caps {
			a := queries[c*Tile+query]
			for row, b := range (*[Tile]float32)(tile[c*Tile:]) {
				difference := abs32(a - b)
				if difference > caps[c] {
					difference = caps[c]
				} else if math.IsNaN(float64(difference)) {
					difference = ifMissing[c]
				}
				if squared {
					difference = float32(difference * difference)
				}
				sums[row] += difference
			}
		}
		for row, sum := range sums {
			out.Distances[query*out.Stride+row] += sum
		}
	}
}

func abs32(x float32) float32 {
	const signBit = 1 << 31
	return math.Float32frombits(math.Float32bits(x) &^ signBit)
}
