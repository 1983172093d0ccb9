package scan

import (
	"encoding/binary"
	"slices"
)

// AppendUnescaped appends data[start:end] to dst, with each doubled quote made single. That text must hold no
// other quote, its closing quote must stand at end, and data must end with Padding.
func AppendUnescaped(dst, data []byte, start, end int) []byte {
	length := len(dst)
	room := end - start + wordBytes
	dst = slices.Grow(dst, room)[:length+room]
	// Copy a whole word, keep it up to and with its first quote, and go on after that quote's twin.
	for at := start; at <= end; {
		word := binary.LittleEndian.Uint64(data[at:])
		binary.LittleEndian.PutUint64(dst[length:], word)
		beforeQuote := firstFlagged(flagZeros(word ^ '"'*eachByte))
		quotes := 1 - beforeQuote>>3 // 0 if the word has none
		length += beforeQuote + quotes
		at += beforeQuote + 2*quotes
	}
	return dst[:length-1] // the closing quote was copied too
}
