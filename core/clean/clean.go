// Package clean hands over a table as it was understood, with what a model needs beside it: the derived parts of
// its columns, and the folds in which its rows were held out. The caller names the fields, and writes the file.
package clean

import (
	"context"
	"slices"

	"importances/core/ingest"
	"importances/core/problem"
	"importances/core/table"
	"importances/core/task"
)

// Block is some rows of the clean table.
type Block struct {
	Fields []Field `json:"fields"`
	// Rows has a text for each field, which is empty for a missing value.
	Rows [][]string `json:"rows"`
}

// Field is a column of the clean table.
type Field struct {
	// Column names the column that it comes from, and Part says how it is derived, if it is.
	Column string `json:"column"`
	Part   string `json:"part"`

	// text makes a cell from the values of a row, and its place in the dataset.
	text func(values []ingest.Value, place int) string
}

// Request says what to export.
type Request struct {
	Dataset *ingest.Dataset
	// Source is what the dataset was read from. It is needed only if that is a sample.
	Source  ingest.Source
	Columns []string
	// Problem and its Evidence are nil if there is no target. There are then no derived parts, and no folds.
	Problem  *problem.Problem
	Evidence *problem.Evidence
}

// blockCells is a judgement: a page turns a block into text within a few milliseconds.
const blockCells = 20_000

// Export gives write every row of the source, in at least one block. The columns keep the table's order.
func Export(ctx context.Context, r Request, write func(*Block) error) error {
	columns, err := table.Locate(r.Dataset.Names(), r.Columns...)
	if err != nil {
		return err
	}
	slices.Sort(columns)
	columns = slices.Compact(columns)
	fields, err := r.fields(columns)
	if err != nil {
		return err
	}

	block := &Block{Fields: fields}
	written := 0
	return r.Dataset.EachRow(ctx, r.Source, columns, func(values []ingest.Value, place int) error {
		row := make([]string, len(fields))
		for i := range fields {
			row[i] = fields[i].text(values, place)
		}
		block.Rows = append(block.Rows, row)
		written++
		if len(block.Rows)*len(fields) < blockCells && written < r.Dataset.FileRows {
			return nil
		}
		if err := write(block); err != nil {
			return err
		}
		block = &Block{Fields: fields}
		return task.Step(ctx, "Exporting", float64(written)/float64(r.Dataset.FileRows))
	})
}
