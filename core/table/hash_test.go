package table_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"importances/core/internal/order"
	"importances/core/internal/reference"
	"importances/core/table"
)

func drawTable(t *rapid.T) (columns []table.Column, rows int) {
	rows = rapid.IntRange(2, 80).Draw(t, "rows")
	return reference.Features(t, rows), rows
}

// rowTexts writes each row as text.
func rowTexts(columns []table.Column, rows int) []string {
	texts := make([]string, rows)
	for _, column := range columns {
		for row := range texts {
			texts[row] += cell(column, row) + ","
		}
	}
	return texts
}

func TestHashesAndShufflesIgnoreTheOrderOfRowsAndColumns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		columns, rows := drawTable(t)
		r := reference.Source(t)
		rowOrder := reference.Permutation(r, rows)
		columnOrder := reference.Permutation(r, len(columns))
		moved := table.Take(table.Gather(columns, columnOrder), rowOrder)

		hashes := table.RowHashes(columns, rows)
		movedHashes := table.RowHashes(moved, rows)
		if !slices.Equal(movedHashes, table.Gather(hashes, rowOrder)) {
			t.Fatal("a row's hash changed when it moved")
		}

		shuffled := table.Shuffled(hashes)
		if !slices.Equal(slices.Sorted(slices.Values(shuffled)), order.Sequence(rows)) {
			t.Fatalf("%v is not a permutation", shuffled)
		}
		// Copies of a row may change places, so the contents are compared and not the row numbers.
		movedShuffled := table.Gather(rowOrder, table.Shuffled(movedHashes))
		texts := rowTexts(columns, rows)
		if !slices.Equal(table.Gather(texts, shuffled), table.Gather(texts, movedShuffled)) {
			t.Fatalf("shuffled to %v, and after the move to %v", shuffled, movedShuffled)
		}
	})
}

func TestOnlyEqualRowsHashAlike(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		columns, rows := drawTable(t)
		texts := rowTexts(columns, rows)
		split := rapid.IntRange(0, len(columns)).Draw(t, "split")
		joined := table.JoinHashes(table.RowHashes(columns[:split], rows), table.RowHashes(columns[split:], rows))
		for _, hashes := range [][]uint64{table.RowHashes(columns, rows), joined} {
			for a := range rows {
				for b := range a {
					if (hashes[a] == hashes[b]) != (texts[a] == texts[b]) {
						t.Fatalf("%q has the hash %x, and %q has %x", texts[a], hashes[a], texts[b], hashes[b])
					}
				}
			}
		}
	})
}

func TestRenamingKeepsTheHighHalfOfAHash(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		columns, rows := drawTable(t)
		before := table.RowHashes(columns, rows)
		for i := range columns {
			columns[i].Name += " renamed"
			for level := range columns[i].Levels {
				columns[i].Levels[level] += " respelt"
			}
		}
		for row, after := range table.RowHashes(columns, rows) {
			if after>>32 != before[row]>>32 {
				t.Fatalf("row %d: %x became %x", row, before[row], after)
			}
		}
	})
}

// Of two rows with 1,000 copies each, the number of the first in a uniform sample of 1,000 is hypergeometric, with
// a mean of 500 and a standard deviation of 11.2. The test allows four of those.
func TestShuffledScattersCopies(t *testing.T) {
	column := table.Numbers("x", slices.Repeat([]float64{1, 2}, 1000))
	sample := table.Shuffled(table.RowHashes([]table.Column{column}, 2000))[:1000]
	ones := 0
	for _, row := range sample {
		if column.Numbers[row] == 1 {
			ones++
		}
	}
	if ones < 455 || ones > 545 {
		t.Errorf("the sample has %d copies of the first row", ones)
	}
}
