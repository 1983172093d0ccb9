package csv

import (
	"math/bits"
	"unsafe"
)

// knownLabels is plainNumbers for labels that their columns have had before, with or without quotes. It finds a
// field's end, hashes it and looks it up in one go, since in WebAssembly each call would cost as much as its work.
func (s *splitter) knownLabels(at, column int, values []float64) (int, int) {
	base, lanes, first := unsafe.Pointer(&s.data[0]), s.lanes, column
	values = values[:len(lanes)]
	for ; uint(column) < uint(len(lanes)); column++ {
		d := lanes[column].labels
		if d == nil || len(d.slots) == 0 {
			break
		}
		quoted := isZero(load(base, at)&0xff ^ '"')
		start, closers := at+int(quoted), (uint64(s.delimiter)^(uint64(s.delimiter)^'"')&-quoted)*ones
		end, hash, word, marks := start, uint64(0), uint64(0), uint64(0)
		for ; ; end += 8 {
			word = load(base, end)
			if marks = stops(word, closers); marks != 0 {
				break
			}
			hash = hashOn(hash, word)
		}
		kept := (marks&-marks)>>7 - 1 // the bytes of the last word that belong to the label
		whole := end - start
		end += bits.TrailingZeros64(marks) >> 3
		stop := end + int(quoted)
		closer, follower := byte(load(base, end)), byte(load(base, stop))
		closed := follower == s.delimiter
		if column == len(lanes)-1 {
			closed = (follower == '\n' || follower == '\r') && stop < s.end
		}
		if !closed || quoted != 0 && closer != '"' || end == start || byte(load(base, start)) <= ' ' || byte(load(base, end-1)) <= ' ' {
			break
		}

		hash = hashOn(hash, word&kept) &^ (1<<32 - 1)
		slot := int(hash>>32) & (len(d.slots) - 1)
		for d.slots[slot] != 0 && (d.slots[slot]^hash)>>32 != 0 {
			slot = (slot + 1) & (len(d.slots) - 1)
		}
		code := int(uint32(d.slots[slot])) - 1
		if code < 0 {
			break
		}
		label := d.label(code)
		if len(label) != end-start {
			break
		}
		text := unsafe.Pointer(unsafe.SliceData(label))
		differ := (load(text, whole) ^ word) & kept
		for i := 0; i < whole; i += 8 {
			differ |= load(text, i) ^ load(base, start+i)
		}
		if differ != 0 {
			break
		}
		values[column], at = float64(code), stop+1
	}
	s.known += column - first
	return at, column
}
