package report_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"importances/core/report"
	"importances/core/table"
)

// planted has one column of each sort that a selection must deal with, and noise.
func planted(m maker, noise int) []table.Column {
	main, a, b := m.normal("main"), m.normal("a"), m.normal("b")
	y := m.noisy("y", 0.5, func(i int) float64 { return main.Numbers[i] + math.Copysign(1, a.Numbers[i]*b.Numbers[i]) })
	columns := []table.Column{
		y, main, a, b, m.labels("id", func(i int) any { return i }),
		m.noisy("twin", 0.25, func(i int) float64 { return main.Numbers[i] }), m.noisy("leak", 0, func(i int) float64 { return 100 * y.Numbers[i] }),
	}
	for i := range noise {
		columns = append(columns, m.normal("noise"+strconv.Itoa(i)))
	}
	return columns
}

func TestSelections(t *testing.T) {
	columns := planted(newMaker(2000), 5)
	for _, c := range []struct {
		analysis report.Analysis
		want     []string
	}{
		{onlyImportance, []string{"a", "b", "main"}},
		{report.Analysis{Metrics: []string{"pearson"}, Top: 3}, []string{"leak", "main", "twin"}},
		{report.Analysis{Metrics: []string{"importance"}, Select: "fdr", FDR: 0.001}, []string{"a", "b", "leak", "main", "twin"}},
	} {
		if got := slices.Sorted(slices.Values(rankColumns(t, c.analysis, columns...).Selection)); !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %v, want %v", c.analysis, got, c.want)
		}
	}
}

func TestEveryMetricGivesWeightsThatFavourSignalOverManyValues(t *testing.T) {
	m := newMaker(600)
	y := m.labels("y", func(int) any { return m.IntN(2) })
	columns := []table.Column{
		y, m.labels("signal", func(i int) any { return (y.Codes[i] == 0) != (m.IntN(4) == 0) }), m.noisy("level", 1, func(i int) float64 { return float64(y.Codes[i]) }),
		m.normal("noise"), m.labels("many", func(int) any { return m.IntN(150) }), m.labels("id", func(i int) any { return i }),
	}
	for i := range 12 { // among very few columns, near rows agree in all, and Relief has nothing to go by
		columns = append(columns, m.normal("noise"+strconv.Itoa(i)))
	}
	for _, id := range everyMetric() {
		r := rankColumns(t, report.Analysis{Metrics: []string{id}}, columns...)
		var weights, probabilities, penalties float64
		for _, f := range r.Features[:16] {
			weights, probabilities, penalties = weights+*f.Weight, probabilities+*f.Probability, penalties+*f.Penalty
			if *f.Weight < 0 || *f.Probability < 0.1/16-1e-12 {
				t.Errorf("%s: %s has %v and %v", id, f.Name, *f.Weight, *f.Probability)
			}
		}
		near(t, id+" sums", math.Abs(weights-1)+math.Abs(probabilities-1)+math.Abs(penalties-16), 0, 1e-12)
		junk := *feature(r, "noise").Weight
		if !strings.HasPrefix(id, "relief") { // by its definition Relief favours many labels: see docs/using.md
			junk += *feature(r, "many").Weight
		}
		if junk > 0.2 || feature(r, "id").Weight != nil {
			t.Errorf("%s gives noise a weight of %v", id, junk)
		}
	}
}

func curveOf(t *testing.T, columns ...table.Column) *report.Curve {
	t.Helper()
	curve, err := dataOf(t, columns...).Curve(t.Context(), report.Analysis{Target: "y"})
	if err != nil {
		t.Fatal(err)
	}
	return curve
}

func TestTheCurveFindsHowManyColumnsAreNeeded(t *testing.T) {
	curve := curveOf(t, planted(newMaker(900), 20)...)
	all := curve.Points[len(curve.Points)-1]
	// The target's deviation is 1.5, of which 0.5 cannot be predicted; the leak would do better than that.
	if curve.Enough < 3 || curve.Enough > 4 || math.Abs(curve.Chance-1.5) > 0.1 || all.Weighted > 0.8*all.Score || all.Weighted < 0.5 || noted(curve.Notes, "leak") == nil {
		t.Errorf("got %+v", curve)
	}
}

func TestTheCurveStaysAtChanceOnNoiseEvenWithCopiedRows(t *testing.T) {
	m := newMaker(300)
	columns := []table.Column{m.labels("y", func(int) any { return m.IntN(4) == 0 })}
	for i := range 200 {
		columns = append(columns, m.normal("x"+strconv.Itoa(i)))
	}
	copies := make([]int32, 5*m.rows)
	for i := range copies {
		copies[i] = int32(i % m.rows)
	}
	curve := curveOf(t, table.Take(columns, copies)...)
	for _, p := range curve.Points {
		if math.Abs(p.Score-0.5) > 3*p.Error || math.Abs(p.Weighted-0.5) > 3*p.Error || curve.Enough != 0 {
			t.Errorf("got %+v, and enough is %d", p, curve.Enough)
		}
	}
}
