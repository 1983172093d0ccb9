package ingest

import (
	"math"
	"slices"

	"importances/core/cell"
	"importances/core/fault"
	"importances/core/table"
)

// A spreadsheet that has lost a column's format writes its dates as counts of days. Only the column's name can prove
// that, so under any other name they stay numbers, and a note asks.

const (
	// The note is for serials from 1970 to 2039. A wider span would take in many columns of prices and wages.
	firstLikelySerial, lastLikelySerial = 25_569, 51_135
	// minSerials is the fewest different values that are unlikely to fall in that span by chance.
	minSerials = 5
	// Amounts are often multiples of roundAmount, as few dates are.
	roundAmount = 5
)

// serialNotes asks about the columns of numbers that may be dates. The dataset must have its Spans.
func (d *Dataset) serialNotes(columns []column) []table.Note {
	var names []string
	var example float64
	for i := range d.Columns {
		if mayBeSerials(&d.Columns[i], d.Spans[i], &columns[i]) {
			names = append(names, d.Columns[i].Name)
			if len(names) == 1 {
				example = math.Floor(d.Spans[i].High)
			}
		}
	}
	if names == nil {
		return nil
	}
	day, _ := table.ISODate(cell.NumberAsDate(example))
	note := table.Notef("may-be-dates", names, "In %s, the numbers may be dates as a spreadsheet counts them: %s would "+
		`be %s. They were read as numbers. If they are dates, put "date" in the column's name.`,
		fault.List(names, listedColumns), spellNumber(example), day)
	return []table.Note{note.WithRemedy(table.AddRemedy("They are numbers", "numeric", names...))}
}

func mayBeSerials(finished *table.Column, span table.Span, read *column) bool {
	if finished.Kind != table.Numeric || span.Low < firstLikelySerial || span.High > lastLikelySerial {
		return false
	}
	hasUnit := read.tally.signs.currency != "" || read.tally.withEnding > 0
	isNotRound := func(value float64) bool { return math.Mod(value, roundAmount) > 0 }
	isVaried := finished.Distinct(minSerials) >= minSerials
	return !read.kindAsked && !hasUnit && isVaried && slices.ContainsFunc(finished.Numbers, isNotRound)
}
