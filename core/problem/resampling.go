package problem

import (
	"slices"

	"importances/core/internal/order"
	"importances/core/table"
)

// When the repeated rows of a class were drawn again with replacement. These are judgements that prefer counting a
// copy to dropping a real row.
const (
	// leastRepeatedRows is the fewest different rows that must be repeated.
	leastRepeatedRows = 10
	// repeatsPerCoincidence is how many times more of them there must be than chance would give.
	repeatsPerCoincidence = 5
)

// undoResampling finds classes in which far more rows are repeated than coincidence explains, as after random
// oversampling, even though their columns have so few values that some rows do repeat by chance. It lists the rows
// without the repeats in those classes, or returns nil.
//
// distinct holds the columns on the rows in firsts, which are the first with each hash.
func undoResampling(distinct []table.Column, target *table.Column, hashes []uint64, firsts []int32) []int32 {
	identical := partitionByKey(hashes)
	occurrences := identical.Sizes()
	byClass := make([][]int32, len(target.Levels)+1)
	repeated := make([]int, len(byClass))
	for place, row := range firsts {
		class := ClassOf(target, int(row))
		byClass[class] = append(byClass[class], int32(place))
		if occurrences[place] > 1 {
			repeated[class]++
		}
	}
	resampled := make([]bool, len(byClass))
	for class, places := range byClass {
		if repeated[class] >= leastRepeatedRows {
			byChance := coincidencesAmong(table.Take(distinct, places))
			resampled[class] = repeatsPerCoincidence*byChance <= float64(repeated[class]) &&
				rowsPerCoincidence*byChance < float64(len(places))
		}
	}
	if !slices.Contains(resampled, true) {
		return nil
	}
	var kept []int32
	for row, place := range identical.Of {
		if !resampled[ClassOf(target, row)] || int(firsts[place]) == row {
			kept = append(kept, int32(row))
		}
	}
	return kept
}

// coincidencesAmong estimates how many pairs of some different rows would have been identical by chance.
//
// Related columns make that more than independent ones would. So it also counts the pairs that differ in just one
// column, and scales them by the odds of agreeing in that one.
func coincidencesAmong(columns []table.Column) float64 {
	columns = withoutRecodings(columns)
	rows := columns[0].Len()
	cells := make([][]uint64, len(columns))
	whole := make([]uint64, rows)
	for i := range columns {
		cells[i] = table.RowHashes(columns[i:i+1], rows)
		for row, cell := range cells[i] {
			whole[row] += cell
		}
	}
	most := expectedCoincidences(columns)
	others := make([]uint64, rows)
	for i := range columns {
		agreement := simpsonIndex(&columns[i])
		if agreement == 1 {
			continue
		}
		for row := range others {
			others[row] = order.Mix(whole[row] - cells[i][row])
		}
		nearlyIdentical := float64(rows) * (meanGroupSize(partitionByKey(others)) - 1) / 2
		most = max(most, nearlyIdentical*agreement/(1-agreement))
	}
	return most
}

// withoutRecodings keeps one of any columns that split the rows alike, as a code and its name do.
func withoutRecodings(columns []table.Column) []table.Column {
	var kept []table.Column
	seen := map[uint64]bool{}
	for i, column := range columns {
		split := uint64(0)
		for _, part := range partitionByKey(table.RowHashes(columns[i:i+1], column.Len())).Of {
			split = order.Mix(split + uint64(part) + 1)
		}
		if !seen[split] {
			seen[split] = true
			kept = append(kept, column)
		}
	}
	return kept
}
