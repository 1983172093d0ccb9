//go:build js && wasm

package main

import (
	"context"
	"runtime"

	"importances/core/clean"
	"importances/core/csv"
	"importances/core/fault"
	"importances/core/ingest"
	"importances/core/lesson"
	"importances/core/report"
	"importances/core/task"
)

// session is a worker's state: the table that it owns, or the batch that it helps with.
type session struct {
	// dataset is the table, and data answers questions about it. Both are nil until it is read.
	dataset *ingest.Dataset
	data    *report.Data
	// readWith holds, as JSON, the options that the table was read with.
	readWith string
	// textOptions are those options themselves, with which the host gives the same text again.
	textOptions ingest.Options
	// sheets lists the sheets of a workbook.
	sheets []string
	server task.Server
}

// request is a call's arguments.
type request struct {
	Options report.Settings `json:"options"`
	// Partial asks for the report to be sent before its slow metrics too.
	Partial bool `json:"partial"`
	// Name is the function to measure with, or the misspelt word.
	Name string `json:"name"`
	// Columns lists the columns to explain or export, or the words that Name may have meant.
	Columns []string `json:"columns"`
	// Numbers holds a lesson's counts or points.
	Numbers [][]float64 `json:"numbers"`
}

// call runs an operation. A panic fails only this call, and the table is read again for the next.
func (s *session) call(ctx context.Context, operation string, h host) (result task.Message, err error) {
	defer func() {
		cause := recover()
		if cause != nil {
			*s = session{}
			err = fault.Internal(cause)
		}
	}()
	switch operation {
	case "help":
		return s.server.Answer(h.take(h.message())), nil
	case "forget":
		*s = session{}
		runtime.GC()
		return nil, nil
	}

	var r request
	if err := h.decode(&r); err != nil {
		return nil, err
	}
	// Options are checked before any file is read.
	if err := r.Options.Options.Check(); err != nil {
		return nil, err
	}
	if err := r.Options.Analysis.Check(); err != nil {
		return nil, err
	}
	value, err := s.run(ctx, operation, &r, h)
	if err != nil {
		return nil, err
	}
	return task.Message{toJSON(value)}, nil
}

// run answers a request, and reads the table first if the operation needs one.
func (s *session) run(ctx context.Context, operation string, r *request, h host) (any, error) {
	settings := &r.Options
	switch operation {
	case "metrics":
		return report.Metrics(), nil
	case "count":
		return lesson.Count(r.Numbers)
	case "diverge":
		return lesson.Diverge(r.Numbers[0], r.Numbers[1])
	case "trace":
		return lesson.Trace(ctx, r.Numbers, settings.K, *settings.Smoothing)
	case "weigh":
		return lesson.Weigh(ctx, r.Numbers, r.Numbers[3], settings.K)
	case "suggest":
		return nil, fault.Unknown("option", r.Name, r.Columns)
	case "measure":
		return report.Measure(r.Name, h.columns(), settings.Bins)
	}
	if err := s.open(ctx, settings.Options, h); err != nil {
		return nil, err
	}
	return s.runOnTable(ctx, operation, r, h)
}

// runOnTable answers a request about the table that is open.
func (s *session) runOnTable(ctx context.Context, operation string, r *request, h host) (any, error) {
	settings := &r.Options
	switch operation {
	case "open":
		return s.data.Shape(), nil
	case "curve":
		return s.data.Curve(ctx, settings.Analysis)
	case "export":
		return true, csv.Export(ctx, h, s.dataset, s.sourceAgain(h), r.Columns)
	case "clean":
		send := func(block *clean.Block) error {
			_, err := h.Write(toJSON(block))
			return err
		}
		return true, s.data.ExportClean(ctx, settings.Analysis, s.sourceAgain(h), r.Columns, send)
	case "explain":
		return s.data.Explain(settings.Analysis, r.Columns)
	case "relate":
		return s.data.Relate(ctx, settings.Analysis, r.Columns)
	case "scatter":
		return s.data.Scatter(settings.Analysis, r.Columns)
	case "describe":
		description, err := s.data.Describe(ctx)
		if err != nil {
			return nil, err
		}
		description.Sheets = s.sheets
		return description, nil
	case "rank":
		if r.Partial {
			settings.OnPartial = func(partial *report.Report) {
				_, _ = h.Write(toJSON(partial)) // a caller that misses this still gets the whole report
			}
		}
		return s.data.Rank(ctx, settings.Analysis)
	}
	panic("no operation " + operation)
}

// sourceAgain gives the rows of the file that the table was read from.
func (s *session) sourceAgain(h host) ingest.Source {
	return func() (ingest.Rows, error) {
		if _, err := h.prepare(&s.textOptions); err != nil {
			return nil, err
		}
		return csv.Split(h.source(), s.dataset.Settings.Delimiter)()
	}
}

// open reads the source, unless the table that is open would come of it again.
func (s *session) open(ctx context.Context, options ingest.Options, h host) error {
	asked := string(toJSON(options))
	if s.dataset != nil {
		workedOut := string(toJSON(s.dataset.Settings))
		if asked == s.readWith || asked == workedOut {
			return nil
		}
		s.dataset = nil
		s.data = nil
		runtime.GC() // so that the new table takes the old one's place
	}
	dataset, err := s.readDataset(ctx, options, h)
	if err != nil {
		return err
	}
	s.dataset = dataset
	s.data = report.New(dataset)
	s.readWith = asked
	s.textOptions = options
	return nil
}

// readDataset reads the call's source, which is either columns or a file.
func (s *session) readDataset(ctx context.Context, options ingest.Options, h host) (*ingest.Dataset, error) {
	columns := h.columns()
	if columns != nil {
		return ingest.FromColumns(columns, options)
	}
	typed, err := h.prepare(&options)
	if err != nil {
		return nil, err
	}
	if typed != nil {
		s.sheets = typed.sheets
		return typed.read(ctx, options, h)
	}
	return ingest.Read(ctx, csv.Split(h.source(), options.Delimiter), options)
}
