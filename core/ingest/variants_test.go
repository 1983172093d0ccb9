package ingest_test

import (
	"testing"

	"importances/core/ingest"
	"importances/core/internal/shown"
)

func TestVariantsOfALabelAreOne(t *testing.T) {
	for _, c := range []struct{ given, want, notes string }{
		{"Oslo|oslo|Oslo|OSLO|Rome", "'Oslo' 'Oslo' 'Oslo' 'Oslo' 'Rome'", "merged-labels"},
		{">50K|>50K.|>50K|<=50K", "'>50K' '>50K' '>50K' '<=50K'", "merged-labels"},
		{"ＡＢＣ|ABC|ABC", "'ABC' 'ABC' 'ABC'", "merged-labels"},
		{"TRUE|true|TRUE|False", "'TRUE' 'TRUE' 'TRUE' 'False'", "merged-labels"},
		{"M|m|M|F|unknown", "'M' 'M' 'M' 'F' 'unknown'", "merged-labels"},
		{"AA|aa|AA|UA", "'AA' 'AA' 'AA' 'UA'", "merged-labels"},
		{"AA|Aa|aa", "'AA' 'Aa' 'aa'", ""},
		{"A/A|A/a|AaBb|aabb|AABB", "'A/A' 'A/a' 'AaBb' 'aabb' 'AABB'", ""},
		{"mW|MW|kW", "'mW' 'MW' 'kW'", ""},
		{"a|A|b|B", "'a' 'A' 'b' 'B'", ""},
	} {
		file := column(t, c.given)
		got, notes := shown.Column(&file.Columns[0]), shown.Codes(file.Notes)
		if got != c.want || notes != c.notes {
			t.Errorf("%s:\n got %s [%s]\nwant %s [%s]", c.given, got, notes, c.want, c.notes)
		}
	}
}

func TestTheRemedyKeepsVariantsApart(t *testing.T) {
	rows := rowsOf("gas|n / CO|1 / Co|2 / CO|3 / Ar|4")
	change := read(t, rows, ingest.Options{}).Notes[0].Remedy.Changes[0]
	apart := read(t, rows, ingest.Options{Keep: map[string][]string{change.Column: change.Values}})
	if got := shown.Column(&apart.Columns[0]); got != "'CO' 'Co' 'CO' 'Ar'" || len(apart.Notes) > 0 {
		t.Errorf("got %s, %v", got, apart.Notes)
	}
}
