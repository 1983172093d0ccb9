package ingest_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"importances/core/ingest"
	"importances/core/internal/shown"
	"importances/core/table"
)

// withCode gives the values from, from + step, and so on, with the code in every tenth row instead.
func withCode(name string, code, from, step float64) table.Column {
	numbers := make([]float64, 200)
	for row := range numbers {
		numbers[row] = from + step*float64(row%50)
		if row%10 == 9 {
			numbers[row] = code
		}
	}
	return table.Numbers(name, numbers)
}

func TestOnlyFirmEvidenceMakesANumberMissing(t *testing.T) {
	for _, c := range []struct {
		name    string
		columns []table.Column
		erased  bool
	}{
		{"a total loss", []table.Column{withCode("a", -100, 1, 1)}, false},
		{"a total loss in two columns", []table.Column{withCode("a", -100, 1, 1), withCode("b", -100, 2, 1)}, false},
		{"nines near a wide range", []table.Column{withCode("a", -99, 0, 100)}, false},
		{"high nines in one column", []table.Column{withCode("a", 99, 0, 0.1)}, false},
		{"nines far below", []table.Column{withCode("a", -999, -20, 1)}, true},
		{"high nines in two columns", []table.Column{withCode("a", 99, 0, 0.1), withCode("b", 99, 1, 0.1)}, true},
		{"a round code in three columns", []table.Column{
			withCode("a", -200, 0, 1), withCode("b", -200, 600, 20), withCode("c", -200, 1, 0.1),
		}, true},
	} {
		dataset, err := ingest.FromColumns(c.columns, ingest.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, column := range dataset.Columns {
			if erased := column.Missing() == 20; erased != c.erased {
				t.Errorf("%s: %d are missing in %s", c.name, column.Missing(), column.Name)
			}
		}
		if shown.Codes(dataset.Notes) != "missing-code" {
			t.Errorf("%s: the notes are %v", c.name, dataset.Notes)
		}
	}
}

// In a lone column, a number goes only if it is all nines, further from the rest than those are spread, and noted.
func TestAGuessNeverErasesAValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		codes := []float64{-1, -9, -99, -100, -200, -500, -999, -1000, -9999, 99, 100, 999, 99999}
		code := rapid.SampledFrom(codes).Draw(t, "code")
		from := float64(rapid.IntRange(-50, 500).Draw(t, "from"))
		step := rapid.SampledFrom([]float64{0.01, 1, 7, 100}).Draw(t, "step")
		given := withCode("a", code, from, step)
		before := slices.Clone(given.Numbers)
		dataset, _ := ingest.FromColumns([]table.Column{given}, ingest.Options{})

		after := dataset.Columns[0].Numbers
		rest := table.SpanOf(after)
		for row, value := range after {
			if !math.IsNaN(value) {
				continue
			}
			isNines := strings.Trim(fmt.Sprint(before[row]), "-9") == ""
			isFar := rest.Low-before[row] > rest.High-rest.Low
			if !isNines || !isFar || shown.Codes(dataset.Notes) != "missing-code" {
				t.Fatalf("%v was erased beside %v to %v, with the notes %v", before[row], rest.Low, rest.High, dataset.Notes)
			}
		}
	})
}

func TestMissingAndKeepMayNameAColumn(t *testing.T) {
	rows := rowsOf("kids|age|land / 99|99|NA / 2|NA|DE / 99.0|40|? / 1|-1|NA")
	for _, c := range []struct {
		options ingest.Options
		want    string
	}{
		{
			ingest.Options{Missing: map[string][]string{"kids": {"99"}}},
			"kids: _ 2 _ 1 | age: 99 _ 40 -1 | land: _ 'DE' _ _",
		},
		{
			ingest.Options{Keep: map[string]any{"land": []any{"NA"}}},
			"kids: 99 2 99 1 | age: 99 _ 40 -1 | land: 'NA' 'DE' _ 'NA'",
		},
		{
			ingest.Options{Missing: []any{"-1", map[string]any{"kids": []any{"99"}}}},
			"kids: _ 2 _ 1 | age: 99 _ 40 _ | land: _ 'DE' _ _",
		},
	} {
		if got := shown.Table(read(t, rows, c.options).Columns); got != c.want {
			t.Errorf("%v:\n got %s\nwant %s", c.options, got, c.want)
		}
	}
	for _, missing := range []any{"99", []any{99.0}, map[string][]string{"kid": {"99"}}} {
		if _, err := ingest.Read(context.Background(), gridOf(rows), ingest.Options{Missing: missing}); err == nil {
			t.Errorf("%v was taken", missing)
		}
	}
}

func TestARemedyTouchesOnlyItsColumn(t *testing.T) {
	dataset, _ := ingest.FromColumns([]table.Column{withCode("kids", 99, 0, 0.1), withCode("age", 99, 50, 1)}, ingest.Options{})
	changes := dataset.Notes[0].Remedy.Changes
	if len(changes) != 1 || changes[0].Column != "kids" || changes[0].Option != "missing" || changes[0].Values[0] != "99" {
		t.Errorf("got %+v", changes)
	}
}
