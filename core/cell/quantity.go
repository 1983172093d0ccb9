package cell

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Ending is what follows a number, such as kg, k or CR, in one spelling for all its variants. It is empty if
// nothing does.
type Ending string

// The endings of a ledger. Which of the two is negative depends on whose ledger it is.
const (
	Credit Ending = "cr"
	Debit  Ending = "dr"
)

// scales holds the endings that may multiply a number.
var scales = map[Ending]float64{
	"k": 1e3, "thousand": 1e3, "tsd": 1e3, "万": 1e4, "lac": 1e5, "lakh": 1e5, "crore": 1e7, "億": 1e8, "亿": 1e8,
	"m": 1e6, "M": 1e6, "Mm": 1e6, "mn": 1e6, "Mn": 1e6, "mio": 1e6, "Mio": 1e6, "million": 1e6,
	"b": 1e9, "bn": 1e9, "mrd": 1e9, "Mrd": 1e9, "billion": 1e9, "trillion": 1e12,
}

// measures are common units of measure. Any other word may be a unit too, but needs more evidence.
var measures = strings.Fields(`mg g kg t lb oz mm cm m km in ft yd mi mile m2 m3 m² m³ km2 km² sqft sqm ha acre
	ml cl dl l cc gal ms sec second min minute h hr hour day week month yr year ° °c °f ℃ mph km/h kph m/s rpm mpg kmpl
	kw kwh Mw hp bhp mv mah hz khz Mhz ghz kb Mb gb tb pa kpa hpa bar psi mmhg bpm db cal kcal ppm ppb mg/l mg/dl mmol/l`)

// Scale is what an ending may multiply its number by, or 0.
func (e Ending) Scale() float64 { return scales[e] }

// IsSign reports whether an ending may stand for plus or minus.
func (e Ending) IsSign() bool { return e == Credit || e == Debit }

// IsMeasure reports whether an ending is a common unit of measure.
func (e Ending) IsMeasure() bool { return slices.Contains(measures, string(e)) }

// IsKnown reports whether an ending is a scale, a sign or a common unit.
func (e Ending) IsKnown() bool { return e.Scale() != 0 || e.IsSign() || e.IsMeasure() }

// maxSymbolBytes is the length up to which an ending is taken for a symbol, such as MW or ms, and not for a word.
const maxSymbolBytes = 3

// endingOf drops what does not change a unit: case, spaces, full stops and a plural's s.
func endingOf(written string) Ending {
	var spelling strings.Builder
	for _, r := range written {
		if r != ' ' && r != '.' {
			spelling.WriteRune(unicode.ToLower(r))
		}
	}
	ending := spelling.String()
	if len(ending) >= maxSymbolBytes && !strings.HasSuffix(ending, "/s") {
		ending = strings.TrimSuffix(ending, "s")
	}
	if len(written) <= maxSymbolBytes && written[0] == 'M' { // mega is not milli
		ending = "M" + ending[1:]
	}
	return Ending(ending)
}

// ParseQuantity reads a trimmed cell that is a number only if its column says so: a range such as 10-12, or a number
// of any form with an ending, such as "12 kg", "<5 mg/L" or $1.2M. The ending leaves the number as it is.
func ParseQuantity(text string) (number Number, ending Ending, ok bool) {
	if len(text) > maxFormBytes {
		return Number{}, "", false
	}
	if hasOtherDigits(text) {
		return ParseQuantity(withASCIIDigits(text))
	}
	if number, ok = parseRange(text); ok {
		return number, "", true
	}
	start := startOfEnding(text)
	if start < 0 {
		return Number{}, "", false
	}
	amount := strings.TrimSpace(text[:start])
	if number, ok = ParseNumber(amount); !ok {
		number, ok = parseRange(amount)
	}
	if !ok || number.ZeroPadded || !mayBeUnit(text[start:]) {
		return Number{}, "", false
	}
	return number, endingOf(text[start:]), true
}

// startOfEnding finds the first letter or unit's sign after a text's last number, or gives -1.
func startOfEnding(text string) int {
	// A power, as in m2, belongs to the unit.
	if last := len(text) - 1; last > 0 && isLetter(text[last-1]) && (text[last] == '2' || text[last] == '3') {
		text = text[:last]
	}
	lastDigit := strings.LastIndexAny(text, "0123456789")
	if lastDigit < 0 {
		return -1
	}
	offset := strings.IndexFunc(text[lastDigit:], isUnitLetter)
	if offset < 0 {
		return -1
	}
	return lastDigit + offset
}

func isUnitLetter(r rune) bool {
	return unicode.IsLetter(r) || strings.ContainsRune("°℃℉‰\"", r)
}

// maxUnitLetters has room for "square metres".
const maxUnitLetters = 14

// mayBeUnit reports whether a text is a short word or two, such as "sq. ft" or "kg/m2", and does not make an ordinal.
func mayBeUnit(text string) bool {
	if utf8.RuneCountInString(text) > maxUnitLetters || strings.Count(text, " ") > 1 {
		return false
	}
	for _, r := range text {
		if !isUnitLetter(r) && !strings.ContainsRune(" ./·23²³", r) {
			return false
		}
	}
	firstWord, _, _ := strings.Cut(text, " ")
	return !slices.ContainsFunc(ordinalEndings, func(ordinal string) bool { return strings.EqualFold(firstWord, ordinal) })
}
