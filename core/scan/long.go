package scan

import (
	"math"

	"importances/core/cell"
)

const (
	// maxWholeDigits is the most digits that always fit 63 bits.
	maxWholeDigits = 18
	// maxDigitsValue is a round number just below 2^63, with room for the digits of one more word.
	maxDigitsValue = 9e18
	// maxExactPower is the highest power of ten that float64 holds exactly.
	maxExactPower = 22
	// maxRunBytes is the first number of whole words past maxExactPower.
	maxRunBytes = 3 * wordBytes
)

// powersOfTen and wholePowersOfTen have 32 entries, so that a masked index needs no bounds check.
var powersOfTen, wholePowersOfTen = func() (floats [32]float64, wholes [32]uint64) {
	for i := range floats {
		floats[i] = math.Pow10(i)
	}
	for i := 0; i <= wordBytes; i++ {
		wholes[i] = uint64(floats[i])
	}
	return floats, wholes
}()

// longNumber reads a plain number that is long, as programs write when they keep every bit, or that shortNumbers
// has left. It returns where the number ends, and its shape, which is notPlain if the cell is anything else.
func (s *Shortcuts) longNumber(text *Text, at, column int) (value float64, stop int, shape cell.Shape) {
	expected := &s.columns[column]
	if !expected.numeric {
		return 0, 0, notPlain
	}
	data := text.Data
	minus := int(oneIfZero(uint64(data[at] ^ '-')))
	start := at + minus
	digits, before, _ := appendDigits(0, data, start)
	stop = start + before
	fits := before <= maxWholeDigits
	after := 0
	if fits && uint16(data[stop]) == expected.decimalMark {
		digits, after, fits = appendDigits(digits, data, stop+1)
		stop += 1 + after
	}

	closed := data[stop] == s.delimiter
	if column == len(s.columns)-1 {
		closed = isLineEnd(data[stop])
	}
	if !closed || stop >= text.End {
		return 0, 0, notPlain
	}
	if !fits || after > maxExactPower {
		return 0, 0, notPlain
	}

	value = float64(int64(digits)) / powersOfTen[after]
	if digits >= cell.ExactWholeLimit {
		var certain bool
		value, certain = longQuotient(digits, powersOfTen[after])
		if !certain {
			return 0, 0, notPlain
		}
	}
	sign := float64(1 - 2*minus)
	leadingZero := oneIfZero(uint64(data[start]^'0')) & 1
	return sign * value, stop, plainShapes[min(before, maxShapeDigits)][min(after, maxShapeDigits)][leadingZero]
}

// appendDigits carries a whole number on through the digits at a position, of which it takes at most maxRunBytes.
// It says how many it took, and whether the result fits 63 bits.
func appendDigits(number uint64, data []byte, at int) (result uint64, count int, fits bool) {
	fits = true
	for count < maxRunBytes {
		word := wordAt(data, at+count)
		n := leadingDigits(word)
		fits = fits && float64(int64(number))*powersOfTen[n&31] < maxDigitsValue
		number = number*wholePowersOfTen[n&31] + valueOfLeadingDigits(word, n)
		count += n
		if n < wordBytes {
			break
		}
	}
	return number, count, fits
}

const (
	// lowBits is the part of a 64-bit number that the 53 bits of a float64 may not hold.
	lowBits = 1<<(64-53) - 1
	// quotientError bounds the relative error of longQuotient's two parts together. The second is at most 2^-42 of
	// the first and is rounded a few times at 2^-53 of itself, so this leaves a wide margin.
	quotientError = 0x1p-88
)

// longQuotient divides a number that float64 cannot hold. It finds the quotient as a sum of two floats, and so to
// far more than 53 bits, before it rounds. It is not certain if that sum is too near halfway between two floats.
func longQuotient(digits uint64, power float64) (value float64, certain bool) {
	high := float64(int64(digits &^ lowBits))
	low := float64(int64(digits & lowBits))
	quotient := high / power
	product, roundingError := exactProduct(quotient, power)
	remainder := high - product - roundingError + low
	correction := remainder / power
	margin := quotient * quotientError
	upper := quotient + (correction + margin)
	lower := quotient + (correction - margin)
	return upper, upper == lower
}

// exactProduct gives a*b and what rounding it lost (Dekker 1971), since WebAssembly has no fused multiply-add.
// The conversions keep the compiler from fusing operations on machines that do.
func exactProduct(a, b float64) (product, roundingError float64) {
	aHigh, aLow := splitFloat(a)
	bHigh, bLow := splitFloat(b)
	product = float64(a * b)
	return product, float64(aHigh*bHigh) - product + float64(aHigh*bLow) + float64(aLow*bHigh) + float64(aLow*bLow)
}

// splitFloat is Veltkamp's splitting: two parts of at most 26 bits each, whose products are exact.
func splitFloat(x float64) (high, low float64) {
	scaled := float64(x * (1<<27 + 1))
	high = scaled - (scaled - x)
	return high, x - high
}
