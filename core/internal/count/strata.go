package count

import (
	"sort"

	"importances/core/internal/order"
)

// Strata is a data set's rows grouped by two columns. A stratum is the rows with one value of the given column,
// and a cell is the rows of a stratum with one value of the outcome.
type Strata struct {
	// Rows lists the rows by stratum, and within a stratum by cell.
	Rows []int32
	// CellEnds holds, for each stratum, the position in Rows where each of its cells ends. None is empty.
	CellEnds [][]int32
}

// Stratify groups rows by two columns of equal length. Their codes are below the given levels, or are -1 for
// missing, which is a value of its own.
func Stratify(given []int16, givenLevels int, outcome []int16, outcomeLevels int) *Strata {
	rows := order.Sequence(len(given))
	rows = countingSort(rows, outcome, outcomeLevels)
	rows = countingSort(rows, given, givenLevels)

	strata := &Strata{Rows: rows}
	var ends []int32
	position := 0
	for position < len(rows) {
		stratumEnd := position + firstRunLength(rows[position:], given)
		for position < stratumEnd {
			position += firstRunLength(rows[position:stratumEnd], outcome)
			ends = append(ends, int32(position))
		}
		strata.CellEnds = append(strata.CellEnds, ends)
		ends = ends[len(ends):] // the next stratum uses what is left of the same memory
	}
	return strata
}

// firstRunLength counts the rows that have the same code as the first. They must be sorted by code.
func firstRunLength(rows []int32, codes []int16) int {
	first := codes[rows[0]]
	return sort.Search(len(rows), func(i int) bool { return codes[rows[i]] != first })
}

// countingSort sorts a permutation of all the rows by their codes, stably, with missing first.
func countingSort(rows []int32, codes []int16, levels int) []int32 {
	if levels == 0 { // every code is missing
		return rows
	}
	// starts[code+1] is to be the number of rows with a lower code, so each code is first counted one place later.
	starts := make([]int32, levels+2)
	for _, code := range codes {
		starts[int(code)+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	sorted := make([]int32, len(rows))
	for _, row := range rows {
		next := &starts[int(codes[row])+1]
		sorted[*next] = row
		*next++
	}
	return sorted
}
