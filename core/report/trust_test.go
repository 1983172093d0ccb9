package report_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"importances/core/csv"
	"importances/core/report"
	"importances/core/table"
)

// maker draws columns of one length from a seeded generator.
type maker struct {
	*rand.Rand
	rows int
}

func newMaker(rows int) maker { return maker{rand.New(rand.NewPCG(4, 4)), rows} }

func (m maker) normal(name string) table.Column {
	return numbers(name, m.rows, func(int) float64 { return m.NormFloat64() })
}

// noisy adds noise of the given deviation to a signal.
func (m maker) noisy(name string, deviation float64, signal func(row int) float64) table.Column {
	return numbers(name, m.rows, func(row int) float64 { return signal(row) + deviation*m.NormFloat64() })
}

func (m maker) labels(name string, label func(row int) any) table.Column {
	labels := make([]string, m.rows)
	for row := range labels {
		labels[row] = fmt.Sprint("v", label(row))
	}
	return table.Categories(name, labels)
}

func noteCodes(r *report.Report) string {
	var codes []string
	for _, note := range r.Notes {
		codes = append(codes, note.Code)
	}
	slices.Sort(codes)
	return strings.Join(codes, " ")
}

func TestEachFormGetsItsVerdict(t *testing.T) {
	m := maker{rand.New(rand.NewPCG(6, 6)), 3000}
	line, bend, a, b, gappy := m.normal("line"), m.normal("bend"), m.normal("a"), m.normal("b"), m.normal("patchy")
	kind := m.labels("kind", func(int) any { return m.IntN(4) })
	y := m.noisy("y", 1, func(i int) float64 {
		sum := line.Numbers[i] + 0.7*bend.Numbers[i]*bend.Numbers[i] + math.Copysign(1, a.Numbers[i]*b.Numbers[i]) + float64(kind.Codes[i]%2)
		if m.IntN(4) == 0 {
			gappy.Numbers[i], sum = math.NaN(), sum+1.5
		}
		return sum
	})
	twin := m.noisy("twin", 0.25, func(i int) float64 { return line.Numbers[i] })
	r := rankColumns(t, onlyImportance, line, bend, a, b, gappy, kind, twin, m.normal("noise"), m.labels("many", func(int) any { return m.IntN(900) }), y)
	for name, want := range map[string]string{
		"line": "straight", "bend": "curved", "a": "only-together", "b": "only-together", "patchy": "gaps",
		"kind": "groups", "twin": "redundant", "noise": "no-evidence", "many": "no-evidence",
	} {
		f := feature(r, name)
		if f.Verdict.Code != want || f.Interval[0] > *f.Importance || f.Interval[1] < *f.Importance || *f.Q < *f.P {
			t.Errorf("%s: %+v, interval %v; want %s", name, f.Verdict, f.Interval, want)
		}
	}
	if *feature(r, "a").Partner != "b" || noteCodes(r) != "redundant" {
		t.Errorf("partner %v, notes %s", *feature(r, "a").Partner, noteCodes(r))
	}
}

func TestImportanceEstimatesAKnownInformation(t *testing.T) {
	// The target follows the column nine times in ten, so I = ln 2 + 0.9 ln 0.9 + 0.1 ln 0.1 = 0.368.
	m := newMaker(20_000)
	x := m.labels("x", func(int) any { return m.IntN(2) })
	r := rankColumns(t, onlyImportance, x, m.labels("y", func(i int) any { return (x.Codes[i] == 0) != (m.IntN(10) == 0) }))
	if f := r.Features[0]; f.Interval[0] > 0.368 || f.Interval[1] < 0.368 || f.Interval[1]-f.Interval[0] > 0.03 {
		t.Errorf("got %v in %v", *f.Importance, f.Interval)
	}
}

func TestAdditiveEffectsAreNoInteraction(t *testing.T) {
	m := newMaker(2000)
	a, b := m.normal("a"), m.normal("b")
	for _, f := range rankColumns(t, onlyImportance, a, b, m.noisy("y", 0.5, func(i int) float64 { return a.Numbers[i] + b.Numbers[i] })).Features {
		if f.Verdict.Code == "only-together" || f.Verdict.Code == "no-evidence" {
			t.Errorf("%s: %s", f.Name, f.Verdict.Text)
		}
	}
}

