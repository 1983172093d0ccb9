// Package cell reads the text of one cell: as a number, as a date, or as a spelling of "missing".
//
// Where a text can be read in several ways, such as 1,234 or 01/02/03, it gives them all. Choosing among them
// takes the rest of the column, and is left to package ingest.
package cell

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Shape is what a number's spelling shows about the decimal mark. Shapes are bits, so that they can form a set.
type Shape uint8

// The shapes of number.
const (
	// ShapeWhole shows nothing: 12.
	ShapeWhole Shape = 1 << iota
	// ShapeCertain proves the decimal mark: 1.25, 1234.567, 0.125 or 1,234,567.
	ShapeCertain
	// ShapeAmbiguous has one mark, which may as well separate thousands: 1.250.
	ShapeAmbiguous
)

// Number is a cell read as a number.
type Number struct {
	// Value takes Mark, if there is one, as the decimal mark.
	Value float64
	// AsThousands is the value if an ambiguous mark separates thousands instead.
	AsThousands float64
	// Mark is the decimal mark that the spelling implies or, if the shape is ambiguous, the mark in it.
	Mark  byte
	Shape Shape
	// ZeroPadded is set for a whole number with leading zeros, which is more likely a code.
	ZeroPadded bool
	// LongCode is set for a whole number with more digits than float64 holds, or written like a phone number abroad.
	LongCode bool
	Form     Form
	// Percent is set if it had a percent sign, and Currency is its currency as written, if any.
	Percent  bool
	Currency string

	// decimals is the place of the last digit that was written: 2 for 1.25, and for 7%.
	decimals int
}

// Under gives the value where decimalMark decides the numbers that can be read both ways.
func (n Number) Under(decimalMark byte) float64 {
	if n.Shape == ShapeAmbiguous && n.Mark != decimalMark {
		return n.AsThousands
	}
	return n.Value
}

// Times is Under, multiplied by a power of ten or its negative. It rounds as if the product had been written out,
// so that 1.1k is 1100 and not 1100.0000000000002.
func (n Number) Times(factor float64, decimalMark byte) float64 {
	value := n.Under(decimalMark)
	if math.Abs(factor) == 1 || math.IsInf(value, 0) {
		return value * factor
	}
	digits := strconv.AppendFloat(nil, math.Abs(value), 'f', -1, 64)
	return toFloat(digits, int(math.Round(math.Log10(math.Abs(factor)))), value*factor < 0)
}

const (
	// GroupDigits is the number of digits between two separators of thousands.
	GroupDigits = 3
	// indianGroupDigits is that between the commas of 1,00,00,000, before the last group.
	indianGroupDigits = 2
	// digitSeparators may stand between digits: the two decimal marks, apostrophes, and four kinds of space.
	digitSeparators = ".,'’ \u00a0\u202f\u2009"
	// ExactWholeLimit is where float64, with its 53 bits, stops holding every whole number.
	ExactWholeLimit = 1 << 53
	// minPhoneDigits is the usual least, with the country's code.
	minPhoneDigits = 10
	// maxExponent is far past float64's range, and small enough that adding to it cannot overflow.
	maxExponent = 100_000_000
)

// OtherMark gives a comma for a point, and a point for a comma.
func OtherMark(mark byte) byte {
	if mark == '.' {
		return ','
	}
	return '.'
}

// parseExact reads a number with nothing around it but a sign, and a currency or a percent sign.
func parseExact(text string) (Number, bool) {
	startsWithPlus := strings.HasPrefix(text, "+")
	text, affixes := stripAffixes(text)
	if affixes.openBrackets != 0 {
		return Number{}, false
	}
	if affixes.isAccountingZero(text) {
		return Number{Shape: ShapeWhole}, true
	}
	var buffer [40]byte // spares the usual number an allocation
	var groups digitGroups
	digits, rest, ok := groups.read(buffer[:0], text)
	if !ok {
		return Number{}, false
	}
	number, hasFraction, ok := groups.interpret(digits)
	if !ok {
		return Number{}, false
	}
	if hasFraction {
		digits = insertPoint(digits, len(digits)-groups.lastRun)
		number.decimals = groups.lastRun
	}

	exponent := 0
	if rest != "" {
		exponent, ok = parseExponent(rest)
		if !ok {
			return Number{}, false
		}
		// Scientific notation is no code, and has no separators of thousands.
		number.ZeroPadded = false
		if number.Shape == ShapeAmbiguous {
			number.Shape = ShapeCertain
		}
	}
	if affixes.percent {
		exponent -= 2
	}

	number.Percent = affixes.percent
	number.Currency = affixes.currency
	number.decimals -= exponent
	number.Value = toFloat(digits, exponent, affixes.negative)
	if number.Shape == ShapeWhole && exponent == 0 {
		isPhoneNumber := startsWithPlus && len(digits) >= minPhoneDigits
		number.LongCode = isPhoneNumber || losesDigits(digits, math.Abs(number.Value))
	}
	if number.Shape == ShapeAmbiguous {
		number.AsThousands = toFloat(digits, exponent+GroupDigits, affixes.negative)
	}
	return number, true
}

