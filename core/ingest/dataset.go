// Package ingest decides what the cells of a table mean, whatever format they came in.
package ingest

import "importances/core/table"

// Dataset is a table as it was understood. Later stages only read it.
type Dataset struct {
	table.Table
	// Settings are the options with what was worked out filled in.
	Settings Options
	// FileRows counts the rows of the source. It exceeds Rows if the table is a sample.
	FileRows int
	// Spans holds the extent of each column's numbers, which reading has to measure anyway. It may be nil.
	Spans []table.Span
}
