package ingest_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"importances/core/ingest"
	"importances/core/internal/shown"
	"importances/core/table"
)

func TestTheTableIsFoundAmongRowsOfAnyFormat(t *testing.T) {
	const (
		header = "x|kind|y / "
		rows   = "1.25|a|7 / 2|b|8 / 3.5|a|9"
		want   = "x: 1.25 2 3.5 | kind: 'a' 'b' 'a' | y: 7 8 9"
	)
	for _, c := range []struct{ name, given, notes string }{
		{"nothing else", header + rows, ""},
		{"a title and details", "Sales|| / Exported|2024-01-05| / || / " + header + rows, "skipped-lines"},
		{"units", header + "mm||kg / " + rows, "not-data"},
		{"totals", header + rows + " / Total||24", "not-data"},
		{"a footer", header + rows + " / (3 rows)", "ragged"},
		{"the header again", header + "1.25|a|7 / 2|b|8 / " + header + "3.5|a|9", "repeated-header"},
		{"a spare column", "x|kind|y| / 1.25|a|7| / 2|b|8| / 3.5|a|9|", ""},
	} {
		source := rowsOf(c.given)
		dataset := read(t, source, ingest.Options{})
		if shown.Table(dataset.Columns) != want || shown.Codes(dataset.Notes) != c.notes {
			t.Errorf("%s: got %s [%s]", c.name, shown.Table(dataset.Columns), shown.Codes(dataset.Notes))
		}
		if again := read(t, source, dataset.Settings); shown.Table(again.Columns) != want {
			t.Errorf("%s: its settings give %s", c.name, shown.Table(again.Columns))
		}

		var exported []string
		err := dataset.Export(context.Background(), gridOf(source), func(cells []ingest.Cell) error {
			exported = append(exported, string(cells[0].Text))
			return nil
		})
		if err != nil || !slices.Equal(exported, []string{"1.25", "2", "3.5"}) {
			t.Errorf("%s: exported %v, %v", c.name, exported, err)
		}
	}
}

func TestCodesForMissingAreResolvedLastAndLeftOutOfTheSpans(t *testing.T) {
	given := "x|y / " + strings.Repeat("1|1 / 2|2 / 3|3 / -999|4 / ", 2) + "2|oops"
	dataset := read(t, rowsOf(given), ingest.Options{})
	if got := shown.Column(&dataset.Columns[0]); got != "1 2 3 _ 1 2 3 _ 2" {
		t.Errorf("got %s", got)
	}
	if len(dataset.Notes) != 2 || dataset.Notes[1].Remedy.Label != "Take -999 as a number" {
		t.Errorf("got %v", dataset.Notes)
	}
	if want := (table.Span{Low: 1, High: 3, Mean: 2, Present: 7}); dataset.Spans[0] != want {
		t.Errorf("got %v, want %v", dataset.Spans[0], want)
	}

	kept := read(t, rowsOf(given), ingest.Options{Keep: []string{"-999"}})
	if kept.Spans[0].Low != -999 || shown.Codes(kept.Notes) != "stray-values" {
		t.Errorf("with keep: got %v and %v", kept.Spans[0], kept.Notes)
	}
}
