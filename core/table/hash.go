package table

import (
	"slices"

	"importances/core/internal/order"
)

// A row hash is two independent hashes of 32 bits.
const (
	halfBits = 32
	lowHalf  = 1<<halfBits - 1
)

// RowHashes gives each row a hash of its content that does not depend on the order of the rows or of the columns.
// Every column must have the given number of rows.
//
// The high half is anonymous: it depends on neither the columns' names nor the spelling of labels, so a renamed
// copy of a table sorts the same way. The low half depends on both. It separates rows that differ only by
// exchanging equally common labels, or by exchanging values between columns with the same distribution.
func RowHashes(columns []Column, rows int) []uint64 {
	h := rowHasher{
		anonymous: make([]uint64, rows),
		named:     make([]uint64, rows),
		cells:     make([]uint64, rows),
	}
	for i := range columns {
		column := &columns[i]
		if column.Kind == Categorical {
			h.addCategories(column)
		} else {
			h.addNumbers(column)
		}
	}
	hashes := h.anonymous
	for row := range hashes {
		hashes[row] = h.anonymous[row]&^lowHalf | h.named[row]>>halfBits
	}
	return hashes
}

// rowHasher sums a term for each cell of a row, so the order of the columns cannot matter.
//
// A term must also say which column its cell is in. For that the cell's hash is multiplied by an odd salt, which
// comes from the column's distribution in the anonymous sum, and from its name in the named sum. Only the high half
// of such a product is well mixed, so only the high half of each sum is used.
type rowHasher struct {
	anonymous, named []uint64
	// cells is working memory for the hashes of one column.
	cells []uint64
}

func nameSalt(column *Column) uint64 { return order.HashText(column.Name) | 1 }

// distributionSalt takes the sum of a column's anonymous cell hashes.
func distributionSalt(sumOfCells uint64) uint64 { return order.Mix(sumOfCells) | 1 }

func (h *rowHasher) addNumbers(column *Column) {
	cells := h.cells
	anonymous, named := h.anonymous[:len(cells)], h.named[:len(cells)]

	name := nameSalt(column)
	sumOfCells := uint64(0)
	for row, v := range column.Numbers[:len(cells)] {
		cell := order.HashNumber(v)
		cells[row] = cell
		sumOfCells += cell
		named[row] += cell * name
	}
	salt := distributionSalt(sumOfCells)
	for row, cell := range cells {
		anonymous[row] += cell * salt
	}
}

func (h *rowHasher) addCategories(column *Column) {
	// The hashes of code c are at c+1. Those of a missing value, at 0, stay 0.
	levelHashes := make([]struct{ anonymous, named uint64 }, len(column.Levels)+1)
	name := nameSalt(column)
	sumOfCells := uint64(0)
	for code, count := range column.Counts() {
		level := &levelHashes[code+1]
		level.anonymous = order.Mix(uint64(count)) // without its label, a level is known by how often it occurs
		level.named = order.Mix(order.HashText(column.Levels[code]) + name)
		sumOfCells += uint64(count) * level.anonymous
	}
	salt := distributionSalt(sumOfCells)

	anonymous := h.anonymous
	named := h.named[:len(anonymous)]
	for row, code := range column.Codes[:len(anonymous)] {
		level := &levelHashes[code+1]
		anonymous[row] += level.anonymous * salt
		named[row] += level.named
	}
}

// JoinHashes combines the RowHashes of two sets of columns, for the same rows, into hashes of both sets together.
// It adds each half by itself, so the high half stays anonymous.
func JoinHashes(a, b []uint64) []uint64 {
	joined := make([]uint64, len(a))
	for row := range joined {
		high := a[row]>>halfBits + b[row]>>halfBits
		low := (a[row] + b[row]) & lowHalf
		joined[row] = high<<halfBits | low
	}
	return joined
}

// Shuffled lists rows in a pseudo-random order that depends only on their hashes, so that any prefix is
// a uniform sample. Copies of a row are scattered like any other rows.
func Shuffled(hashes []uint64) []int32 {
	keys := slices.Clone(hashes)
	var copies order.RepeatCounter
	copies.MakeDistinct(keys)
	return order.Argsort(keys)
}
