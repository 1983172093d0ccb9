package csv

import (
	"math"
	"slices"
	"strings"

	"importances/core/table"
)

// plan is how a column's cells are turned into values.
type plan struct {
	kind table.Kind
	// decimal is the mark, for numbers that can be read both ways.
	decimal byte
	// reading is one of the dateReadings.
	reading int
}

// marked records the shapes of number seen with each decimal mark.
type marked struct{ point, comma uint8 }

func (m *marked) add(mark byte, shapes uint8) {
	if mark == ',' {
		m.comma |= shapes
	} else {
		m.point |= shapes
	}
}

func (m marked) either(shape uint8) bool { return (m.point|m.comma)&shape != 0 }

// evidence is what a column's cells have shown about its kind.
type evidence struct {
	// values counts the cells that are not absent; those that are not dates or words are numbers.
	values int
	// dates counts the cells with any reading as a date, and readable those with each.
	dates    int
	readable [dateReadings]int
	words    int
	// padded counts numbers such as 007; dashes, cells that are missing only among numbers.
	padded, dashes, infinite int
	// long counts whole numbers that would lose digits.
	long   int
	shapes marked
	// examples holds the first few different words, and firstLine the line of the first.
	examples  []string
	firstLine int
	// doubtful is the first date that could be read in more than one way.
	doubtful string
}

const maxExamples = 9

// add weighs a trimmed cell that occurs count times, and returns its value under a plan for numbers or dates.
func (e *evidence) add(cell string, count int, options *Options, p plan) float64 {
	switch absenceOf(options, cell) {
	case infinite:
		e.infinite += count
		fallthrough
	case absentAmongNumbers:
		e.dashes += count
		fallthrough
	case absent:
		return math.NaN()
	case present:
	}
	e.values += count
	if p.kind == table.Date {
		if value, ok := e.addDate(cell, count, p); ok {
			return value
		}
	}
	if n, ok := parseNumber(cell); ok {
		return e.addNumber(n, count, p)
	}
	if _, ok := e.addDate(cell, count, p); !ok {
		e.words += count
		if len(e.examples) < maxExamples && !slices.Contains(e.examples, cell) {
			e.examples = append(e.examples, strings.Clone(cell))
		}
	}
	return math.NaN()
}

func (e *evidence) addNumber(n number, count int, p plan) float64 {
	e.shapes.add(n.mark, n.shape)
	if n.padded {
		e.padded += count
	}
	if n.long {
		e.long += count
	}
	if n.shape == shapeAmbiguous && n.mark != p.decimal {
		n.value = n.thousands
	}
	if math.IsInf(n.value, 0) {
		e.infinite += count
		return math.NaN()
	}
	if p.kind != table.Numeric {
		return math.NaN()
	}
	return n.value
}

func (e *evidence) addDate(cell string, count int, p plan) (float64, bool) {
	r, ok := parseDate(cell)
	if !ok {
		return 0, false
	}
	e.dates += count
	seen := math.NaN()
	for reading, seconds := range r {
		if math.IsNaN(seconds) {
			continue
		}
		e.readable[reading] += count
		if e.doubtful == "" && seconds != seen && !math.IsNaN(seen) {
			e.doubtful = strings.Clone(cell)
		}
		seen = seconds
	}
	return r[p.reading], true
}

func (e *evidence) numbers() int { return e.values - e.dates - e.words }

// kind decides a column's kind. Varied says whether it has more than 20 different values.
func (e *evidence) kind(varied func() bool) table.Kind {
	kind, fit := table.Numeric, e.numbers()
	if dates := slices.Max(e.readable[:]); dates > fit {
		kind, fit = table.Date, dates
	}
	strays, few := e.values-fit, len(e.examples) < maxExamples
	switch {
	case fit == 0 && e.values+e.dashes-e.infinite > 0, kind == table.Numeric && (200*e.padded > fit || e.long > 1 && 4*e.long > 3*fit):
		return table.Categorical
	case 100*strays <= e.values, few && 20*strays <= e.values, strays == 1 && fit >= 4:
		return kind
	case len(e.examples) <= 2 && strays == e.words && strays < fit && varied(): // measurements, and a word for "not measured"
		return kind
	}
	return table.Categorical
}

// tellsApart reports whether any cell so far has another value under one plan than under the other.
func (e *evidence) tellsApart(a, b plan) bool {
	switch {
	case a.kind != b.kind:
		return true
	case a.kind == table.Date:
		return a.reading != b.reading && (e.doubtful != "" || min(e.readable[a.reading], e.readable[b.reading]) < e.dates)
	}
	return a.decimal != b.decimal && e.shapes.either(shapeAmbiguous)
}
