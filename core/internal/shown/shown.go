// Package shown writes tables as short texts, for tests to compare.
package shown

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"importances/core/table"
)

// Cell writes a value so that its kind shows: 1.5, 'label', @2020-01-31T10:00:00, or _ if it is missing.
func Cell(c *table.Column, row int) string {
	switch {
	case !c.Has(row):
		return "_"
	case c.Kind == table.Categorical:
		return "'" + c.Levels[c.Codes[row]] + "'"
	case c.Kind == table.Date:
		moment := time.UnixMilli(int64(math.Round(1000 * c.Numbers[row])))
		return strings.TrimSuffix(moment.UTC().Format("@2006-01-02T15:04:05.999"), "T00:00:00")
	}
	return strconv.FormatFloat(c.Numbers[row], 'g', -1, 64)
}

// Column writes a column's cells with spaces between them.
func Column(c *table.Column) string {
	cells := make([]string, c.Len())
	for row := range cells {
		cells[row] = Cell(c, row)
	}
	return strings.Join(cells, " ")
}

// Table writes columns as "name: cells | name: cells".
func Table(columns []table.Column) string {
	texts := make([]string, len(columns))
	for i := range columns {
		texts[i] = columns[i].Name + ": " + Column(&columns[i])
	}
	return strings.Join(texts, " | ")
}

// Codes writes the different codes of notes, in sort order.
func Codes(notes []table.Note) string {
	codes := make([]string, len(notes))
	for i, note := range notes {
		codes[i] = note.Code
	}
	slices.Sort(codes)
	return strings.Join(slices.Compact(codes), " ")
}
