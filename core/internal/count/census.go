package count

import (
	"sort"

	"importances/core/internal/kernel"
	"importances/core/internal/order"
)

// Bundle is up to kernel.Lanes columns of few levels, side by side, so that one pass counts them all.
type Bundle struct {
	Codes [][kernel.Lanes]uint8
	// Levels is one more than the highest code.
	Levels int
}

// BundleLevels is the most levels with which a column is counted sooner in a Bundle than alone.
const BundleLevels = 100

// NewBundle takes columns of equal length, with codes below levels, and makes missing a level of its own.
func NewBundle(columns [][]int16, levels int) Bundle {
	b := Bundle{Codes: make([][kernel.Lanes]uint8, len(columns[0])), Levels: levels}
	const block = 1024 // rows at a time, so that those being written stay in the cache
	var signs int16
	for from := 0; from < len(b.Codes); from += block {
		codes := b.Codes[from:min(from+block, len(b.Codes))]
		for lane, column := range columns {
			for row, code := range column[from:][:len(codes)] {
				codes[row][lane&(kernel.Lanes-1)] = uint8(code + code>>15&int16(levels+1))
				signs |= code
			}
		}
	}
	if signs < 0 {
		b.Levels++
	}
	return b
}

// Cells is a table's rows sorted by two columns, known and wanted.
type Cells struct {
	Rows []int32
	// Ends holds, for each value of known, where in Rows each value of wanted ends.
	Ends [][]int32
}

// NewCells takes codes below the given levels, or -1.
func NewCells(known []int16, knownLevels int, wanted []int16, wantedLevels int) *Cells {
	c := &Cells{Rows: sortBy(sortBy(order.Sequence(len(known)), wanted, wantedLevels), known, knownLevels)}
	// endOf finds where the value at a place ends, among the rows up to a limit.
	endOf := func(codes []int16, place, limit int) int {
		return place + sort.Search(limit-place, func(i int) bool { return codes[c.Rows[place+i]] != codes[c.Rows[place]] })
	}
	var ends []int32
	for at := 0; at < len(c.Rows); {
		for limit := endOf(known, at, len(c.Rows)); at < limit; {
			at = endOf(wanted, at, limit)
			ends = append(ends, int32(at))
		}
		c.Ends, ends = append(c.Ends, ends), ends[len(ends):]
	}
	return c
}

// sortBy is a stable counting sort.
func sortBy(rows []int32, codes []int16, levels int) []int32 {
	if levels == 0 {
		return rows
	}
	starts, sorted := make([]int32, levels+2), make([]int32, len(rows))
	for _, code := range codes {
		starts[int(code)+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	for _, row := range rows {
		start := &starts[int(codes[row])+1]
		sorted[*start] = row
		*start++
	}
	return sorted
}

// Fits gives -N·H(wanted | known, x) for each column x.
func (b *Bundle) Fits(cells *Cells) (fits [kernel.Lanes]float64) {
	padded := kernel.RoundUp(b.Levels, kernel.CensusCodes)
	counts, totals, start := make([][kernel.Lanes]int32, padded), make([][kernel.Lanes]int32, padded), int32(0)
	for _, ends := range cells.Ends {
		from := start
		if len(ends) == 1 { // nothing is left to know
			start = ends[0]
			continue
		}
		clear(totals)
		for _, end := range ends {
			kernel.Census(counts, totals, b.Codes, cells.Rows[start:end])
			addXLogX(&fits, counts[:b.Levels], end-start, 1)
			start = end
		}
		addXLogX(&fits, totals[:b.Levels], start-from, -1)
	}
	return fits
}

// addXLogX adds the terms of some counts, none of which exceeds most, to their lanes.
func addXLogX(sums *[kernel.Lanes]float64, counts [][kernel.Lanes]int32, most int32, sign float64) {
	for lane := 0; lane < kernel.Lanes; lane += 4 {
		var a, b, c, d float64
		if most < size {
			for level := range counts {
				n := (*[4]int32)(counts[level][lane&12:])
				a, b, c, d = a+small[n[0]&(size-1)], b+small[n[1]&(size-1)], c+small[n[2]&(size-1)], d+small[n[3]&(size-1)]
			}
		} else {
			for level := range counts {
				n := counts[level][lane:]
				a, b, c, d = a+XLogX(n[0]), b+XLogX(n[1]), c+XLogX(n[2]), d+XLogX(n[3])
			}
		}
		sum := (*[4]float64)(sums[lane&12:])
		sum[0], sum[1], sum[2], sum[3] = sum[0]+sign*a, sum[1]+sign*b, sum[2]+sign*c, sum[3]+sign*d
	}
}
