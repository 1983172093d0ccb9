package ingest_test

import (
	"fmt"
	"strings"
	"testing"

	"importances/core/ingest"
	"importances/core/internal/shown"
	"importances/core/table"
)

// readEveryWay reads cells, given with | between them, as a column of a file. It checks that the file's settings,
// and an array of the same texts, give the same values.
func readEveryWay(t *testing.T, name, given string, options ingest.Options) *ingest.Dataset {
	t.Helper()
	cells := strings.Split(given, "|")
	rows := [][]string{{name, "y"}}
	for _, text := range cells {
		rows = append(rows, []string{text, "u"})
	}
	options.Header, options.Skip = new(true), new(0)
	file := read(t, rows, options)
	want := shown.Column(&file.Columns[0])
	if again := read(t, rows, file.Settings); shown.Column(&again.Columns[0]) != want {
		t.Errorf("%s: its settings give %s", given, shown.Column(&again.Columns[0]))
	}
	array, err := ingest.FromColumns([]table.Column{table.Categories(name, cells)}, options)
	if err != nil {
		t.Fatal(err)
	}
	if shown.Column(&array.Columns[0]) != want || shown.Codes(array.Notes) != shown.Codes(file.Notes) {
		t.Errorf("%s: an array gives %s [%s]", given, shown.Column(&array.Columns[0]), shown.Codes(array.Notes))
	}
	return file
}

// labels stands for a column's cells as they were written.
const labels = "labels"

// debitsAndCredits gives amounts as German banks write them, with S for Soll and H for Haben.
func debitsAndCredits() []string {
	var cells []string
	for i := range 100 {
		cells = append(cells, fmt.Sprintf("%d,50 %c", i+1, "SH"[i%2]))
	}
	return cells
}

func TestFormsOfValues(t *testing.T) {
	for _, c := range []struct{ name, given, want, notes string }{
		{"x", "$1.50|$(12.50)|$-|$ 1,200.00", "1.5 -12.5 0 1200", ""},
		{"x", "１２|３．５|٧", "12 3.5 7", ""},
		{"x", "1|:|: c|.a|.Z|2", "1 _ _ _ _ 2", ""},
		{"x", "8.4 u|3.1|7.7 bp|2*", "8.4 3.1 7.7 2", "converted"},
		{"x", "<0.5|<0.5|<0.5|0.7|>100", "0.45 0.45 0.45 0.7 100.5", "converted"},
		{"x", "1,5|<0,5|2,25", "1.5 0.45 2.25", "converted"},
		{"x", "900|1000 - 1100|750|820", "900 1050 750 820", "converted"},
		{"x", "0|1|2|3+", "0 1 2 3", "converted"},
		{"x", "70 kg|82kg|NA|65 Kg|-", "70 82 _ 65 _", "converted"},
		{"x", "<5 mg/L|7 mg/L|9 mg/L", "4.5 7 9", "converted"},
		{"x", "1.5 furlongs|2 furlongs|1 furlong", "1.5 2 1", "converted"},
		{"x", "5 h|3 h|7 h|9 h|2 min", "5 3 7 9 _", "converted stray-values"},
		{"x", "950|870|12|400|1.2k", "950 870 12 400 _", "stray-values"},

		{"x", "$5|€7|$9", "5 7 9", "converted"},
		{"x", "$5|7 USD|9", "5 7 9", ""},
		{"x", "12%|12|30%", "0.12 12 0.3", "converted"},
		{"x", "12%|0|0.5|150%", "0.12 0 0.5 1.5", ""},
		{"x", "12％|50％", "0.12 0.5", ""},
		{"x", "2024年1月31日|2024年3月|2023년 12월 5일", "@2024-01-31 @2024-03-01 @2023-12-05", ""},
		{"x", "24-Jan|23-Feb|Mar 5", labels, "read-as-labels"},
		{"x", "Jan|Feb|March", labels, ""},
		{"x", strings.Join(debitsAndCredits(), "|"), labels, "read-as-labels"},

		{"x", "1.2k|3M|950", labels, "read-as-labels"},
		{"x", "100 CR|50 DR|20 CR|70 DR", labels, "read-as-labels"},
		{"x", "500 g|2 kg|750 g|1 kg", labels, "read-as-labels"},
		{"x", "500|2 kg|750|1 kg", labels, "read-as-labels"},
		{"x", "1|2|3|4|1,2|1,4|2,3|3,4", labels, "read-as-labels"},
		{"x", "1|2|3|4|1,2|1,4|2,3|1,2,4", labels, "read-as-labels"},
		{"x", "1|2|3|4|5|1,5|2,5|3,5", "1 2 3 4 5 1.5 2.5 3.5", ""},
		{"x", "1|2|3|1,3|1,7|2,3|2,7|3,3", "1 2 3 1.3 1.7 2.3 2.7 3.3", ""},
		{"x", "13/01/2024|01/13/2024|14/01/2024|01/14/2024", labels, "read-as-labels"},
		{"x", "18-24|25-34|<18|65+", labels, ""},
		{"x", "0|1-5|6-10|>10", labels, ""},
		{"x", "<=50K|>50K|<=50K", labels, ""},
		{"x", "1st|2nd|3rd|4th", labels, ""},
		{"x", "3A|3B|4A|4C", labels, ""},
		{"x", "3A|4A|5A", labels, ""},
		{"x", "2 bedrooms|1 bedroom|3 bedrooms", labels, ""},
		{"x", "3 b|3 c|4 b", labels, ""},
		{"x", "3G|4G|5G", labels, ""},
		{"x", "1B|2B|3B|3A", labels, ""},

		{"x", "Jan-24|Feb-24|Dec-99", "@2024-01-01 @2024-02-01 @1999-12-01", ""},
		{"x", "2020m1|2020m12", "@2020-01-01 @2020-12-01", ""},
		{"x", "41814|20140624", "41814 2.0140624e+07", ""},
		{"sale date", "41814|41815.5", "@2014-06-24 @2014-06-25T12:00:00", "converted"},
		{"DateKey", "20140624|20150101", "@2014-06-24 @2015-01-01", "converted"},
		{"date", "2014-06-23|41814|41815", "@2014-06-23 @2014-06-24 @2014-06-25", "converted"},
		{"date", "19000|21000", "19000 21000", ""},
		{"when", "41814|41815.5", "@2014-06-24 @2014-06-25T12:00:00", "converted"},
		{"shipped", "41814|41815|41900|41903|42001", "41814 41815 41900 41903 42001", "may-be-dates"},
		{"wage", "41000|41500|38000|29000|50000", "41000 41500 38000 29000 50000", ""},
		{"x", "5 janv. 2024|3 févr. 2024|14 juillet 2023|1 AOÛT 2023", "@2024-01-05 @2024-02-03 @2023-07-14 @2023-08-01", ""},
		{"x", "janv.-24|déc.-23|Mrz-24|5. Okt. 2024", "@2024-01-01 @2023-12-01 @2024-03-01 @2024-10-05", ""},
		{"x", "5 de enero de 2024|12-dic-2023|3 set 2024", "@2024-01-05 @2023-12-12 @2024-09-03", ""},
		{"x", "Set-10|Set-11|Gen-12", labels, ""},
		{"x", "+14155552671|+442079460958|+4915112345678", labels, ""},
		{"x", "+1415555267100|-442079460958|-4915112345678", "1.4155552671e+12 -4.42079460958e+11 -4.915112345678e+12", ""},
		{"app version", "1.1|1.9|1.10|2.0", labels, "read-as-labels"},
		{"version", "1.2.10|1.2.11|1.3.10", labels, "read-as-labels"},
		{"version", "1|2|3", "1 2 3", ""},
		{"date", "41814|12|300|2014", "41814 12 300 2014", ""},
	} {
		file := readEveryWay(t, c.name, c.given, ingest.Options{})
		if c.want == labels {
			c.want = "'" + strings.ReplaceAll(c.given, "|", "' '") + "'"
		}
		if got := shown.Column(&file.Columns[0]); got != c.want || shown.Codes(file.Notes) != c.notes {
			t.Errorf("%s:\n got %s %v\nwant %s [%s]", c.given, got, file.Notes, c.want, c.notes)
		}
	}
}

