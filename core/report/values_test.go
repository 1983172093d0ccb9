package report_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"importances/core/csv"
	"importances/core/internal/shown"
	"importances/core/report"
	"importances/core/table"
)

func readText(t *testing.T, text string, options csv.Options) *csv.File {
	t.Helper()
	file, err := csv.Read(context.Background(), csv.Bytes([]byte(text)), options)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestMostlyNumbersOrDatesAreReadSoOrTheNoteNamesTheObstacle(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 14))
	day := func(layout string) func() string {
		return func() string { return time.Unix(random.Int64N(2e9), 0).UTC().Format(layout) }
	}
	written := func(format string) func() string {
		return func() string { return fmt.Sprintf(format, 1+1000*random.Float64()) }
	}
	values := []func() string{
		written("%.4f"), written("%.0f"), written("$(%.2f)"), written("%.2f kg"), written("%.2f p"), written("%.2fk"),
		day(time.DateTime), day("02/01/2006"), day("20060102T150405"), day("02Jan06:15:04:05"),
	}
	dirt := append([]func() string{
		written("<%.1f"), written("%.0f - 2000"), written("%.2f CR"), written("%.1f lb"), written("see %.0f"),
		written("%.0fth"), written("~%.2f"), written("%.0f/x"), day("01/02/2006"), func() string { return "refused" },
	}, values...)

	for trial := range 300 {
		cells := make([]string, 30+random.IntN(300))
		value := values[random.IntN(len(values))]
		dirty := random.IntN(len(cells)/2) >> random.IntN(4)
		sorts := []func() string{dirt[random.IntN(len(dirt))], dirt[random.IntN(len(dirt))]}
		for row := range cells {
			cells[row] = value()
			if row < dirty {
				cells[row] = sorts[row%2]()
			}
		}
		if trial%4 > 0 { // otherwise all the dirt comes first
			random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		}
		lines := []string{"x,z,y"}
		for row, cell := range cells {
			lines = append(lines, fmt.Sprintf("%s,%d,%d", cell, row%7, row%2))
		}
		file := readText(t, strings.Join(lines, "\n"), csv.Options{Header: new(true), Skip: new(0)})
		x := &file.Columns[0]
		if x.Kind != table.Categorical {
			if x.Missing() > 0 && noted(file.Notes, "stray-values") == nil {
				t.Fatalf("cells were lost in silence: %q", cells)
			}
			continue
		}
		note := noted(file.Notes, "read-as-labels")
		if note == nil || len(note.Values) == 0 || !slices.Contains(cells, note.Values[0]) {
			t.Fatalf("labels with %v: %q", file.Notes, cells)
		}
		r, err := report.New(&file.Dataset).Rank(context.Background(), report.Analysis{Target: "y"})
		if err != nil {
			t.Fatal(err)
		}
		if noted(r.Notes, "identifier") != nil {
			t.Fatalf("an identifier: %q", cells)
		}
	}
}

