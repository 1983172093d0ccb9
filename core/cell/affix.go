package cell

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// letteredCurrencies are written with letters. Those with a sign of their own are found by their Unicode class.
var letteredCurrencies = strings.Fields(
	"US$ R$ A$ C$ NZ$ HK$ USD EUR GBP CHF JPY CAD AUD INR SEK NOK DKK PLN kr. kr zł Kč руб. Rs.")

// affixes is what stood around a number's digits: at most one sign, and one percent sign or currency.
type affixes struct {
	hasSign, negative bool
	hasUnit, percent  bool
	// currency is as it was written, or empty.
	currency string
	// hasDash is set if the sign is a minus, and not brackets.
	hasDash bool
	// openBrackets is 1 after the opening bracket of an accountant's minus, and 0 again after the closing one.
	openBrackets int
}

// isAccountingZero reports whether the affixes were a currency and a dash with nothing left between them, as in $-.
// That is how a spreadsheet's accounting format shows zero.
func (a *affixes) isAccountingZero(rest string) bool {
	return rest == "" && a.hasDash && a.hasUnit && !a.percent
}

// side is one end of a text.
type side bool

const (
	front side = true
	back  side = false
)

// part gives so many bytes from this end of a text.
func (s side) part(text string, size int) string {
	if s == front {
		return text[:size]
	}
	return text[len(text)-size:]
}

// stripAffixes takes the sign, the percent sign, the currency and any spaces from around a number.
func stripAffixes(text string) (string, affixes) {
	var found affixes
	for text != "" && !isDigit(text[0]) {
		size := found.take(text, front)
		if size == 0 {
			break
		}
		text = text[size:]
	}
	for text != "" && !isDigit(text[len(text)-1]) {
		size := found.take(text, back)
		if size == 0 {
			break
		}
		text = text[:len(text)-size]
	}
	return text, found
}

// take records the affix at one end of text and returns its length in bytes, or 0 if there is none.
func (a *affixes) take(text string, end side) int {
	r, size := utf8.DecodeRuneInString(text)
	if end == back {
		r, size = utf8.DecodeLastRuneInString(text)
	}
	switch {
	case !a.hasSign && isSign(r, end):
		a.hasSign = true
		a.negative = r != '+'
		a.hasDash = a.negative
	case !a.hasSign && r == '(' && end == front:
		a.hasSign = true
		a.negative = true
		a.openBrackets++
	case a.openBrackets > 0 && r == ')' && end == back:
		a.openBrackets--
	case unicode.IsSpace(r):
	case a.hasUnit:
		return 0
	case r == '%' || unicode.Is(unicode.Sc, r):
		a.hasUnit = true
		a.percent = r == '%'
		if !a.percent {
			a.currency = end.part(text, size)
		}
	default:
		size = currencyLength(text, end)
		a.hasUnit = size > 0
		a.currency = end.part(text, size)
	}
	return size
}

// isSign accepts a hyphen or a minus at either end, as ledgers write them, and a dash or a plus in front.
func isSign(r rune, end side) bool {
	switch r {
	case '-', '−':
		return true
	case '–', '—', '+':
		return end == front
	}
	return false
}

// currencyLength is the length of the lettered currency at one end of text, or 0. Its letters must not touch
// a digit, since USD100 may as well be a code.
func currencyLength(text string, end side) int {
	for _, name := range letteredCurrencies {
		if len(text) <= len(name) {
			continue
		}
		if end == front && strings.HasPrefix(text, name) {
			touches := isLetter(name[len(name)-1]) && isDigit(text[len(name)])
			if !touches {
				return len(name)
			}
		}
		if end == back && strings.HasSuffix(text, name) {
			touches := isDigit(text[len(text)-len(name)-1])
			if !touches {
				return len(name)
			}
		}
	}
	return 0
}
