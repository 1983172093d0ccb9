package order

import "math"

// Bit patterns of IEEE 754 doubles. Without its sign, the pattern of any NaN is greater than infinityBits.
const (
	signBit      = 1 << 63
	infinityBits = 0x7ff << 52
)

// Sorted is a numeric column in ascending order, without its missing values.
// The zero value is ready for Sort, which reuses its memory.
//
// The column (7, NaN, 5, 7) has the Rows (2, 0, 3) and the Ends (1, 3).
type Sorted struct {
	// Rows lists the rows that have a value, lowest value first. Rows with equal values keep their order.
	Rows []int32
	// Ends holds, for each distinct value, the position in Rows after its last row.
	Ends []int32

	// Working memory for Sort.
	keys, sortedKeys, scratch []uint64
}

// Sort returns the order of values, in which NaN is missing and both zeros are equal.
func Sort(values []float64) *Sorted { return new(Sorted).Sort(values) }

// Sort replaces the content of s with the order of values, and returns s.
func (s *Sorted) Sort(values []float64) *Sorted {
	s.encode(values)
	s.sortedKeys = Resize(s.sortedKeys, len(s.Rows))
	s.scratch = Resize(s.scratch, len(s.Rows))
	radixSort(s.Rows, s.keys, s.sortedKeys, s.scratch)
	s.Ends = runEnds(s.Ends, s.sortedKeys)
	return s
}

// encode gives every row a key that sorts as its value does, and lists in Rows those that have a value.
func (s *Sorted) encode(values []float64) {
	keys := Resize(s.keys, len(values))[:len(values)]
	rows := Resize(s.Rows, len(values))
	present := 0
	for row, v := range values {
		pattern := math.Float64bits(v + 0) // adding 0 turns -0 into 0
		keys[row] = sortKey(pattern)
		// Every row is written, and one that is missing is overwritten by the next.
		rows[present] = int32(row)
		present += oneUnlessNaN(pattern)
	}
	s.keys = keys
	s.Rows = rows[:present]
}

// SortKey gives an unsigned integer that sorts as a number does.
func SortKey(value float64) uint64 { return sortKey(math.Float64bits(value + 0)) }

// sortKey maps the bits of a number to an unsigned integer with the same order. It flips every bit of a negative
// number, and only the sign of a positive one.
func sortKey(pattern uint64) uint64 {
	onesIfNegative := uint64(int64(pattern) >> 63)
	return pattern ^ (onesIfNegative | signBit)
}

// oneUnlessNaN is 0 for the bits of a NaN, and 1 for those of any other number.
func oneUnlessNaN(pattern uint64) int {
	magnitude := pattern &^ signBit
	// The subtraction wraps around, and so sets the top bit, for a magnitude up to that of infinity.
	return int((magnitude - (infinityBits + 1)) >> 63)
}

// runEnds returns the position after each run of equal keys, in the memory of ends if that is large enough.
func runEnds(ends []int32, keys []uint64) []int32 {
	ends = Resize(ends, len(keys)+1)
	if len(keys) == 0 {
		return ends[:0]
	}
	run := 0
	previous := keys[0]
	for i, key := range keys {
		changed := key ^ previous
		run += int((changed | -changed) >> 63) // 1 if any bit changed
		ends[run] = int32(i + 1)
		previous = key
	}
	return ends[:run+1]
}

// Ranks writes each row's rank, from 1, into dst and returns it. dst must have a place for every row.
// Equal values get the mean of their ranks (the midrank), and missing values get NaN.
func (s *Sorted) Ranks(dst []float64) []float64 {
	rows := s.Rows
	if len(rows) < len(dst) {
		for i := range dst {
			dst[i] = math.NaN()
		}
	}
	start := int32(0)
	for _, end := range s.Ends {
		midrank := float64(start+end+1) / 2
		// Most runs have one row, so the first is written without entering the loop.
		dst[rows[start]] = midrank
		for position := start + 1; position < end; position++ {
			dst[rows[position]] = midrank
		}
		start = end
	}
	return dst
}

// Argsort returns the positions of keys in ascending order of key (an argsort). Equal keys keep their order.
func Argsort(keys []uint64) []int32 {
	rows := Sequence(len(keys))
	radixSort(rows, keys, make([]uint64, len(keys)), make([]uint64, len(keys)))
	return rows
}
