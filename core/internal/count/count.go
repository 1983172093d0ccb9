// Package count holds the arithmetic on tables of counts that the information measures share.
package count

import "math"

// Code is the type of a column's codes: 0, 1, 2, ... and -1 for missing.
type Code interface{ int16 | int32 }

// Tally adds one to counts[f*width+y+offset] for each row.
func Tally[F, Y Code](counts []int32, f []F, y []Y, width, offset int) {
	y = y[:len(f)]
	for i, code := range f {
		counts[int(code)*width+int(y[i])+offset]++
	}
}

const size = 4096

var small = func() (table [size]float64) {
	for x := 2; x < len(table); x++ {
		table[x] = float64(x) * math.Log(float64(x))
	}
	return table
}()

// XLogX is x ln x, and 0 for 0.
func XLogX(x int32) float64 {
	if uint32(x) < size {
		return small[x]
	}
	return float64(x) * math.Log(float64(x))
}

// AddFits adds, for each of the first rows of a table of the given width, Σ n ln(n / the row's total).
func AddFits(fits []float64, counts []int32, width int) {
	counts = counts[:len(fits)*width]
	for i := 0; i < len(fits); i++ {
		if width == 2 { // the commonest target, without the inner loop
			pair := (*[2]int32)(counts[2*i:])
			if total := pair[0] + pair[1]; uint32(total) < size {
				fits[i] += small[pair[0]&(size-1)] + small[pair[1]&(size-1)] - small[total]
				continue
			}
		}
		row, sum, total := counts[i*width:][:width], 0.0, int32(0)
		for _, n := range row {
			sum, total = sum+small[n&(size-1)], total+n
		}
		if sum -= small[total&(size-1)]; total >= size {
			sum = -XLogX(total)
			for _, n := range row {
				sum += XLogX(n)
			}
		}
		fits[i] += sum
	}
}

// Fit is -N·H(y|f) for a table with a row of the given width for each value of f.
func Fit(counts []int32, width int) (sum float64) {
	var buffer [64]float64
	for len(counts) >= width {
		fits := buffer[:min(len(buffer), len(counts)/width)]
		AddFits(fits, counts, width)
		for i, fit := range fits {
			sum, fits[i] = sum+fit, 0
		}
		counts = counts[len(fits)*width:]
	}
	return sum
}
