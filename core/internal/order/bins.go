package order

import (
	"slices"
	"sort"
)

// Cuts divides a sorted column into at most the given number of bins of about equal count, and returns the
// position in Rows where each bin ends.
//
// Equal values share a bin, and a column with few enough values gets a bin for each. A value that would
// fill a bin by itself gets its own, and the stretches between such values share the remaining bins.
// Each stretch gets at least one, which alone can take the count past the number asked for.
func (s *Sorted) Cuts(bins int) []int32 {
	if len(s.Ends) <= bins {
		return slices.Clone(s.Ends)
	}
	dominant, rest := s.dominant(bins)
	left := bins - len(dominant)
	cuts, first := make([]int32, 0, bins+2), 0
	for _, value := range append(dominant, len(s.Ends)) {
		if first < value {
			size := int(s.Ends[value-1] - s.start(first))
			share := max(1, (2*size*left+rest)/(2*rest))
			cuts = s.divide(cuts, first, value, share)
			left, rest = left-share, rest-size
		}
		if value < len(s.Ends) {
			cuts = append(cuts, s.Ends[value])
		}
		first = value + 1
	}
	return cuts
}

// start is the position in Rows of a distinct value's first row.
func (s *Sorted) start(value int) int32 {
	if value == 0 {
		return 0
	}
	return s.Ends[value-1]
}

// dominant finds the values with at least an equal share of the rows that other dominant values leave,
// and counts the rows that remain.
func (s *Sorted) dominant(bins int) (values []int, rest int) {
	rest = len(s.Rows)
	for {
		share := (rest + bins - len(values) - 1) / (bins - len(values))
		if len(s.Rows)-len(s.Ends)+1 < share { // too few ties for any value to reach it
			return values, rest
		}
		var found []int
		remaining := len(s.Rows)
		// A run of share rows covers one of the positions probed.
		for at := share - 1; at < len(s.Rows); at += share {
			value := s.valueAt(at)
			size := int(s.Ends[value] - s.start(value))
			if size >= share && (len(found) == 0 || found[len(found)-1] != value) {
				found, remaining = append(found, value), remaining-size
			}
		}
		if len(found) == len(values) || len(found) >= bins {
			return values, rest
		}
		values, rest = found, remaining
	}
}

// valueAt is the distinct value that holds a position in Rows.
func (s *Sorted) valueAt(position int) int {
	return sort.Search(len(s.Ends), func(value int) bool { return int(s.Ends[value]) > position })
}

// divide appends the cuts of the values from first up to last, each at the boundary nearest to an equal
// share of the rows not yet in a bin.
func (s *Sorted) divide(cuts []int32, first, last, bins int) []int32 {
	end := int(s.Ends[last-1])
	for ; bins > 1 && first < last-1; bins-- {
		start := int(s.start(first))
		ideal := start*bins + end - start // a position, times bins
		value := s.valueAt(ideal / bins)
		if value > first && ideal-int(s.start(value))*bins <= int(s.Ends[value])*bins-ideal {
			value--
		}
		value = min(value, last-2)
		cuts, first = append(cuts, s.Ends[value]), value+1
	}
	return append(cuts, int32(end))
}

// Bin writes each row's bin into dst, which has a place for every row, and -1 where the value is missing.
func Bin[T int16 | int32](dst []T, s *Sorted, cuts []int32) []T {
	if len(s.Rows) < len(dst) {
		for i := range dst {
			dst[i] = -1
		}
	}
	start := int32(0)
	for bin, end := range cuts {
		for _, row := range s.Rows[start:end] {
			dst[row] = T(bin)
		}
		start = end
	}
	return dst
}
