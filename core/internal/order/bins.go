package order

import "slices"

// In this file a "position" is an index into Sorted.Rows, and a "value" is an index into Sorted.Ends:
// value 0 is the lowest of the column's distinct values.

// QuantileCuts divides a sorted column into the given number of bins (at least 1) of about equal count, which is known as
// equal-frequency or quantile binning. It returns the position in Rows where each bin ends.
//
// Equal values share a bin, and a column with few enough values gets a bin for each. A dominant value, one that
// would fill a bin by itself, gets its own. The intervals between dominant values share the remaining bins in
// proportion to their rows. Each interval gets at least one, which alone can give more bins than were asked for.
func (s *Sorted) QuantileCuts(bins int) []int32 {
	distinct := len(s.Ends)
	if distinct <= bins {
		return slices.Clone(s.Ends)
	}
	dominant, rowsLeft := s.dominantValues(bins)
	binsLeft := bins - len(dominant)

	cuts := make([]int32, 0, bins+2)
	first := 0
	// Each interval runs from first up to a dominant value, or up to the end of the column.
	for _, end := range append(dominant, distinct) {
		if first < end {
			rows := s.startOf(end) - s.startOf(first)
			share := max(1, roundedQuotient(rows*binsLeft, rowsLeft))
			cuts = s.appendEqualCuts(cuts, first, end, share)
			binsLeft -= share
			rowsLeft -= rows
		}
		if end < distinct {
			cuts = append(cuts, s.Ends[end])
		}
		first = end + 1
	}
	return cuts
}

// roundedQuotient is a / b to the nearest whole number, for b > 0. Halves go up. A negative a gives 0 or less.
func roundedQuotient(a, b int) int { return (2*a + b) / (2 * b) }

// startOf is the position of a value's first row, which is the number of rows with a lower value.
func (s *Sorted) startOf(value int) int {
	if value == 0 {
		return 0
	}
	return int(s.Ends[value-1])
}

// valueAt is the value of the row at a position.
func (s *Sorted) valueAt(position int) int {
	// Each tie before the position puts its value one lower, so where ties are few the search is short.
	ties := len(s.Rows) - len(s.Ends)
	lowest := max(position-ties, 0)
	among := s.Ends[lowest:min(position+1, len(s.Ends))]
	above, _ := slices.BinarySearch(among, int32(position+1))
	return lowest + above
}

// dominantValues lists, in order, the values that would fill a bin, and counts the rows with any other value.
// Setting such values aside makes the remaining bins smaller, so the search repeats until it finds no more.
// It always leaves a bin for the other rows.
func (s *Sorted) dominantValues(bins int) (dominant []int, otherRows int) {
	otherRows = len(s.Rows)
	// No value has more rows than if every other value had just one.
	mostRowsOfAValue := len(s.Rows) - (len(s.Ends) - 1)
	for {
		otherBins := bins - len(dominant)
		binSize := (otherRows + otherBins - 1) / otherBins // rounded up
		if mostRowsOfAValue < binSize {
			return dominant, otherRows
		}
		found, foundRows := s.valuesWithAtLeast(binSize)
		if len(found) == len(dominant) || len(found) >= bins {
			return dominant, otherRows
		}
		dominant = found
		otherRows = len(s.Rows) - foundRows
	}
}

// valuesWithAtLeast lists, in order, the values that have minRows rows or more, and counts their rows.
func (s *Sorted) valuesWithAtLeast(minRows int) (values []int, totalRows int) {
	previous := -1
	// It is enough to look at every minRows-th position, since a run of that length covers one of them.
	for position := minRows - 1; position < len(s.Rows); position += minRows {
		value := s.valueAt(position)
		rows := int(s.Ends[value]) - s.startOf(value)
		if rows >= minRows && value != previous {
			values = append(values, value)
			totalRows += rows
		}
		previous = value
	}
	return values, totalRows
}

// appendEqualCuts divides the values from first up to end into at most the given number of bins. Each cut is at the
// boundary between values that is nearest to an equal share of the rows not yet in a bin.
func (s *Sorted) appendEqualCuts(cuts []int32, first, end, bins int) []int32 {
	endPosition := s.startOf(end)
	for bins > 1 && end-first > 1 {
		// The ideal cut is at start + (endPosition - start) / bins. Positions are multiplied by bins here,
		// so that the arithmetic stays in whole numbers.
		start := s.startOf(first)
		ideal := start*bins + endPosition - start
		last := s.valueAt(ideal / bins)
		distanceBelow := ideal - s.startOf(last)*bins
		distanceAbove := int(s.Ends[last])*bins - ideal
		if last > first && distanceBelow <= distanceAbove {
			last--
		}
		last = min(last, end-2) // leaves a value for the final bin

		cuts = append(cuts, s.Ends[last])
		first = last + 1
		bins--
	}
	return append(cuts, int32(endPosition))
}

// AssignBins writes each row's bin into dst, or -1 where the value is missing, and returns dst.
// The cuts are those of s.QuantileCuts, and dst must have a place for every row.
func AssignBins[T int16 | int32](dst []T, s *Sorted, cuts []int32) []T {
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
