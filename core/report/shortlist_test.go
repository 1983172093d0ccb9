package report_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"importances/core/report"
	"importances/core/table"
)

func wantSelection(t *testing.T, r *report.Report, want ...string) {
	t.Helper()
	if !slices.Equal(r.Selection, want) {
		t.Errorf("the selection is %v, want %v; notes: %s", r.Selection, want, noteCodes(r))
	}
}

// linearTable has y = 2a + b + noise, whose variance is 4 + 1 + 1, and a column that only echoes a.
func (m maker) linearTable() []table.Column {
	a, b := m.normal("a"), m.normal("b")
	echo := m.noisy("echo", 0.7, func(row int) float64 { return a.Numbers[row] })
	y := m.noisy("y", 1, func(row int) float64 { return 2*a.Numbers[row] + b.Numbers[row] })
	return []table.Column{a, b, echo, m.normal("noise"), y}
}

func TestTheListHasWhatAddsAndNamesWhatCoversTheRest(t *testing.T) {
	r := rankColumns(t, onlyImportance, newMaker(3000).linearTable()...)
	wantSelection(t, r, "a", "b")
	// On 3,000 rows the share of a has a standard error of 0.011, and trees fall about 0.01 short of a line.
	near(t, "what a adds", *feature(r, "a").Adds, 4.0/6, 0.043)
	near(t, "what b adds", *feature(r, "b").Adds, 1.0/6, 0.03)
	near(t, "their sum", *feature(r, "a").Adds+*feature(r, "b").Adds, r.Explained.Value, 1e-9)
	echo, noise := feature(r, "echo"), feature(r, "noise")
	if echo.Adds != nil || !slices.Equal(echo.CoveredBy, []string{"a"}) || noise.CoveredBy != nil || r.Explained.Unit != "variance" {
		t.Errorf("got %+v, %+v, %+v", echo, noise, r.Explained)
	}
}

func TestClassesAreExplainedInNats(t *testing.T) {
	m := newMaker(8000)
	x := m.labels("x", func(int) any { return m.IntN(2) })
	y := m.labels("y", func(row int) any { return x.Codes[row] == 0 != (m.IntN(10) == 0) })
	r := rankColumns(t, onlyImportance, x, y)
	// A channel that errs once in ten carries ln 2 - H(0.1).
	want := math.Ln2 + 0.1*math.Log(0.1) + 0.9*math.Log(0.9)
	if e := r.Explained; e.Unit != "nats" || want < e.Interval[0] || want > e.Interval[1] || e.Interval[1]-e.Interval[0] > 0.1 {
		t.Errorf("got %+v, want %v", e, want)
	}
}

// Of 500 columns on 100 rows, the luckiest look better than they are. The three true ones explain half of y.
func TestExplainedIsNotFlatteredByTheChoosing(t *testing.T) {
	mean := 0.0
	for seed := range uint64(5) {
		m := maker{rand.New(rand.NewPCG(seed, 16)), 100}
		var columns []table.Column
		for i := range 500 {
			columns = append(columns, m.normal(fmt.Sprint("x", i)))
		}
		y := m.noisy("y", math.Sqrt(3), func(row int) float64 {
			return columns[0].Numbers[row] + columns[1].Numbers[row] + columns[2].Numbers[row]
		})
		r := rankColumns(t, onlyImportance, append(columns, y)...)
		// Each true column that is listed can explain a sixth.
		mean += (r.Explained.Value - float64(min(len(r.Selection), 3))/6) / 5
	}
	if mean > 0 {
		t.Errorf("explained is %v more than the listed columns can explain", mean)
	}
}

func TestTheListOnNoiseIsEmpty(t *testing.T) {
	listed := 0
	for seed := range uint64(40) {
		r := noiseTable(t, rand.New(rand.NewPCG(seed, 17)), 300, 21, noiseColumns, noiseTargets[seed%5])
		listed += min(1, len(r.Selection))
	}
	if listed > 4 {
		t.Errorf("%d of 40 tables have a list", listed)
	}
}

func TestAPairIsListedTogether(t *testing.T) {
	m := newMaker(1500)
	a, b := m.normal("a"), m.normal("b")
	y := m.labels("y", func(row int) any { return a.Numbers[row]*b.Numbers[row]+0.3*m.NormFloat64() > 0 })
	r := rankColumns(t, onlyImportance, a, b, m.normal("noise"), y)
	slices.Sort(r.Selection)
	wantSelection(t, r, "a", "b")
}

