package ingest

import (
	"fmt"
	"math"
	"strconv"

	"importances/core/cell"
	"importances/core/fault"
	"importances/core/table"
)

// rewriting is one way in which cells were given a value other than the plain one, with the columns where it was used.
type rewriting struct {
	columns []string
	// example is a cell of the first column, and value what it was read as.
	example, value string
}

func (r *rewriting) add(name, example string, f format) {
	if example == "" {
		return
	}
	value := f.parse(example, &exceptions{})
	if math.IsNaN(value) {
		return
	}
	r.columns = append(r.columns, name)
	if r.example != "" {
		return
	}
	r.example = example
	r.value = spellNumber(value)
	if f.kind == table.Date {
		r.value, _ = table.ISODate(value)
	}
}

func spellNumber(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// rewritings gathers them for a table, so that each gets one note however many columns it concerns.
type rewritings struct {
	byForm         [cell.Forms]rewriting
	units, scales  rewriting
	numbersAsDates rewriting
}

func (r *rewritings) add(name string, t *tally, f format) {
	if f.kind == table.Date {
		r.numbersAsDates.add(name, t.examples.numberAsDate, f)
		return
	}
	for form, example := range t.examples.byForm {
		r.byForm[form].add(name, example, f)
	}
	if len(f.factors) == 0 {
		return
	}
	for _, each := range t.endings {
		if f.factors.reads(each.ending) && f.factors[each.ending] != 1 {
			r.scales.add(name, each.example, f)
			return
		}
	}
	r.units.add(name, t.endings.commonest().example, f)
}

func (r *rewritings) notes() []table.Note {
	var notes []table.Note
	tell := func(way rewriting, what string, remedy func(...string) *table.Remedy) {
		if way.columns == nil {
			return
		}
		example := fmt.Sprintf("%s is %s", fault.Quote(way.example), way.value)
		note := table.Notef("converted", way.columns, "In %s, %s: %s.", fault.List(way.columns, listedColumns), what, example)
		note.Values = []string{way.example}
		notes = append(notes, note.WithRemedy(remedy(way.columns...)))
	}
	tell(r.byForm[cell.Limit], "a limit counts as a value at it or just beyond it", readAsLabels)
	tell(r.byForm[cell.Range], "a range counts as its middle", readAsLabels)
	tell(r.byForm[cell.Flagged], "a mark after a number was ignored", readAsLabels)
	tell(r.units, "the unit after the numbers was dropped", readAsLabels)
	tell(r.scales, "an ending was taken as the number's scale or sign", readAsLabels)
	tell(r.numbersAsDates, "numbers were read as dates", readAsNumbers)
	return notes
}
