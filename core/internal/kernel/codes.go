package kernel

const (
	// Lanes is the number of columns whose codes CountCodes counts at once: the bytes in a vector.
	Lanes = 16
	// CodesPerPass is the number of codes that it looks for in one pass over the rows. Each takes two vector
	// registers, of which there are sixteen.
	CodesPerPass = 5
)

// CountCodes makes a frequency table for each of Lanes columns, over some rows, of which there must be at least one.
// It sets counts[code][column], and adds the same to totals. Both have a place for every code, and their length is
// a multiple of CodesPerPass.
func CountCodes(counts, totals [][Lanes]int32, codes [][Lanes]uint8, rows []int32) {
	countCodes(counts, totals, codes, rows)
}

func countCodesPlain(counts, totals [][Lanes]int32, codes [][Lanes]uint8, rows []int32) {
	clear(counts)
	for _, row := range rows {
		for lane, code := range &codes[row] {
			counts[code][lane]++
		}
	}
	for code := range counts {
		for lane, n := range &counts[code] {
			totals[code][lane] += n
		}
	}
}
