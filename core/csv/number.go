package csv

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// number is a cell read as a number.
type number struct {
	// value takes mark, if there is one, as the decimal mark.
	value float64
	// thousands is the value if an ambiguous mark separates thousands instead.
	thousands float64
	// mark is the decimal mark that the spelling implies or, if the shape is ambiguous, the mark in it.
	mark  byte
	shape uint8
	// padded is set for a whole number with leading zeros, which is more likely a code.
	padded bool
	// long is set for a whole number with more digits than float64 holds.
	long bool
}

func isDigit(b byte) bool  { return b-'0' < 10 }
func isLetter(b byte) bool { return (b|0x20)-'a' < 26 }

func otherMark(mark byte) byte { return '.' + ',' - mark }

// parseNumber reads a trimmed cell such as 1.5, "1 234,50 €", (12%), −3e-5 or 1,00,000.
// A value too large for float64 is returned as infinite.
func parseNumber(text string) (n number, ok bool) {
	text, negative, percent := undress(text)
	var buffer [40]byte
	digits, rest, ok := n.mantissa(buffer[:0], text)
	if !ok {
		return n, false
	}
	exponent := 0
	if rest != "" {
		var err error
		if rest[0]|0x20 != 'e' || len(rest) < 2 || !isDigit(rest[len(rest)-1]) {
			return n, false
		}
		if exponent, err = strconv.Atoi(strings.Replace(rest[1:], "−", "-", 1)); err != nil {
			return n, false
		}
		exponent, n.padded = min(max(exponent, -1e8), 1e8), false
		if n.shape == shapeAmbiguous {
			n.shape = shapeSure
		}
	}
	if percent {
		exponent -= 2
	}
	n.value = scaled(digits, exponent, negative)
	n.long = n.shape == shapeWhole && exponent == 0 && losesDigits(digits, math.Abs(n.value))
	if n.shape == shapeAmbiguous {
		n.thousands = scaled(digits, exponent+3, negative)
	}
	return n, true
}

// losesDigits reports whether a whole number is neither of the ways to write its nearest float64.
func losesDigits(digits []byte, value float64) bool {
	return value >= 1<<53 && string(digits) != strconv.FormatFloat(value, 'f', -1, 64) && string(digits) != strconv.FormatFloat(value, 'f', 0, 64)
}

func scaled(digits []byte, exponent int, negative bool) float64 {
	if exponent != 0 {
		digits = strconv.AppendInt(append(digits, 'e'), int64(exponent), 10)
	}
	value, _ := strconv.ParseFloat(view(digits), 64) // the only possible error leaves an infinity
	if negative {
		return math.Copysign(value, -1)
	}
	return value
}

// mantissa appends the digits of text to dst with a point for the decimal mark, notes its shape, and
// returns what follows them.
func (n *number) mantissa(dst []byte, text string) (digits []byte, rest string, ok bool) {
	var grouper, mark rune // the separator seen between groups, and the last separator
	run, first, separators := 0, 0, 0
	for text != "" && text[0]|0x20 != 'e' {
		if isDigit(text[0]) {
			dst, text = append(dst, text[0]), text[1:]
			run++
			continue
		}
		r, size := utf8.DecodeRuneInString(text)
		if !strings.ContainsRune(".,'’ \u00a0\u202f\u2009", r) {
			return nil, "", false
		}
		// The run just ended is a group if a separator came before it. Groups of two are Indian.
		if separators == 0 {
			first = run
		} else if grouper != 0 && mark != grouper || run != 3 && (run != 2 || mark != ',' || r != ',') {
			return nil, "", false
		}
		grouper, mark, text, run = mark, r, text[size:], 0
		separators++
	}
	if len(dst) == 0 {
		return nil, "", false
	}
	groupable := first >= 1 && first <= 3 && dst[0] != '0'
	switch decimal := mark == '.' || mark == ','; {
	case separators == 0:
		n.shape, n.padded = shapeWhole, len(dst) > 1 && dst[0] == '0'
		return dst, text, true
	case !decimal || mark == grouper: // only thousands
		n.shape = shapeWhole
		if decimal {
			n.shape, n.mark = shapeSure, otherMark(byte(mark))
		}
		return dst, text, groupable && run == 3 && (grouper == 0 || grouper == mark)
	case separators == 1 && groupable && run == 3:
		n.shape = shapeAmbiguous
	default:
		n.shape = shapeSure
	}
	n.mark = byte(mark)
	point := len(dst) - run
	dst = append(dst, 0)
	copy(dst[point+1:], dst[point:])
	dst[point] = '.'
	return dst, text, separators == 1 || groupable
}

// currencies are the signs written with letters. Those with a sign of their own are found by Unicode class.
var currencies = strings.Fields("US$ R$ A$ C$ NZ$ HK$ USD EUR GBP CHF JPY CAD AUD INR SEK NOK DKK PLN kr. kr zł Kč руб. Rs.")

// undress strips the sign, the percent sign and the currency from around a number.
func undress(text string) (bare string, negative, percent bool) {
	if len(text) > 2 && text[0] == '(' && text[len(text)-1] == ')' {
		text, negative = text[1:len(text)-1], true
	}
	signed, unit := negative, false
	for _, front := range [2]bool{true, false} {
		for text != "" {
			r, size := utf8.DecodeRuneInString(text)
			if !front {
				r, size = utf8.DecodeLastRuneInString(text)
			}
			if r < utf8.RuneSelf && isDigit(byte(r)) {
				break
			}
			switch {
			case !signed && (r == '-' || r == '−' || r == '–' && front || r == '+' && front):
				signed, negative = true, r != '+'
			case unicode.IsSpace(r):
			case unit:
				size = 0
			case r == '%' || unicode.Is(unicode.Sc, r):
				unit, percent = true, r == '%'
			default:
				size = currencyAt(text, front)
				unit = size > 0
			}
			if size == 0 {
				break
			}
			if front {
				text = text[size:]
			} else {
				text = text[:len(text)-size]
			}
		}
	}
	return text, negative, percent
}

// currencyAt is the length of the currency at one end of text. One made of letters alone needs a space
// beside it, since USD100 may as well be a code.
func currencyAt(text string, front bool) int {
	for _, name := range currencies {
		if len(text) <= len(name) {
			continue
		}
		if front && strings.HasPrefix(text, name) && (!isDigit(text[len(name)]) || !isLetter(name[len(name)-1])) ||
			!front && strings.HasSuffix(text, name) && !isDigit(text[len(text)-len(name)-1]) {
			return len(name)
		}
	}
	return 0
}
