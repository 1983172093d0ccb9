package ingest

import (
	"bytes"
	"slices"
	"strings"
)

// dataRows walks the rows of a source that are data, and keeps count of the others.
type dataRows struct {
	source  Rows
	layout  *layout
	options *Options
	// row is the latest row.
	row Row
	// count is the number of rows of data so far.
	count int
	irregularRows
}

// The numbers below are judgements. Below them, a row of data could pass for something else by chance.
const (
	// minRepeatedHeaderWidth is the fewest cells of a row that is left out for being equal to the header.
	minRepeatedHeaderWidth = 3
	// minRowsToTotal is the fewest rows above one that is left out as a total.
	minRowsToTotal = 2
)

var (
	totalWords = []string{
		"total", "totals", "grand total", "sum", "summe", "gesamt", "totaal", "totale", "итого", "合計", "合计",
	}
	footnoteWords = []string{"source", "sources", "note", "notes"}
)

// startDataRows consumes a source up to its first row of data.
func startDataRows(source Rows, l *layout, options *Options) (*dataRows, error) {
	if err := source.Start(l.skip, l.hasHeader); err != nil {
		return nil, err
	}
	return &dataRows{source: source, layout: l, options: options}, nil
}

// next moves to the next row of data, or returns false at the end. The row then has a cell for each column
// that took no shortcut.
func (r *dataRows) next() (bool, error) {
	row := &r.row
	for {
		more, err := r.source.Next(row)
		if !more {
			return false, err
		}
		if !row.hasShortcutNumbers() && r.skipsAsBlankOrHeader() {
			continue
		}
		if row.Width != len(r.layout.names) && !r.fitToWidth() {
			continue
		}
		if row.Line == r.layout.unitsLine || row.Last && r.isTotalOrFootnote() {
			r.notData.add(row.Line)
			continue
		}
		r.count++
		return true, nil
	}
}

// skipsAsBlankOrHeader rules out a row that is blank, or that repeats the header where files were joined.
func (r *dataRows) skipsAsBlankOrHeader() bool {
	row := &r.row
	if row.ShortcutLabels == 0 && row.firstFilled() < 0 {
		return true
	}
	if row.Width >= minRepeatedHeaderWidth && r.source.RepeatsHeader() {
		r.repeatedHeaders.add(row.Line)
		return true
	}
	return false
}

// isTotalOrFootnote reports whether a row is labelled "Total" or "Source: ..." although no row shortly before it is.
func (r *dataRows) isTotalOrFootnote() bool {
	first := r.row.firstFilled()
	if first < 0 || r.count < minRowsToTotal {
		return false
	}
	label := r.row.Cells[first]
	followsNumber := label.Column != first // a cell to its left took a shortcut
	if followsNumber || r.options.isKept(string(label.Text)) {
		return false
	}
	word, rest, hasColon := bytes.Cut(label.Text, []byte(":"))
	lower := strings.ToLower(string(word))
	isTotal := len(rest) == 0 && slices.Contains(totalWords, lower)
	isFootnote := hasColon && slices.Contains(footnoteWords, lower)
	return (isTotal || isFootnote) && !r.source.SeenRecently(word)
}

// fitToWidth trims empty cells from a long row, and pads a short one where that is safe or was asked for.
// If the row cannot be made to fit, it counts it and returns false.
func (r *dataRows) fitToWidth() bool {
	row := &r.row
	width := len(r.layout.names)
	for len(row.Cells) > 0 {
		last := &row.Cells[len(row.Cells)-1]
		if last.Column < width || !last.isBlank() {
			break
		}
		row.Cells = row.Cells[:len(row.Cells)-1]
		row.Width--
	}

	tooShort := row.Width < r.layout.minWidth
	mayPad := r.options.Ragged == raggedPad
	isLoneText := row.Width == 1 && !row.hasShortcutNumbers()
	isRemark := isLoneText && (!mayPad || row.Comment)
	switch {
	case tooShort && isRemark:
		r.remarks.add(row.Line)
		return false
	case row.Width > width, tooShort && !mayPad:
		r.addRagged(row)
		return false
	case tooShort:
		r.padded.add(row.Line)
	}
	for column := row.Width; column < width; column++ {
		row.Cells = append(row.Cells, Cell{Column: column})
	}
	return true
}
