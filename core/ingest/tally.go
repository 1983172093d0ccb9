package ingest

import (
	"maps"
	"math"
	"slices"
	"strings"

	"importances/core/cell"
	"importances/core/table"
)

// tally counts a column's cells by what they can be read as. The column's format is chosen from it.
type tally struct {
	// values counts the cells that are present. Those that are no dates or words, and have no ending, are numbers.
	values int
	words  int
	// withEnding counts the cells such as "12 kg", and endings those with each ending.
	withEnding int
	endings    endingCounts
	// byForm counts the flagged numbers, the limits and the ranges. Exact numbers are not counted.
	byForm [cell.Forms]int
	// numbersAsDates counts the numbers that may stand for dates, in a column that is named like one.
	numbersAsDates int
	// reachesPast1970 is set if any of those would be a date after 1970.
	reachesPast1970 bool
	// dates counts the cells that are dates in any order, and datesByOrder those that are in each.
	dates        int
	datesByOrder [cell.DateOrders]int
	// placeholders counts the cells that are missing only among numbers, such as a dash or "inf".
	placeholders int
	// infinite counts the spellings of infinity, and the numbers too large for float64.
	infinite int
	// zeroPadded counts numbers such as 007, and longCodes those that are Number.LongCode.
	zeroPadded, longCodes int
	shapes                shapesByMark
	signs                 unitSigns

	// firstWords holds the first few different words, and firstWordLine the line of the first, if it is known.
	firstWords    []string
	firstWordLine int
	// ambiguousDate is the first date whose value depends on the order.
	ambiguousDate string
	examples      examples
}

// examples holds the first cell of each sort, for notes to quote. Cells that took a shortcut are not among them.
type examples struct {
	// number is an exact number that stands for no date, and code one that has leading zeros or is too long.
	number, code       string
	date, numberAsDate string
	byForm             [cell.Forms]string
	// misfit is a date that each order cannot read.
	misfit [cell.DateOrders]string
}

// keepFirst makes a cell that was counted the example, if there is none yet.
func keepFirst(example *string, text string, count int) {
	if *example == "" && count > 0 {
		*example = strings.Clone(text)
	}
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

func (t *tally) numbers() int { return t.values - t.dates - t.words - t.withEnding }

// fitting counts the cells that have a value under a format.
func (t *tally) fitting(f format) int {
	switch {
	case f.kind == table.Date:
		return t.datesByOrder[f.dateOrder] + t.numbersAsDates
	case len(f.factors) > 0:
		return t.numbers() - t.byForm[cell.Flagged] + t.endings.cellsWith(f.factors.reads)
	}
	return t.numbers()
}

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
		return t.addNumber(text, number, count, f)
	}
	if _, ok := t.addDate(text, count, f.dateOrder); ok {
		return math.NaN()
	}
	number, ending, ok := cell.ParseQuantity(text)
	switch {
	case ok && ending == "":
		return t.addNumber(text, number, count, f)
	case ok && number.Form != cell.Flagged && t.endings.add(ending, text, count):
		t.withEnding += count
		t.addSpelling(text, number, count)
		if f.kind == table.Numeric && f.factors.reads(ending) {
			return t.finite(number.Times(f.factors[ending], f.decimalMark), count)
		}
	default:
		t.addWord(text, count)
	}
	return math.NaN()
}

// addSpelling counts what a number's spelling shows.
func (t *tally) addSpelling(text string, number cell.Number, count int) {
	t.shapes.add(number.Mark, number.Shape)
	t.signs.add(text, number, count)
	if number.Form != cell.Exact {
		t.byForm[number.Form] += count
		keepFirst(&t.examples.byForm[number.Form], text, count)
	}
	if number.ZeroPadded {
		t.zeroPadded += count
		keepFirst(&t.examples.code, text, count)
	}
	if number.LongCode {
		t.longCodes += count
		keepFirst(&t.examples.code, text, count)
	}
}

func (t *tally) addNumber(text string, number cell.Number, count int, f format) float64 {
	t.addSpelling(text, number, count)
	value := t.finite(number.Under(f.decimalMark), count)
	seconds := math.NaN()
	if f.namedLikeDate && number.Form == cell.Exact && number.Shape != cell.ShapeAmbiguous {
		seconds = cell.NumberAsDate(value)
	}
	if !math.IsNaN(seconds) {
		t.numbersAsDates += count
		t.reachesPast1970 = t.reachesPast1970 || seconds > 0
		keepFirst(&t.examples.numberAsDate, text, count)
	} else if number.Form == cell.Exact {
		keepFirst(&t.examples.number, text, count)
	}

	// Beside a unit such as h, the d of "5 d" is no flag.
	mayBeOtherUnit := number.Form == cell.Flagged && len(f.factors) > 0
	switch {
	case f.kind == table.Date:
		return seconds
	case f.kind == table.Numeric && !mayBeOtherUnit:
		return value
	}
	return math.NaN()
}

// finite gives a value back, unless it is infinite. Then it is counted, and NaN.
func (t *tally) finite(value float64, count int) float64 {
	if math.IsInf(value, 0) {
		t.infinite += count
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
	keepFirst(&t.examples.date, text, count)
	previous := math.NaN()
	for each, seconds := range times {
		if math.IsNaN(seconds) {
			keepFirst(&t.examples.misfit[each], text, count)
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
	if a.kind != b.kind || !maps.Equal(a.factors, b.factors) {
		return true
	}
	if a.kind == table.Date {
		bothFitAll := min(t.datesByOrder[a.dateOrder], t.datesByOrder[b.dateOrder]) == t.dates
		return a.dateOrder != b.dateOrder && (t.ambiguousDate != "" || !bothFitAll)
	}
	return a.decimalMark != b.decimalMark && t.shapes.has(cell.ShapeAmbiguous)
}
