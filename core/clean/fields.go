package clean

import (
	"cmp"
	"slices"
	"strconv"

	"importances/core/ingest"
	"importances/core/model"
	"importances/core/problem"
	"importances/core/score"
	"importances/core/table"
)

// fields lists each column with its parts, and then the folds if the target is among the columns.
func (r *Request) fields(columns []int) ([]Field, error) {
	var fields, folds []Field
	for i, place := range columns {
		column := &r.Dataset.Columns[place]
		add := func(part string, write writer) {
			text := func(values []ingest.Value, _ int) string { return write(values[i]) }
			fields = append(fields, Field{Column: column.Name, Part: part, text: text})
		}
		if r.Problem == nil {
			add("", plainWriter(column))
			continue
		}

		view := problem.View{}
		if column.Name == r.Problem.Target.Column.Name {
			add("", r.targetWriter(column))
			folds = r.folds(column)
		} else {
			add("", plainWriter(column))
			scored, err := r.Problem.Lookup([]string{column.Name})
			if err != nil {
				return nil, err
			}
			view = score.ViewOf(r.Problem, r.Evidence, &scored[0])
		}
		if column.Kind == table.Date {
			add("seconds", unlessMissing(formatNumber))
		}
		if write := viewWriter(view); write != nil {
			add(string(view.Kind), write)
		}
	}
	return slices.Concat(fields, folds), nil
}

// targetWriter gives the blanks of a tick box the name of their class.
func (r *Request) targetWriter(column *table.Column) writer {
	write := plainWriter(column)
	isTickBox := len(column.Present()) < r.Problem.Rows
	if !isTickBox {
		return write
	}
	return func(value ingest.Value) string { return cmp.Or(write(value), problem.BlankLabel) }
}

// foldParts names the first way to deal the rows and, where there are both groups and time, the second.
var foldParts = [...]string{"fold", "period"}

// folds number each row's fold from 1. A row that is no evidence, such as a copy, or is outside the sample, has none.
func (r *Request) folds(target *table.Column) []Field {
	p := r.Problem
	sample := r.Evidence.Sample(p, p.Rows)
	places := sample.Rows
	if p.RowsLeftOut > 0 {
		places = table.Gather(target.Present(), places)
	}
	var fields []Field
	for way, dealt := range model.Folds(new(p.Target.Column.Take(sample.Rows)), sample.Structure) {
		foldAt := make([]uint8, r.Dataset.Rows())
		for i, place := range places {
			foldAt[place] = uint8(dealt.Of[i] + 1)
		}
		text := func(_ []ingest.Value, place int) string {
			if place == ingest.NotHeld || foldAt[place] == 0 {
				return ""
			}
			return strconv.Itoa(int(foldAt[place]))
		}
		fields = append(fields, Field{Part: foldParts[way], text: text})
	}
	return fields
}