func TestEndingsAreReadOnRequest(t *testing.T) {
	for given, want := range map[string]string{
		"950|1.1k|$3M|2 bn":    "950 1100 3e+06 2e+09",
		"100 CR|50 DR|20":      "-100 50 20",
		"100|50 DR":            "100 -50",
		"85 Lac|1.2 Cr":        "8.5e+06 1.2e+07",
		"500 m|2 km|750 m|600": "500 _ 750 600",
		"18-24|65+":            "21 65",
		"2 bedrooms|1 bedroom": "2 1",
		"1|2|3|4|1,2|1,4|2,3":  "1 2 3 4 1.2 1.4 2.3",
	} {
		file := readEveryWay(t, "x", given, ingest.Options{Numeric: []string{"x"}})
		if got := shown.Column(&file.Columns[0]); got != want {
			t.Errorf("%s: got %s", given, got)
		}
	}
}

func TestAnyWordIsTheUnitOfAVariedColumn(t *testing.T) {
	file := readEveryWay(t, "x", repeat(30, "%d widgets")+"unknown|unknown|unknown", ingest.Options{})
	if x := &file.Columns[0]; x.Kind != table.Numeric || x.Numbers[29] != 29 || x.Missing() != 3 {
		t.Errorf("got %s", shown.Column(x))
	}
}

func TestAUnitMayShowLate(t *testing.T) {
	file := readEveryWay(t, "x", "7|"+repeat(80_000, "%d kg")+"9", ingest.Options{})
	if x := &file.Columns[0]; x.Kind != table.Numeric || x.Numbers[80_000] != 79_999 || x.Missing() != 0 {
		t.Errorf("got %s with %v", x.Kind, file.Notes)
	}
}

func TestAListedLimitMakesOnlyItselfMissing(t *testing.T) {
	file := readEveryWay(t, "x", "0.45|<0.5|2", ingest.Options{Missing: []string{"<0.5"}})
	if got := shown.Column(&file.Columns[0]); got != "0.45 _ 2" {
		t.Errorf("got %s", got)
	}
}

func TestAnArrayOfSerialsIsDates(t *testing.T) {
	file, err := ingest.FromColumns([]table.Column{table.Numbers("date", []float64{41814, 41815})}, ingest.Options{})
	if err != nil || shown.Table(file.Columns) != "date: @2014-06-24 @2014-06-25" {
		t.Errorf("got %v, %v", file, err)
	}
}

func TestNamesOfDates(t *testing.T) {
	for want, names := range map[bool]string{
		true:  "date|Order Date|SaleDate|ORDERDATE|date_of_birth|DOB|created_at|Geburtsdatum|Дата|注文日付|day",
		false: "|candidate|update|validate|sales to date|days_since_date|steps per day|data|fat|turn_on|price",
	} {
		for name := range strings.SplitSeq(names, "|") {
			if ingest.NamedLikeDate(name) != want {
				t.Errorf("%q should give %v", name, want)
			}
		}
	}
}
