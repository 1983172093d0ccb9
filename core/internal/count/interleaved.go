package count

import "importances/core/internal/kernel"

// MaxInterleavedLevels is the most levels that a column should have to be Interleaved. Counting interleaved columns
// takes longer with every level, and beyond about this many it is quicker to cross-tabulate each column by itself.
const MaxInterleavedLevels = 100

// Interleaved is up to kernel.Lanes columns of few levels, stored row by row with a byte for each, so that one
// pass of vector instructions counts them all. A column's place in a row is its lane.
type Interleaved struct {
	// Codes[row][lane] is never negative: missing has the highest code. Unused lanes hold 0.
	Codes [][kernel.Lanes]uint8
	// Levels is greater than every code.
	Levels int
}

// Interleave copies from 1 to kernel.Lanes columns of equal length. Their codes are below levels, which is at most
// MaxInterleavedLevels, or are -1 for missing, which becomes a level of its own.
func Interleave(columns [][]int16, levels int) Interleaved {
	// Rows are written a block at a time, so that those 16 kB stay in the cache while every column visits them.
	const blockRows = 1024
	rows := len(columns[0])
	codes := make([][kernel.Lanes]uint8, rows)
	missingShift := int16(levels + 1) // takes the code -1 to levels
	var allBits int16                 // negative if any code is
	for from := 0; from < rows; from += blockRows {
		block := codes[from:min(from+blockRows, rows)]
		for i, column := range columns {
			lane := i & (kernel.Lanes - 1) // the mask spares a bounds check
			for row, code := range column[from:][:len(block)] {
				onesIfMissing := code >> 15
				block[row][lane] = uint8(code + onesIfMissing&missingShift)
				allBits |= code
			}
		}
	}
	if allBits < 0 {
		levels++
	}
	return Interleaved{Codes: codes, Levels: levels}
}

// LogLikelihoods gives -N·H(outcome | given, x) in nats for the column x in each lane, where outcome and given are
// the columns that made the strata. With g, o and x for their values, that is
//
//	Σ n(g,o,x) ln n(g,o,x) - Σ n(g,x) ln n(g,x)
func (c *Interleaved) LogLikelihoods(strata *Strata) (sums [kernel.Lanes]float64) {
	paddedLevels := kernel.RoundUp(c.Levels, kernel.CodesPerPass)
	cellCounts := make([][kernel.Lanes]int32, paddedLevels)
	stratumCounts := make([][kernel.Lanes]int32, paddedLevels)

	start := int32(0)
	for _, cellEnds := range strata.CellEnds {
		if len(cellEnds) == 1 { // the outcome is certain in this stratum, so its terms cancel
			start = cellEnds[0]
			continue
		}
		stratumStart := start
		clear(stratumCounts)
		for _, end := range cellEnds {
			kernel.CountCodes(cellCounts, stratumCounts, c.Codes, strata.Rows[start:end])
			addXLogX(&sums, +1, cellCounts[:c.Levels], end-start)
			start = end
		}
		addXLogX(&sums, -1, stratumCounts[:c.Levels], start-stratumStart)
	}
	return sums
}

// addXLogX adds sign · Σ n ln n to each lane's sum, over that lane's counts. No count exceeds maxCount.
func addXLogX(sums *[kernel.Lanes]float64, sign float64, counts [][kernel.Lanes]int32, maxCount int32) {
	// Four lanes are summed at a time, so that their sums stay in registers.
	for lane := 0; lane <= kernel.Lanes-4; lane += 4 {
		var sum0, sum1, sum2, sum3 float64
		if maxCount < lookupSize {
			for level := range counts {
				n := (*[4]int32)(counts[level][lane : lane+4])
				sum0 += xLogXLookup[n[0]&lookupMask]
				sum1 += xLogXLookup[n[1]&lookupMask]
				sum2 += xLogXLookup[n[2]&lookupMask]
				sum3 += xLogXLookup[n[3]&lookupMask]
			}
		} else {
			for level := range counts {
				n := (*[4]int32)(counts[level][lane : lane+4])
				sum0 += XLogX(n[0])
				sum1 += XLogX(n[1])
				sum2 += XLogX(n[2])
				sum3 += XLogX(n[3])
			}
		}
		sums[lane] += sign * sum0
		sums[lane+1] += sign * sum1
		sums[lane+2] += sign * sum2
		sums[lane+3] += sign * sum3
	}
}
