package problem

import (
	"slices"

	"importances/core/internal/order"
	"importances/core/table"
)

// When identical rows cannot be coincidences. These are judgements that prefer counting a copy to dropping a real row.
const (
	// maxCoincidences bounds the pairs of identical rows to be expected, were the columns independent.
	maxCoincidences = 0.01
	// copiesPerHalfMatch is how much commoner whole matches must be than matches in half of the columns.
	copiesPerHalfMatch = 5
	// rowsPerCoincidence makes a table sparse: it holds few of the possible rows.
	rowsPerCoincidence = 8
)

// originalRows lists the rows that are no copy of an earlier one. It returns nil if there are fewer copies than
// leastCopies, or if they may be coincidences. The last column is the target, hashes are those of the rows, and
// firsts is their firstOfEach.
//
// Rows with few possible values repeat by themselves. Then they also agree in one half of their columns far more
// often than in all, which is not so of copies.
func originalRows(columns []table.Column, hashes []uint64, firsts []int32, leastCopies int) []int32 {
	copies := len(hashes) - len(firsts)
	if copies < max(leastCopies, 1) || len(firsts) < EnoughRows {
		return nil
	}
	distinct := table.Take(columns, firsts)
	coincidences := expectedCoincidences(distinct)
	halfMatchesAreRare := copiesPerHalfMatch*halfMatches(distinct) <= min(copies, len(firsts))
	if coincidences <= maxCoincidences && halfMatchesAreRare {
		return firsts
	}
	sparse := rowsPerCoincidence*coincidences < float64(len(firsts))
	target := &columns[len(columns)-1]
	if kept := undoResampling(distinct, target, hashes, firsts); kept != nil {
		return kept
	}
	return undoOversampling(target, hashes, firsts, sparse)
}

// firstOfEach lists the first row with each hash.
func firstOfEach(hashes []uint64) []int32 {
	seen := order.NewKeyIndex(len(hashes))
	firsts := make([]int32, 0, len(hashes))
	for row, hash := range hashes {
		if int(seen.ID(hash)) == len(firsts) {
			firsts = append(firsts, int32(row))
		}
	}
	return firsts
}

// expectedCoincidences is the number of pairs of rows that would agree in every column, were the columns independent.
func expectedCoincidences(columns []table.Column) float64 {
	rows := float64(columns[0].Len())
	pairs := rows * rows / 2
	for i := range columns {
		pairs *= simpsonIndex(&columns[i])
	}
	return pairs
}

// simpsonIndex is the chance that two rows drawn at random have the same value in a column.
func simpsonIndex(column *table.Column) float64 {
	rows := column.Len()
	seen := order.NewKeyIndex(rows)
	counts := make([]int, rows)
	for _, hash := range table.RowHashes([]table.Column{*column}, rows) {
		counts[seen.ID(hash)]++
	}
	squares := 0
	for _, count := range counts {
		squares += count * count
	}
	return float64(squares) / float64(rows) / float64(rows)
}

// halfMatches splits the columns in two by a hash of their names, counts the rows that repeat another within each
// half, and returns the smaller count.
func halfMatches(columns []table.Column) int {
	var halves [2][]table.Column
	for _, column := range columns {
		half := order.HashText(column.Name) % 2
		halves[half] = append(halves[half], column)
	}
	rows := columns[0].Len()
	repeatsIn := func(half []table.Column) int { return rows - len(firstOfEach(table.RowHashes(half, rows))) }
	return min(repeatsIn(halves[0]), repeatsIn(halves[1]))
}

// undoOversampling finds classes that were repeated whole: each of their many different rows occurs a multiple of
// one number of times, which no coincidence explains. It lists the rows without those repeats, or returns nil.
func undoOversampling(target *table.Column, hashes []uint64, firsts []int32, sparse bool) []int32 {
	ids := order.NewKeyIndex(len(firsts))
	occurrences := make([]int, len(firsts))
	for _, hash := range hashes {
		occurrences[ids.ID(hash)]++
	}
	if !sparse && slices.Min(occurrences) == slices.Max(occurrences) {
		return nil // every possible row equally often is a planned experiment
	}

	differentRows := make([]int, len(target.Levels)+1)
	commonFactors := make([]float64, len(target.Levels)+1)
	for id, row := range firsts {
		class := ClassOf(target, int(row))
		differentRows[class]++
		commonFactors[class] = greatestCommonDivisor(commonFactors[class], float64(occurrences[id]))
	}
	toKeep := occurrences
	for id, row := range firsts {
		class := ClassOf(target, int(row))
		if differentRows[class] >= EnoughRows {
			toKeep[id] /= int(commonFactors[class])
		}
	}

	var kept []int32
	for row, hash := range hashes {
		id := ids.ID(hash)
		if toKeep[id] > 0 {
			toKeep[id]--
			kept = append(kept, int32(row))
		}
	}
	if len(kept) == len(hashes) {
		return nil
	}
	return kept
}

// ClassOf gives a row's class. All rows of a numeric target are of class 0.
func ClassOf(target *table.Column, row int) int {
	if target.Codes == nil {
		return 0
	}
	return int(target.Codes[row])
}
