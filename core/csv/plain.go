package csv

import (
	"encoding/binary"
	"math"
	"math/bits"
	"unsafe"
)

// The shapes of number that matter to the choice of a decimal mark.
const (
	shapeWhole     = 1 << iota // 12
	shapeSure                  // 1.25, 1234.567 or 0.125: the mark can only be a decimal mark
	shapeAmbiguous             // 1.250: it could separate thousands
)

// lane is how one column's plain numbers, or its known labels, go straight into a row of values.
type lane struct {
	// mark is the decimal mark, or never.
	mark    uint16
	numeric bool
	// quick has all bits set if the column is numeric and ends at a delimiter, and otherwise none.
	quick uint8
	// shapes gathers the shapes of number seen.
	shapes uint8
	// labels is set if the column is categorical, and worth looking up.
	labels *dictionary
}

// never is no byte.
const never = 0x100

// plainForms gives the shape of a number by its digits before and after the mark, and whether the first is 0.
// It is 0 for what is left to the general reader: no digit before the mark, or a code such as 007.
var plainForms = func() (forms [16][16][2]uint8) {
	for before := 1; before < 16; before++ {
		for after := range 16 {
			form := &forms[before][after]
			if form[0] = shapeSure; after == 0 {
				form[0] = shapeWhole
			}
			if before == 1 {
				form[1] = form[0]
			}
			if before <= 3 && after == 3 {
				form[0] = shapeAmbiguous
			}
		}
	}
	return forms
}()

var powers, wholePowers = func() (float [32]float64, whole [32]uint64) {
	for i := range float {
		float[i] = math.Pow10(i)
		whole[i] = uint64(math.Pow10(min(i, 19)))
	}
	return float, whole
}()

func load(base unsafe.Pointer, at int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(base, at))[:])
}

// firstZero is the place of a word's first byte that is 0, or 8.
func firstZero(word uint64) int { return bits.TrailingZeros64((word-ones)&^word&highs) >> 3 }

// digitRun counts the digits that a word starts with.
func digitRun(word uint64) int {
	word ^= '0' * ones
	return bits.TrailingZeros64((word+0x76*ones|word)&highs) >> 3
}

// digitValue is the number written by a word's first n digits.
func digitValue(word uint64, n int) uint64 {
	half := uint(32-4*n) & 63 // shifted in two steps, since n may be 0
	return eightDigits(word << half << half)
}

// eightDigits joins neighbouring digits, then pairs, then fours. A byte of 0 counts as the digit 0.
func eightDigits(word uint64) uint64 {
	word = word & (0x0f * ones) * (10<<8 + 1) >> 8
	word = word & 0x00ff00ff00ff00ff * (100<<16 + 1) >> 16
	return word & 0x0000ffff0000ffff * (10000<<32 + 1) >> 32
}

// isZero is 1 for 0, and 0 for any other value below 2^63.
func isZero(x uint64) uint64 { return (x - 1) >> 63 }

// short says how to read a number of up to eight digits.
type short struct {
	// divisors is by whether there is a minus sign, and forms by whether the first digit is 0.
	divisors [2]float64
	// front has the bytes before the mark, and shift moves the last digit to the last byte.
	front uint64
	shift uint8
	forms [2]uint8
	_     [5]byte // so that finding one takes no multiplication
}

// shorts is by the bytes after any sign, and the digits that these start with. If they differ, a mark follows.
var shorts = func() (all [32][16]short) {
	for size := 1; size <= 9; size++ {
		for before := 1; before <= min(size, 8) && (size < 9 || before < 8); before++ {
			after := max(size-before-1, 0)
			power := math.Pow10(after)
			all[size][before] = short{
				divisors: [2]float64{power, -power}, front: 1<<(8*before) - 1, shift: uint8(64 - 8*(before+after)), forms: plainForms[before][after],
			}
		}
	}
	return all
}()

// plainNumbers reads consecutive fields such as -12.345 into values, from a column and a position, and
// returns the position and column of the first field of any other form. The last column ends at a line end.
//
// The result is exact, as strconv.ParseFloat's is: the digits make a whole number below 2^53, and one division
// by a power of ten rounds it correctly.
func (s *splitter) plainNumbers(at, column int, values []float64) (int, int) {
	for long := false; ; {
		if !long { // one long number is usually followed by another
			at, column = s.shortNumbers(at, column, values)
		}
		if column == len(s.lanes) {
			return at, column
		}
		lane, minus := &s.lanes[column], isZero(uint64(s.data[at]^'-'))
		value, stop, form := s.otherNumber(lane, at+int(minus), minus)
		if form == 0 {
			return at, column
		}
		values[column], lane.shapes = value, lane.shapes|form
		at, column, long = stop+1, column+1, stop-at > 9
	}
}

