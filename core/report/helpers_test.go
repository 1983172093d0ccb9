package report_test

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"importances/core/csv"
	"importances/core/ingest"
	"importances/core/report"
	"importances/core/table"
)

// tryRank ranks text in which " / " is a line break, against y unless the analysis has another target.
func tryRank(text string, analysis report.Analysis) (*report.Report, error) {
	data, err := report.Open(context.Background(), csv.Bytes([]byte(strings.ReplaceAll(text, " / ", "\n"))), csv.Options{})
	if err != nil {
		return nil, err
	}
	if analysis.Target == "" {
		analysis.Target = "y"
	}
	return data.Rank(context.Background(), analysis)
}

type failer interface {
	Helper()
	Fatal(...any)
}

func rank(t failer, text string, analysis report.Analysis) *report.Report {
	t.Helper()
	r, err := tryRank(text, analysis)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func dataOf(t failer, columns ...table.Column) *report.Data {
	t.Helper()
	file, err := ingest.FromColumns(columns, ingest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return report.New(file)
}

func rankColumns(t failer, analysis report.Analysis, columns ...table.Column) *report.Report {
	t.Helper()
	analysis.Target = "y"
	r, err := dataOf(t, columns...).Rank(context.Background(), analysis)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func feature(r *report.Report, name string) report.Feature {
	return r.Features[slices.IndexFunc(r.Features, func(f report.Feature) bool { return f.Name == name })]
}

// score is NaN for null.
func score(r *report.Report, name, metric string) float64 {
	if value := feature(r, name).Scores[metric]; value != nil {
		return *value
	}
	return math.NaN()
}

func names(r *report.Report) (list []string) {
	for _, f := range r.Features {
		list = append(list, f.Name)
	}
	return list
}

func noted(notes []table.Note, code string) *table.Note {
	if at := slices.IndexFunc(notes, func(n table.Note) bool { return n.Code == code }); at >= 0 {
		return &notes[at]
	}
	return nil
}

func everyMetric() (ids []string) {
	for _, m := range report.Metrics() {
		ids = append(ids, m.ID)
	}
	return ids
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func alike(a, b float64) bool {
	return math.Abs(a-b) <= 1e-9*max(1, math.Abs(a)) || math.IsNaN(a) && math.IsNaN(b)
}

func numbers(name string, rows int, value func(row int) float64) table.Column {
	values := make([]float64, rows)
	for row := range values {
		values[row] = value(row)
	}
	return table.Numbers(name, values)
}
