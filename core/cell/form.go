package cell

import (
	"math"
	"strings"
	"unicode"
)

// Form is the way in which a cell gives its number.
type Form uint8

// The forms, and their number.
const (
	// Exact is a number and no more.
	Exact Form = iota
	// Flagged has a mark for a footnote after it: 8.4 u, 8.4* or 8.4 (p).
	Flagged
	// Limit is known only to be below or above a number: <0.5, ≥100 or 65+.
	Limit
	// Range lies between two numbers: 10-12. Only ParseQuantity gives it.
	Range
	Forms
)

// maxFormBytes has room for two long numbers and a unit. It keeps long text from being tried in every form.
const maxFormBytes = 64

// ParseNumber reads a trimmed cell such as 1.5, "1 234,50 €", (12%), $(3.50), −3e-5, 1,00,000, １２, <0.5 or "8.4 u".
// A value too large for float64 is returned as infinite.
func ParseNumber(text string) (Number, bool) {
	if number, ok := parseExact(text); ok {
		return number, true
	}
	if len(text) > maxFormBytes {
		return Number{}, false
	}
	if hasOtherDigits(text) {
		return ParseNumber(withASCIIDigits(text))
	}
	unflagged := withoutFlag(text)
	if number, ok := parseLimit(unflagged); ok {
		return number, true
	}
	if len(unflagged) == len(text) {
		return Number{}, false
	}
	number, ok := parseExact(unflagged)
	number.Form = Flagged
	return number, ok
}

// IsNumber reports whether ParseNumber can read a trimmed cell.
func IsNumber(text string) bool {
	_, ok := ParseNumber(text)
	return ok
}

const (
	// flagLetters are those with which Eurostat marks a value as provisional, estimated, unreliable and so on.
	flagLetters = "bcdefnprsuz"
	// capitalFlags stand for estimated, provisional and revised.
	capitalFlags = "EPR"
	// maxFlagLetters is how many flags one value gets at most, as in "8.4 bep".
	maxFlagLetters = 3
)

// withoutFlag takes a flag off a text: stars or daggers, a letter in brackets, or flag letters after a space.
func withoutFlag(text string) string {
	if rest := strings.TrimRight(text, "*†‡"); len(rest) < len(text) {
		return strings.TrimSpace(rest)
	}
	if start := len(text) - len("(p)"); start > 0 && isLetter(text[start+1]) {
		opening, closing := text[start], text[start+2]
		if opening == '(' && closing == ')' || opening == '[' && closing == ']' {
			return strings.TrimSpace(text[:start])
		}
	}
	if space := strings.LastIndexByte(text, ' '); space > 0 && areFlagLetters(text[space+1:]) {
		return strings.TrimSpace(text[:space])
	}
	return text
}

func areFlagLetters(word string) bool {
	if len(word) == 1 && strings.Contains(capitalFlags, word) {
		return true
	}
	if word == "" || len(word) > maxFlagLetters || strings.Trim(word, flagLetters) != "" {
		return false
	}
	// "cr" and "sec" are no flags, but a b that stands apart is a break in the series far oftener than billions.
	return word == "b" || !endingOf(word).IsKnown()
}

// limitSigns gives the side of its limit on which each sign puts a value: -1, 1, or 0 if it may be the limit itself.
var limitSigns = []struct {
	sign string
	side float64
}{{"<=", 0}, {">=", 0}, {"≤", 0}, {"≥", 0}, {"<", -1}, {">", 1}, {"＜", -1}, {"＞", 1}}

// parseLimit reads a limit as the number half a step of its last digit beyond it: <0.5 is 0.45, and >100 is 100.5.
// That sorts it to the right side of the limit, and makes no outlier of it.
func parseLimit(text string) (Number, bool) {
	rest, found := strings.CutSuffix(text, "+")
	side := 0.0
	for i := 0; i < len(limitSigns) && !found; i++ {
		if rest, found = strings.CutPrefix(text, limitSigns[i].sign); found {
			side = limitSigns[i].side
		}
	}
	if !found {
		return Number{}, false
	}
	number, ok := parseExact(strings.TrimSpace(rest))
	number.Form = Limit
	if side != 0 {
		number.Value = halfStepBeyond(number.Value, number.decimals, side)
		number.AsThousands = halfStepBeyond(number.AsThousands, number.decimals-GroupDigits, side)
	}
	return number, ok
}

func halfStepBeyond(limit float64, decimals int, side float64) float64 {
	const maxDecimals = 300 // within float64's range
	stepsInOne := math.Pow10(min(max(decimals, 0), maxDecimals))
	return (math.Round(limit*stepsInOne) + side/2) / stepsInOne
}

// rangeSigns stand between the ends of a range.
var rangeSigns = []string{" to ", "–", "—", "~", "～", "-"}

// parseRange reads two rising numbers, such as 10-12 or "$5 to $7", as their middle.
func parseRange(text string) (Number, bool) {
	// The sign is looked for after the first digit, since a minus may come before that.
	firstDigit := max(strings.IndexFunc(text, unicode.IsDigit), 0)
	for _, sign := range rangeSigns {
		if at := strings.Index(text[firstDigit:], sign); at >= 0 {
			at += firstDigit
			return middleOf(strings.TrimSpace(text[:at]), strings.TrimSpace(text[at+len(sign):]))
		}
	}
	return Number{}, false
}

func middleOf(lowText, highText string) (Number, bool) {
	if strings.HasSuffix(highText, "%") && !strings.HasSuffix(lowText, "%") { // 10-20%
		lowText += "%"
	}
	low, lowOK := parseExact(lowText)
	high, highOK := parseExact(highText)
	if !lowOK || !highOK || low.ZeroPadded || high.ZeroPadded {
		return Number{}, false
	}
	// The end that says more about the decimal mark speaks for both.
	middle := high
	if high.Shape == ShapeWhole || low.Shape == ShapeCertain {
		middle = low
	}
	if middle.Shape == ShapeCertain {
		from, to := low.Under(middle.Mark), high.Under(middle.Mark)
		return Number{Value: (from + to) / 2, Mark: middle.Mark, Shape: ShapeCertain, Form: Range}, from < to
	}
	otherMark := OtherMark(middle.Mark)
	middle.Form = Range
	middle.Value = (low.Value + high.Value) / 2
	middle.AsThousands = (low.Under(otherMark) + high.Under(otherMark)) / 2
	return middle, low.Value < high.Value || low.Under(otherMark) < high.Under(otherMark)
}