// madeUp writes a file of 300 rows. Each is made from its number and a size from 0 to 1, which the rows take evenly.
func madeUp(header string, row func(i int, size float64) string) string {
	const rows = 300
	lines := []string{header}
	for i := range rows {
		lines = append(lines, row(i, float64(i*127%rows)/rows))
	}
	return strings.Join(lines, "\n")
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func TestAColumnInAnotherFormScoresAsItsCleanTwin(t *testing.T) {
	for name, cells := range map[string]func(i, n int) (written, clean string){
		"a few ranges": func(i, n int) (string, string) {
			return either(i%30 == 7, fmt.Sprintf("%d - %d", n-60, n+60), fmt.Sprint(n)), fmt.Sprint(n)
		},
		"flags and colons": func(i, n int) (string, string) {
			flag := []string{" b", " u", " d", " ", " ", " ", " "}[i%7]
			return either(i%12 == 2, ": ", fmt.Sprint(n, ".5", flag)), either(i%12 == 2, "", fmt.Sprint(n, ".5"))
		},
		"dollars in brackets": func(_, n int) (string, string) {
			return either(n < 1500, fmt.Sprintf("$(%d.00)", 1500-n), fmt.Sprintf("$%d.00", n-1500)), fmt.Sprint(n - 1500)
		},
		"a limit of detection": func(_, n int) (string, string) {
			return either(n < 800, "<800", fmt.Sprint(n)), either(n < 800, "799.5", fmt.Sprint(n))
		},
	} {
		text := madeUp("written,clean,y", func(i int, size float64) string {
			written, clean := cells(i, 500+int(3000*size*size))
			return fmt.Sprintf("%s,%s,%.2f", written, clean, size+float64(i%5)/10)
		})
		r := rank(t, text, report.Analysis{Metrics: []string{"pearson"}})
		near(t, name, score(r, "written", "pearson"), score(r, "clean", "pearson"), 1e-12)
		asTarget := rank(t, text, report.Analysis{Target: "written"})
		if noted(r.Notes, "stray-values") != nil || asTarget.Features[0].Name != "clean" {
			t.Errorf("%s: got %v, and %s first", name, r.Notes, asTarget.Features[0].Name)
		}
	}
}

func TestOneColumnShowsTheThousandsOfAnother(t *testing.T) {
	text := "Kunden;Umsatz\n6.374;29.188\n714;11.745\n1.349;9.820\n"
	file := readText(t, text, csv.Options{})
	for _, file := range []*csv.File{file, readText(t, text, file.Settings)} {
		if got := shown.Table(file.Columns); got != "Kunden: 6374 714 1349 | Umsatz: 29188 11745 9820" {
			t.Errorf("got %s", got)
		}
	}
}

func TestColumnsThatMixConventionsAreNamed(t *testing.T) {
	file := readText(t, "a;b;c\n3,916;8,702.4400;11,054.16\n3,49;9,171;11,958.20\n8,216;13,77;6,192.90\n", csv.Options{})
	if note := noted(file.Notes, "ambiguous-numbers"); note == nil || !slices.Equal(note.Columns, []string{"a", "b"}) {
		t.Errorf("got %v", file.Notes)
	}
}

func TestTickedAnswersAreLabels(t *testing.T) {
	answers := strings.Fields(`5 "1,4" 3 "4,5" 2 4 1 "2,3"`)
	text := madeUp("channels,age", func(i int, _ float64) string { return fmt.Sprint(answers[i%8], ",", i) })
	if got := shown.Cell(&readText(t, text, csv.Options{}).Columns[0], 1); got != "'1,4'" {
		t.Errorf("got %s", got)
	}
}

func TestALostStakeIsAValue(t *testing.T) {
	text := madeUp("x,y", func(_ int, size float64) string {
		return fmt.Sprintf("%.3f,%s", size, either(size < 0.06, "-100", fmt.Sprintf("%.2f", 200*size)))
	})
	if r := rank(t, text, report.Analysis{}); r.Rows != 300 {
		t.Errorf("%d rows are left", r.Rows)
	}
}

func TestACodeWithADecimalCommaIsMissingInItsColumnAlone(t *testing.T) {
	text := "temp;other;n\n13,6;99,9;99\n99,9;1,5;9\n7,3;2,5;0\n"
	file := readText(t, text, csv.Options{Missing: map[string][]string{"temp": {"99,9"}}})
	if got := shown.Table(file.Columns); got != "temp: 13.6 _ 7.3 | other: 99.9 1.5 2.5 | n: 99 9 0" {
		t.Errorf("got %s", got)
	}
}

func TestMarksAndBlanksAreTwoClasses(t *testing.T) {
	text := madeUp("visits,y", func(_ int, size float64) string { return fmt.Sprint(int(20*size), either(size < 0.3, ",x", ",")) })
	if r := rank(t, text, report.Analysis{}); r.Rows != 300 || r.Target.Missing != 0 {
		t.Errorf("got %+v", r.Target)
	}
}

func TestOnlyANameMakesAnIdentifierOfNumbersWithStrays(t *testing.T) {
	for name, want := range map[string]bool{"amount": false, "invoice_id": true} {
		text := madeUp(name+",z,y", func(i int, _ float64) string {
			return fmt.Sprint(either(i%10 == 5, "C", ""), 5000+i, ",", i%7, ",", i%2)
		})
		if got := noted(rank(t, text, report.Analysis{}).Notes, "identifier") != nil; got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
