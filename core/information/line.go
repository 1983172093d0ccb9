package information

import (
	"math"

	"importances/core/internal/order"
	"importances/core/table"
)

// line is a column in order, in standard deviations, with its ties parted.
type line struct {
	rows   []int32
	values []float64
	tied   bool

	// padded is values with an infinity before and after them.
	padded, parted []float64
	sorted         order.Sorted
}

// near is the number of places on either side that are tried first, and the factor by which that grows.
const near = 16

// lay takes 32 bits of each key, from shift up. It returns nil if the values do not vary.
func (l *line) lay(x []float64, keys []uint64, shift uint) *line {
	span := table.SpanOf(x)
	low, width := span.Low/2, span.High/2-span.Low/2
	if !(width > 0) {
		return nil
	}
	// Summed in whole numbers, so that the order of the rows cannot change a bit.
	l.parted, l.padded = order.Resize(l.parted, len(x)), order.Resize(l.padded, len(x)+2)
	parted, n := l.parted, float64(len(x))
	var sum, squares uint64
	for row, v := range x {
		parted[row] = (v/2 - low) / width
		sum += uint64(int64(parted[row] * 0x1p32))
	}
	mean := float64(sum) / n * 0x1p-32
	unit := math.Exp2(math.Floor(62 - math.Log2(n)))
	for _, v := range parted {
		squares += uint64(int64((v - mean) * (v - mean) * unit))
	}
	scale := 1 / math.Sqrt(float64(squares)/unit/n)
	for row, v := range parted {
		parted[row] = (v-mean)*scale + float64(int32(keys[row]>>shift))*(1e-10*0x1p-31)
	}
	l.rows, l.values, l.tied = l.sorted.Sort(parted).Rows, l.padded[1:][:len(x)], false
	l.padded[0], l.padded[1+len(x)] = math.Inf(-1), math.Inf(1)
	for place, row := range l.rows {
		l.values[place] = parted[row]
	}
	for place := 1; place < len(x) && !l.tied; place++ {
		l.tied = x[l.rows[place]] == x[l.rows[place-1]]
	}
	return l
}

// gap gives the bits of a distance. They have its order, and choosing between them takes no branch.
func gap(a, b float64) uint64 { return math.Float64bits(math.Abs(a - b)) }

// one is 1 for true. It compiles without a branch, which here would be a coin toss.
func one(condition bool) int {
	n := 0
	if condition {
		n = 1
	}
	return n
}

// sumWithin sums, over the places, ψ of the number of values nearer than the place's radius, itself included.
func (l *line) sumWithin(radii []float64) (sum float64) {
	values, last := l.padded, len(l.padded)-1
	for place, radius := range radii {
		low, high, step := 1+place, 1+place, near
		v := values[low]
		for v-values[max(low-step, 0)] < radius || values[min(high+step, last)]-v < radius {
			step *= near
		}
		for step /= 2; step > 0; step >>= 1 {
			low -= step & -one(v-values[max(low-step, 0)] < radius)
			high += step & -one(values[min(high+step, last)]-v < radius)
		}
		if n := high - low + 1; uint(n) < uint(len(smallDigammas)) {
			sum += smallDigammas[n]
		} else {
			sum += digamma(n)
		}
	}
	return sum
}
