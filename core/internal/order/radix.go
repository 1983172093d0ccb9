package order

import (
	"math"
	"math/bits"
)

// The sort moves items of 64 bits: a row number in the low rowBits, and above it a prefix of the row's key,
// which is read as three digits.
const (
	// rowBits holds any int32 that is not negative.
	rowBits = 31
	rowMask = 1<<rowBits - 1

	digitsPerPrefix = 3
	// wideDigitBits is the widest digit of which three fit beside a row number.
	wideDigitBits = (64 - rowBits) / digitsPerPrefix
	// wideDigitMask is applied to every index into a histogram, so that the compiler needs no bounds check.
	wideDigitMask = 1<<wideDigitBits - 1
	// narrowDigitBits is used if there are fewer rows than a wide digit has values, since a pass would then
	// spend longer on its histogram than on the rows.
	narrowDigitBits = 8

	// maxInsertionRows is the most rows that are sorted by insertion. It is a judgement: insertion takes quadratic
	// time, but has no histograms to clear and sum. It changes no result.
	maxInsertionRows = 24
)

// histogram counts the items with each value of one digit.
type histogram [1 << wideDigitBits]uint32

// radixSort sorts rows by keys[row], stably, and leaves their keys in sortedKeys in the same order.
// sortedKeys and scratch must be as long as rows.
//
// It is a least-significant-digit radix sort on a prefix: the leading bits in which the keys differ. The rare
// runs that share a prefix and are still out of order are sorted again by their remaining bits. A prefix has
// 24 bits or more, so three rounds settle any key.
func radixSort(rows []int32, keys, sortedKeys, scratch []uint64) {
	sortedKeys = sortedKeys[:len(rows)]
	scratch = scratch[:len(rows)]

	low, high := uint64(math.MaxUint64), uint64(0)
	for i, row := range rows {
		key := keys[row]
		sortedKeys[i] = key
		low = min(low, key)
		high = max(high, key)
	}
	if len(rows) <= maxInsertionRows || low == high {
		insertionSort(rows, sortedKeys)
		return
	}

	items := sortByPrefix(rows, sortedKeys, scratch, low, high)[:len(rows)]
	for i, item := range items {
		row := int32(item & rowMask)
		rows[i] = row
		sortedKeys[i] = keys[row]
	}

	// Sorting a run again overwrites its items, so those before settled are not read afterwards.
	settled := 0
	previous := low
	for i, key := range sortedKeys {
		if key < previous {
			start, end := prefixRun(items, settled, i)
			radixSort(rows[start:end], keys, sortedKeys[start:end], items[start:end])
			settled = end
			key = sortedKeys[i]
		}
		previous = key
	}
}

// sortByPrefix returns the rows as items in order of prefix, in the memory of scratch. It overwrites rowKeys,
// in which rowKeys[i] is the key of rows[i] and lies from low to high.
func sortByPrefix(rows []int32, rowKeys, scratch []uint64, low, high uint64) []uint64 {
	digitBits := uint(wideDigitBits)
	if len(rows) < 1<<wideDigitBits {
		digitBits = narrowDigitBits
	}
	digitMask := uint64(1)<<digitBits - 1
	// Masking a shift with 63 spares the compiler its test for shifts of 64 or more.
	droppedBits := uint(max(0, bits.Len64(high-low)-digitsPerPrefix*int(digitBits))) & 63
	middleShift := (rowBits + digitBits) & 63
	topShift := (rowBits + 2*digitBits) & 63

	var bottom, middle, top histogram
	items := rowKeys[:len(rows)]
	for i, row := range rows {
		prefix := (items[i] - low) >> droppedBits
		item := prefix<<rowBits | uint64(row)
		items[i] = item
		bottom[(item>>rowBits)&digitMask&wideDigitMask]++
		middle[(item>>middleShift)&digitMask&wideDigitMask]++
		top[(item>>topShift)&wideDigitMask]++
	}
	sortByDigit(scratch, items, &bottom, rowBits, digitMask)
	sortByDigit(items, scratch, &middle, middleShift, digitMask)
	sortByDigit(scratch, items, &top, topShift, digitMask)
	return scratch
}

// sortByDigit is a stable counting sort of src into dst by the digit (item >> shift) & mask.
// It overwrites counts, the histogram of that digit.
func sortByDigit(dst, src []uint64, counts *histogram, shift uint, mask uint64) {
	// Each count becomes the place in dst of the next item with that digit.
	total := uint32(0)
	for digit, count := range counts[:mask+1] {
		counts[digit] = total
		total += count
	}
	shift &= 63
	for _, item := range src {
		next := &counts[(item>>shift)&mask&wideDigitMask]
		dst[*next] = item
		*next++
	}
}

// prefixRun returns the bounds of the run of items that have the same prefix as items[i].
// It looks no further back than first.
func prefixRun(items []uint64, first, i int) (start, end int) {
	prefix := items[i] >> rowBits
	start, end = i, i
	for start > first && items[start-1]>>rowBits == prefix {
		start--
	}
	for end < len(items) && items[end]>>rowBits == prefix {
		end++
	}
	return start, end
}

// insertionSort sorts rowKeys, stably, and moves rows with them.
func insertionSort(rows []int32, rowKeys []uint64) {
	rowKeys = rowKeys[:len(rows)]
	for i := 1; i < len(rows); i++ {
		row, key := rows[i], rowKeys[i]
		place := i
		for place > 0 && rowKeys[place-1] > key {
			rows[place] = rows[place-1]
			rowKeys[place] = rowKeys[place-1]
			place--
		}
		rows[place] = row
		rowKeys[place] = key
	}
}
