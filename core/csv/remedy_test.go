package csv_test

import (
	"reflect"
	"strings"
	"testing"

	"importances/core/csv"
	"importances/core/table"
)

func TestNotesCarryTheirRemedy(t *testing.T) {
	choose := func(option string) *table.Remedy {
		return &table.Remedy{Label: "Change how it is read", Changes: []table.Change{{Option: option, Action: "choose"}}}
	}
	asLabels := &table.Remedy{Label: "Read as labels", Changes: []table.Change{
		{Option: "categorical", Action: "add", Values: []string{"a"}},
		{Option: "numeric", Action: "remove", Values: []string{"a"}},
	}}
	header, rows := "a,b,c\n", strings.Repeat("1,2,3\n", 40)
	for _, c := range []struct {
		code, text string
		options    csv.Options
		want       *table.Remedy
	}{
		{"stray-values", header + rows + "oops,2,3\n", csv.Options{}, asLabels},
		{"sampled", header + rows, csv.Options{Memory: 0.0005}, choose("memory")},
		{"ambiguous-numbers", "a\tb\n1,234\t1\n950\t2\n", csv.Options{}, choose("decimal")},
		{"ambiguous-dates", "a,b\n01/02/2024,1\n03/04/2024,2\n", csv.Options{}, choose("dates")},
		{"ragged", header + rows + "1,2\n", csv.Options{}, choose("ragged")},
		{"ragged", header + rows + "1,2\n", csv.Options{Ragged: "pad"}, choose("ragged")},
		{"ragged", header + rows + "(40 rows)\n", csv.Options{}, choose("ragged")},
		{"skipped-lines", "Sales\n\n" + header + rows, csv.Options{}, choose("skip")},
		{"no-header", rows, csv.Options{}, choose("header")},
		{"not-data", header + rows + "Total,80,120\n", csv.Options{}, choose("keep")},
		{"repeated-header", header + rows + header + rows, csv.Options{}, nil},
	} {
		file, err := read(c.text, c.options)
		if err != nil || len(file.Notes) != 1 {
			t.Fatalf("%s: got %v, %v", c.code, file, err)
		}
		if note := file.Notes[0]; note.Code != c.code || !reflect.DeepEqual(note.Remedy, c.want) {
			t.Errorf("%s: got %s with %+v", c.code, note.Code, note.Remedy)
		}
	}
}
