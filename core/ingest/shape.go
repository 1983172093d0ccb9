package ingest

import (
	"slices"
	"strconv"
	"strings"

	"importances/core/fault"
	"importances/core/table"
)

// Where the header and the rows differ in width, a cell may stand under another's name. So each way of making
// them fit comes with a note, and where none is likely the rows are ragged.

// fitHeader reconciles the names with the rows of data in the head, which are as wide as its table.
func (l *layout) fitHeader(s *headSearch, rows []HeadRow) {
	named := len(HeadRow{Cells: l.writtenNames}.written())
	written := len(l.writtenNames)
	l.minWidth = min(max(named, s.Width), written)
	switch {
	case len(rows) == 0:
	case written == s.Width-1 && s.hasRowNames(rows):
		l.writtenNames = slices.Concat([]string{""}, l.writtenNames)
		l.minWidth = s.Width
		l.notes = append(l.notes, table.Notef("row-names", nil,
			"The header has one name fewer than the rows have fields, so the first field was read as the row's name. "+
				"If a name is missing elsewhere, the columns have the wrong names: add it to the header."))
	case written < s.Width && s.usedWidth <= written:
		l.noteWidths("The rows end in a separator that the header lacks. It was taken as spare. If the header lacks " +
			"a name or a separator instead, the columns after that place have the wrong names: mend the header.")
	case named > s.Width && s.Width > 1 && !slices.ContainsFunc(rows, s.isTooWide):
		l.minWidth = s.Width
		l.noteWidths("The header has " + fault.Count(named, "name") + ", but the rows have " +
			fault.Count(s.Width, "field") + ", so " + fault.List(l.writtenNames[s.Width:named], listedColumns) +
			" got no values. If the rows lack another column, or a name holds a separator, the columns after that " +
			"place have the wrong names: mend the header.")
	}
}

func (l *layout) noteWidths(message string) {
	l.notes = append(l.notes, table.Notef("header-width", nil, "%s", message))
}

func (s *headSearch) isTooWide(row HeadRow) bool { return len(row.Cells) > s.Width && row.HasNumber() }

// hasRowNames recognises R's habit of leaving the first column out of the header: every row starts with a name of
// its own, and does not just end in a separator.
func (s *headSearch) hasRowNames(rows []HeadRow) bool {
	if len(rows) < minRowsToCompare || s.usedWidth < s.Width {
		return false
	}
	seen := map[string]bool{}
	previous := -1
	for _, row := range rows {
		name := row.Cells[0]
		if !s.IsFullWidth(row) || seen[name] {
			return false
		}
		seen[name] = true

		// Decimal commas in a comma-separated file also add a cell. A row's name is text, or a whole number that rises.
		if isNumberOrDate(name) {
			number, err := strconv.Atoi(name)
			if err != nil || number <= previous {
				return false
			}
			previous = number
		}
	}
	if s.options.Header != nil {
		return true // the user has vouched for the header
	}
	// An identifier looks the same, and then the name that is missing is another's. R's numbers for rows have quotes,
	// unless it was told to leave those out, as is usual only between tabs or spaces.
	bareNumbers := previous >= 0 && !rows[0].StartsQuoted && s.Delimiter != '\t' && s.Delimiter != ' '
	return !bareNumbers && !slices.Contains(keyNames, strings.ToLower(s.Rows[0].Cells[0]))
}

// keyNames are usual names for a first column of identifiers.
var keyNames = []string{"id", "key", "index", "no", "name", "code", "sku", "order"}

// spareCellsInDoubt gives the most empty cells that a sound row ends in. A row that is too long, and ends in no more
// than those, may have been shifted by a separator within a cell. It gives 0 if the head shows otherwise.
func (s *headSearch) spareCellsInDoubt(rows []HeadRow) int {
	var most, long, unshifted int
	for _, row := range rows {
		written := len(row.written())
		if s.IsFullWidth(row) {
			most = max(most, s.Width-written)
		} else if len(row.Cells) > s.Width && written <= s.Width {
			long++
			if s.endsInPlace(row) {
				unshifted++
			}
		}
	}
	if long > 0 && unshifted == long {
		return 0
	}
	return most
}

// endsInPlace reports whether a row's last value cannot have come from the column to its left, being of another kind.
func (s *headSearch) endsInPlace(row HeadRow) bool {
	last := len(row.written()) - 1
	if last < 1 || last > len(s.profiles) || last > leadingColumns {
		return false
	}
	return isNumberOrDate(row.Cells[last]) != s.profiles[last-1].isNumeric()
}
