package csv_test

import (
	"context"
	"strings"
	"testing"

	"importances/core/csv"
	"importances/core/fault"
	"importances/core/internal/shown"
)

const declarations = `% A comment, with commas
@RELATION 'a trial'

@attribute 'dose, mg' REAL % a remark
@Attribute	grade{1,2,3}
@attribute note string
@attribute day date "yyyy-MM-dd"
@attribute class { 'not ill',
  ill }
@DATA
`

func TestARFFGivesTheTableOfItsCSV(t *testing.T) {
	const asCSV = "\"dose, mg\",grade,note,day,class\n1.5,2,\"it's 5%, \"\"ok\"\"\",2020-01-02,ill\n0,1,,,not ill\n,3,Total,,not ill\n"
	want, err := read(asCSV, csv.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for name, rows := range map[string]string{
		"dense":  "1.5, 2, 'it\\'s 5%, \"ok\"', \"2020-01-02\", ill % why\n\n% more\n0,1,?,?,'not ill',{1}\n?,3,Total,?,not ill",
		"spaces": "1.5 2 'it\\'s 5%, \"ok\"'\t2020-01-02 ill\n0 1 ? ? 'not ill'\n? 3 Total ? 'not ill'\n",
		"sparse": "{0 1.5, 1 2, 2 'it\\'s 5%, \"ok\"', 3 2020-01-02, 4 ill}\n{}\n{0 ?,1 3,2 Total}\n",
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			text := strings.ReplaceAll(declarations+rows, "\n", lineEnd)
			file, err := csv.Read(context.Background(), inChunks(text, 7), csv.Options{})
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if shown.Table(file.Columns) != shown.Table(want.Columns) || len(file.Notes) > 0 {
				t.Errorf("%s: got %s %v", name, shown.Table(file.Columns), file.Notes)
			}
			var out strings.Builder
			err = csv.Export(context.Background(), &out, &file.Dataset, csv.Split(csv.Bytes([]byte(text)), ","), file.Names())
			if err != nil || out.String() != asCSV {
				t.Errorf("%s: exported %q, %v", name, out.String(), err)
			}
		}
	}
}

func TestALongARFFFileWithNumbersForNames(t *testing.T) {
	checkShape(t, "@relation r\n@attribute 5 real\n@attribute 9 real\n@data\n"+body(40_000, "{x},{n}"), "5|9", 40_000, "")
}

func TestSkippingTheDeclarationsLeavesPlainText(t *testing.T) {
	file, err := read("@relation r\n@attribute a real\n@attribute b real\n@data\n1,2\n", csv.Options{Skip: new(4), Header: new(false)})
	if err != nil || shown.Table(file.Columns) != "column 1: 1 | column 2: 2" {
		t.Errorf("got %v, %v", file, err)
	}
}

func TestARFFRefusalsNameTheirCause(t *testing.T) {
	const top = "@relation r\n@attribute a real\n@attribute b real\n"
	for text, says := range map[string]string{
		top:                                 "no @data",
		top + "@data\n":                     "no rows",
		top + "@attribute bag relational\n": "relational attribute",
		top + "@attribute c\n":              "Line 4",
		top + "oops\n":                      "Line 4",
		top + "@data\n1,'2\n":               "never closed",
		top + "@data\n{2 1}\n":              "Line 5",
		top + "@data\n{0 1\n":               "Line 5",
		top + "@data\n1,2,{5}\n":            "weight",
		top + "@data\n{0 1}, {0.5}\n":       "weight",
		top + "@data\n1,2\n1,2,3\n":         "line 6 has 3",
	} {
		if _, err := read(text, csv.Options{}); err == nil || !strings.Contains(fault.From(err).Message, says) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
