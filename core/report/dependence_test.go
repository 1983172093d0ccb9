package report_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"importances/core/report"
	"importances/core/table"
)

const secondsPerDay = 24 * 60 * 60

// perUnit draws a value for each unit, and repeats it in the unit's rows.
func (m maker) perUnit(unitOf func(row int) int) func(row int) float64 {
	values := make([]float64, m.rows)
	for i := range values {
		values[i] = m.NormFloat64()
	}
	return func(row int) float64 { return values[unitOf(row)] }
}

// drifting is an autoregressive series of unit variance.
func (m maker) drifting(memory float64) func(row int) float64 {
	values := []float64{m.NormFloat64()}
	for row := 1; row < m.rows; row++ {
		values = append(values, memory*values[row-1]+math.Sqrt(1-memory*memory)*m.NormFloat64())
	}
	return func(row int) float64 { return values[row] }
}

func dates(name string, rows int, day func(row int) float64) table.Column {
	column := numbers(name, rows, func(row int) float64 { return (19000 + day(row)) * secondsPerDay })
	column.Kind = table.Date
	return column
}

// withEffect adds six columns of noise that repeat or drift as the target does, and one that bears on it.
func (m maker) withEffect(draw func() func(row int) float64, others ...table.Column) []table.Column {
	columns := append(slices.Clip(others), m.normal("true"))
	effect, own := columns[len(columns)-1].Numbers, draw()
	for i := range 6 {
		columns = append(columns, numbers(fmt.Sprint("noise", i), m.rows, draw()))
	}
	return append(columns, m.noisy("y", 0.4, func(row int) float64 { return own(row) + 0.3*effect[row] }))
}

func (m maker) shuffled(columns []table.Column) []table.Column {
	rows := make([]int32, m.rows)
	for place, row := range m.Perm(m.rows) {
		rows[place] = int32(row)
	}
	return table.Take(columns, rows)
}

func (m maker) visits(withID bool) []table.Column {
	person := func(row int) int { return row / 8 }
	var ids []table.Column
	if withID {
		ids = append(ids, m.labels("who", func(row int) any { return person(row) }))
	}
	return m.shuffled(m.withEffect(func() func(int) float64 { return m.perUnit(person) }, ids...))
}

func (m maker) series(withDate bool) []table.Column {
	draw := func() func(int) float64 { return m.drifting(0.97) }
	if withDate {
		return m.shuffled(m.withEffect(draw, dates("on", m.rows, func(row int) float64 { return float64(row) })))
	}
	return m.withEffect(draw)
}

func (m maker) panel() []table.Column {
	shop, week := func(row int) int { return row / 40 }, func(row int) int { return row % 40 }
	draw := func() func(int) float64 {
		ofShop, ofWeek := m.perUnit(shop), m.drifting(0.9)
		return func(row int) float64 { return ofShop(row) + 0.5*ofWeek(week(row)) + 0.1*m.NormFloat64() }
	}
	return m.withEffect(draw,
		numbers("outlet", m.rows, func(row int) float64 { return float64(shop(row)) }),
		dates("on", m.rows, func(row int) float64 { return float64(7 * week(row)) }))
}

var dependentKinds = []struct {
	name        string
	make        func(m maker) []table.Column
	group, time any
}{
	{"visits", func(m maker) []table.Column { return m.visits(true) }, "who", false},
	{"visits without an id", func(m maker) []table.Column { return m.visits(false) }, nil, false},
	{"a shuffled series", func(m maker) []table.Column { return m.series(true) }, false, "on"},
	{"a series without a date", func(m maker) []table.Column { return m.series(false) }, false, nil},
	{"a panel", maker.panel, "outlet", "on"},
}

// Of 60 columns of noise, 3 are 5%. Taken as independent, most of them would beat chance.
func TestDependentRowsKeepTheirLevel(t *testing.T) {
	for _, kind := range dependentKinds {
		alarms := 0
		for seed := range uint64(10) {
			r := rankColumns(t, onlyImportance, kind.make(maker{rand.New(rand.NewPCG(seed, 15)), 1000})...)
			alarms += share(r, func(f report.Feature) bool { return strings.HasPrefix(f.Name, "noise") && *f.Q < 0.05 })
			if r.Settings.Group != kind.group || r.Settings.Time != kind.time || *feature(r, "true").Q >= 0.05 {
				t.Errorf("%s: group %v, time %v, q %v", kind.name, r.Settings.Group, r.Settings.Time, *feature(r, "true").Q)
			}
		}
		if alarms > 3 {
			t.Errorf("%s: %d false alarms", kind.name, alarms)
		}
	}
}

