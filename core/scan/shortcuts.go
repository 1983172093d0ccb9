package scan

import (
	"slices"

	"importances/core/cell"
)

// Shortcuts says, for each column of a table, which cells may go straight from text into a row of values.
// The zero value has no columns, and lets none.
type Shortcuts struct {
	delimiter byte
	columns   []shortcut
}

// shortcut is what one column expects: plain numbers, known labels, or nothing.
type shortcut struct {
	// decimalMark is wider than a byte, so that it can be noDecimalMark.
	decimalMark uint16
	numeric     bool
	// seenShapes gathers the shapes of the numbers that were read.
	seenShapes cell.Shape
	labels     *Dictionary
	// closers has in each byte what usually follows the column's cells: the delimiter, or for the last a line end.
	closers uint64
}

// noDecimalMark is outside the byte range, so it matches nothing.
const noDecimalMark = 0x100

// NewShortcuts makes shortcuts for rows of a given width. At first they expect nothing.
func NewShortcuts(width int, delimiter byte) Shortcuts {
	columns := slices.Repeat([]shortcut{{closers: uint64(delimiter) * eachByte}}, width)
	columns[width-1].closers = '\n' * eachByte
	return Shortcuts{delimiter: delimiter, columns: columns}
}

// Width is the number of columns.
func (s *Shortcuts) Width() int { return len(s.columns) }

// ExpectNumbers lets a column's plain numbers through: an optional minus, digits, and maybe a mark and more digits.
func (s *Shortcuts) ExpectNumbers(column int, decimalMark byte) {
	s.ExpectLabels(column, nil)
	c := &s.columns[column]
	c.numeric = true
	if decimalMark != s.delimiter {
		c.decimalMark = uint16(decimalMark)
	}
}

// ExpectLabels lets the labels that a dictionary holds through. A label's value is its code.
func (s *Shortcuts) ExpectLabels(column int, labels *Dictionary) {
	c := &s.columns[column]
	c.decimalMark = noDecimalMark
	c.numeric = false
	c.labels = labels
}

// ExpectNothing lets none of a column's cells through.
func (s *Shortcuts) ExpectNothing(column int) { s.ExpectLabels(column, nil) }

// ForgetLabels makes the columns that expect labels expect nothing.
func (s *Shortcuts) ForgetLabels() {
	for i := range s.columns {
		s.columns[i].labels = nil
	}
}

// TakeShapes gives the shapes of the numbers that a column has let through since the last call.
func (s *Shortcuts) TakeShapes(column int) cell.Shape {
	shapes := s.columns[column].seenShapes
	s.columns[column].seenShapes = 0
	return shapes
}

// Text is delimited text, and the row of values that is being filled from it.
type Text struct {
	// Data[:End] is the text, and Padding follows it.
	Data []byte
	End  int
	// Values has a place for each column.
	Values []float64
	// Labels counts the labels that were put into Values.
	Labels int
}

// Read puts consecutive cells into the text's values, from a position and a column, for as long as they are what
// their columns expect. It returns the position and column of the first that is not. After a row's last
// column, the position is one past the first byte of the line end.
func (s *Shortcuts) Read(text *Text, at, column int) (int, int) {
	for column < len(s.columns) {
		first := column
		if s.columns[column].numeric {
			at, column = s.plainNumbers(text, at, column)
		}
		if s.expectsLabels(column) {
			firstLabel := column
			at, column = s.knownLabels(text, at, column)
			text.Labels += column - firstLabel
		}
		metNewLabel := s.expectsLabels(column)
		if metNewLabel || column == first {
			break
		}
	}
	return at, column
}

func (s *Shortcuts) expectsLabels(column int) bool {
	return column < len(s.columns) && s.columns[column].labels != nil
}

func isLineEnd(b byte) bool { return b == '\n' || b == '\r' }