func TestWildRowsDoNotDecide(t *testing.T) {
	m := newMaker(1000)
	x := m.normal("x")
	wild := m.labels("wild", func(row int) any { return row < 4 })
	y := m.noisy("y", 1, func(row int) float64 { return x.Numbers[row] + 1e6*float64(1-wild.Codes[row]) })
	if r := rankColumns(t, onlyImportance, m.shuffled([]table.Column{x, wild, y})...); r.Selection[0] != "x" || r.Explained.Value < 0.35 {
		t.Errorf("got %v, %+v", r.Selection, r.Explained)
	}
}

func TestOnlyCertainLeaksAreLeftOut(t *testing.T) {
	m := newMaker(1000)
	big, small, fee, tax := m.normal("big"), m.normal("small"), m.normal("fee"), m.normal("tax")
	y := numbers("y", m.rows, func(row int) float64 { return 20*big.Numbers[row] + small.Numbers[row] })
	r := rankColumns(t, onlyImportance, big, small, y)
	wantSelection(t, r, "big", "small")
	if noted(r.Notes, "leak") == nil {
		t.Error("no note asks about big")
	}

	y = m.noisy("y", 1, func(row int) float64 { return big.Numbers[row] })
	for _, leak := range []table.Column{
		numbers("leak", m.rows, func(row int) float64 { return math.Exp(y.Numbers[row]) }),
		numbers("leak", m.rows, func(row int) float64 { return y.Numbers[row] + 3*fee.Numbers[row] + 2*tax.Numbers[row] }),
	} {
		parts := []table.Column{
			numbers("fee", m.rows, func(row int) float64 { return 3 * fee.Numbers[row] }),
			numbers("tax", m.rows, func(row int) float64 { return 2 * tax.Numbers[row] }),
		}
		r := rankColumns(t, onlyImportance, append(parts, big, leak, y)...)
		wantSelection(t, r, "big")
		if note := noted(r.Notes, "leak"); note == nil || !slices.Equal(note.Columns, []string{"leak"}) {
			t.Errorf("got %v", r.Notes)
		}
	}
}

func TestTheListHoldsUpIfASuspectIsALeak(t *testing.T) {
	m := newMaker(1000)
	rooms := m.normal("rooms")
	y := m.noisy("y", 1, func(row int) float64 { return rooms.Numbers[row] })
	invoice := m.noisy("invoice", 0.03, func(row int) float64 { return y.Numbers[row] })
	estimate := m.noisy("estimate", 0.3, func(row int) float64 { return y.Numbers[row] })
	r := rankColumns(t, onlyImportance, rooms, invoice, estimate, y)
	if r.Selection[0] != "invoice" || !slices.Contains(r.Selection, "estimate") || noted(r.Notes, "redundant") != nil {
		t.Errorf("got %v, %v", r.Selection, r.Notes)
	}
}

func TestWithTooFewRowsTheEvidenceDecides(t *testing.T) {
	m := newMaker(40)
	x := m.normal("x")
	r := rankColumns(t, onlyImportance, x, m.normal("noise"), m.noisy("y", 0.5, func(row int) float64 { return x.Numbers[row] }))
	wantSelection(t, r, "x")
	if r.Explained != nil || noted(r.Notes, "no-model") == nil {
		t.Errorf("got %+v, %v", r.Explained, r.Notes)
	}
}

func TestTheListIgnoresTheOrderOfRowsAndColumns(t *testing.T) {
	m := newMaker(600)
	columns := m.linearTable()
	first := rankColumns(t, onlyImportance, columns...)
	columns = m.shuffled(columns)
	slices.Reverse(columns)
	again := rankColumns(t, onlyImportance, columns...)
	wantSelection(t, again, first.Selection...)
	near(t, "explained", again.Explained.Value, first.Explained.Value, 1e-9)
}

func TestTheRankingComesBeforeTheList(t *testing.T) {
	var pending [][]string
	onPartial := func(partial *report.Report) { pending = append(pending, partial.Pending) }
	rankColumns(t, report.Analysis{OnPartial: onPartial}, newMaker(300).linearTable()...)
	if want := [][]string{{"selection", "scores"}, {"scores"}}; !reflect.DeepEqual(pending, want) {
		t.Errorf("got %v", pending)
	}
}

