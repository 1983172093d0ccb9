package ingest

import (
	"bytes"
	"slices"
	"strings"

	"importances/core/scan"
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
	// belowBreak is set from a blank line or a lone remark until the next row of data.
	belowBreak bool
	// headerToCome is the rest of a header whose first row has just been repeated.
	headerToCome []HeadRow
	irregularRows
}

// minRowsToTotal is the fewest rows above one that is left out as a total. It is a judgement.
const minRowsToTotal = 2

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
		inDoubt := r.belowBreak || len(r.headerToCome) > 0
		more, err := r.read(inDoubt)
		if !more {
			return false, err
		}
		if (r.layout.namesHaveNumbers || !row.hasShortcutNumbers()) && r.skipsAsBlankOrHeader() {
			continue
		}
		if row.Line <= r.layout.headerEnd {
			r.lowerHeader.add(row.Line)
			continue
		}
		if inDoubt && r.skipsAsHeaderOrFooter() {
			continue
		}
		if row.Width != len(r.layout.names) && !r.fitToWidth() {
			continue
		}
		if row.Last && r.isTotalOrFootnote() {
			r.notData.add(row.Line)
			continue
		}
		r.belowBreak = false
		r.count++
		return true, nil
	}
}

// read reads a row. One that is in doubt takes no shortcuts, so that all its cells can be looked at.
func (r *dataRows) read(inDoubt bool) (bool, error) {
	if !inDoubt {
		return r.source.Next(&r.row)
	}
	shortcuts := r.row.Shortcuts
	r.row.Shortcuts = scan.Shortcuts{}
	more, err := r.source.Next(&r.row)
	r.row.Shortcuts = shortcuts
	return more, err
}

// skipsAsBlankOrHeader rules out a row that is blank, or that repeats the header where files were joined.
func (r *dataRows) skipsAsBlankOrHeader() bool {
	row := &r.row
	if len(row.Cells) == row.Width && row.firstFilled() < 0 {
		r.markBreak()
		return true
	}
	if r.layout.headerMayRepeat && r.source.RepeatsHeader() {
		r.repeatedHeaders.add(row.Line)
		r.headerToCome = r.layout.lowerHeader
		return true
	}
	return false
}

func (r *dataRows) markBreak() { r.belowBreak = r.layout.blanksEndTable && r.count > 0 }

// skipsAsHeaderOrFooter rules out the lower rows of a repeated header, and a legend or footer below a break.
func (r *dataRows) skipsAsHeaderOrFooter() bool {
	cells := make([]string, len(r.row.Cells))
	for i := range cells {
		cells[i] = string(bytes.TrimSpace(r.row.Cells[i].Text))
	}
	row := NewHeadRow(r.row.Line, cells)
	if len(r.headerToCome) > 0 && row.equals(r.headerToCome[0]) {
		r.repeatedHeaders.add(row.Line)
		r.headerToCome = r.headerToCome[1:]
		return true
	}
	r.headerToCome = nil
	if r.belowBreak && r.isFooter(row) {
		if r.footer.count == 0 {
			r.rowsAboveFooter = r.count
		}
		r.footer.add(row.Line)
		return true
	}
	return false
}

// isFooter reports whether a row below a break is text: it has no number where the data always have one. A row of
// another width, which may have one there by chance, is text if it has at most half of them, or starts "Key: ".
func (r *dataRows) isFooter(row HeadRow) bool {
	if r.options.isKept(row.Cells[0]) || len(row.Cells) == 1 && r.layout.minWidth == 1 {
		return false
	}
	keys := r.layout.keyColumns
	numbers := 0
	for _, column := range keys {
		if text := row.cellAt(column); isNumberOrDate(text) || startsLikeNumber(text) {
			numbers++
		}
	}
	fitsWidth := len(row.Cells) >= r.layout.minWidth && len(row.written()) <= len(r.layout.names)
	if fitsWidth || r.options.Ragged == raggedPad && len(row.Cells) > 1 {
		isText := row.Cells[0] != "" && !slices.ContainsFunc(row.Cells, r.saysMissing)
		return len(keys) > 0 && numbers == 0 && isText
	}
	return 2*numbers <= len(keys) || strings.Contains(row.Cells[0], ": ")
}

// saysMissing reports whether a cell is NA or the like, which only data have.
func (r *dataRows) saysMissing(text string) bool { return text != "" && !r.options.isPresent(text) }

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
	writtenWidth := row.Width
	mayPad := r.options.Ragged == raggedPad
	isLong := writtenWidth > max(width, r.layout.usualWidth)
	if isLong && !mayPad && row.emptyCellsAtEnd() <= r.layout.spareCellsInDoubt {
		r.addMisfit(writtenWidth)
		return false
	}
	for len(row.Cells) > 0 {
		last := &row.Cells[len(row.Cells)-1]
		if last.Column < width || !last.isBlank() {
			break
		}
		row.Cells = row.Cells[:len(row.Cells)-1]
		row.Width--
	}

	tooShort := row.Width < r.layout.minWidth
	isLoneText := row.Width == 1 && !row.hasShortcutNumbers()
	isRemark := isLoneText && (!mayPad || row.Comment)
	switch {
	case tooShort && isRemark:
		r.remarks.add(row.Line)
		if len(row.Cells) == 1 && !startsLikeNumber(string(row.Cells[0].Text)) {
			r.markBreak()
		}
		return false
	case row.Width > width, tooShort && !mayPad:
		r.addMisfit(row.Width)
		return false
	case tooShort:
		r.padded.add(row.Line)
	case isLong && row.emptyCellsAtEnd() == 0:
		r.trimmed.add(row.Line)
	}
	for column := row.Width; column < width; column++ {
		row.Cells = append(row.Cells, Cell{Column: column})
	}
	return true
}

// addMisfit counts a row of the wrong width. A comment is none the worse for the separators in its sentence.
func (r *dataRows) addMisfit(width int) {
	if r.row.Comment && !r.layout.rowsLookLikeComments {
		r.remarks.add(r.row.Line)
		return
	}
	if r.ragged.count == 0 {
		r.firstRaggedWidth = width
	}
	r.ragged.add(r.row.Line)
}
