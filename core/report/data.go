package report

import (
	"importances/core/ingest"
	"importances/core/table"
)

// Data is a table that can be asked many questions, one at a time. It keeps what they have in common.
type Data struct {
	file *ingest.Dataset
	// all is every row; some is the rows of the last target that had gaps.
	all, some *frame
	// cleaned is set once the codes for missing have been dealt with.
	cleaned bool
}

// New takes over a file that has been read.
func New(file *ingest.Dataset) *Data {
	return &Data{file: file, all: newFrame(file.Columns, "")}
}

// notes gives the notes on the table.
func (d *Data) notes() []table.Note {
	if !d.cleaned {
		d.all.spans, d.cleaned = d.file.Spans, true
	}
	return d.file.Notes
}

// frameOf gives the rows that have a value in a column.
func (d *Data) frameOf(target int) *frame {
	column := &d.file.Columns[target]
	if d.all.profile(target).missing == 0 {
		return d.all
	}
	if d.some == nil || d.some.having != column.Name {
		d.some = nil // let its memory go first
		d.some = newFrame(table.Take(d.file.Columns, column.Present()), column.Name)
	}
	return d.some
}

// listed copies a slice such that JSON has [] for an empty one.
func listed[T any](items []T) []T { return append([]T{}, items...) }

// Shape is what is known of a table at no cost.
type Shape struct {
	Rows int `json:"rows"`
	// Columns lists the names in the file's order.
	Columns []string `json:"columns"`
}

// Shape gives the table's size and names.
func (d *Data) Shape() Shape { return Shape{Rows: d.file.Rows(), Columns: d.file.Names()} }
