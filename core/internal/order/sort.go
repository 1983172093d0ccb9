// Package order sorts, ranks and hashes. One sort of a column serves its ranks, bins and neighbours.
package order

import (
	"math"
	"math/bits"
)

// Sorted is a numeric column in ascending order, without its missing values.
// The zero value is ready for Sort, which reuses its memory.
type Sorted struct {
	// Rows lists the rows that have a value, lowest value first.
	Rows []int32
	// Ends holds, for each distinct value, the position in Rows after its last row.
	Ends []int32

	keys, packed, spare []uint64
}

// Resize returns a slice of length n, in the memory of s if that is large enough. Its content is unspecified.
func Resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

// Sort sorts a new column.
func Sort(values []float64) *Sorted { return new(Sorted).Sort(values) }

// Sort replaces the content of s with the order of values.
func (s *Sorted) Sort(values []float64) *Sorted {
	keys, rows := Resize(s.keys, len(values)), Resize(s.Rows, len(values))
	present := 0
	for row, v := range values {
		pattern := math.Float64bits(v + 0)
		keys[row] = pattern ^ (uint64(int64(pattern)>>63) | 1<<63)
		rows[present] = int32(row)
		present += int((pattern&(1<<63-1) - (0x7ff<<52 + 1)) >> 63) // 0 for NaN
	}
	s.keys, s.Rows = keys, rows[:present]
	s.packed, s.spare = Resize(s.packed, present), Resize(s.spare, present)
	sortRows(s.Rows, keys, s.packed, s.spare)

	ends, distinct := Resize(s.Ends, present+1), 0
	if present > 0 {
		previous := s.packed[0]
		for i, key := range s.packed {
			change := key ^ previous
			distinct += int((change | -change) >> 63)
			ends[distinct], previous = int32(i+1), key
		}
		distinct++
	}
	s.Ends = ends[:distinct]
	return s
}

// Ranks writes each row's rank from 1 into dst, which has a place for every row.
// Equal values get the mean of their ranks, and missing values NaN.
func (s *Sorted) Ranks(dst []float64) []float64 {
	if len(s.Rows) < len(dst) {
		for i := range dst {
			dst[i] = math.NaN()
		}
	}
	start := int32(0)
	for _, end := range s.Ends {
		rank := float64(start+end+1) / 2
		dst[s.Rows[start]] = rank
		for start++; start < end; start++ {
			dst[s.Rows[start]] = rank
		}
	}
	return dst
}

// Keys returns the positions of keys in ascending order; equal keys keep their order.
func Keys(keys []uint64) []int32 {
	rows := Sequence(len(keys))
	sortRows(rows, keys, make([]uint64, len(keys)), make([]uint64, len(keys)))
	return rows
}

// Sequence returns 0, 1, ..., n-1.
func Sequence(n int) []int32 {
	rows := make([]int32, n)
	for i := range rows {
		rows[i] = int32(i)
	}
	return rows
}

const (
	rowBits = 31
	fewRows = 24
)

// sortRows is a stable radix sort of rows by keys[row], which leaves those keys in sorted. Three passes order the
// leading bits in which the keys differ; the rare runs that those leave out of order are sorted again, at most
// three levels deep.
func sortRows(rows []int32, keys, sorted, spare []uint64) {
	low, high := uint64(math.MaxUint64), uint64(0)
	sorted, spare = sorted[:len(rows)], spare[:len(rows)]
	for i, row := range rows {
		key := keys[row]
		sorted[i], low, high = key, min(low, key), max(high, key)
	}
	if len(rows) <= fewRows || low == high {
		insertRows(rows, sorted)
		return
	}
	width := uint(11)
	if len(rows) < 2048 {
		width = 8
	}
	drop := uint(max(0, bits.Len64(high-low)-3*int(width))) & 63
	mask := uint64(1)<<width - 1
	second, third := (rowBits+width)&63, (rowBits+2*width)&63

	var starts [3][2048]uint32
	packed := sorted
	for i, row := range rows {
		item := (sorted[i]-low)>>drop<<rowBits | uint64(row)
		packed[i] = item
		starts[0][item>>rowBits&mask&2047]++
		starts[1][item>>second&mask&2047]++
		starts[2][item>>third&2047]++
	}
	scatter(spare, packed, &starts[0], rowBits, mask)
	scatter(packed, spare, &starts[1], second, mask)
	scatter(spare, packed, &starts[2], third, mask)

	for i, item := range spare {
		row := int32(item & (1<<rowBits - 1))
		rows[i], sorted[i] = row, keys[row]
	}
	for at := 1; at < len(sorted); at++ {
		if sorted[at-1] <= sorted[at] {
			continue
		}
		start, leading := at, spare[at]>>rowBits
		for start > 0 && spare[start-1]>>rowBits == leading {
			start--
		}
		for at < len(spare) && spare[at]>>rowBits == leading {
			at++
		}
		sortRows(rows[start:at], keys, sorted[start:at], spare[start:at])
	}
}

// scatter is one radix pass, given the count of each digit.
func scatter(dst, src []uint64, starts *[2048]uint32, shift uint, mask uint64) {
	total := uint32(0)
	for digit, count := range starts[:mask+1] {
		starts[digit] = total
		total += count
	}
	shift &= 63
	for _, item := range src {
		start := &starts[item>>shift&mask&2047]
		dst[*start] = item
		*start++
	}
}

func insertRows(rows []int32, keys []uint64) {
	for i := 1; i < len(rows); i++ {
		row, key, at := rows[i], keys[i], i
		for ; at > 0 && keys[at-1] > key; at-- {
			rows[at], keys[at] = rows[at-1], keys[at-1]
		}
		rows[at], keys[at] = row, key
	}
}
