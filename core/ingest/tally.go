package ingest

import (
	"math"
	"slices"
	"strings"

	"importances/core/cell"
	"importances/core/table"
)

// tally counts a column's cells by what they can be read as. The column's format is chosen from it.
type tally struct {
	// values counts the cells that are present. Those that are neither dates nor words are numbers.
	values int
	words  int
	// dates counts the cells that are dates in any order, and datesByOrder those that are in each.
	dates        int
	datesByOrder [cell.DateOrders]int
	// placeholders counts the cells that are missing only among numbers, such as a dash or "inf".
	placeholders int
	// infinite counts the spellings of infinity, and the numbers too large for float64.
	infinite int
	// zeroPadded counts numbers such as 007, and tooLong whole numbers that would lose digits.
	zeroPadded, tooLong int
	shapes              shapesByMark

	// firstWords holds the first few different words, and firstWordLine the line of the first, if it is known.
	firstWords    []string
	firstWordLine int
	// ambiguousDate is the first date whose value depends on the order.
	ambiguousDate string
}

// shapesByMark holds the shapes of number that were seen with each decimal mark.
type shapesByMark struct{ point, comma cell.Shape }

func (s *shapesByMark) add(mark byte, shapes cell.Shape) {
	if mark == ',' {
		s.comma |= shapes
	} else {
		s.point |= shapes
	}
}

// has reports whether any of the shapes was seen, with either mark.
func (s shapesByMark) has(shapes cell.Shape) bool { return (s.point|s.comma)&shapes != 0 }

// provenMark is the one decimal mark that the numbers prove, or 0 if they prove neither or both.
func (s shapesByMark) provenMark() byte {
	point := s.point&cell.ShapeCertain != 0
	comma := s.comma&cell.ShapeCertain != 0
	switch {
	case point && !comma:
		return '.'
	case comma && !point:
		return ','
	}
	return 0
}

func (t *tally) numbers() int { return t.values - t.dates - t.words }

// isEmpty reports whether every cell so far would be missing in a column of any kind.
func (t *tally) isEmpty() bool { return t.values+t.placeholders == 0 }

// add counts a trimmed cell that occurs count times. It returns the cell's value under the format, or NaN.
func (t *tally) add(text string, count int, f format, listed *exceptions) float64 {
	switch listed.presence(text) {
	case cell.Missing:
		return math.NaN()
	case cell.Placeholder:
		t.placeholders += count
		return math.NaN()
	case cell.Infinite:
		t.placeholders += count
		t.infinite += count
		return math.NaN()
	case cell.Present:
		t.values += count
	}
	if f.kind == table.Date {
		if seconds, ok := t.addDate(text, count, f.dateOrder); ok {
			return seconds
		}
	}
	if number, ok := cell.ParseNumber(text); ok {
		return t.addNumber(number, count, f)
	}
	if _, ok := t.addDate(text, count, f.dateOrder); !ok {
		t.addWord(text, count)
	}
	return math.NaN()
}

func (t *tally) addNumber(number cell.Number, count int, f format) float64 {
	t.shapes.add(number.Mark, number.Shape)
	if number.ZeroPadded {
		t.zeroPadded += count
	}
	if number.TooLong {
		t.tooLong += count
	}
	value := number.Value
	if number.Shape == cell.ShapeAmbiguous && number.Mark != f.decimalMark {
		value = number.AsThousands
	}
	if math.IsInf(value, 0) {
		t.infinite += count
		return math.NaN()
	}
	if f.kind != table.Numeric {
		return math.NaN()
	}
	return value
}

// addDate counts a cell if it is a date in any order, and returns its value in the given one.
func (t *tally) addDate(text string, count int, order cell.DateOrder) (float64, bool) {
	times, ok := cell.ParseDate(text)
	if !ok {
		return 0, false
	}
	t.dates += count
	previous := math.NaN()
	for each, seconds := range times {
		if math.IsNaN(seconds) {
			continue
		}
		t.datesByOrder[each] += count
		disagrees := !math.IsNaN(previous) && seconds != previous
		if disagrees && t.ambiguousDate == "" {
			t.ambiguousDate = strings.Clone(text)
		}
		previous = seconds
	}
	return times[order], true
}

func (t *tally) addWord(text string, count int) {
	t.words += count
	// One more than fewWords is enough to know that there are not few.
	if t.hasFewWords() && !slices.Contains(t.firstWords, text) {
		t.firstWords = append(t.firstWords, strings.Clone(text))
	}
}

// bestDateOrders lists the orders that fit the most cells.
func (t *tally) bestDateOrders() []cell.DateOrder {
	most := slices.Max(t.datesByOrder[:])
	var best []cell.DateOrder
	for order := range cell.DateOrders {
		if t.datesByOrder[order] == most {
			best = append(best, order)
		}
	}
	return best
}

// differsUnder reports whether any cell so far has another value under one format than under the other.
func (t *tally) differsUnder(a, b format) bool {
	if a.kind != b.kind {
		return true
	}
	if a.kind == table.Date {
		bothFitAll := min(t.datesByOrder[a.dateOrder], t.datesByOrder[b.dateOrder]) == t.dates
		return a.dateOrder != b.dateOrder && (t.ambiguousDate != "" || !bothFitAll)
	}
	return a.decimalMark != b.decimalMark && t.shapes.has(cell.ShapeAmbiguous)
}
