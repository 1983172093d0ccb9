package ingest

import (
	"cmp"
	"maps"
	"slices"

	"importances/core/cell"
	"importances/core/fault"
	"importances/core/table"
)

// lossNotes tells of the cells of a column of numbers or dates that count as missing without saying that they are.
func (t *tally) lossNotes(name string, f format) []table.Note {
	var notes []table.Note
	if t.fitting(f) < t.values {
		notes = append(notes, t.strayNote(name, f))
	}
	if t.infinite > 0 {
		notes = append(notes, table.Notef("infinite", []string{name},
			"In %s, %s counted as missing. To score such rows, put a large number there.",
			fault.Quote(name), fault.Count(t.infinite, "infinite value")))
	}
	return notes
}

func (t *tally) strayNote(name string, f format) table.Note {
	expected := "a number"
	if f.kind == table.Date {
		expected = "a date"
	}
	advice := "If the column holds labels, it can be read as such."
	remedy := readAsLabels(name)
	if f.kind == table.Numeric && t.hasScalesOrSigns() && !maps.Equal(f.factors, t.likeliestFactors()) {
		advice = "An ending may change a number's size or sign. Read as numbers, " + t.meaningsOfEndings() + "."
		remedy = readAsNumbers(name)
	}
	note := table.Notef("stray-values", []string{name}, "In %s, %s could not be read as %s%s and counted as missing. %s",
		fault.Quote(name), fault.Count(t.values-t.fitting(f), "cell"), expected, t.strayExample(f), advice)
	return note.WithRemedy(remedy)
}

// strayExample gives the first stray in brackets, with its line if that is known, or nothing.
func (t *tally) strayExample(f format) string {
	examples := t.strayExamples(f)
	if len(examples) == 0 {
		return ""
	}
	example := fault.Quote(examples[0])
	if t.firstWordLine > 0 {
		example += " on line " + fault.Number(t.firstWordLine)
	}
	return " (" + example + ")"
}

func readAsLabels(names ...string) *table.Remedy {
	return &table.Remedy{Label: "Read as labels", Changes: []table.Change{
		{Option: "categorical", Action: table.Add, Values: names},
		{Option: "numeric", Action: table.Remove, Values: names},
	}}
}

// usedFormats gathers the decimal marks and date orders that columns' values depend on, each as its option spells it.
type usedFormats struct {
	marks, orders []string
	// guessedFor lists the columns for which each mark or order was a guess.
	guessedFor map[string][]string
	// ambiguousDate is an example from the first such column that has one.
	ambiguousDate string
	// mixed lists the columns whose numbers follow two conventions.
	mixed []string
}

func newUsedFormats() *usedFormats { return &usedFormats{guessedFor: map[string][]string{}} }

func (u *usedFormats) add(name string, t *tally, choice formatChoice) {
	f := choice.format
	var setting string
	switch {
	case f.kind == table.Numeric && t.shapes.has(cell.ShapeCertain|cell.ShapeAmbiguous):
		setting = string(rune(f.decimalMark))
		u.marks = appendIfNew(u.marks, setting)
	case f.kind == table.Date && f.dateOrder != cell.DottedTime && t.dependsOnDateOrder():
		setting = dateOrderNames[f.dateOrder]
		u.orders = appendIfNew(u.orders, setting)
	default:
		return
	}
	if choice.mixesMarks {
		u.mixed = append(u.mixed, name)
	} else if choice.guessed {
		u.guessedFor[setting] = append(u.guessedFor[setting], name)
		u.ambiguousDate = cmp.Or(u.ambiguousDate, t.ambiguousDate)
	}
}

// dependsOnDateOrder reports whether some order would give a date another value, or none.
func (t *tally) dependsOnDateOrder() bool {
	return t.ambiguousDate != "" || slices.Min(t.datesByOrder[:]) < t.dates
}

func appendIfNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// guessNotes tells of each mark and order that was a guess.
func (u *usedFormats) guessNotes() []table.Note {
	var notes []table.Note
	if u.mixed != nil {
		note := table.Notef("ambiguous-numbers", u.mixed, "In %s, numbers are written in two ways: a comma or a point "+
			"seems to mark decimals in some cells of the file, and thousands in others. Some may be read a thousand "+
			"times too large or too small. Check them, and write them all one way.", fault.List(u.mixed, listedColumns))
		notes = append(notes, note.WithRemedy(table.ChooseRemedy("decimal")))
	}
	for _, mark := range []byte{'.', ','} {
		names := u.guessedFor[string(rune(mark))]
		if names == nil {
			continue
		}
		note := table.Notef("ambiguous-numbers", names, "In %s, numbers like 1,234 or 1.234 can be read in two ways. "+
			`"%c" was taken as the decimal mark; if that is wrong, choose "%c".`,
			fault.List(names, listedColumns), mark, cell.OtherMark(mark))
		notes = append(notes, note.WithRemedy(table.ChooseRemedy("decimal")))
	}
	for order, firstPart := range []string{cell.DayFirst: "day", cell.MonthFirst: "month", cell.YearFirst: "year"} {
		names := u.guessedFor[dateOrderNames[order]]
		if names == nil {
			continue
		}
		note := table.Notef("ambiguous-dates", names, "In %s, dates like %s do not show which part is the day. "+
			`They were read with the %s first; if that is wrong, choose another order.`,
			fault.List(names, listedColumns), fault.Quote(u.ambiguousDate), firstPart)
		notes = append(notes, note.WithRemedy(table.ChooseRemedy("dates")))
	}
	return notes
}

// record puts the mark and the order into the settings if the columns agree on them. If they do not, reading
// with the option unset is what gives the same table again.
func (u *usedFormats) record(settings *Options) {
	if len(u.marks) == 1 {
		settings.Decimal = u.marks[0]
	}
	if len(u.orders) == 1 {
		settings.Dates = u.orders[0]
	}
}
