// Package csv reads delimited text, as people really save it, into typed columns.
//
// It streams the file through a small window and scans bytes straight into columns. Each column is read
// by a plan, first guessed from its first value. Meanwhile every cell adds to the evidence about its
// column, and if that ends up against the plan, the file is read again.
package csv

import (
	"cmp"
	"context"
	"slices"

	"importances/core/fault"
	"importances/core/ingest"
	"importances/core/table"
	"importances/core/task"
)

// Options says how to read a file. Whatever is left out is worked out from the file itself.
type Options = ingest.Options

// Limits past which a file is refused.
const (
	MaxColumns    = 100_000
	MaxFieldBytes = 1 << 20
	// MaxRowBytes bounds the one row that must be held whole.
	MaxRowBytes = 64 << 20
)

// File is a table as it was read.
type File struct {
	ingest.Dataset

	layout *layout
}

// earlyBytes is how far a pass goes before its plans are first checked, so that most wrong guesses cost little.
const earlyBytes = 2 * windowBytes

// Read reads a file. It reports progress to, and can be cancelled through, ctx.
func Read(ctx context.Context, source Source, options Options) (*File, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	options.Memory = cmp.Or(options.Memory, ingest.DefaultMemory)
	r := &reader{options: &options, early: true}
	for {
		if file, err := r.pass(ctx, source); file != nil || err != nil {
			return file, err
		}
	}
}

// reader holds what one pass over a file hands to the next.
type reader struct {
	options *Options
	layout  *layout
	columns []column
	// early is set until the plans have had their early check, and settled after a whole pass has fixed them.
	early, settled bool
}

// pass reads the file once. It returns no file and no error if the plans changed.
func (r *reader) pass(ctx context.Context, source Source) (*File, error) {
	in, err := openInput(source)
	if err != nil {
		return nil, err
	}
	defer in.close()
	if r.layout == nil {
		if r.layout, err = detect(in, r.options); err != nil {
			return nil, err
		}
		if r.columns, err = newColumns(r.layout.names, r.layout.decimal, r.options); err != nil {
			return nil, err
		}
	}
	rows, err := openRows(in, r.layout, r.options)
	if err != nil {
		return nil, err
	}
	p := newPass(rows, r.columns)
	for window := in.passed; ; {
		more, err := p.row()
		if err != nil {
			return nil, err
		}
		if !more {
			break
		}
		if in.passed == window {
			continue
		}
		window = in.passed
		if err := task.Step(ctx, "Reading", in.fraction()); err != nil {
			return nil, err
		}
		if r.early && window >= earlyBytes {
			if r.early = false; p.replan(false) {
				return nil, nil
			}
		}
	}
	if err := rows.check(); err != nil {
		return nil, err
	}
	if p.store.seen == 0 {
		return nil, fault.New("empty", "The file has no rows of data below line %s. Choose a file with a header and some rows.", fault.Number(r.layout.skip+1))
	}
	if r.early = false; !r.settled && p.replan(true) {
		r.settled = true
		return nil, nil
	}
	return p.file()
}

// newColumns starts every column as numbers, or as the options say.
func newColumns(names []string, decimal byte, options *Options) ([]column, error) {
	columns := make([]column, len(names))
	for i := range columns {
		columns[i].plan = plan{kind: table.Numeric, decimal: decimal}
	}
	chosen, err := table.Locate(names, slices.Concat(options.Numeric, options.Categorical)...)
	for n, i := range chosen {
		if columns[i].fixed = true; n >= len(options.Numeric) {
			columns[i].plan.kind = table.Categorical
		}
	}
	return columns, err
}
