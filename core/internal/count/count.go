// Package count holds the arithmetic on tables of counts that the information measures share.
package count

import "math"

// Code is the type of a column's codes: 0, 1, 2, ... and -1 for missing.
type Code interface{ int16 | int32 }

// Tally adds one to counts[f*width+y+offset] for each row.
func Tally[F, Y Code](counts []int32, f []F, y []Y, width, offset int) {
	y = y[:len(f)]
	i := 0
	for ; i+4 <= len(f); i += 4 {
		a, b := (*[4]F)(f[i:]), (*[4]Y)(y[i:])
		counts[int(a[0])*width+int(b[0])+offset]++
		counts[int(a[1])*width+int(b[1])+offset]++
		counts[int(a[2])*width+int(b[2])+offset]++
		counts[int(a[3])*width+int(b[3])+offset]++
	}
	for ; i < len(f); i++ {
		counts[int(f[i])*width+int(y[i])+offset]++
	}
}

var small = func() (table [4096]float64) {
	for x := 2; x < len(table); x++ {
		table[x] = float64(x) * math.Log(float64(x))
	}
	return table
}()

// XLogX is x ln x, and 0 for 0.
func XLogX(x int32) float64 {
	if uint32(x) < uint32(len(small)) {
		return small[x]
	}
	return float64(x) * math.Log(float64(x))
}

// Fit is -N·H(y|f) for a table with a row of the given width for each value of f.
func Fit(counts []int32, width int) float64 {
	sum := 0.0
	for start := 0; start+width <= len(counts); start += width {
		total := int32(0)
		for _, count := range counts[start : start+width] {
			if total += count; uint32(count) < uint32(len(small)) {
				sum += small[count]
			} else {
				sum += XLogX(count)
			}
		}
		if uint32(total) < uint32(len(small)) {
			sum -= small[total]
		} else {
			sum -= XLogX(total)
		}
	}
	return sum
}
