package report_test

import (
	"math"
	"slices"
	"testing"

	"importances/core/explain"
	"importances/core/report"
	"importances/core/table"
)

func TestExplainAWorkedTable(t *testing.T) {
	data := dataOf(t,
		table.Categories("x", []string{"u", "u", "v", "v", "", ""}), table.Numbers("z", []float64{1, 2, 1, 2, 1, 2}),
		table.Categories("y", []string{"no", "no", "no", "yes", "yes", "yes"}))
	e, err := data.Explain(report.Analysis{Target: "y"}, []string{"x", "z"})
	if err != nil {
		t.Fatal(err)
	}
	// Two of the three parts are certain, and so ln 2 away from an even split. The other is even.
	near(t, "information", e.Information, 2*math.Ln2/3, 1e-12)
	near(t, "remaining", e.Remaining, math.Ln2/3, 1e-12)
	for i, want := range []explain.Part{
		{Label: "u", Rows: 2, Shares: []float64{1, 0}, Divergence: math.Ln2},
		{Label: "v", Rows: 2, Shares: []float64{0.5, 0.5}},
		{Label: "(missing)", Rows: 2, Shares: []float64{0, 1}, Divergence: math.Ln2},
	} {
		if got := e.Parts[i]; got.Label != want.Label || got.Rows != want.Rows || !slices.Equal(got.Shares, want.Shares) || !alike(got.Divergence, want.Divergence) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if e.Pair.Measure != "share of y = yes" || e.Pair.Unit != "share" || *e.Pair.Values[0][1] != 0 || *e.Pair.Values[1][1] != 1 {
		t.Errorf("got %+v", e.Pair)
	}
}

func TestRelateFindsTheTwinsAndThePair(t *testing.T) {
	relations, err := dataOf(t, planted(newMaker(2000), 0)...).Relate(t.Context(), report.Analysis{Target: "y"}, []string{"main", "twin", "a", "b"})
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range relations {
		if (r.Overlap > 0.3) != (r.B == "twin") || (r.Interaction > 0.1) != (r.A == "a") {
			t.Errorf("got %+v", r)
		}
	}
}

func TestDescribeSketchesColumnsAndSuggestsATarget(t *testing.T) {
	d, _ := dataOf(t, table.Categories("Outcome", []string{"b", "a", "b", "b"}), table.Numbers("x", []float64{0, 0.5, 0.75, 4})).Describe(t.Context())
	if a, b := d.Columns[0], d.Columns[1]; d.Suggested != "Outcome" || a.Values != "b · a" || b.Values != "0 to 4" || !slices.Equal(b.Histogram, []int{3, 0, 0, 1}) {
		t.Errorf("got %+v", d)
	}
}

func TestScatterKeepsItsRowsAndARareClass(t *testing.T) {
	const rows, rare = 5000, 6
	a, b, c, y := make([]float64, rows), make([]float64, rows), make([]float64, rows), make([]string, rows)
	for i := range rows {
		a[i], b[i], c[i] = math.Sin(float64(i)), math.Cos(float64(3*i)), math.Sin(float64(7*i))
		y[i] = "usual"
		if i < rare {
			y[i] = "rare"
		}
	}
	data := dataOf(t, table.Numbers("a", a), table.Numbers("b", b), table.Numbers("c", c), table.Categories("y", y))
	pointsOf := func(names ...string) (xs []float64, rarePoints int) {
		scatter, err := data.Scatter(report.Analysis{Target: "y"}, names)
		if err != nil {
			t.Fatal(err)
		}
		for _, point := range scatter.Points {
			xs = append(xs, point[0])
			if scatter.Classes[int(point[2])] == "rare" {
				rarePoints++
			}
		}
		return xs, rarePoints
	}
	withB, rarePoints := pointsOf("a", "b")
	withC, _ := pointsOf("a", "c")
	if rarePoints != rare {
		t.Errorf("got %d of the %d rare rows", rarePoints, rare)
	}
	if !slices.Equal(withB, withC) {
		t.Error("another y axis moved the points along x")
	}
}
