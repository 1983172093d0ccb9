package ingest

import (
	"slices"
	"strings"

	"importances/core/cell"
)

// Head is the first rows of a source, from which the table's start and its header are worked out.
type Head struct {
	// Rows has no blank row.
	Rows []HeadRow
	// Width is the number of cells that the table's rows seem to have.
	Width int
	// Delimiter separates the cells, or is 0 if the format has none. It hints at how numbers and dates are written.
	Delimiter byte
	// SkippedTitle is set if the format passed over titles or comments that would have hidden the table.
	SkippedTitle bool
	// Declared is set if the format itself says what the columns are called. The first row then holds the names,
	// and every other row is data.
	Declared bool
}

// HeadRow is one of the first rows of a source.
type HeadRow struct {
	// Line is where the row starts, and ExtraLines counts the line ends within its cells.
	Line, ExtraLines int
	// Cells are trimmed, and Filled counts those that are not empty.
	Cells  []string
	Filled int
	// Prose is set if the row is punctuated like a sentence.
	Prose bool
	// StartsQuoted is set if its first cell was written in quotes.
	StartsQuoted bool
}

// The numbers below are judgements. Looking at more costs time on wide tables, and seldom changes the answer.
const (
	// leadingColumns and trailingColumns are those that are looked at to tell a header from data.
	leadingColumns  = 200
	trailingColumns = 20
	// typicalRows is the number of rows that show what a column holds.
	typicalRows = 20
	// numberRowWeight is how many lines of text a row with a number counts for, so that no legend outvotes a table.
	numberRowWeight = 3
	// numberTestColumns is how far along a row a number is looked for.
	numberTestColumns = 32
	// minTableRows is the fewest rows of one width that make a table amid lines of a single cell.
	minTableRows = 3
)

// NewHeadRow makes a row of trimmed cells.
func NewHeadRow(line int, cells []string) HeadRow {
	row := HeadRow{Line: line, Cells: cells}
	for _, text := range cells {
		if text != "" {
			row.Filled++
		}
	}
	return row
}

// IsComment reports whether the row starts with # or //.
func (r HeadRow) IsComment() bool {
	return strings.HasPrefix(r.Cells[0], "#") || strings.HasPrefix(r.Cells[0], "//")
}

// written gives the cells up to the last that is not empty.
func (r HeadRow) written() []string {
	cells := r.Cells
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// cellAt gives a cell, which is empty beyond the row's end.
func (r HeadRow) cellAt(column int) string {
	if column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

func (r HeadRow) equals(other HeadRow) bool { return slices.Equal(r.written(), other.written()) }

// HasNumber reports whether one of the row's first cells is a number or a date.
func (r HeadRow) HasNumber() bool {
	return slices.ContainsFunc(r.Cells[:min(len(r.Cells), numberTestColumns)], isNumberOrDate)
}

// NewHead takes rows that are not blank, and finds their width. That is the commonest one above 1, and of
// equally common ones the first to get there. Titles have one cell, so a width of 1 needs a clear majority.
func NewHead(rows []HeadRow) *Head {
	rowsOfWidth := map[int]int{}
	votes := map[int]int{}
	width := 0
	for _, row := range rows {
		n := len(row.Cells)
		rowsOfWidth[n]++
		if n == 1 {
			continue
		}
		if !row.IsComment() && row.HasNumber() {
			votes[n] += numberRowWeight
		} else {
			votes[n]++
		}
		if votes[n] > votes[width] {
			width = n
		}
	}
	if width == 0 {
		return &Head{Rows: rows, Width: 1}
	}
	mostlySingle := rowsOfWidth[width] < minTableRows && rowsOfWidth[1] > rowsOfWidth[width]
	singleAtBothEnds := len(rows[0].Cells) == 1 && len(rows[len(rows)-1].Cells) == 1
	if mostlySingle && singleAtBothEnds {
		width = 1
	}
	return &Head{Rows: rows, Width: width}
}

// IsFullWidth reports whether a row has as many cells as the table.
func (h *Head) IsFullWidth(row HeadRow) bool { return len(row.Cells) == h.Width }

// blankLinesAbove counts the blank lines between a row and the one before it.
func (h *Head) blankLinesAbove(at int) int {
	above := h.Rows[at-1]
	return h.Rows[at].Line - above.Line - above.ExtraLines - 1
}

// isDoubleSpaced reports whether most rows have a blank line above them, so that one says nothing.
func (h *Head) isDoubleSpaced() bool {
	spaced := 0
	for at := 1; at < len(h.Rows); at++ {
		if h.blankLinesAbove(at) > 0 {
			spaced++
		}
	}
	return spaced >= minTableRows && 2*spaced > len(h.Rows)
}

// typical gives the rows that are likeliest to be data: the last of the table's width, short of a legend.
func (h *Head) typical() []HeadRow {
	var rows []HeadRow
	var withNumber, upToLastNumber int
	for _, row := range h.Rows {
		if !h.IsFullWidth(row) {
			continue
		}
		rows = append(rows, row)
		if row.HasNumber() {
			withNumber++
			upToLastNumber = len(rows)
		}
	}
	if withNumber >= minTableRows && len(rows)-upToLastNumber <= numberRowWeight*withNumber {
		rows = rows[:upToLastNumber]
	}
	return rows[max(len(rows)/2, len(rows)-typicalRows):]
}

func isNumberOrDate(text string) bool { return cell.IsNumber(text) || cell.IsDate(text) }
