// Package ingest decides what the cells of a table mean, whatever format they came in.
//
// Read takes rows of cells from a Source. It finds the header in the first rows, leaves out rows that are no
// data, and keeps a sample if the rest do not fit in memory. Each column is parsed under a format, first guessed
// from its first value. Meanwhile every cell is counted in the column's tally, and if that ends up against the
// format, the source is read again.
//
// FromColumns takes columns that are already in memory. Both end with the same steps: the final kinds, tidy
// labels, and codes for missing such as -999.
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

	// layout is where the table lies in its source. It is nil unless the dataset came from Read.
	layout *layout
	// readings is by column. With keyLimit, below which a row's key puts it in the sample, it serves EachRow.
	readings []reading
	keyLimit uint64
}
