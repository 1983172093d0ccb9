package ingest

import (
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
	// SkippedTitle is set if the format passed over a title that it could not split.
	SkippedTitle bool
}

// HeadRow is one of the first rows of a source.
type HeadRow struct {
	Line int
	// Cells are trimmed, and Filled counts those that are not empty.
	Cells  []string
	Filled int
	// Prose is set if the row is punctuated like a sentence.
	Prose bool
}

// The numbers below are judgements. Looking at more costs time on wide tables, and seldom changes the answer.
const (
	// leadingColumns and trailingColumns are those that are looked at to tell a header from data.
	leadingColumns  = 200
	trailingColumns = 20
	// typicalRows is the number of rows that show whether a column holds numbers.
	typicalRows = 12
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

// follows reports whether the row comes right after another, with no blank line between them.
func (r HeadRow) follows(above HeadRow) bool { return r.Line == above.Line+1 }

// NewHead takes rows that are not blank, and finds their width. That is the commonest one above 1, and of
// equally common ones the first to get there. Titles have one cell, so a width of 1 needs a clear majority.
func NewHead(rows []HeadRow) *Head {
	rowsOfWidth := map[int]int{}
	width := 0
	for _, row := range rows {
		n := len(row.Cells)
		rowsOfWidth[n]++
		if n > 1 && rowsOfWidth[n] > rowsOfWidth[width] {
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

// laterHalf is the rows that are likeliest to be data.
func (h *Head) laterHalf() []HeadRow { return h.Rows[len(h.Rows)/2:] }

// NumericColumns lists the columns that hold numbers or dates in the later half of the rows: those that hold
// nothing else or, if there are none, those that mostly do.
func (h *Head) NumericColumns() []int {
	rows := h.laterHalf()
	rows = rows[:min(len(rows), typicalRows)]
	var pure, mostly []int
	for column := range h.Width {
		if column >= leadingColumns && column < h.Width-trailingColumns {
			continue
		}
		var numbers, words int
		for _, row := range rows {
			if !h.IsFullWidth(row) || cell.PresenceOf(row.Cells[column], nil, nil) != cell.Present {
				continue
			}
			if isNumberOrDate(row.Cells[column]) {
				numbers++
			} else {
				words++
			}
		}
		if numbers > 0 && words == 0 {
			pure = append(pure, column)
		} else if numbers > words {
			mostly = append(mostly, column)
		}
	}
	if pure == nil {
		return mostly
	}
	return pure
}

func isNumberOrDate(text string) bool { return cell.IsNumber(text) || cell.IsDate(text) }
