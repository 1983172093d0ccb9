package table

import (
	"math"
	"strconv"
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

// Column is one named variable.
type Column struct {
	Name string
	Kind Kind
	// Numbers holds each row's value in a numeric or date column. It is finite, or NaN for missing.
	Numbers []float64
	// Codes holds each row's value in a categorical column: an index into Levels, or MissingCode.
	Codes []int32
	// Levels holds the label of each category.
	Levels []string
}

// Numbers makes a numeric column. It does not copy values.
func Numbers(name string, values []float64) Column {
	return Column{Name: name, Kind: Numeric, Numbers: values}
}

// Categories makes a categorical column, with its levels in order of first appearance. An empty label is missing.
func Categories(name string, labels []string) Column {
	column := Column{Name: name, Kind: Categorical, Codes: make([]int32, len(labels))}
	codeOf := map[string]int32{"": MissingCode}
	for row, label := range labels {
		code, seen := codeOf[label]
		if !seen {
			code = column.addLevel(label)
			codeOf[label] = code
		}
		column.Codes[row] = code
	}
	return column
}

// Spell makes a categorical column with a level for each distinct number, in order of first appearance. A label is
// the shortest decimal that gives the number back, with no exponent. NaN is missing, and both zeros are "0".
func Spell(name string, numbers []float64) Column {
	column := Column{Name: name, Kind: Categorical, Codes: make([]int32, len(numbers))}
	codeOf := map[float64]int32{}
	for row, v := range numbers {
		if math.IsNaN(v) {
			column.Codes[row] = MissingCode
			continue
		}
		code, seen := codeOf[v]
		if !seen {
			label := strconv.FormatFloat(v+0, 'f', -1, 64) // adding 0 turns -0 into 0
			code = column.addLevel(label)
			codeOf[v] = code
		}
		column.Codes[row] = code
	}
	return column
}

// addLevel appends a level and returns its code.
func (c *Column) addLevel(label string) int32 {
	c.Levels = append(c.Levels, label)
	return int32(len(c.Levels) - 1)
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

// Present lists the rows that have a value, in order.
func (c *Column) Present() []int32 {
	rows := make([]int32, 0, c.Len())
	for row := range c.Len() {
		if c.Has(row) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// oneIfMissing is 1 for MissingCode and 0 for any other code. It reads the sign bit, which takes no branch.
func oneIfMissing(code int32) uint32 { return uint32(code) >> 31 }

var zeroOrNaN = [2]float64{0, math.NaN()}

// CodeAsNumber converts a code to a number, and MissingCode to NaN.
func CodeAsNumber(code int32) float64 { return float64(code) + zeroOrNaN[oneIfMissing(code)] }

// CodesAt writes the codes of the given rows to dst as numbers, with NaN for missing, and returns that part of dst.
// dst must have room for them.
func (c *Column) CodesAt(dst []float64, rows []int32) []float64 {
	dst = dst[:len(rows)]
	for i, row := range rows {
		dst[i] = CodeAsNumber(c.Codes[row])
	}
	return dst
}
