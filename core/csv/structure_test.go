package csv_test

import (
	"context"
	"strings"
	"testing"

	"importances/core/csv"
	"importances/core/fault"
	"importances/core/internal/shown"
)

const clean = "x: 1.25 2 3.5 | kind: 'a' 'b' 'a' | y: 7 8 9"

var layouts = []struct{ name, text, want, notes string }{
	{"commas", "x,kind,y\n1.25,a,7\n2,b,8\n3.5,a,9\n", clean, ""},
	{"semicolons and decimal commas", "x;kind;y\n1,25;a;7\n2;b;8\n3,5;a;9", clean, ""},
	{"tabs and CRLF", "x\tkind\ty\r\n1,25\ta\t7\r\n2\tb\t8\r\n3,5\ta\t9\r\n", clean, ""},
	{"pipes and CR", "x|kind|y\r1.25|a|7\r2|b|8\r3.5|a|9\r", clean, ""},
	{"runs of spaces", "  x    kind  y \n 1.25  a     7\n 2     b     8 \n 3.5   a     9\n", clean, ""},
	{"Excel's sep line", "sep=:\nx:kind:y\n1.25:a:7\n2:b:8\n3.5:a:9\n", clean, ""},
	{"spaces around fields", "x , kind , y\n1.25 , \"a\" , 7\n 2, b ,8\n3.5,\" a\u00a0\",9 \n", clean, ""},
	{
		"everything quoted",
		"\"x\",\"kind\",\"y\"\n\"1,25\",\"a\",\"7\"\n\"2\",\"b\",\"8\"\n\"3,5\",\"a\",\"9\"\n",
		clean,
		"",
	},
	{"blank rows and columns", "\nx,kind,y,,\n\n1.25,a,7,,\n,,,,\n2,b,8,,\n3.5,a,9,,\n,,,,\n \n", clean, ""},
	{"a separator after each row", "x,kind,y\n1.25,a,7,\n2,b,8,\n3.5,a,9,\n", clean, "header-width"},
	{"a title", "Sales, by region\n\nx,kind,y\n1.25,a,7\n2,b,8\n3.5,a,9\n", clean, "skipped-lines"},
	{
		"a padded title and details",
		"Sales,,\nExported,2024-01-05,\n,,\nx,kind,y\n1.25,a,7\n2,b,8\n3.5,a,9\n",
		clean,
		"skipped-lines",
	},
	{"a title with an open quote", "\"Sales of the year\nx,kind,y\n1.25,a,7\n2,b,8\n3.5,a,9\n", clean, "skipped-lines"},
	{
		"many comments",
		strings.Repeat("# one, two, three, four\n", 300) + "x,kind,y\n1.25,a,7\n2,b,8\n3.5,a,9\n",
		clean,
		"skipped-lines",
	},
	{"a footer", "x,kind,y\n1.25,a,7\n2,b,8\n3.5,a,9\n(3 rows)\n", clean, "ragged"},
	{"units", "x,kind,y\nmm,,kg\n1.25,a,7\n2,b,8\n3.5,a,9\n", clean, "not-data"},
	{"totals", "x,kind,y\n1.25,a,7\n2,b,8\n3.5,a,9\nTotal,,24\n\n", clean, "not-data"},
	{"a label that is Total", "a,y\nTotal,1\nmen,2\nTotal,3\n", "a: 'Total' 'men' 'Total' | y: 1 2 3", ""},
	{"two files joined", "x,kind,y\n1.25,a,7\n2,b,8\nx,kind,y\n3.5,a,9\n", clean, "repeated-header"},
	{"UTF-16", "\xff\xfex\x00,\x00y\x00\n\x001\x00,\x00\x34\x04", "x: 1 | y: 'д'", ""},
	{"a byte order mark before a quote", "\xef\xbb\xbf\"y\",x\n0,1\n1,2", "y: 0 1 | x: 1 2", ""},
	{"decimal commas in every field", "len;y\n1,25;3,5\n2,75;4,5\n3,5;6,25", "len: 1.25 2.75 3.5 | y: 3.5 4.5 6.25", ""},
	{"the same with tabs", "len\ty\n1,25\t3,5\n2,75\t4,5\n3,5\t6,25", "len: 1.25 2.75 3.5 | y: 3.5 4.5 6.25", ""},
	{"details above two columns", "Author,Ann\nRows,2\n\nx,y\n1,2\n3,5\n", "x: 1 3 | y: 2 5", "skipped-lines"},
	{"a title above labels", "Survey\na,b\nu,v\nw,v\n", "a: 'u' 'w' | b: 'v' 'v'", "skipped-lines"},
	{
		"a title as wide as the table",
		"Sales, by region\nx,y\n1,0\n2,1\n3,1\n4,0\n",
		"x: 1 2 3 4 | y: 0 1 1 0",
		"skipped-lines",
	},
	{"the same with spaces", "Monthly sales report\nx kind y\n1.25 a 7\n2 b 8\n3.5 a 9\n", clean, "skipped-lines"},
	{"names typed with spaces", "x, kind, y\n1.25,a,7\n2,b,8\n3.5,a,9\n", clean, ""},
	{
		"a comment and no header",
		"# made by Bob, Jan 2024\n1,5,a\n2,7,b\n",
		"column 1: 1 2 | column 2: 5 7 | column 3: 'a' 'b'",
		"no-header skipped-lines",
	},
	{
		"a wide title above labels",
		"Sales, by region\n\na,b\nu,v\nw,x\nu,v\n",
		"a: 'u' 'w' 'u' | b: 'v' 'x' 'v'",
		"skipped-lines",
	},
	{
		"details above labels",
		"Exported,2024-01-01\nUser,bob\n\na,b\nu,v\nw,x\nu,v\n",
		"a: 'u' 'w' 'u' | b: 'v' 'x' 'v'",
		"skipped-lines",
	},
	{"a blank line below the header", "a,b\n\nu,v\nw,v\nw,v\n", "a: 'u' 'w' 'w' | b: 'v' 'v' 'v'", ""},
	{
		"a footnote as wide as the table",
		"x,kind,y\n1.25,a,7\n2,b,8\n3.5,a,9\n\nSource: a survey, 2020, table 3\n",
		clean,
		"not-data",
	},
	{
		"dates as names",
		"place,2020-01-01,2020-02-01\nu,5,7\nv,6,1\n",
		"place: 'u' 'v' | 2020-01-01: 5 6 | 2020-02-01: 7 1",
		"",
	},
	{"two positions as names", ",0,1\n0,5,7\n1,6,1\n", "column 1: 0 1 | 0: 5 6 | 1: 7 1", ""},
	{
		"codes too long for numbers",
		"k,n\n1234567890123456780,5\n1234567890123456781,10000000000000000000\n",
		"k: '1234567890123456780' '1234567890123456781' | n: 5 1e+19",
		"",
	},
	{"thousands or decimals, beside tabs", "x\ty\n1,234\tu\n950\tu\n", "x: 1234 950 | y: 'u' 'u'", "ambiguous-numbers"},
	{"no header", "1.5,a\n2,b\n", "column 1: 1.5 2 | column 2: 'a' 'b'", "no-header"},
	{"no header, all labels", "e,x\np,x\ne,b\n", "column 1: 'e' 'p' 'e' | column 2: 'x' 'x' 'b'", "no-header"},
	{"years as names", "place,2019,2020\nu,5,7\nv,6,1\n", "place: 'u' 'v' | 2019: 5 6 | 2020: 7 1", ""},
	{"positions as names", ",0,1,2\n0,5,7,1\n1,6,1,2\n", "column 1: 0 1 | 0: 5 6 | 1: 7 1 | 2: 1 2", ""},
	{"repeated and empty names", "a,,a,a (2)\n1,2,3,4\n", "a: 1 | column 2: 2 | a (3): 3 | a (2): 4", "renamed"},
	{"R's row names", "x y\n\"1\" 5 7\n\"2\" 6 8\n", "column 1: 1 2 | x: 5 6 | y: 7 8", "row-names"},
	{"stray quotes", "a,y\n5\" nail,1\n\"Big\" Bob,2\nit's,3\n", "a: '5\" nail' '\"Big\" Bob' 'it's' | y: 1 2 3", ""},
	{"quoted separators and line ends", "a,y\n\"p,\"\"q\"\"\r\nr\",1\n", "a: 'p,\"q\"\r\nr' | y: 1", ""},
	{"one column of phrases", "city\nNew York\nSan Diego\nOslo\n", "city: 'New York' 'San Diego' 'Oslo'", ""},
	{
		"many quoted phrases",
		"a,b,y\n" + strings.Repeat("\"no 1, lot 2\",\"no 3, lot 4\",5\n", 30),
		"a:" + strings.Repeat(" 'no 1, lot 2'", 30) + " | b:" + strings.Repeat(" 'no 3, lot 4'", 30) + " | y:" + strings.Repeat(" 5", 30),
		"",
	},
	{
		"spaces and decimal commas",
		"a b\n" + strings.Repeat("1,5 2,5\n", 50),
		"a:" + strings.Repeat(" 1.5", 50) + " | b:" + strings.Repeat(" 2.5", 50),
		"",
	},
	{"lists within a field", "tags,y\na;b;c,1\nd;e;f,2\n", "tags: 'a;b;c' 'd;e;f' | y: 1 2", ""},
	{
		"a repeated header with a name that is a label too",
		"x,go,y\n1,go,2\n3,no,4\nx,go,y\n5,go,6\n7,no,8\n",
		"x: 1 3 5 7 | go: 'go' 'no' 'go' 'no' | y: 2 4 6 8",
		"repeated-header",
	},
	{
		"labels that begin alike",
		"a,y\nabcdefgh,1\n\"abcdefgh\",2\nabcdefghi,3\nabcdefg,4\n abcdefgh ,5\nabcdefgh,6\n",
		"a: 'abcdefgh' 'abcdefgh' 'abcdefghi' 'abcdefg' 'abcdefgh' 'abcdefgh' | y: 1 2 3 4 5 6",
		"",
	},
	{
		"characters of two bytes",
		"город,y\r\nТула,да\r\nОмск,нет\r\nТула,да",
		"город: 'Тула' 'Омск' 'Тула' | y: 'да' 'нет' 'да'",
		"",
	},
}