func TestTheSettingsGiveTheSameEvidenceAgain(t *testing.T) {
	for _, kind := range dependentKinds {
		columns := kind.make(newMaker(1000))
		first := rankColumns(t, onlyImportance, columns...)
		again := rankColumns(t, first.Settings.Analysis, columns...)
		if *feature(first, "noise0").P != *feature(again, "noise0").P || *feature(first, "true").P != *feature(again, "true").P {
			t.Errorf("%s: the p-values differ", kind.name)
		}
	}
}

func TestAGroupIsSetAsideAndCanBeOverruled(t *testing.T) {
	columns := newMaker(1000).visits(true)
	r := rankColumns(t, onlyImportance, columns...)
	// Of the variance 1 + 0.3² + 0.4², the people have 1, which is 80%.
	near(t, "between", r.Dependence.Group.Between, 0.8, 0.06)
	if feature(r, "who").Aside != "group" || feature(r, "true").Scope != "within" || noteCodes(r) != "dependent-rows" {
		t.Errorf("got %+v, %s", feature(r, "true"), noteCodes(r))
	}
	analysis := onlyImportance
	analysis.Group, analysis.Time = false, false
	naive := rankColumns(t, analysis, columns...)
	if naive.Dependence.Group != nil || *feature(naive, "noise0").Q > 0.05 {
		t.Errorf("got %+v", naive.Dependence)
	}
}

func TestAColumnThatOnlyDriftsSaysSo(t *testing.T) {
	r := rankColumns(t, onlyImportance, newMaker(1000).series(true)...)
	if share(r, func(f report.Feature) bool { return f.Verdict.Code == "drift" }) < 4 || noted(r.Notes, "leak") != nil {
		t.Errorf("got %+v", r.Features)
	}
}

func TestSortingIsNoTime(t *testing.T) {
	m := newMaker(800)
	x := m.normal("x")
	columns := []table.Column{x, m.normal("other"), m.noisy("y", 1, func(row int) float64 { return x.Numbers[row] })}
	want := *feature(rankColumns(t, onlyImportance, columns...), "x").Importance
	for _, by := range columns {
		rows := make([]int32, m.rows)
		for row := range rows {
			rows[row] = int32(row)
		}
		slices.SortFunc(rows, func(a, b int32) int { return cmp.Compare(by.Numbers[a], by.Numbers[b]) })
		near(t, "sorted by "+by.Name, *feature(rankColumns(t, onlyImportance, table.Take(columns, rows)...), "x").Importance, want, 1e-9)
	}
}

func TestTheCurveHoldsOutGroupsAndPeriods(t *testing.T) {
	for _, kind := range dependentKinds {
		curve, err := dataOf(t, kind.make(newMaker(1000))...).Curve(t.Context(), report.Analysis{Target: "y", Exclude: []string{"true"}})
		if err != nil || curve.Enough != 0 {
			t.Errorf("%s: noise is confirmed by %+v, %v", kind.name, curve, err)
		}
	}
}

func TestHiddenEffectsAreFoundNamedAndDrawn(t *testing.T) {
	m := newMaker(4000)
	when := dates("x", m.rows, func(int) float64 { return 1000 * m.Float64() })
	moment := func(row int) time.Time { return time.Unix(int64(when.Numbers[row]), 0).UTC() }
	amount := m.normal("x")
	shop := numbers("x", m.rows, func(int) float64 { return float64(m.IntN(100)) })
	for _, c := range []struct {
		column              table.Column
		applies             func(row int) bool
		view, code, inLabel string
	}{
		{when, func(row int) bool { return moment(row).Hour() < 6 }, "hour", "cycle", "00:00"},
		{when, func(row int) bool { return moment(row).Weekday() == time.Monday }, "weekday", "cycle", "Monday"},
		{when, func(row int) bool { return moment(row).Day() == 1 }, "day-of-month", "cycle", "1"},
		{amount, func(row int) bool { return amount.Numbers[row] < -2.5 }, "low-tail", "tail", "under -2."},
		{shop, func(row int) bool { return int(shop.Numbers[row])%2 == 0 }, "labels", "codes", ""},
	} {
		y := m.labels("y", func(row int) any { return c.applies(row) != (m.IntN(10) == 0) })
		ideal := m.labels("ideal", func(row int) any { return c.applies(row) })
		r := rankColumns(t, onlyImportance, c.column, ideal, y)
		f := feature(r, "x")
		if f.View != c.view || f.Verdict.Code != c.code || *f.Importance < 0.8**feature(r, "ideal").Importance {
			t.Errorf("%s: got %s, %+v, %v of %v", c.view, f.View, f.Verdict, *f.Importance, *feature(r, "ideal").Importance)
		}
		drawn, err := dataOf(t, c.column, y).Explain(report.Analysis{Target: "y"}, []string{"x"})
		if err != nil || drawn.View == "" || !strings.Contains(drawn.Parts[0].Label, c.inLabel) {
			t.Errorf("%s: drawn as %+v, %v", c.view, drawn, err)
		}
	}
}

