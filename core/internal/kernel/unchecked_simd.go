//go:build goexperiment.simd && wasm

package kernel

import "unsafe"

// This file holds all the unchecked memory accesses of the package. Each accessor is a slice expression without its
// bounds check, for a loop that has checked all its accesses beforehand with the function beside it.

const (
	// A step of a tile kernel reads Unroll columns of up to 16 rows, and of Unroll queries. These are the lengths from
	// the first value that it reads to the last.
	rowsWindow    = (Unroll-1)*Tile + 16
	queriesWindow = (Unroll-1)*Tile + Unroll
)

// The number of columns of totals that follow a tile's own.
const (
	withoutTotals = 0
	withTotals    = 1
)

// checkTiles panics unless the tile and the queries have all their columns. A kernel always takes its first step.
func checkTiles[T any](tile, queries []T, columns, totals, queryCount int) {
	lastColumn := (max(columns, Unroll) + totals - 1) * Tile
	_ = tile[lastColumn+Tile-1]
	_ = queries[lastColumn+RoundUp(queryCount, Unroll)-1]
}

// rowsAt is tile[at:at+rowsWindow]. Call checkTiles first.
func rowsAt[T any](tile []T, at int) *[rowsWindow]T {
	return (*[rowsWindow]T)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(tile)), at*int(unsafe.Sizeof(tile[0]))))
}

// queriesAt is queries[at:at+queriesWindow]. Call checkTiles first.
func queriesAt[T any](queries []T, at int) *[queriesWindow]T {
	return (*[queriesWindow]T)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(queries)), at*int(unsafe.Sizeof(queries[0]))))
}

// checkRows panics unless the matrix holds that many columns of each of the rows.
func checkRows(matrix []float64, rows []WeightedRow, columns int) {
	lastOffset := len(matrix) - columns
	for i := range rows {
		if rows[i].Offset < 0 || rows[i].Offset > lastOffset {
			panic("kernel: a row lies outside its matrix")
		}
	}
}

// eightOfRow is matrix[offset:offset+8]. Call checkRows first.
func eightOfRow(matrix []float64, offset int) *[8]float64 {
	return (*[8]float64)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(matrix)), offset*int(unsafe.Sizeof(matrix[0]))))
}