func TestAColumnThatOnlyAdjustsAnotherGetsNoCredit(t *testing.T) {
	m := newMaker(3000)
	y, sex := m.labels("y", func(int) any { return m.IntN(2) }), m.labels("sex", func(int) any { return m.IntN(2) })
	size := m.noisy("size", 1, func(i int) float64 { return float64(2*y.Codes[i]) + 1.5*float64(sex.Codes[i]) })
	if f := feature(rankColumns(t, onlyImportance, y, sex, size), "sex"); f.Partner != nil {
		t.Errorf("got %s", f.Verdict.Text)
	}
}

func TestTwinsThatTellByTheirDifferenceAreBothChosen(t *testing.T) {
	m := newMaker(2000)
	a, d := m.normal("a"), m.normal("d")
	b := numbers("b", m.rows, func(i int) float64 { return a.Numbers[i] + 0.25*d.Numbers[i] })
	r := rankColumns(t, onlyImportance, a, b, m.noisy("y", 0.3, func(i int) float64 { return d.Numbers[i] }))
	if len(r.Selection) != 2 {
		t.Errorf("got %v", r.Selection)
	}
}

func TestInformationStaysWithinTheTargetsEntropy(t *testing.T) {
	m := newMaker(50_000)
	y := numbers("y", m.rows, func(i int) float64 { return float64(max(0, 1-i%2500)) })
	r := rankColumns(t, report.Analysis{Metrics: slices.DeleteFunc(everyMetric(), func(id string) bool { return id != "importance" && !strings.HasPrefix(id, "mi") })},
		y, numbers("always", m.rows, func(int) float64 { return 4.5 }), numbers("mostly", m.rows, func(int) float64 { return 4.5 + m.NormFloat64()*float64(m.IntN(20)/19) }))
	if feature(r, "always").Importance != nil {
		t.Error("a constant has an importance")
	}
	for id, value := range feature(r, "mostly").Scores {
		if *value < 0 || *value > r.Target.Entropy {
			t.Errorf("%s = %v, and H(y) = %v", id, *value, r.Target.Entropy)
		}
	}
}

func TestNotes(t *testing.T) {
	m := newMaker(600)
	a, b := m.normal("a"), m.normal("b")
	of := func(name string, value func(a, b float64) float64) table.Column {
		return numbers(name, m.rows, func(i int) float64 { return value(a.Numbers[i], b.Numbers[i]) })
	}
	loose := m.noisy("y", 1, func(i int) float64 { return a.Numbers[i] })
	sign := m.labels("y", func(i int) any { return a.Numbers[i] > 0.3 })
	pool := of("pool", func(_, b float64) float64 { return math.Max(0, b-1.5) })
	copies := make([]int32, 1500)
	for i := range copies {
		copies[i] = m.Int32N(300)
	}
	cents := func(v float64) float64 { return math.Round(100*v) / 100 }
	var labels []table.Column
	for _, name := range strings.Fields("c d e f g h y") {
		labels = append(labels, m.labels(name, func(int) any { return m.IntN(3) }))
	}
	shop := numbers("shop", m.rows, func(int) float64 { return float64(m.IntN(120)) })
	fiveTimes := make([]int32, 750)
	for i := range fiveTimes {
		fiveTimes[i] = int32(i % 150)
	}
	for name, c := range map[string]struct {
		columns []table.Column
		want    string
	}{
		"an ordinary table":          {[]table.Column{a, b, loose}, ""},
		"pure noise":                 {[]table.Column{b, loose}, "no-evidence"},
		"a recoded number":           {[]table.Column{a, of("y", func(a, _ float64) float64 { return math.Exp(3 * a) })}, "leak"},
		"a threshold":                {[]table.Column{a, sign}, "leak"},
		"a recoded class":            {[]table.Column{m.labels("x", func(i int) any { return 7 - sign.Codes[i] }), sign}, "leak"},
		"a strong column":            {[]table.Column{m.noisy("x", 0.2, func(i int) float64 { return a.Numbers[i] }), sign}, ""},
		"a difference":               {[]table.Column{a, b, of("y", func(a, b float64) float64 { return b - a })}, "leak"},
		"a rounded sum":              {[]table.Column{of("a", func(a, _ float64) float64 { return cents(a) }), of("b", func(_, b float64) float64 { return cents(b) }), of("y", func(a, b float64) float64 { return cents(a + b) })}, "leak"},
		"a shop's number":            {[]table.Column{a, shop, m.labels("y", func(i int) any { return int(shop.Numbers[i])%2 == 0 != (i%10 == 0) })}, ""},
		"a count that tells nothing": {[]table.Column{a, shop, loose}, ""},
		"copied labels":              {table.Take(labels, fiveTimes), "duplicate-rows no-evidence"},
		"a lost stake": {[]table.Column{a, numbers("y", m.rows, func(i int) float64 {
			if loose.Numbers[i] < -1 {
				return -100
			}
			return float64(20 + m.IntN(300))
		})}, "missing-code"},
		"shared zeros": {[]table.Column{a, loose, pool, numbers("pump", m.rows, func(i int) float64 { return math.Ceil(pool.Numbers[i]/9) * m.Float64() })}, ""},
		"a drift":      {[]table.Column{b, m.noisy("y", 200, func(i int) float64 { return float64(i) })}, "dependent-rows no-evidence"},
		"a rare class": {[]table.Column{a, m.labels("y", func(i int) any { return a.Numbers[i] > 2.3 })}, "rare-class"},
		"few rows":     {table.Take([]table.Column{b, loose}, copies[:12]), "few-rows no-evidence"},
		"copied rows":  {table.Take([]table.Column{a, b, loose}, copies), "duplicate-rows"},
		"rows that repeat by themselves": {[]table.Column{
			of("x", func(a, _ float64) float64 { return math.Round(2 * a) }), of("z", func(_, b float64) float64 { return math.Round(b) }), m.labels("y", func(i int) any { return loose.Numbers[i] > 0 }),
		}, ""},
	} {
		if got := noteCodes(rankColumns(t, onlyImportance, c.columns...)); got != c.want {
			t.Errorf("%s: got [%s], want [%s]", name, got, c.want)
		}
	}
}