func TestFreeTextIsSetAside(t *testing.T) {
	m := newMaker(300)
	review := m.labels("review", func(int) any { return fmt.Sprint("ery good food and friendly staff ", m.IntN(200)) })
	r := rankColumns(t, onlyImportance, review, m.normal("x"), m.normal("y"))
	if feature(r, "review").Aside != "text" || noted(r.Notes, "text") == nil {
		t.Errorf("got %+v", r.Notes)
	}
}

func TestWeightsWithoutEvidenceAreEqual(t *testing.T) {
	for seed := range uint64(20) {
		r := noiseTable(t, rand.New(rand.NewPCG(seed, 5)), 300, 20, noiseColumns[:1], noiseTargets[0])
		if noted(r.Notes, "no-evidence") != nil {
			near(t, "the first weight", *r.Features[0].Weight, 1.0/20, 1e-12)
		}
	}
}

func TestVerdictsFollowTheFalseDiscoveryRate(t *testing.T) {
	for _, fdr := range []float64{1e-6, 0.05, 0.99} {
		m := newMaker(300)
		x := m.normal("x")
		analysis := report.Analysis{Metrics: onlyImportance.Metrics, FDR: fdr}
		r := rankColumns(t, analysis, x, m.normal("z"), m.noisy("y", 4, func(row int) float64 { return x.Numbers[row] }))
		for _, f := range r.Features {
			if (f.Verdict.Code == "no-evidence") != (*f.Q >= fdr) {
				t.Errorf("at %v, q %v gives %s", fdr, *f.Q, f.Verdict.Code)
			}
		}
	}
}

func TestPartnersAreNotRedundant(t *testing.T) {
	m := newMaker(3000)
	open := m.normal("open")
	closing := m.noisy("close", 0.2, func(row int) float64 { return open.Numbers[row] })
	y := m.labels("y", func(row int) any { return closing.Numbers[row] > open.Numbers[row] })
	if r := rankColumns(t, onlyImportance, open, closing, y); noted(r.Notes, "redundant") != nil || len(r.Selection) != 2 {
		t.Errorf("got %v, %v", r.Notes, r.Selection)
	}
}

func TestATinyClassMakesNothingSignificant(t *testing.T) {
	m := newMaker(500)
	y := m.labels("y", func(row int) any { return min(row, 1) * (1 + m.IntN(2)) })
	flag := m.labels("flag", func(row int) any { return row == 0 })
	if r := rankColumns(t, onlyImportance, flag, m.normal("x"), y); *feature(r, "flag").Q < 0.5 {
		t.Errorf("got %v", *feature(r, "flag").Q)
	}
}

func TestNeighbourInformationIgnoresTheUnit(t *testing.T) {
	m := newMaker(500)
	x := numbers("x", m.rows, func(int) float64 { return float64(m.IntN(12)) })
	scaled := numbers("scaled", m.rows, func(row int) float64 { return 1.8*x.Numbers[row] + 32 })
	for _, y := range []table.Column{
		m.labels("y", func(row int) any { return x.Numbers[row]+4*m.NormFloat64() > 6 }),
		numbers("y", m.rows, func(row int) float64 { return x.Numbers[row] + float64(m.IntN(9)) }),
	} {
		r := rankColumns(t, report.Analysis{Metrics: []string{"mi-knn"}}, x, scaled, y)
		near(t, "mi-knn", score(r, "scaled", "mi-knn"), score(r, "x", "mi-knn"), 1e-9)
	}
}

func TestTheColumnThatTheFileIsSortedByIsNoDrift(t *testing.T) {
	m := newMaker(2000)
	wave := m.drifting(0.9)
	plan := m.labels("plan", func(row int) any { return row / 1000 })
	y := m.noisy("y", 0.3, func(row int) float64 { return wave(row) + 2*float64(plan.Codes[row]) })
	r := rankColumns(t, onlyImportance, plan, numbers("noise", m.rows, m.drifting(0.9)), y)
	if feature(r, "plan").Verdict.Code != "groups" || *feature(r, "noise").Q < 0.05 {
		t.Errorf("got %+v, and %v for noise", feature(r, "plan").Verdict, *feature(r, "noise").Q)
	}
}
