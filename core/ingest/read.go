package ingest

import (
	"cmp"
	"context"

	"importances/core/fault"
	"importances/core/task"
)

// earlyCheckBytes is how far the first pass goes before the columns' formats are checked. It is a judgement:
// far enough to show most wrong guesses, and near enough that starting again costs little.
const earlyCheckBytes = 512 << 10

// Read reads a table from rows of cells. It reports progress to, and can be cancelled through, ctx.
func Read(ctx context.Context, source Source, options Options) (*Dataset, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	options.Memory = cmp.Or(options.Memory, defaultMemory)
	r := &reader{options: &options}
	for {
		dataset, err := r.readOnce(ctx, source)
		if dataset != nil || err != nil {
			return dataset, err
		}
	}
}

// reader holds what one pass over a source hands to the next. There are at most three: the formats are
// revised once early, and once at the end.
type reader struct {
	options *Options
	layout  *layout
	columns []column

	revisedEarly, revisedAtEnd bool
}

// readOnce makes one pass. It returns no dataset and no error if the formats changed, so that another is needed.
func (r *reader) readOnce(ctx context.Context, source Source) (*Dataset, error) {
	rows, err := source()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	if r.layout == nil {
		if err := r.inspectHead(rows); err != nil {
			return nil, err
		}
	}
	data, err := startDataRows(rows, r.layout, r.options)
	if err != nil {
		return nil, err
	}
	p := newPass(data, r.columns)
	reachedEnd, err := r.readRows(ctx, p)
	if !reachedEnd {
		return nil, err
	}

	if err := data.checkRagged(); err != nil {
		return nil, err
	}
	if data.count == 0 {
		return nil, fault.New("empty", "The file has no rows of data below line %s. "+
			"Choose a file with a header and some rows.", fault.Number(r.layout.skip+1))
	}
	if !r.revisedAtEnd {
		r.revisedEarly = true
		r.revisedAtEnd = true
		if p.reviseFormats(true) {
			return nil, nil
		}
	}
	return p.dataset()
}

// inspectHead finds the layout, and sets up the columns.
func (r *reader) inspectHead(rows Rows) error {
	var err error
	r.layout, err = findLayout(rows, r.options)
	if err != nil {
		return err
	}
	r.columns, err = newColumns(r.layout.names, r.layout.decimalMark, r.options)
	return err
}

// readRows reads to the end, unless there is an error or the early check calls for a fresh start.
func (r *reader) readRows(ctx context.Context, p *pass) (reachedEnd bool, err error) {
	source := p.rows.source
	reported := source.Position()
	for {
		more, err := p.readRow()
		if !more {
			return err == nil, err
		}
		position := source.Position()
		if position == reported {
			continue
		}
		reported = position
		if err := task.Step(ctx, "Reading", source.Fraction()); err != nil {
			return false, err
		}
		if !r.revisedEarly && position >= earlyCheckBytes {
			r.revisedEarly = true
			if p.reviseFormats(false) {
				return false, nil
			}
		}
	}
}

// Export goes through the source that Read made the dataset from, and gives write the cells of every row of the
// table, by column, even if the dataset holds only a sample. Titles, blank rows and the rows that a note says were
// left out are no part of the table.
func (d *Dataset) Export(ctx context.Context, source Source, write func(cells []Cell) error) error {
	rows, err := source()
	if err != nil {
		return err
	}
	defer rows.Close()
	data, err := startDataRows(rows, d.layout, &d.Settings)
	if err != nil {
		return err
	}
	reported := rows.Position()
	for {
		more, err := data.next()
		if !more {
			return err
		}
		if err := write(data.row.Cells); err != nil {
			return err
		}
		if rows.Position() == reported {
			continue
		}
		reported = rows.Position()
		if err := task.Step(ctx, "Exporting", rows.Fraction()); err != nil {
			return err
		}
	}
}
