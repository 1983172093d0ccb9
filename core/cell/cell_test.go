package cell_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"importances/core/cell"
)

func TestFormsOfNumber(t *testing.T) {
	for form, cases := range map[cell.Form]map[string]float64{
		cell.Exact: {
			"$(12.50)": -12.5, "$ (1,200.00)": -1200, "(12.50) €": -12.5, "($5)": -5, "(5)%": -0.05, "USD (7)": -7,
			"$-": 0, "$ -": 0, "- €": 0, "１２．５": 12.5, "－３": -3, "١٢٫٥": 12.5, "४२": 42, "￥１，２００": 1200,
		},
		cell.Flagged: {"8.4 u": 8.4, "8.4 b": 8.4, "12*": 12, "-3 **": -3, "7 (p)": 7, "7[a]": 7, "5.1 E": 5.1},
		cell.Limit: {
			"<0.5": 0.45, "< 1": 0.5, ">100": 100.5, "<=3": 3, "≥ 7": 7, "65+": 65, "<-5": -5.5, ">1,000": 1000.5,
			"<1%": 0.005, "<1e-3": 0.0005,
		},
	} {
		for text, want := range cases {
			if got, ok := cell.ParseNumber(text); !ok || got.Under('.') != want || got.Form != form {
				t.Errorf("%s: got %+v, %v", text, got, ok)
			}
		}
	}
	for text := range strings.SplitSeq("$|-|(5|5)|(-5)|()|$()|-%|<|<a|*|+|5 cr|5 kg|3A|1st|18-24|<=50K|<<5|(p)| u", "|") {
		if cell.IsNumber(text) {
			t.Errorf("%s is taken for a number", text)
		}
	}
}

func TestQuantities(t *testing.T) {
	for _, c := range []struct {
		text   string
		want   float64
		ending cell.Ending
	}{
		{"10-12", 11, ""}, {"950 – 1,250", 1100, ""}, {"$5 to $8", 6.5, ""}, {"-5--1", -3, ""}, {"25-75%", 0.5, ""},
		{"12 kg", 12, "kg"}, {"12KG", 12, "kg"}, {"3 lbs.", 3, "lb"}, {"85m2", 85, "m2"}, {"-4 °C", -4, "°c"},
		{"900 sq. ft", 900, "sqft"}, {"<5 mg/L", 4.5, "mg/l"}, {"2-4 days", 3, "day"}, {"$1.2M", 1.2, "M"},
		{"5 mW", 5, "mw"}, {"5 MW", 5, "Mw"}, {"12.50 CR", 12.5, cell.Credit}, {"５００円", 500, "円"},
	} {
		if got, ending, ok := cell.ParseQuantity(c.text); !ok || got.Under('.') != c.want || ending != c.ending {
			t.Errorf("%s: got %+v, %q, %v", c.text, got, ending, ok)
		}
	}
	for text := range strings.SplitSeq("1st|2nd class|2-1|555-0123|1-2-3|A3|kg|007x|12 Long Lane West|1@a.b|5 ft 3", "|") {
		if _, _, ok := cell.ParseQuantity(text); ok {
			t.Errorf("%s is taken for a quantity", text)
		}
	}
}

func moment(seconds float64) string {
	if math.IsNaN(seconds) {
		return ""
	}
	return strings.TrimSuffix(time.Unix(int64(seconds), 0).UTC().Format(time.DateTime), " 00:00:00")
}

// The weeks are those of Python's date.fromisocalendar.
func TestFormsOfDate(t *testing.T) {
	for want, texts := range map[string]string{
		"2014-06-24":          "20140624T000000|24JUN14|24jun2014|２０１４/０６/２４|24 Jun '14",
		"2014-06-24 10:20:00": "20140624T1020|20140624 10:20|20140624T122000+0200",
		"2020-01-01 10:20:30": "01JAN20:10:20:30|01JAN2020:10:20:30.000|01/Jan/2020:03:20:30 -0700|20200101_102030",
		"2024-01-01":          "Jan-24|JAN/24|Jan'24|2024m1|2024M01|2024-M01|2024h1",
		"2020-07-01":          "2020q3|2020-Q3|2020 Q3|Q3 2020|Q3-2020|3Q2020|2020-S2|H2 2020",
		"2020-01-13":          "2020w3|2020-W03",
		"2021-01-04":          "2021-W01",
	} {
		for text := range strings.SplitSeq(texts, "|") {
			if times, ok := cell.ParseDate(text); !ok || moment(times[cell.DayFirst]) != want {
				t.Errorf("%s: got %s, %v", text, moment(times[cell.DayFirst]), ok)
			}
		}
	}
	for text := range strings.SplitSeq("20140624|20141324T000000|2020q5|2020m13|2020w54|2020m0|1234M5|SEPT10|Mar 24|Q1-5", "|") {
		if cell.IsDate(text) {
			t.Errorf("%s is taken for a date", text)
		}
	}
}

// The serials are those of openpyxl.utils.datetime.from_excel.
func TestNumbersAsDates(t *testing.T) {
	for number, want := range map[float64]string{
		41814: "2014-06-24", 45292.75: "2024-01-01 18:00:00", 20140624: "2014-06-24",
		20140624102030: "2014-06-24 10:20:30", 2014: "", 20140631: "", 1.4e9: "", -1: "",
	} {
		if got := moment(cell.NumberAsDate(number)); got != want {
			t.Errorf("%v: got %q", number, got)
		}
	}
}

func FuzzCell(f *testing.F) {
	for text := range strings.SplitSeq("$(1.5)|<5 mg/L|1-2 M.|8 (p)|１２|2020-W03|20140624T1020|: u", "|") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		cell.PresenceOf(text, nil, nil)
		cell.ParseDate(text)
		cell.ParseQuantity(text)
		if number, ok := cell.ParseNumber(text); ok && math.IsNaN(number.Value) {
			t.Errorf("%q is NaN", text)
		}
	})
}
