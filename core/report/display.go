package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"importances/core/internal/order"
	"importances/core/table"
)

// shown is a column cut into few enough parts to be drawn, each with a label. Gaps are a part too.
type shown struct {
	codes  []int16
	labels []string
}

// show puts numbers into bins, and keeps the commonest labels.
func show(column *table.Column, parts int) shown {
	s := shown{codes: make([]int16, column.Len())}
	if column.Kind == table.Categorical {
		kept := commonest(column, parts)
		if len(kept) == len(column.Levels) {
			sortLevels(kept, column.Levels)
		}
		places := make([]int16, len(column.Levels)+1)
		for code := range column.Levels {
			places[code+1] = int16(len(kept))
		}
		for place, code := range kept {
			places[code+1], s.labels = int16(place), append(s.labels, shorten(column.Levels[code]))
		}
		if places[0] = -1; len(kept) < len(column.Levels) {
			s.labels = append(s.labels, "("+strconv.Itoa(len(column.Levels)-len(kept))+" others)")
		}
		for row, code := range column.Codes {
			s.codes[row] = places[code+1]
		}
	} else {
		sorted, start := order.Sort(column.Numbers), int32(0)
		cuts := sorted.Cuts(parts)
		order.Bin(s.codes, sorted, cuts)
		for _, end := range cuts {
			s.labels, start = append(s.labels, between(column.Numbers[sorted.Rows[start]], column.Numbers[sorted.Rows[end-1]], column.Kind)), end
		}
	}
	gap := int16(len(s.labels))
	for row, code := range s.codes {
		if code < 0 {
			s.codes[row], s.labels = gap, append(s.labels[:gap], "(missing)")
		}
	}
	return s
}

// sortLevels puts codes in the order of their labels, with numbers by size.
func sortLevels(codes []int32, levels []string) {
	slices.SortFunc(codes, func(a, b int32) int {
		x, _ := strconv.ParseFloat(levels[a], 64)
		y, _ := strconv.ParseFloat(levels[b], 64)
		return cmp.Or(cmp.Compare(x, y), compareLabels(levels[a], levels[b]))
	})
}

// commonest lists the codes of up to n labels, the commonest first.
func commonest(column *table.Column, n int) []int32 {
	keys := make([]uint64, len(column.Levels))
	for code, count := range column.Counts() {
		keys[code] = uint64(len(column.Codes)-count)<<32 | order.HashText(column.Levels[code])>>32
	}
	return order.Keys(keys)[:min(n, len(keys))]
}

func shorten(label string) string {
	if runes := []rune(label[:min(len(label), 400)]); len(runes) > 60 {
		return string(runes[:59]) + "…"
	}
	return label
}

// between writes a range of values.
func between(low, high float64, kind table.Kind) string {
	if low == high {
		return written(low, 0, kind)
	}
	return written(low, high-low, kind) + " to " + written(high, high-low, kind)
}

// written writes a value finely enough to be told from one a step away, or in full if step is 0.
func written(v, step float64, kind table.Kind) string {
	if kind == table.Date {
		t := time.Unix(int64(v), 0).UTC()
		year, month, day := t.Date()
		date, clock := fmt.Sprintf("%d-%02d-%02d", year, int(month), day), fmt.Sprintf("%02d:%02d", t.Hour(), t.Minute())
		switch {
		case v >= 0 && v < 86400:
			return clock
		case step > 3*86400 || math.Mod(v, 86400) == 0:
			return date
		}
		return date + " " + clock
	}
	if size := math.Abs(v); size >= 1e15 || size > 0 && size < 1e-6 && step < 1e-4 {
		return strconv.FormatFloat(v, 'g', 4, 64)
	}
	if step == 0 {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	places := min(max(2-int(math.Floor(math.Log10(step))), 0), 12)
	text := strconv.FormatFloat(v, 'f', places, 64)
	if places > 0 {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}

// steps cuts a range into equal parts.
type steps struct {
	low, high float64
	count     int
}

// of gives a value's part, the nearest if it is outside the range, and -1 for NaN.
func (s steps) of(v float64) int {
	switch {
	case v >= s.high:
		return s.count - 1
	case v > s.low:
		return min(int((v/2-s.low/2)/(s.high/2-s.low/2)*float64(s.count)), s.count-1)
	case v <= s.low:
		return 0
	}
	return -1
}

func (s steps) labels(kind table.Kind) []string {
	labels, width := make([]string, s.count), s.high/float64(s.count)-s.low/float64(s.count)
	for i := range labels {
		labels[i] = written(2*(s.low/2+(float64(i)+0.5)*(width/2)), 10*width, kind)
	}
	return labels
}
