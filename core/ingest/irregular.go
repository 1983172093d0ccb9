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
	// remarks are comments, or have only one cell.
	remarks lineList
	// padded rows were too short, and trimmed ones ended in spare separators. Both were kept.
	padded, trimmed lineList
	// lowerHeader is the header's rows below its first.
	lowerHeader, repeatedHeaders lineList
	// notData is a last row of totals, or a footnote.
	notData lineList
	// footer is text below a blank line or a remark.
	footer lineList
	// rowsAboveFooter counts the rows of data above the first such text.
	rowsAboveFooter int
}

// The numbers below are judgements, between refusing a usable file and ranking what is left of a misread one.
const (
	// raggedOneIn lets one row in so many be ragged.
	raggedOneIn = 20
	// remarksAllowed may stand beside the shortest table. A longer one may have as many as it has rows.
	remarksAllowed = 5
	// footerAllowed is the same for the lines of a legend, which may have one for each column and each code.
	footerAllowed = 100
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

// checkRagged refuses a source in which so many rows do not fit that the rest cannot stand for it.
func (r *dataRows) checkRagged() error {
	userDecided := r.options.Ragged == raggedSkip || r.options.Ragged == raggedPad && r.count > 0
	fewRagged := raggedOneIn*r.ragged.count <= r.count+r.ragged.count
	remarks := r.remarks.count
	if r.rowsAboveFooter < r.count {
		remarks += r.footer.count // with data below it, that text was no legend
	}
	fewRemarks := remarks <= max(r.count, remarksAllowed)
	shortFooter := r.footer.count <= max(r.count, footerAllowed)
	if userDecided || fewRagged && fewRemarks && shortFooter {
		return nil
	}
	if !shortFooter || fewRagged && r.footer.count > r.remarks.count {
		return fault.New("ragged", "Below a blank line or a remark, %s not fit the table above (%s). "+
			`If that is another table, set skip to the number of lines above it, or ragged to "skip" to leave it out.`,
			r.footer.subject("does", "do"), r.footer.lines())
	}
	if l := r.layout; l.hasHeader && r.ragged.count > r.count && r.firstRaggedWidth == l.usualWidth {
		return r.headerMisfitError()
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

// headerMisfitError is for rows that agree with each other, and not with the header.
func (r *dataRows) headerMisfitError() error {
	l := r.layout
	advice := `If the rows only lack their last fields, set ragged to "pad".`
	switch {
	case l.usualWidth == len(l.names)+1:
		advice = "If the first field is the row's name, as R writes it, set header to true."
	case l.usualWidth > len(l.names):
		advice = "Check the delimiter too."
	}
	return fault.New("ragged", "The header has %s, but line %s has %s, like most rows, so cells would stand under "+
		"the wrong names. Mend the header, or set skip to %d and header to false to number the columns. %s",
		fault.Count(len(l.names), "name"), r.ragged.first[0], fault.Count(l.usualWidth, "field"), l.headerEnd, advice)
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
		` Mend the file there, or have short rows filled with missing values.`)
	add(&r.padded, "ragged", "ragged", "too short, and filled with missing values", "")
	add(&r.trimmed, "ragged", "ragged", "too long by empty fields, which were dropped",
		" If a cell there holds a separator, put it in quotes.")
	add(&r.remarks, "ragged", "ragged", "left out as a comment, or for having only one field", "")
	add(&r.lowerHeader, "not-data", "keep", "taken as part of the header, like units",
		" If that is wrong, name one of the row's cells as a real value.")
	const keepFirstCell = " If that is wrong, name the row's first cell as a real value."
	add(&r.notData, "not-data", "keep", "left out as totals or a footnote", keepFirstCell)
	add(&r.footer, "not-data", "keep", "left out as a legend or a footer", keepFirstCell)
	if r.repeatedHeaders.count > 0 {
		notes = append(notes, table.Notef("repeated-header", nil,
			"The header occurs again, and was skipped: %s.", r.repeatedHeaders.lines()))
	}
	return notes
}
