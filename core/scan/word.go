// Package scan reads the commonest cells of delimited text, plain numbers and labels that were seen before,
// straight from bytes into values. It changes no result: whatever it is unsure of, it leaves to package cell.
//
// It looks at eight bytes at a time in one uint64, a "word", whose lowest byte comes first in the text. The
// technique is known as SWAR, SIMD within a register. In Go's WebAssembly every branch and call is slow, so
// the loops here prefer arithmetic to conditions, and their helpers are small enough to be inlined.
package scan

import (
	"encoding/binary"
	"math/bits"
)

const (
	wordBytes = 8
	// blockBytes covers the words that are loaded to read one short number.
	blockBytes = 3 * wordBytes
	// Padding is the number of bytes that must follow a text. The first of them must be a line end, which
	// stops every loop. The rest may hold anything, and leave room to load whole blocks.
	Padding = 2 * blockBytes

	// eachByte, times a byte, repeats that byte throughout a word.
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
)

// A word of "flags" has the high bit set in the first byte that passes some test, and in none before it.
// Later bytes may be flagged wrongly, since a borrow or a carry moves on to them.

// flagZeros flags the bytes that are 0: only in those does subtracting 1 set a high bit that was clear.
func flagZeros(word uint64) uint64 { return (word - eachByte) &^ word & highBits }

// flagAboveNine flags the bytes above 9: adding 0x76 takes 10 to 0x80, and higher bytes have that bit already.
func flagAboveNine(word uint64) uint64 { return (word + 0x76*eachByte | word) & highBits }

// flagStops flags line ends, and the byte that is repeated throughout wanted. XOR turns equal bytes into zeros.
func flagStops(word, wanted uint64) uint64 {
	return flagZeros(word^wanted) | flagZeros(word^'\n'*eachByte) | flagZeros(word^'\r'*eachByte)
}

// firstFlagged is the place of the first flagged byte, or 8 if there is none.
func firstFlagged(flags uint64) int { return bits.TrailingZeros64(flags) >> 3 }

// oneIfZero is 1 for 0, and 0 for any other value below 2^63: only 0 wraps around when 1 is subtracted.
func oneIfZero(x uint64) uint64 { return (x - 1) >> 63 }

// oneIfStartsWith is 1 if a word's first byte is b, and otherwise 0.
func oneIfStartsWith(word uint64, b byte) uint64 { return oneIfZero(word&0xff ^ uint64(b)) }

// digitValues turns the bytes '0' to '9' into 0 to 9, and every other byte into something above 9.
func digitValues(word uint64) uint64 { return word ^ '0'*eachByte }

// leadingDigits counts the digits that a word starts with.
func leadingDigits(word uint64) int { return firstFlagged(flagAboveNine(digitValues(word))) }

// valueOfEightDigits is the number that a word's bytes spell, of which only the low four bits count. Each
// multiplication adds ten, a hundred or ten thousand times a group to its neighbour, in all groups at once.
func valueOfEightDigits(word uint64) uint64 {
	pairs := (word & (0x0f * eachByte)) * (10<<8 + 1) >> 8
	fours := (pairs & 0x00ff00ff00ff00ff) * (100<<16 + 1) >> 16
	return (fours & 0x0000ffff0000ffff) * (10000<<32 + 1) >> 32
}

// valueOfLeadingDigits is the number that a word's first n digits spell. Shifting drops the other bytes and brings
// in leading zeros. It takes two steps, since one shift by as much as 64 bits would cost a branch.
func valueOfLeadingDigits(word uint64, n int) uint64 {
	halfShift := uint(32-4*n) & 63
	return valueOfEightDigits(word << halfShift << halfShift)
}

// Find returns the position of the first b or line end from at. Data must end with Padding.
func Find(data []byte, at int, b byte) int {
	wanted := uint64(b) * eachByte
	for {
		flags := flagStops(binary.LittleEndian.Uint64(data[at:]), wanted)
		if flags != 0 {
			return at + firstFlagged(flags)
		}
		at += wordBytes
	}
}

// wordAt gives the 8 bytes at a position. They lie within the capacity of data, because no loop passes the line end
// that closes a window's text, Padding bytes follow that, and a Dictionary keeps a spare word after its last label.
func wordAt(data []byte, at int) uint64 {
	return binary.LittleEndian.Uint64(data[at : at+wordBytes : at+wordBytes])
}
