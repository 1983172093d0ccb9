package ingest

import (
	"context"
	"math"
	"slices"
	"strings"

	"importances/core/table"
)

// reading is what was decided about a column, and is enough to read any further cell of it.
type reading struct {
	format format
	listed exceptions
	// missing lists the numbers that stand for missing.
	missing []float64
}

// Value is a cell as it was understood: a Number in a column of numbers or dates, and otherwise a Label.
// A missing one is NaN, or empty.
type Value struct {
	Number float64
	Label  string
}

// NotHeld stands for the place of a row that the dataset's sample lacks.
const NotHeld = -1

// EachRow gives visit the values in some columns for every row of the source, and the row's place in the dataset.
// The source is opened only if the dataset is a sample. The values are valid until the next call.
func (d *Dataset) EachRow(
	ctx context.Context, source Source, columns []int, visit func(values []Value, place int) error,
) error {
	values := make([]Value, len(columns))
	if d.Rows() == d.FileRows {
		for row := range d.Rows() {
			for i, column := range columns {
				values[i] = heldValue(&d.Columns[column], row)
			}
			if err := visit(values, row); err != nil {
				return err
			}
		}
		return nil
	}

	readers := make([]func(string) Value, len(columns))
	for i, column := range columns {
		readers[i] = d.readings[column].reader(d.Columns[column].Levels)
	}
	seen, held := 0, 0
	return d.Export(ctx, source, func(cells []Cell) error {
		for i, column := range columns {
			values[i] = readers[i](strings.TrimSpace(string(cells[column].Text)))
		}
		seen++
		if uint64(sampleKey(seen)) >= d.keyLimit {
			return visit(values, NotHeld)
		}
		held++
		return visit(values, held-1)
	})
}

func heldValue(column *table.Column, row int) Value {
	switch {
	case column.Kind != table.Categorical:
		return Value{Number: column.Numbers[row]}
	case column.Has(row):
		return Value{Label: column.Levels[column.Codes[row]]}
	}
	return Value{}
}

// reader gives the function that reads a trimmed cell. Levels are the labels that the sample has.
func (r *reading) reader(levels []string) func(string) Value {
	if r.format.kind == table.Categorical {
		return r.labelReader(levels)
	}
	return func(text string) Value {
		number := r.format.parse(text, &r.listed)
		if slices.Contains(r.missing, number) {
			number = math.NaN()
		}
		return Value{Number: number}
	}
}

// maxNewSpellings bounds the memory for labels that the sample lacks. It is a judgement: a column with more is an
// identifier or free text, whose variants do not matter.
const maxNewSpellings = 10_000

// labelReader spells a label as the sample does or, if that lacks it, as it first comes up.
func (r *reading) labelReader(levels []string) func(string) Value {
	keyOf := variantKey(levels)
	spellings := make(map[string]string, len(levels))
	spell := func(label string) string {
		if label == "" || slices.Contains(r.listed.keep, label) {
			return label
		}
		key := keyOf(label)
		if spelling, known := spellings[key]; known {
			return spelling
		}
		if len(spellings) < len(levels)+maxNewSpellings {
			spellings[key] = label
		}
		return label
	}
	for _, label := range levels {
		spell(label)
	}
	return func(text string) Value { return Value{Label: spell(tidyLabel(text, &r.listed))} }
}
