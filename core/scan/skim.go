package scan

import "math/bits"

// Skim counts the cells of the line that starts at a position, without reading them, and finds its end. It fails if the
// line has a quote, within which a delimiter or a line end would be text. Data must end with Padding.
func Skim(data []byte, at int, delimiter byte) (cells, lineEnd int, ok bool) {
	delimiters := uint64(delimiter) * eachByte
	for cells = 1; ; at += wordBytes {
		word := wordAt(data, at)
		stops := flagStops(word, '"'*eachByte)
		flags := flagEveryZero(word ^ delimiters)
		if stops == 0 {
			cells += bits.OnesCount64(flags)
			continue
		}
		beforeStop := stops&-stops - 1
		lineEnd = at + firstFlagged(stops)
		return cells + bits.OnesCount64(flags&beforeStop), lineEnd, data[lineEnd] != '"'
	}
}

// flagEveryZero is flagZeros without its wrong flags. Adding 0x7f to a byte's low bits sets its high bit unless they
// are 0, and never carries.
func flagEveryZero(word uint64) uint64 { return ^(word&^highBits + 0x7f*eachByte | word) & highBits }
