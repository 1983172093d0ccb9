package ingest_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"importances/core/ingest"
	"importances/core/internal/shown"
	"importances/core/table"
)

// column reads cells, given with | between them, as the first of two columns.
func column(t *testing.T, given string) *ingest.Dataset {
	t.Helper()
	rows := [][]string{{"x", "y"}}
	for text := range strings.SplitSeq(given, "|") {
		rows = append(rows, []string{text, "u"})
	}
	return read(t, rows, ingest.Options{})
}

func TestSpellingsOfValues(t *testing.T) {
	for _, c := range []struct{ given, want, notes string }{
		{"1|-2.5|+3|.5|6.|1e3|2.5E-2|−4|-0", "1 -2.5 3 0.5 6 1000 0.025 -4 -0", ""},
		{"1,234.5|12,345,678|999|1,00,000", "1234.5 1.2345678e+07 999 100000", ""},
		{"1.234|1.234,5|12", "1234 1234.5 12", ""},
		{"1,234|0,5", "1.234 0.5", ""},
		{"1 234,5|1\u00a0000|1'000.25", "1234.5 1000 1000.25", "ambiguous-numbers"},
		{"1,234|950", "1234 950", ""},
		{"12%|7.5 %|-0.1%", "0.12 0.075 -0.001", ""},
		{"$1,200.50|-$3|$-4|($5.00)|6 €|£7|EUR 8|9-", "1200.5 -3 -4 -5 6 7 8 -9", "converted"},
		{"1||NA|n/a|NaN|null|#DIV/0!|?|None|-|2", "1 _ _ _ _ _ _ _ _ _ 2", ""},
		{"1|Inf|-infinity|1e999|2", "1 _ _ _ 2", "infinite"},
		{"-1|1|0|-1|99999", "-1 1 0 -1 99999", ""},
		{"None|Brick|Stone|NA", "'None' 'Brick' 'Stone' _", ""},
		{"02134|10001|94110", "'02134' '10001' '94110'", "read-as-labels"},
		{"02134|01001|94110", "'02134' '01001' '94110'", ""},
		{"1|2|3|4|oops|6", "1 2 3 4 _ 6", "stray-values"},
		{"oops|2|3|4|5|6", "_ 2 3 4 5 6", "stray-values"},
		{"1.0|1|A/5|PC 17|2", "'1.0' '1' 'A/5' 'PC 17' '2'", "read-as-labels"},
		{"caf\u00e9|cafe\u0301| caf\u00e9 ", "'café' 'café' 'café'", ""},
		{"1.2.3|1.10.0", "'1.2.3' '1.10.0'", ""},
		{"2024-01-31|2024/2/9|2024-03", "@2024-01-31 @2024-02-09 @2024-03-01", ""},
		{
			"2024-01-31T10:20:30.5Z|2024-01-31 10:20|2024-01-31T10:20:00+02:00",
			"@2024-01-31T10:20:30.5 @2024-01-31T10:20:00 @2024-01-31T08:20:00",
			"",
		},
		{
			"5 Jan 2024|January 6th, 2024|07-Feb-24|Mon, 8 Apr 2024 9:05 PM|Sept 2024",
			"@2024-01-05 @2024-01-06 @2024-02-07 @2024-04-08T21:05:00 @2024-09-01",
			"",
		},
		{"01/02/2024|13/02/2024", "@2024-02-01 @2024-02-13", ""},
		{"01/02/2024|2/13/2024 12:30 AM", "@2024-01-02 @2024-02-13T00:30:00", ""},
		{"01/02/2024|03/04/2024", "@2024-01-02 @2024-03-04", "ambiguous-dates"},
		{"01.02.2024|03.04.2024", "@2024-02-01 @2024-04-03", "ambiguous-dates"},
		{"9:30|18:00:05", "@1970-01-01T09:30:00 @1970-01-01T18:00:05", ""},
		{"18.00.00|10.05.12", "@1970-01-01T18:00:00 @1970-01-01T10:05:12", ""},
		{"2023-02-29|2023-02-30", "'2023-02-29' '2023-02-30'", ""},
	} {
		if file := column(t, c.given); shown.Column(&file.Columns[0]) != c.want || shown.Codes(file.Notes) != c.notes {
			t.Errorf("%s:\n got %s [%s]\nwant %s [%s]", c.given, shown.Column(&file.Columns[0]), shown.Codes(file.Notes), c.want, c.notes)
		}
	}
}

