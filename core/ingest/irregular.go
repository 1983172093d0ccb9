package ingest

import (
	"strconv"

	"importances/core/fault"
	"importances/core/table"
)

// irregularRows counts the rows that were left out or mended.
type irregularRows struct {
	// ragged rows have the wrong number of cells, and firstRaggedWidth is that of the first.
	ragged           lineList
	firstRaggedWidth int
	// remarks have only one cell, like a comment or a footer.
	remarks lineList
	// padded rows were too short, and were kept.
	padded          lineList
	repeatedHeaders lineList
	// notData is rows of units or totals, and footnotes.
	notData lineList
}

// The numbers below are judgements, between refusing a usable file and ranking what is left of a misread one.
const (
	// raggedOneIn lets one row in so many be ragged.
	raggedOneIn = 20
	// remarksAllowed may stand beside the shortest table. A longer one may have as many as it has rows.
	remarksAllowed = 5
)

// listedLines is how many lines a message names before it counts the rest.
const listedLines = 10

// lineList counts rows of some sort, and keeps the line numbers of the first few.
type lineList struct {
	count int
	first []string
}

func (l *lineList) add(line int) {
	l.count++
	if len(l.first) < listedLines {
		l.first = append(l.first, strconv.Itoa(line))
	}
}

// lines gives "line 3" or "lines 3 and 8".
func (l *lineList) lines() string {
	if l.count == 1 {
		return "line " + l.first[0]
	}
	return "lines " + fault.Join(l.first, l.count)
}

// subject gives the count with the verb that agrees: "1 row was", "2 rows were".
func (l *lineList) subject(singular, plural string) string {
	if l.count == 1 {
		return "1 row " + singular
	}
	return fault.Count(l.count, "row") + " " + plural
}

func (r *irregularRows) addRagged(row *Row) {
	if r.ragged.count == 0 {
		r.firstRaggedWidth = row.Width
	}
	r.ragged.add(row.Line)
}

// checkRagged refuses a source in which so many rows do not fit that the rest cannot stand for it.
func (r *dataRows) checkRagged() error {
	userDecided := r.options.Ragged == raggedSkip || r.options.Ragged == raggedPad && r.count > 0
	fewRagged := raggedOneIn*r.ragged.count <= r.count+r.ragged.count
	fewRemarks := r.remarks.count <= max(r.count, remarksAllowed)
	if userDecided || fewRagged && fewRemarks {
		return nil
	}
	misfits := &r.ragged
	width := r.firstRaggedWidth
	if r.remarks.count > r.ragged.count {
		misfits = &r.remarks
		width = 1
	}
	return fault.New("ragged", "Rows should have %s, but line %s has %d. In all, %s not fit (%s). "+
		`Check the delimiter and the quotes there, or set ragged to "skip" to leave such rows out, `+
		`or to "pad" to fill short ones with missing values.`,
		fault.Count(r.layout.minWidth, "field"), misfits.first[0], width, misfits.subject("does", "do"), misfits.lines())
}

// notes tells of each sort of irregular row.
func (r *dataRows) notes() []table.Note {
	var notes []table.Note
	add := func(rows *lineList, code, option, happened, advice string) {
		if rows.count > 0 {
			note := table.Notef(code, nil, "%s %s: %s.%s", rows.subject("was", "were"), happened, rows.lines(), advice)
			notes = append(notes, note.WithRemedy(table.ChooseRemedy(option)))
		}
	}
	add(&r.ragged, "ragged", "ragged", "left out for not having "+fault.Count(r.layout.minWidth, "field"),
		` Mend the file there, or set ragged to "pad" to fill short rows with missing values.`)
	add(&r.padded, "ragged", "ragged", "too short, and filled with missing values", "")
	add(&r.remarks, "ragged", "ragged", "left out for having only one field, like a comment or a footer", "")
	add(&r.notData, "not-data", "keep", "left out as units, totals or a footnote",
		" If that is wrong, list the row's first cell under keep.")
	if r.repeatedHeaders.count > 0 {
		notes = append(notes, table.Notef("repeated-header", nil,
			"The header occurs again, and was skipped: %s.", r.repeatedHeaders.lines()))
	}
	return notes
}
