// Package table holds data as typed columns in flat slices.
package table

import (
	"math"
	"strconv"

	"importances/core/fault"
)

// Kind says how a column's values compare.
type Kind string

// The kinds of column.
const (
	Numeric     Kind = "numeric"
	Categorical Kind = "categorical"
	// Date is scored as a number: seconds since 1970, or since midnight for a time of day.
	Date Kind = "date"
)

// MissingCode is the code of a missing category. A missing number is NaN.
const MissingCode = -1

// Column is one named variable. Numeric and date columns use Numbers, which are finite or NaN.
// Categorical columns use Codes, which index Levels or are MissingCode.
type Column struct {
	Name    string
	Kind    Kind
	Numbers []float64
	Codes   []int32
	Levels  []string
}

// Table is a list of columns of equal length, with what was noticed while making it.
type Table struct {
	Columns []Column
	Notes   []Note
}

// Numbers makes a numeric column that shares values.
func Numbers(name string, values []float64) Column {
	return Column{Name: name, Kind: Numeric, Numbers: values}
}

// Categories makes a categorical column. An empty label is missing.
func Categories(name string, labels []string) Column {
	column := Column{Name: name, Kind: Categorical, Codes: make([]int32, len(labels))}
	codes := map[string]int32{"": MissingCode}
	for i, label := range labels {
		code, seen := codes[label]
		if !seen {
			code = int32(len(column.Levels))
			codes[label] = code
			column.Levels = append(column.Levels, label)
		}
		column.Codes[i] = code
	}
	return column
}

// Len is the number of rows.
func (c *Column) Len() int {
	if c.Kind == Categorical {
		return len(c.Codes)
	}
	return len(c.Numbers)
}

// Has reports whether a row has a value.
func (c *Column) Has(row int) bool {
	if c.Kind == Categorical {
		return c.Codes[row] != MissingCode
	}
	return !math.IsNaN(c.Numbers[row])
}

// Counts gives the number of rows at each level of a categorical column.
func (c *Column) Counts() []int {
	counts := make([]int, len(c.Levels)+1)
	for _, code := range c.Codes {
		counts[code+1]++
	}
	return counts[1:]
}

// bySign spares CodeAsNumber a branch.
var bySign = [2]float64{0, math.NaN()}

// CodeAsNumber is NaN for a MissingCode.
func CodeAsNumber(code int32) float64 { return float64(code) + bySign[uint32(code)>>31] }

// CodesAt writes the codes of the given rows to dst as numbers, with NaN for gaps.
func (c *Column) CodesAt(dst []float64, rows []int32) []float64 {
	dst = dst[:len(rows)]
	for i, row := range rows {
		dst[i] = CodeAsNumber(c.Codes[row])
	}
	return dst
}

// Take copies the given rows, in that order. Levels that no longer occur are dropped.
func (c *Column) Take(rows []int32) Column {
	taken := Column{Name: c.Name, Kind: c.Kind}
	if c.Kind != Categorical {
		taken.Numbers = Gather(c.Numbers, rows)
		return taken
	}
	taken.Codes = Gather(c.Codes, rows)
	renamed := make([]int32, len(c.Levels)) // the new code plus one
	for i, code := range taken.Codes {
		if code == MissingCode {
			continue
		}
		if renamed[code] == 0 {
			taken.Levels = append(taken.Levels, c.Levels[code])
			renamed[code] = int32(len(taken.Levels))
		}
		taken.Codes[i] = renamed[code] - 1
	}
	return taken
}

// Gather copies the values at the given rows.
func Gather[T any](values []T, rows []int32) []T {
	taken := make([]T, len(rows))
	for i, row := range rows {
		taken[i] = values[row]
	}
	return taken
}

// Rows is the length of the columns.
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
		if n := columns[i].Len(); n != rows {
			return fault.New("unequal-lengths", "Column %s has %s where %s are expected. Give every column the same length.",
				fault.Quote(columns[i].Name), fault.Count(n, "value"), fault.Number(rows))
		}
	}
	return nil
}

// Locate gives the position of each wanted name among names, or an error that suggests the name meant.
func Locate(names []string, wanted ...string) ([]int, error) {
	if len(wanted) == 0 {
		return nil, nil
	}
	index := make(map[string]int, len(wanted))
	for _, name := range wanted {
		index[name] = -1
	}
	for i, name := range names {
		if index[name] < 0 {
			index[name] = i
		}
	}
	positions := make([]int, len(wanted))
	for i, name := range wanted {
		if positions[i] = index[name]; positions[i] < 0 {
			return nil, fault.Unknown("column", name, names)
		}
	}
	return positions, nil
}

// Present lists the rows that have a value.
func (c *Column) Present() []int32 {
	rows := make([]int32, 0, c.Len())
	for row := range c.Len() {
		if c.Has(row) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// Take copies the given rows of every column.
func Take(columns []Column, rows []int32) []Column {
	taken := make([]Column, len(columns))
	for i := range columns {
		taken[i] = columns[i].Take(rows)
	}
	return taken
}

// Spell makes a categorical column with a label for each different number.
func Spell(name string, numbers []float64) Column {
	column := Column{Name: name, Kind: Categorical, Codes: make([]int32, len(numbers))}
	codes := map[float64]int32{}
	for row, v := range numbers {
		code, seen := codes[v]
		if math.IsNaN(v) {
			code = MissingCode
		} else if !seen {
			code = int32(len(column.Levels))
			codes[v], column.Levels = code, append(column.Levels, strconv.FormatFloat(v+0, 'f', -1, 64))
		}
		column.Codes[row] = code
	}
	return column
}
