package diagnose

import (
	"importances/core/internal/order"
	"importances/core/table"
)

// Originals lists the first of each set of identical rows, if the others must be copies rather than
// coincidences; otherwise, or if there are not the fewest that matter, it returns nil.
// Hashes are the table.RowHashes of the columns.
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
		return nil
	}
	return firsts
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