func TestLayoutsInChunksOfAnySize(t *testing.T) {
	for _, c := range layouts {
		for size := 1; size <= 16; size++ {
			file, err := csv.Read(context.Background(), inChunks(c.text, size), csv.Options{})
			if err != nil {
				t.Errorf("%s: %v", c.name, err)
				break
			}
			if shown.Table(file.Columns) != c.want || shown.Codes(file.Notes) != c.notes {
				t.Errorf("%s:\n got %s [%s]\nwant %s [%s]", c.name, shown.Table(file.Columns), shown.Codes(file.Notes), c.want, c.notes)
				break
			}
			if again, err := read(c.text, file.Settings); err != nil || shown.Table(again.Columns) != c.want {
				t.Errorf("%s: its settings do not read it again: %v", c.name, err)
				break
			}
		}
	}
}

func TestEveryDecisionCanBeOverridden(t *testing.T) {
	for _, c := range []struct {
		text    string
		options csv.Options
		want    string
	}{
		{"a;b,c\n1;2,3\n", csv.Options{Delimiter: ","}, "a;b: '1;2' | c: 3"},
		{"a,b\nc,d\n1,2\n", csv.Options{Skip: new(1)}, "c: 1 | d: 2"},
		{"5,9\n1,2\n", csv.Options{Header: new(true)}, "5: 1 | 9: 2"},
		{"a,b\nc,d\n", csv.Options{Header: new(false)}, "column 1: 'a' 'c' | column 2: 'b' 'd'"},
		{"a,b\n1.500,1\n", csv.Options{Decimal: ","}, "a: 1500 | b: 1"},
		{"a,b\n01/02/2020,1\n", csv.Options{Dates: "dmy"}, "a: @2020-02-01 | b: 1"},
		{
			"a,b\n-9.0,x\n3,NA\n4,u\n",
			csv.Options{Missing: []string{"-9", "x"}, Keep: []string{"NA"}},
			"a: _ 3 4 | b: _ 'NA' 'u'",
		},
		{
			"a,b\n007,1.0\nx,1\n",
			csv.Options{Numeric: []string{"a"}, Categorical: []string{"b"}, Header: new(true)},
			"a: 7 _ | b: '1.0' '1'",
		},
		{"a,b,c\n1,2,3\n4,5\n6,7,8\n", csv.Options{Ragged: "pad"}, "a: 1 4 6 | b: 2 5 7 | c: 3 _ 8"},
		{"a,b,c\n1,2,3\n4,5\n6,7,8\n", csv.Options{Ragged: "skip"}, "a: 1 6 | b: 2 7 | c: 3 8"},
	} {
		if file, err := read(c.text, c.options); err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if shown.Table(file.Columns) != c.want {
			t.Errorf("%q:\n got %s\nwant %s", c.text, shown.Table(file.Columns), c.want)
		}
	}
}