func TestALikelyTypoGetsANote(t *testing.T) {
	common := strings.Repeat("Female|Type A|", 30)
	if file := column(t, common+"Femlae"); shown.Codes(file.Notes) != "similar-labels" {
		t.Errorf("got %v", file.Notes)
	}
	if file := column(t, common+"Type B"); shown.Codes(file.Notes) != "" {
		t.Errorf("got %v", file.Notes)
	}
}

func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"|", i)
	}
	return text.String()
}

// Each of these is longer than the part of a file from which the reader first guesses.
func TestTheKindComesFromAllValues(t *testing.T) {
	const n = 80_000
	for _, c := range []struct{ name, given, first, last, notes string }{
		{"one stray word", repeat(n, "%d.50") + "oops", "0.5", "_", "stray-values"},
		{"text comes late", repeat(n, "%d.50") + repeat(n/4, "w%d") + "end", "'0.50'", "'end'", "read-as-labels"},
		{"numbers come late", "oops|" + repeat(n, "%d.50") + "7", "_", "7", "stray-values"},
		{"values come late", strings.Repeat("|", 4*n) + "word", "_", "'word'", ""},
		{"the mark shows late", strings.Repeat("12.500|", n) + "1.234,5", "12500", "1234.5", ""},
		{"the order shows late", strings.Repeat("01/02/2024|", n) + "02/13/2024", "@2024-01-02", "@2024-02-13", ""},
		{"the other order shows late", strings.Repeat("01/02/2024|", n) + "13/02/2024", "@2024-02-01", "@2024-02-13", ""},
	} {
		file := column(t, c.given)
		first, last := shown.Cell(&file.Columns[0], 0), shown.Cell(&file.Columns[0], file.Rows()-1)
		if first != c.first || last != c.last || shown.Codes(file.Notes) != c.notes {
			t.Errorf("%s: got %s to %s [%s]", c.name, first, last, shown.Codes(file.Notes))
		}
	}
}

func TestBeyondTheBudgetAUniformSampleIsKept(t *testing.T) {
	const rows = 60_000
	given := [][]string{{"row", "label"}}
	for i := range rows {
		given = append(given, []string{fmt.Sprint(i), fmt.Sprint("label ", i)})
	}
	file := read(t, given, ingest.Options{Memory: 0.4})
	// A row takes 20 bytes, and its label 48 beside about 11 of text: 400,000 / 79 = 5,063 rows, less up to an eighth.
	kept := file.Rows()
	if kept > 5100 || kept < 4300 || file.FileRows != rows || shown.Codes(file.Notes) != "sampled" || len(file.Columns[1].Levels) != kept {
		t.Fatalf("kept %d of %d [%s]", kept, file.FileRows, shown.Codes(file.Notes))
	}
	var tenths [10]float64
	for i, row := range file.Columns[0].Numbers {
		if shown.Cell(&file.Columns[1], i) != fmt.Sprintf("'label %v'", row) {
			t.Fatalf("row %v has %s", row, shown.Cell(&file.Columns[1], i))
		}
		tenths[int(row)*10/rows]++
	}
	for _, count := range tenths {
		if expected := float64(kept) / 10; math.Abs(count-expected) > 4*math.Sqrt(expected) {
			t.Errorf("the sample is uneven: %v", tenths)
		}
	}
}

func TestGivenColumnsAreTreatedLikeAFile(t *testing.T) {
	file, err := ingest.FromColumns([]table.Column{
		table.Categories("a", []string{"1,5", "NA", " 2"}), table.Numbers("b", []float64{1, math.Inf(1), 2}), table.Numbers("c", []float64{3, 4, 3}),
	}, ingest.Options{Categorical: []string{"c"}})
	if want := "a: 1.5 _ 2 | b: 1 _ 2 | c: '3' '4' '3'"; err != nil || shown.Table(file.Columns) != want {
		t.Errorf("got %v, %v", file, err)
	}
}
