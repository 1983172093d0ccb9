package csv_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"importances/core/csv"
	"importances/core/table"
)

// column reads cells, given with | between them, as the first column of a file with tabs.
func column(t *testing.T, given string) *csv.File {
	t.Helper()
	file, err := read("x\ty\n"+strings.ReplaceAll(given, "|", "\tu\n")+"\tu\n", csv.Options{})
	if err != nil {
		t.Fatalf("%.60s: %v", given, err)
	}
	return file
}

func TestSpellingsOfValues(t *testing.T) {
	for _, c := range []struct{ given, want, notes string }{
		{"1|-2.5|+3|.5|6.|1e3|2.5E-2|−4|-0", "1 -2.5 3 0.5 6 1000 0.025 -4 -0", ""},
		{"1,234.5|12,345,678|999|1,00,000", "1234.5 1.2345678e+07 999 100000", ""},
		{"1.234|1.234,5|12", "1234 1234.5 12", ""},
		{"1,234|0,5", "1.234 0.5", ""},
		{"1 234,5|1\u00a0000|1'000.25", "1234.5 1000 1000.25", ""},
		{"1,234|950", "1234 950", "ambiguous-numbers"},
		{"12%|7.5 %|-0.1%", "0.12 0.075 -0.001", ""},
		{"$1,200.50|-$3|$-4|($5.00)|6 €|£7|EUR 8|9-", "1200.5 -3 -4 -5 6 7 8 -9", ""},
		{"1||NA|n/a|NaN|null|#DIV/0!|?|None|-|2", "1 _ _ _ _ _ _ _ _ _ 2", ""},
		{"1|Inf|-infinity|1e999|2", "1 _ _ _ 2", "infinite"},
		{"-1|1|0|-1|99999", "-1 1 0 -1 99999", ""},
		{"None|Brick|Stone|NA", "'None' 'Brick' 'Stone' _", ""},
		{"02134|10001|94110", "'02134' '10001' '94110'", ""},
		{"1|2|3|4|oops|6", "1 2 3 4 _ 6", "stray-values"},
		{"oops|2|3|4|5|6", "_ 2 3 4 5 6", "stray-values"},
		{"1.0|1|A/5|PC 17|2", "'1.0' '1' 'A/5' 'PC 17' '2'", ""},
		{"TRUE|true|TRUE|False", "'TRUE' 'TRUE' 'TRUE' 'False'", ""},
		{"caf\u00e9|cafe\u0301| caf\u00e9 ", "'café' 'café' 'café'", ""},
		{"Oslo|oslo|Rome", "'Oslo' 'oslo' 'Rome'", "similar-labels"},
		{"1.2.3|1.10.0", "'1.2.3' '1.10.0'", ""},
		{"2024-01-31|2024/2/9|2024-03", "@2024-01-31 @2024-02-09 @2024-03-01", ""},
		{"2024-01-31T10:20:30.5Z|2024-01-31 10:20|2024-01-31T10:20:00+02:00", "@2024-01-31T10:20:30.5 @2024-01-31T10:20:00 @2024-01-31T08:20:00", ""},
		{"5 Jan 2024|January 6th, 2024|07-Feb-24|Mon, 8 Apr 2024 9:05 PM|Sept 2024", "@2024-01-05 @2024-01-06 @2024-02-07 @2024-04-08T21:05:00 @2024-09-01", ""},
		{"01/02/2024|13/02/2024", "@2024-02-01 @2024-02-13", ""},
		{"01/02/2024|2/13/2024 12:30 AM", "@2024-01-02 @2024-02-13T00:30:00", ""},
		{"01/02/2024|03/04/2024", "@2024-01-02 @2024-03-04", "ambiguous-dates"},
		{"01.02.2024|03.04.2024", "@2024-02-01 @2024-04-03", "ambiguous-dates"},
		{"9:30|18:00:05", "@1970-01-01T09:30:00 @1970-01-01T18:00:05", ""},
		{"18.00.00|10.05.12", "@1970-01-01T18:00:00 @1970-01-01T10:05:12", ""},
		{"2023-02-29|2023-02-30", "'2023-02-29' '2023-02-30'", ""},
	} {
		if file := column(t, c.given); cells(&file.Columns[0]) != c.want || codes(file) != c.notes {
			t.Errorf("%s:\n got %s [%s]\nwant %s [%s]", c.given, cells(&file.Columns[0]), codes(file), c.want, c.notes)
		}
	}
}

func TestALikelyTypoGetsANote(t *testing.T) {
	common := strings.Repeat("Female|Type A|", 30)
	if file := column(t, common+"Femlae"); codes(file) != "similar-labels" {
		t.Errorf("got %v", file.Notes)
	}
	if file := column(t, common+"Type B"); codes(file) != "" {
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
		{"text comes late", repeat(n, "%d.50") + repeat(n/4, "w%d") + "end", "'0.50'", "'end'", ""},
		{"numbers come late", "oops|" + repeat(n, "%d.50") + "7", "_", "7", "stray-values"},
		{"values come late", strings.Repeat("|", 4*n) + "word", "_", "'word'", ""},
		{"the mark shows late", strings.Repeat("12.500|", n) + "1.234,5", "12500", "1234.5", ""},
		{"the order shows late", strings.Repeat("01/02/2024|", n) + "02/13/2024", "@2024-01-02", "@2024-02-13", ""},
		{"the other order shows late", strings.Repeat("01/02/2024|", n) + "13/02/2024", "@2024-02-01", "@2024-02-13", ""},
	} {
		file := column(t, c.given)
		if first, last := cell(&file.Columns[0], 0), cell(&file.Columns[0], file.Rows()-1); first != c.first || last != c.last || codes(file) != c.notes {
			t.Errorf("%s: got %s to %s [%s]", c.name, first, last, codes(file))
		}
	}
}

func TestBeyondTheBudgetAUniformSampleIsKept(t *testing.T) {
	const rows = 60_000
	var text strings.Builder
	text.WriteString("row,label\n")
	for i := range rows {
		fmt.Fprintf(&text, "%d,label %d\n", i, i)
	}
	file, err := read(text.String(), csv.Options{Memory: 0.4})
	if err != nil {
		t.Fatal(err)
	}
	// A row takes 20 bytes, and its label 48 beside about 11 of text: 400,000 / 79 = 5,063 rows, less up to an eighth.
	kept := file.Rows()
	if kept > 5100 || kept < 4300 || file.FileRows != rows || codes(file) != "sampled" || len(file.Columns[1].Levels) != kept {
		t.Fatalf("kept %d of %d [%s]", kept, file.FileRows, codes(file))
	}
	var tenths [10]float64
	for i, row := range file.Columns[0].Numbers {
		if cell(&file.Columns[1], i) != fmt.Sprintf("'label %v'", row) {
			t.Fatalf("row %v has %s", row, cell(&file.Columns[1], i))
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
	file, err := csv.FromColumns([]table.Column{
		table.Categories("a", []string{"1,5", "NA", " 2"}), table.Numbers("b", []float64{1, math.Inf(1), 2}), table.Numbers("c", []float64{3, 4, 3}),
	}, csv.Options{Categorical: []string{"c"}})
	if want := "a: 1.5 _ 2 | b: 1 _ 2 | c: '3' '4' '3'"; err != nil || show(file) != want {
		t.Errorf("got %v, %v", file, err)
	}
}