func TestIdentifiersAreSetAsideAndCanBeBroughtBack(t *testing.T) {
	m := newMaker(200)
	wide := func(int) float64 { return float64(m.IntN(1e9)) }
	columns := []table.Column{
		m.labels("code", func(i int) any { return i }), numbers("n", m.rows, func(i int) float64 { return float64(1000 + 10*(i*7%200)) }), numbers("user_id", m.rows, wide),
		numbers("paid", m.rows, wide), m.normal("decimal"), numbers("year", m.rows, func(i int) float64 { return float64(1820 + i) }), numbers("dose", m.rows, func(i int) float64 { return float64(5 * i) }),
		{Name: "day", Kind: table.Date, Numbers: numbers("", m.rows, func(i int) float64 { return float64(86400 * i) }).Numbers}, m.normal("y"),
	}
	r := rankColumns(t, report.Analysis{}, columns...)
	for _, f := range r.Features {
		if want := slices.Contains([]string{"code", "n", "user_id"}, f.Name); (f.Aside == "identifier") != want || (f.Importance == nil) != want || f.Scores["mi"] == nil {
			t.Errorf("got %+v", f)
		}
	}
	if f := feature(rankColumns(t, report.Analysis{Include: []string{"code"}}, columns...), "code"); f.Aside != "" || *f.Importance != 0 {
		t.Errorf("got %+v", f)
	}
}

func TestCodesForMissing(t *testing.T) {
	for _, c := range []struct {
		name, code string
		from, step float64
		values     int
		keep       []string
		missing    int
		option     string
	}{
		{"round, in one column alone", "-200", 2, 3.5, 60, nil, 0, "missing"},
		{"nines", "-999", 0, 1, 60, nil, 5, "keep"},
		{"nines beside a short scale", "-99", 1, 1, 5, nil, 5, "keep"},
		{"kept", "-999", 0, 1, 60, []string{"-999"}, 0, ""},
		{"doubtful", "999", 18, 1, 60, nil, 0, "missing"},
		{"a top code", "99999", 0, 600, 60, nil, 0, ""},
		{"a sign", "-1", 1, 1, 1, nil, 0, ""},
		{"a scale around 0", "-5", -4, 1, 10, nil, 0, ""},
		{"a scale in hundreds", "-100", 0, 100, 60, nil, 0, ""},
		{"a floor", "-100", -90, 7, 60, nil, 0, ""},
	} {
		text := "x\n" + strings.Repeat(c.code+"\n", 5)
		for i := range 120 {
			text += fmt.Sprintln(c.from + c.step*float64(i%c.values))
		}
		data, err := report.Open(context.Background(), csv.Bytes([]byte(text)), csv.Options{Keep: c.keep})
		if err != nil {
			t.Fatal(err)
		}
		described, _ := data.Describe(context.Background())
		option := ""
		if note := noted(described.Notes, "missing-code"); note != nil {
			option = note.Remedy.Changes[0].Option
		}
		if described.Columns[0].Missing != c.missing || option != c.option {
			t.Errorf("%s: %d missing, %v", c.name, described.Columns[0].Missing, described.Notes)
		}
	}
}
