package scan

import (
	"encoding/binary"
	"math"

	"importances/core/cell"
)

// Indexes below are often masked, as in before&15. A mask never changes the index; it shows the compiler that
// no bounds check is needed.

const (
	// maxShortDigits is what one word holds, and maxShortBytes adds a decimal mark.
	maxShortDigits = wordBytes
	maxShortBytes  = maxShortDigits + 1
	// maxShapeDigits ends the table of shapes. More digits change no shape.
	maxShapeDigits = 15
	// notPlain is the shape of what is left to package cell.
	notPlain cell.Shape = 0
)

// plainShapes gives the shape of a number by its digits before and after the mark, and by whether the first is 0.
// A number with no digit before the mark, or a code such as 007, is notPlain.
var plainShapes = func() (shapes [maxShapeDigits + 1][maxShapeDigits + 1][2]cell.Shape) {
	for before := 1; before <= maxShapeDigits; before++ {
		for after := 0; after <= maxShapeDigits; after++ {
			shape := cell.ShapeCertain
			if after == 0 {
				shape = cell.ShapeWhole
			}
			withLeadingZero := notPlain
			if before == 1 {
				withLeadingZero = shape
			}
			if before <= cell.GroupDigits && after == cell.GroupDigits {
				shape = cell.ShapeAmbiguous
			}
			shapes[before][after] = [2]cell.Shape{shape, withLeadingZero}
		}
	}
	return shapes
}()

// shortRecipe says how to read a short number of some length, with its mark in some place.
type shortRecipe struct {
	// divisors holds the power of ten to divide by, and its negative for a number with a minus sign.
	divisors [2]float64
	// beforeMark masks the bytes before the mark.
	beforeMark uint64
	// shift is the number of bits that moves the last digit to a word's last byte.
	shift uint8
	// shapes is by whether the first digit is 0.
	shapes [2]cell.Shape
	_      [5]byte // makes 32 bytes, so that indexing takes a shift and no multiplication
}

// shortRecipes is by a cell's length after any sign, and by the digits that it starts with. If the two differ,
// a mark follows those digits. The entries of what is no short number are zero, and so notPlain.
var shortRecipes = func() (recipes [32][16]shortRecipe) {
	for length := 1; length <= maxShortBytes; length++ {
		for before := 1; before <= min(length, maxShortDigits); before++ {
			if length == maxShortBytes && before == maxShortDigits {
				continue // the mark would lie past the word
			}
			after := max(length-before-1, 0)
			power := math.Pow10(after)
			recipes[length][before] = shortRecipe{
				divisors:   [2]float64{power, -power},
				beforeMark: 1<<(8*before) - 1,
				shift:      uint8(64 - 8*(before+after)),
				shapes:     plainShapes[before][after],
			}
		}
	}
	return recipes
}()

// plainNumbers is Read for numbers such as -12.345.
//
// The result is exact, as strconv.ParseFloat's is. A whole number below 2^53 and a power of ten up to 10^22 are
// both exact in float64, so one division rounds their quotient correctly (Clinger 1990).
func (s *Shortcuts) plainNumbers(text *Text, at, column int) (int, int) {
	afterLong := false
	for {
		if !afterLong { // one long number is usually followed by another
			at, column = s.shortNumbers(text, at, column)
		}
		if column == len(s.columns) {
			return at, column
		}
		value, stop, shape := s.longNumber(text, at, column)
		if shape == notPlain {
			return at, column
		}
		text.Values[column] = value
		s.columns[column].seenShapes |= shape
		afterLong = stop-at > maxShortBytes
		at = stop + 1
		column++
	}
}

// shortNumbers is plainNumbers for up to 8 digits, short of the text's end. Its branches all lead out of the loop,
// so the processor predicts them.
func (s *Shortcuts) shortNumbers(text *Text, at, column int) (int, int) {
	data := text.Data[:text.End:text.End]
	columns := s.columns
	values := text.Values[:len(columns)]
	for ; uint(column) < uint(len(columns)) && at >= 0 && at <= len(data)-blockBytes; column++ {
		expected := &columns[column]
		if !expected.numeric {
			break
		}
		signed := (*[blockBytes]byte)(data[at:])
		minus := int(oneIfStartsWith(binary.LittleEndian.Uint64(signed[:]), '-'))
		unsigned := signed[minus&1:]
		word := binary.LittleEndian.Uint64(unsigned)
		shifted := binary.LittleEndian.Uint64(unsigned[1:])

		// The byte that closes the cell is among the 8 after the first, or else it must be the next.
		length := 1 + firstFlagged(flagZeros(shifted^expected.closers))&15
		if unsigned[length] != byte(expected.closers) {
			break
		}
		before := leadingDigits(word) & 15
		recipe := &shortRecipes[length][before]
		shape := recipe.shapes[oneIfStartsWith(word, '0')&1]
		if shape == notPlain {
			break
		}
		// The mark is only tested if something follows the first digits.
		wrongMark := uint64(uint16(unsigned[before])^expected.decimalMark) * uint64(length-before)

		// Close the digits up over the mark, by taking those after it from one byte further on.
		joined := shifted ^ (word^shifted)&recipe.beforeMark
		digits := digitValues(joined) << (recipe.shift & 63)
		if flagAboveNine(digits)|wrongMark != 0 {
			break
		}
		values[column] = float64(int64(valueOfEightDigits(digits))) / recipe.divisors[minus&1]
		expected.seenShapes |= shape
		at += minus + length + 1
	}
	return at, column
}
