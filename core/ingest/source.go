package ingest

import "importances/core/scan"

// Source opens a table's rows from their start. It is what a format gives to this package, and is called again
// when late values show that a column is not what it first seemed.
type Source func() (Rows, error)

// Rows is one pass over the rows of a source: titles, footers and all.
type Rows interface {
	// Head gives the first rows, of which there is at least one, and consumes none. If the user has said how
	// many lines to skip, they start below those. It is called before anything else, on the first pass only,
	// and once more if the table turns out to start lower down.
	Head(skip *int) (*Head, error)
	// Start consumes a number of lines, and then the header if there is one.
	Start(skip int, header bool) error
	// Next fills in the next row, or returns false at the end. Its cells are valid until the next call.
	Next(row *Row) (bool, error)
	// RepeatsHeader reports whether the latest row is the same as the header, however it is quoted.
	RepeatsHeader() bool
	// SeenRecently reports whether a text occurs in the rows shortly before the latest.
	SeenRecently(text []byte) bool
	// Position is the number of bytes that are done with. It grows in large steps, and progress is reported at each.
	Position() int64
	// Fraction is how much of the source is consumed, or 0 if that is unknown.
	Fraction() float64
	Close()
}

// Row is a row of cells, and the place for its values.
type Row struct {
	// Line is where the row starts in its source, from 1.
	Line int
	// Width is the number of its cells, with those that took a shortcut.
	Width int
	// Cells holds those that took no shortcut, from left to right.
	Cells []Cell
	// Last is set if only blank rows or a footer follow. Such a row's labels take no shortcut: one may say "Total".
	Last bool
	// Comment is set if the row starts with its format's sign for a comment.
	Comment bool

	// Shortcuts is an offer to formats of delimited text, which others ignore. The cells that it lets through go
	// straight into Values and not into Cells, and ShortcutLabels counts the labels among them.
	Shortcuts      scan.Shortcuts
	Values         []float64
	ShortcutLabels int
	// Unwanted is another such offer: if this is a row of data, it will be counted and not kept.
	Unwanted bool
}

// Cell is one cell of a row.
type Cell struct {
	Column int
	// Text is the content, without quotes or the spaces around them.
	Text []byte
	// Written is the cell as delimited text has it, for export. Other formats leave it and what follows empty.
	Written []byte
	// Quoted is set if it was written in quotes, and Escaped if there were doubled quotes within those.
	Quoted, Escaped bool
}

func (c *Cell) isBlank() bool { return len(c.Text) == 0 }

// hasShortcutNumbers reports whether any number went straight into the values.
func (r *Row) hasShortcutNumbers() bool { return len(r.Cells)+r.ShortcutLabels < r.Width }

// firstFilled is the place in Cells of the first that is not blank, or -1.
func (r *Row) firstFilled() int {
	for i := range r.Cells {
		if !r.Cells[i].isBlank() {
			return i
		}
	}
	return -1
}

// emptyCellsAtEnd counts the blank cells after the row's last value.
func (r *Row) emptyCellsAtEnd() int {
	empty := 0
	for i := len(r.Cells) - 1; i >= 0 && r.Cells[i].isBlank() && r.Cells[i].Column == r.Width-1-empty; i-- {
		empty++
	}
	return empty
}