func TestAFewRaggedRowsAreReportedByLine(t *testing.T) {
	rows := strings.Repeat("1,2,3\n", 30)
	file, err := read("a,b,c\n\"two\nlines\",2,3\n"+rows+"4,5\n"+rows+"6,7,8,9\n", csv.Options{})
	if err != nil || file.Rows() != 61 || !strings.Contains(file.Notes[0].Message, "lines 34 and 65") {
		t.Errorf("got %v, %v", file, err)
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	rows := strings.Repeat("1,2\n", 200)
	for _, c := range []struct{ text, code, says string }{
		{"", "empty", "no table"},
		{" \n\n", "empty", "no table"},
		{"a,b\n", "empty", "no rows"},
		{"a,b,c\n1,2,3\n4,5\n6,7,8\n", "ragged", "line 3 has 2"},
		{"a,b\n1,5,2,5\n3,5,4,5\n7,5,1,5\n", "ragged", "line 2 has 4"},
		{"a,b\n" + rows + "\"open,2\n" + rows, "unclosed-quote", "line 202"},
		{"a,b\n1,2\n\"open,2\n3,\"x\"\n", "unclosed-quote", "line 3"},
		{"a,b\n" + rows + "\"" + strings.Repeat("1,2\n", 300_000), "field-too-long", "line 202"},
		{"a,b\n1,2\n3," + strings.Repeat("x", csv.MaxFieldBytes+1), "field-too-long", "line 3"},
		{strings.Repeat("a,", csv.MaxColumns) + "a\n", "too-many-columns", "Line 1"},
		{"caf\xe9,b\n1,2\n", "encoding", "Line 1"},
		{"a,b\nu,1\n\xd2\xf3\xeb\xe0,2\n", "encoding", "Line 3"},
		{"a,b\n" + rows + "5\x80,2\n", "encoding", "Line 202"},
		{"PK\x03\x04\x14\x00", "not-text", "workbook"},
		{"PAR1\x15\x04", "not-text", "Parquet"},
		{"\x89PNG\r\n", "not-text", "image"},
		{"a\x00,\x00b\x00", "not-text", "utf-16le"},
		{"<!DOCTYPE html>\n<html>", "not-text", "web page"},
		{"[\n  {\"a\": 1}]", "not-text", "JSON"},
	} {
		file, err := read(c.text, csv.Options{})
		if err == nil {
			t.Errorf("%.30q was read as %.80s", c.text, shown.Table(file.Columns))
		} else if problem := fault.From(err); problem.Code != c.code || !strings.Contains(problem.Message, c.says) {
			t.Errorf("%.30q: got %s (%s), want %s with %q", c.text, problem.Message, problem.Code, c.code, c.says)
		}
	}
}

func TestALoneLabelIsARemarkEvenIfItsColumnHasHadIt(t *testing.T) {
	file, err := read("kind y\nu 1\nv 2\nu 3\nu \nv 4\nv 5\n", csv.Options{Delimiter: " "})
	if err != nil || shown.Table(file.Columns) != "kind: 'u' 'v' 'u' 'v' 'v' | y: 1 2 3 4 5" {
		t.Fatalf("got %v (error: %v)", file, err)
	}
}

// Numbers that took the shortcut must count when, several windows later, a column shows another format.
func TestALateValueChangesHowEarlierOnesAreRead(t *testing.T) {
	rows := "x\ty\n" + strings.Repeat("12.500\tu\n", 80_000)
	for _, c := range []struct{ end, first string }{
		{"oops\tu\n", "12.5"},
		{"1.234,5\tu\n", "12500"},
		{strings.Repeat("word\tu\n", 20_000), "'12.500'"},
	} {
		file, err := read(rows+c.end, csv.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := shown.Cell(&file.Columns[0], 0); got != c.first {
			t.Errorf("before %.10q: got %s, want %s", c.end, got, c.first)
		}
	}
}

func TestExportKeepsCellsAsWritten(t *testing.T) {
	text := "Sales\n\nx;\"a;b\";y\n1,50; \"p \"\"q\"\"\" ;-999\n\n2;NA;7\n3;;8\nTotal;;15\n"
	file, err := read(text, csv.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		names []string
		want  string
	}{
		{[]string{"y", "x"}, "x;y\n1,50;-999\n2;7\n3;8\n"},
		{[]string{"a;b"}, "\"a;b\"\n \"p \"\"q\"\"\" \nNA\n\"\"\n"},
	} {
		var out strings.Builder
		rows := csv.Split(csv.Bytes([]byte(text)), file.Settings.Delimiter)
		if err := csv.Export(context.Background(), &out, &file.Dataset, rows, c.names); err != nil || out.String() != c.want {
			t.Errorf("%v: got %q, %v", c.names, out.String(), err)
		}
	}
}
