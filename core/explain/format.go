package explain

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"importances/core/table"
)

const (
	// maxLabelLength is in characters.
	maxLabelLength = 60
	secondsPerDay  = 24 * 60 * 60
	// longSpan is the length of a range beyond which its dates are written without their times.
	longSpan = 3 * secondsPerDay
	// A number is written with an exponent from hugeNumber up, and below tinyNumber unless its range is wider than
	// tinySpan.
	hugeNumber, tinyNumber, tinySpan = 1e15, 1e-6, 1e-4
	exponentDigits                   = 4
	// spanDigits is the number of significant digits to which a range's width can be read from its ends.
	spanDigits  = 3
	maxDecimals = 12
)

func shorten(label string) string {
	// A label may be a megabyte long, so look at no more than is needed.
	start := []rune(label[:min(len(label), (maxLabelLength+1)*utf8.UTFMax)])
	if len(start) > maxLabelLength {
		return string(start[:maxLabelLength-1]) + "…"
	}
	return label
}

func formatRange(low, high float64, kind table.Kind) string {
	if low == high {
		return formatValue(low, 0, kind)
	}
	return formatValue(low, high-low, kind) + " to " + formatValue(high, high-low, kind)
}

// formatValue writes a value finely enough for a range of the given span, or in full if that is 0.
func formatValue(value, span float64, kind table.Kind) string {
	if kind == table.Date {
		return formatDate(value, span)
	}
	size := math.Abs(value)
	tiny := size > 0 && size < tinyNumber && span < tinySpan
	if tiny || size >= hugeNumber {
		return strconv.FormatFloat(value, 'g', exponentDigits, 64)
	}
	if span == 0 {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	decimals := spanDigits - 1 - int(math.Floor(math.Log10(span)))
	decimals = min(max(decimals, 0), maxDecimals)
	text := strconv.FormatFloat(value, 'f', decimals, 64)
	if decimals > 0 {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}

func formatDate(seconds, span float64) string {
	date, clock := table.ISODate(seconds)
	clock = clock[:len("00:00")]
	isTimeOfDay := seconds >= 0 && seconds < secondsPerDay
	isMidnight := math.Mod(seconds, secondsPerDay) == 0
	switch {
	case isTimeOfDay:
		return clock
	case isMidnight || span > longSpan:
		return date
	}
	return date + " " + clock
}