// digitGroups describes the runs of digits in a number, and the separators between them.
type digitGroups struct {
	separators int
	// last is the last separator and previous the one before it. Each is 0 if there is none.
	last, previous rune
	// firstRun counts the digits before the first separator, and lastRun those after the last.
	firstRun, lastRun int
}

// read appends the digits that text starts with to dst, without separators, and returns any exponent as rest.
func (g *digitGroups) read(dst []byte, text string) (digits []byte, rest string, ok bool) {
	for text != "" && text[0] != 'e' && text[0] != 'E' {
		if isDigit(text[0]) {
			dst = append(dst, text[0])
			text = text[1:]
			g.lastRun++
			continue
		}
		separator, size := utf8.DecodeRuneInString(text)
		if !strings.ContainsRune(digitSeparators, separator) {
			return nil, "", false
		}
		if g.separators == 0 {
			g.firstRun = g.lastRun
		} else if !g.isGroupBefore(separator) {
			return nil, "", false
		}
		g.previous = g.last
		g.last = separator
		g.lastRun = 0
		g.separators++
		text = text[size:]
	}
	return dst, text, len(dst) > 0
}

// isGroupBefore reports whether the last run, which lies between two separators, is a group of thousands.
func (g *digitGroups) isGroupBefore(next rune) bool {
	if !g.separatorsAgree() {
		return false
	}
	isIndian := g.lastRun == indianGroupDigits && g.last == ',' && next == ','
	return g.lastRun == GroupDigits || isIndian
}

func (g *digitGroups) separatorsAgree() bool {
	return g.previous == 0 || g.previous == g.last
}

// interpret gives the number's shape and mark, and says whether its last run of digits is a fraction.
func (g *digitGroups) interpret(digits []byte) (number Number, hasFraction, ok bool) {
	if g.separators == 0 {
		return Number{Shape: ShapeWhole, ZeroPadded: len(digits) > 1 && digits[0] == '0'}, false, true
	}
	startsLikeThousands := g.firstRun >= 1 && g.firstRun <= GroupDigits && digits[0] != '0'
	couldBeThousands := startsLikeThousands && g.lastRun == GroupDigits
	switch {
	case g.last != '.' && g.last != ',': // 1 234
		return Number{Shape: ShapeWhole}, false, couldBeThousands && g.separatorsAgree()
	case g.last == g.previous: // 1,234,567
		return Number{Shape: ShapeCertain, Mark: OtherMark(byte(g.last))}, false, couldBeThousands
	case g.separators == 1 && couldBeThousands: // 1,234
		return Number{Shape: ShapeAmbiguous, Mark: byte(g.last)}, true, true
	default: // 1,25 or 1.234,5
		return Number{Shape: ShapeCertain, Mark: byte(g.last)}, true, g.separators == 1 || startsLikeThousands
	}
}

func insertPoint(digits []byte, at int) []byte {
	digits = append(digits, 0)
	copy(digits[at+1:], digits[at:])
	digits[at] = '.'
	return digits
}

// parseExponent reads an ending such as e5, E+05 or e−5.
func parseExponent(text string) (int, bool) {
	if !isDigit(text[len(text)-1]) {
		return 0, false
	}
	exponent, err := strconv.Atoi(strings.Replace(text[1:], "−", "-", 1))
	return min(max(exponent, -maxExponent), maxExponent), err == nil
}

// toFloat gives the float64 nearest to digits, which may hold a point, times ten to the exponent.
func toFloat(digits []byte, exponent int, negative bool) float64 {
	if exponent != 0 {
		digits = append(digits, 'e')
		digits = strconv.AppendInt(digits, int64(exponent), 10)
	}
	value, _ := strconv.ParseFloat(string(digits), 64) // the only possible error leaves an infinity
	if negative {
		return math.Copysign(value, -1)
	}
	return value
}

// losesDigits reports whether a whole number is neither the shortest nor the exact spelling of its nearest float64.
func losesDigits(digits []byte, value float64) bool {
	if value < ExactWholeLimit {
		return false
	}
	shortest := strconv.FormatFloat(value, 'f', -1, 64)
	exact := strconv.FormatFloat(value, 'f', 0, 64)
	return string(digits) != shortest && string(digits) != exact
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isLetter(b byte) bool { return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' }
