package diagnose

import (
	"slices"

	"importances/core/internal/order"
	"importances/core/table"
)

// Originals lists the first of each set of identical rows, if the others must be copies rather than
// coincidences; otherwise, or if there are not the fewest that matter, it returns nil.
// Hashes are the table.RowHashes of the columns, of which the last is the target.
//
// Copies add no evidence, and would make chance patterns look real. But rows with few possible values repeat
// by themselves, and then they also agree in one half of their columns far more often than in all.
func Originals(columns []table.Column, hashes []uint64, fewest int) []int32 {
	rows, firsts := len(hashes), firstOfEach(hashes)
	copies := rows - len(firsts)
	if copies < max(fewest, 1) || len(firsts) < fewestUnique {
		return nil
	}
	distinct := table.Take(columns, firsts)
	coincidences := float64(len(firsts)) * float64(len(firsts)) / 2
	var halves [2][]table.Column
	for i := range distinct {
		coincidences *= agreement(&distinct[i])
		half := order.HashText(distinct[i].Name) & 1
		halves[half] = append(halves[half], distinct[i])
	}
	partial := rows
	for _, half := range halves {
		partial = min(partial, len(firsts)-len(firstOfEach(table.RowHashes(half, len(firsts)))))
	}
	if coincidences > 0.01 || 5*partial > min(copies, len(firsts)) {
		return undoRepeats(&columns[len(columns)-1], hashes, firsts, 8*coincidences < float64(len(firsts)))
	}
	return firsts
}

// undoRepeats finds classes that were repeated whole, as in oversampling: each of their many different rows
// occurs a multiple of one number of times, which no coincidence explains. It lists the rows without those
// repeats, or returns nil. A table that has every row equally often is a planned experiment, unless it is
// sparse: it holds few of the possible rows.
func undoRepeats(target *table.Column, hashes []uint64, firsts []int32, sparse bool) (kept []int32) {
	seen, times := order.NewIndex(len(firsts)), make([]int, len(firsts))
	for _, hash := range hashes {
		times[seen.ID(hash)]++
	}
	if !sparse && slices.Min(times) == slices.Max(times) {
		return nil
	}
	classOf := func(row int32) int32 {
		if target.Codes == nil {
			return 0
		}
		return target.Codes[row]
	}
	different, factors := make([]int, len(target.Levels)+1), make([]int, len(target.Levels)+1)
	for id, row := range firsts {
		class := classOf(row)
		different[class]++
		for rest := times[id]; rest > 0; { // their greatest common divisor
			factors[class], rest = rest, factors[class]%rest
		}
	}
	for id, row := range firsts {
		if class := classOf(row); different[class] >= fewestUnique {
			times[id] /= factors[class]
		}
	}
	for row, hash := range hashes {
		if left := &times[seen.ID(hash)]; *left > 0 {
			*left, kept = *left-1, append(kept, int32(row))
		}
	}
	if len(kept) == len(hashes) {
		return nil
	}
	return kept
}

func firstOfEach(hashes []uint64) []int32 {
	seen, firsts := order.NewIndex(len(hashes)), make([]int32, 0, len(hashes))
	for row, hash := range hashes {
		if int(seen.ID(hash)) == len(firsts) {
			firsts = append(firsts, int32(row))
		}
	}
	return firsts
}

// agreement is the chance that two rows have the same value in a column.
func agreement(column *table.Column) float64 {
	n := column.Len()
	seen, counts, same := order.NewIndex(n), make([]int, n), 0
	for _, hash := range table.RowHashes([]table.Column{*column}, n) {
		id := seen.ID(hash)
		same += 2*counts[id] + 1
		counts[id]++
	}
	return float64(same) / float64(n) / float64(n)
}
