// Package table holds data as typed columns in flat slices. Rows are numbered from 0, and a list of rows is an []int32.
package table

import "importances/core/fault"

// Table is a list of columns of equal length, with what was noticed while making it.
type Table struct {
	Columns []Column
	Notes   []Note
}

// Rows is the length of the columns, or 0 if there are none.
func (t *Table) Rows() int {
	if len(t.Columns) == 0 {
		return 0
	}
	return t.Columns[0].Len()
}

// Names lists the columns' names in order.
func (t *Table) Names() []string {
	names := make([]string, len(t.Columns))
	for i := range t.Columns {
		names[i] = t.Columns[i].Name
	}
	return names
}

// SameLength returns an error unless every column has the given number of rows.
func SameLength(columns []Column, rows int) error {
	for i := range columns {
		column := &columns[i]
		if column.Len() != rows {
			return fault.New("unequal-lengths",
				"Column %s has %s where %s are expected. Give every column the same length.",
				fault.Quote(column.Name), fault.Count(column.Len(), "value"), fault.Number(rows))
		}
	}
	return nil
}

// Locate gives the first position of each wanted name among names. If one is not there, it returns an error that
// suggests the name meant.
func Locate(names []string, wanted ...string) ([]int, error) {
	if len(wanted) == 0 {
		return nil, nil
	}
	// Only the wanted names go into the map, since a table may have very many columns.
	const notFound = -1
	positionOf := make(map[string]int, len(wanted))
	for _, name := range wanted {
		positionOf[name] = notFound
	}
	for i, name := range names {
		position, isWanted := positionOf[name]
		if isWanted && position == notFound {
			positionOf[name] = i
		}
	}
	positions := make([]int, len(wanted))
	for i, name := range wanted {
		positions[i] = positionOf[name]
		if positions[i] == notFound {
			return nil, fault.Unknown("column", name, names)
		}
	}
	return positions, nil
}
