package table

import (
	"slices"

	"importances/core/internal/order"
)

// RowHashes gives each row a hash of its content that ignores the order of rows and of columns.
//
// The high half depends on neither names nor the spelling of labels, so that a renamed copy of a table
// sorts the same way. The low half depends on both, and separates rows that only mirror each other.
func RowHashes(columns []Column, rows int) []uint64 {
	blind, named, cells := make([]uint64, rows), make([]uint64, rows), make([]uint64, rows)
	// Cells are hashed well, so the high half of a product with an odd number is hash enough.
	for i := range columns {
		column := &columns[i]
		name, salt := order.HashText(column.Name)|1, uint64(0)
		if column.Kind == Categorical {
			parts := make([]struct{ blind, named uint64 }, len(column.Levels)+1)
			for level, count := range column.Counts() {
				parts[level+1].blind, parts[level+1].named = order.Mix(uint64(count)), order.Mix(order.HashText(column.Levels[level])+name)
				salt += uint64(count) * parts[level+1].blind
			}
			salt = order.Mix(salt) | 1
			for row, code := range column.Codes[:rows] {
				part := &parts[code+1]
				blind[row], named[row] = blind[row]+part.blind*salt, named[row]+part.named
			}
			continue
		}
		for row, v := range column.Numbers[:len(cells)] {
			cell := order.HashNumber(v)
			cells[row], salt = cell, salt+cell
			named[row] += cell * name
		}
		salt = order.Mix(salt) | 1
		for row, cell := range cells {
			blind[row] += cell * salt
		}
	}
	for row := range blind {
		blind[row] = blind[row]&^(1<<32-1) | named[row]>>32
	}
	return blind
}

// Shuffled lists rows in a pseudo-random order that depends only on their hashes, so that any prefix is
// a uniform sample. Copies of a row are scattered like any other rows.
func Shuffled(hashes []uint64) []int32 {
	keys := slices.Clone(hashes)
	new(order.Copies).Separate(keys)
	return order.Keys(keys)
}

// JoinHashes combines two sets of row hashes into that of the columns of both.
func JoinHashes(a, b []uint64) []uint64 {
	joined := make([]uint64, len(a))
	for row := range joined {
		joined[row] = (a[row]>>32+b[row]>>32)<<32 | (a[row]+b[row])&(1<<32-1)
	}
	return joined
}