func TestTheCurveUsesMissingValuesAndIncludedIds(t *testing.T) {
	m := newMaker(600)
	y := m.labels("y", func(int) any { return m.IntN(2) })
	patchy := numbers("x", m.rows, func(row int) float64 { return m.NormFloat64() + math.Sqrt(-float64(y.Codes[row])) })
	id := numbers("id", m.rows, func(row int) float64 { return float64(row) })
	late := m.labels("y", func(row int) any { return row >= 300 != (m.IntN(10) == 0) })
	oneRowClass := m.labels("y", func(row int) any { return min(row, 1) * int(1+y.Codes[row]) })
	for _, columns := range [][]table.Column{{patchy, y}, {id, late}, {patchy, oneRowClass}} {
		analysis := report.Analysis{Target: "y", Include: []string{columns[0].Name}, Time: false}
		curve, err := dataOf(t, append(columns, m.normal("noise"))...).Curve(t.Context(), analysis)
		if err != nil || curve.Points[0].Score < 0.8 {
			t.Errorf("%s: got %+v, %v", columns[0].Name, curve, err)
		}
	}
}

// Each echo is a true column with noise added, so it tells nothing beside that column.
func TestEchoesOfListedColumnsAreLeftOut(t *testing.T) {
	withEcho := 0
	for seed := range uint64(10) {
		m := maker{rand.New(rand.NewPCG(seed, 18)), 2000}
		columns := []table.Column{m.normal("a"), m.normal("b")}
		for i := range 4 {
			source := columns[i%2].Numbers
			columns = append(columns, m.noisy(fmt.Sprint("echo", i), 0.6, func(row int) float64 { return source[row] }))
		}
		y := m.noisy("y", 1, func(row int) float64 { return columns[0].Numbers[row] + columns[1].Numbers[row] })
		withEcho += min(1, len(rankColumns(t, onlyImportance, append(columns, y)...).Selection)-2)
	}
	if withEcho > 2 {
		t.Errorf("%d of 10 lists have an echo", withEcho)
	}
}

// By construction, small tells nothing once cheap is known. The list may have such a column in one table of ten.
func TestALabelThatEchoesAPickStaysOffTheList(t *testing.T) {
	const tables = 50
	withEcho := 0
	for seed := range uint64(tables) {
		random := rand.New(rand.NewPCG(seed, 19))
		m := maker{random, 800}
		cheap := m.labels("cheap", func(row int) any { return row % 2 })
		balcony := m.labels("balcony", func(row int) any { return row / 2 % 2 })
		small := m.labels("small", func(row int) any { return (row%2 == 1) == (random.Float64() < 0.9) })
		y := m.labels("y", func(row int) any { return random.Float64() < 0.05+0.6*float64(row%2)+0.3*float64(row/2%2) })
		if slices.Contains(rankColumns(t, onlyImportance, cheap, small, balcony, y).Selection, "small") {
			withEcho++
		}
	}
	if withEcho > tables/10 {
		t.Errorf("%d of %d lists have the echo", withEcho, tables)
	}
}

// The dates agree to 0.99998, so no bins of the two show the days between them, which decide y.
func TestTheDifferenceOfNearCopiesIsFound(t *testing.T) {
	m := newMaker(1500)
	ordered, wait := m.normal("ordered"), m.normal("wait")
	sent := numbers("sent", m.rows, func(row int) float64 { return ordered.Numbers[row] + 0.006*wait.Numbers[row] })
	y := m.noisy("y", 1, func(row int) float64 { return wait.Numbers[row] })
	r := rankColumns(t, onlyImportance, ordered, sent, m.normal("noise"), y)
	slices.Sort(r.Selection)
	wantSelection(t, r, "ordered", "sent")
	near(t, "explained", r.Explained.Value, 0.5, 0.06) // its standard error is 0.02
	if noteCodes(r) != "difference" {
		t.Errorf("the notes are %s", noteCodes(r))
	}

	// Now the date itself tells too, so one of the two is picked first.
	y = m.noisy("y", 1, func(row int) float64 { return wait.Numbers[row] + ordered.Numbers[row] })
	r = rankColumns(t, onlyImportance, ordered, sent, m.normal("noise"), y)
	slices.Sort(r.Selection)
	wantSelection(t, r, "ordered", "sent")
	near(t, "explained", r.Explained.Value, 2.0/3, 0.06)
}

func TestEchoesSeldomEnterTheList(t *testing.T) {
	withEcho := 0
	for seed := range uint64(10) {
		m := maker{rand.New(rand.NewPCG(seed, 18)), 2000}
		if r := rankColumns(t, onlyImportance, m.linearTable()...); slices.Contains(r.Selection, "echo") {
			withEcho++
		}
	}
	if withEcho > 1 {
		t.Errorf("%d of 10 lists have the echo", withEcho)
	}
}