// shortNumbers is plainNumbers for up to 8 digits before a delimiter. A field takes no branch of its own.
func (s *splitter) shortNumbers(at, column int, values []float64) (int, int) {
	// No scan passes the line end that follows the window, and the slack covers the words loaded there.
	base, lanes, delimiters := unsafe.Pointer(&s.data[0]), s.lanes, uint64(s.delimiter)*ones
	values = values[:len(lanes)]
	for ; uint(column) < uint(len(lanes)); column++ {
		lane, field := &lanes[column], (*[24]byte)(unsafe.Add(base, at))
		near, far := firstZero(binary.LittleEndian.Uint64(field[1:])^delimiters), firstZero(binary.LittleEndian.Uint64(field[9:])^delimiters)
		size, minus := 1+near+far&-(near>>3), int(isZero(uint64(field[0]^'-')))
		text := (*[24]byte)(unsafe.Add(unsafe.Pointer(field), minus))
		word := binary.LittleEndian.Uint64(text[:])
		before := digitRun(word) & 15
		how := &shorts[(size-minus)&31][before]
		form := how.forms[isZero(word&0xff^'0')&1] & lane.quick
		// Close up the digits over the mark. All that is left of the field must be digits.
		word = (word&how.front | binary.LittleEndian.Uint64(text[1:])&^how.front ^ '0'*ones) << (how.shift & 63)
		unmarked := uint64(uint16(text[before])^lane.mark) * uint64(size-minus-before)
		if (word+0x76*ones|word)&highs|unmarked|isZero(uint64(form)) != 0 {
			break
		}
		values[column] = float64(int64(eightDigits(word))) / how.divisors[minus&1]
		lane.shapes |= form
		at += size + 1
	}
	return at, column
}

// otherNumber reads a plain number that is long, as programs write when they keep every bit, or that is the
// last of its row. It returns where the number ends and its shape, which is 0 if it is left to the general reader.
func (s *splitter) otherNumber(lane *lane, start int, minus uint64) (value float64, stop int, shape uint8) {
	if !lane.numeric {
		return 0, 0, 0
	}
	base := unsafe.Pointer(&s.data[0])
	digits, before, _ := digitsAt(base, start, 0)
	stop = start + before
	after, fits := 0, before <= 18
	if fits && uint16(s.data[stop]) == lane.mark {
		digits, after, fits = digitsAt(base, stop+1, digits)
		stop += 1 + after
	}
	closed := s.data[stop] == s.delimiter
	if lane == &s.lanes[len(s.lanes)-1] {
		closed = s.data[stop] == '\n' || s.data[stop] == '\r'
	}
	if !closed || !fits || after > 22 || stop >= s.end {
		return 0, 0, 0
	}
	if value = float64(int64(digits)) / powers[after]; digits >= 1<<53 {
		if value, fits = longQuotient(digits, powers[after]); !fits {
			return 0, 0, 0
		}
	}
	return value * float64(1-2*int(minus)), stop, plainForms[min(before, 15)][min(after, 15)][isZero(uint64(s.data[start]^'0'))&1]
}

// digitsAt goes on with a number through the digits at a position, of which it takes at most 24.
// It says how many, and whether the number fits 63 bits.
func digitsAt(base unsafe.Pointer, at int, digits uint64) (value uint64, count int, fits bool) {
	for fits = true; count < 24; {
		word := load(base, at+count)
		n := digitRun(word)
		fits = fits && float64(int64(digits))*powers[n&31] < 9e18
		digits, count = digits*wholePowers[n&31]+digitValue(word, n), count+n
		if n < 8 {
			break
		}
	}
	return digits, count, fits
}

// longQuotient divides in two parts, so that the quotient is known to far more than 53 bits before it is
// rounded. It fails if that is too near halfway between two floats to tell.
func longQuotient(digits uint64, power float64) (value float64, sure bool) {
	high := float64(int64(digits &^ 0x7ff))
	quotient := high / power
	product, lost := exactProduct(quotient, power)
	rest := (high - product - lost + float64(int64(digits&0x7ff))) / power
	doubt := quotient * 0x1p-88
	value = quotient + (rest + doubt)
	return value, value == quotient+(rest-doubt)
}

// exactProduct gives a*b and what rounding it lost (Dekker's method; WebAssembly has no fused multiply-add).
func exactProduct(a, b float64) (product, lost float64) {
	ah, al := halves(a)
	bh, bl := halves(b)
	product = float64(a * b)
	return product, float64(ah*bh) - product + float64(ah*bl) + float64(al*bh) + float64(al*bl)
}

func halves(x float64) (high, low float64) {
	scaled := float64(x * (1<<27 + 1))
	high = scaled - (scaled - x)
	return high, x - high
}
