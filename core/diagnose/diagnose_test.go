package diagnose

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"importances/core/internal/order"
	"importances/core/problem"
	"importances/core/score"
	"importances/core/table"
)

func column(name string, rows int, value func(row int) float64) table.Column {
	values := make([]float64, rows)
	for row := range values {
		values[row] = value(row)
	}
	return table.Numbers(name, values)
}

func labels(name string, rows int, label func(row int) any) table.Column {
	values := make([]string, rows)
	for row := range values {
		values[row] = fmt.Sprint("v", label(row))
	}
	return table.Categories(name, values)
}

func normal(name string, rows int, seed uint64) table.Column {
	rng := rand.New(rand.NewPCG(seed, 1))
	return column(name, rows, func(int) float64 { return rng.NormFloat64() })
}

func findingsOf(t *testing.T, columns ...table.Column) *Findings {
	t.Helper()
	p, err := problem.NewBuilder(columns, nil).Build(problem.Options{Target: "y", Bins: 10, FDR: 0.05})
	if err != nil {
		t.Fatal(err)
	}
	evidence := p.FindEvidence()
	scores, err := score.Quick(t.Context(), p, evidence, score.Options{Metrics: []string{score.ImportanceID}})
	if err != nil {
		t.Fatal(err)
	}
	findings, err := Run(t.Context(), p, evidence, scores.Importance)
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

func wantRemedy(t *testing.T, notes []table.Note, excluded ...string) {
	t.Helper()
	want := []table.Change{{Option: "exclude", Action: table.Add, Values: excluded}}
	if len(notes) != 1 || !reflect.DeepEqual(notes[0].Remedy.Changes, want) {
		t.Errorf("got %+v, want one note that excludes %v", notes, excluded)
	}
}

func TestALeakComesAsDataWithItsRemedy(t *testing.T) {
	x := normal("x", 300, 1)
	found := findingsOf(t, normal("noise", 300, 2), x, column("y", 300, func(i int) float64 { return math.Exp(x.Numbers[i]) }))
	if !maps.Equal(found.Leaks, map[int]Leak{1: Certain}) {
		t.Errorf("got %v", found.Leaks)
	}
	wantRemedy(t, found.LeakNotes, "x")
}

func TestRedundancyNamesTheBetterColumn(t *testing.T) {
	x, blur, rest := normal("x", 3000, 1), normal("", 3000, 2), normal("", 3000, 3)
	// The copy correlates 1/√(1 + 0.25²) = 0.97 with x, and so tells less about y.
	blurred := column("blurred", 3000, func(i int) float64 { return x.Numbers[i] + 0.25*blur.Numbers[i] })
	y := column("y", 3000, func(i int) float64 { return x.Numbers[i] + 0.5*rest.Numbers[i] })
	found := findingsOf(t, blurred, x, y)
	if !maps.Equal(found.SameAs, map[int]int{0: 1}) || found.BestOfGroup(0) != 1 || found.BestOfGroup(1) != 1 {
		t.Errorf("got %v", found.SameAs)
	}
	wantRemedy(t, found.Notes, "blurred")
}

func TestLeaveOneOutErrorsOfWorkedTables(t *testing.T) {
	// Group u is a a a b: each a keeps its majority, and b is wrong. Group v is a a b: without itself each a has a
	// tie, and b is wrong. Always guessing a gets the two b wrong.
	x := table.Categories("x", []string{"u", "u", "u", "u", "v", "v", "v"})
	y := table.Categories("y", []string{"a", "a", "a", "b", "a", "a", "b"})
	if remaining, baseline := groupByValue(&x).misclassifications(&y); remaining != 4 || baseline != 2 {
		t.Errorf("classes: got %v of %v, want 4 of 2", remaining, baseline)
	}
	// With ranks 1 to 4 in order, the inner rows are guessed exactly and the outer ones are off by 1.
	// The mean rank is off by 1.5, 0.5, 0.5 and 1.5.
	numbers := table.Numbers("x", []float64{10, 20, 30, 40})
	if remaining, baseline := groupByValue(&numbers).squaredRankErrors([]float64{1, 4, 9, 16}); remaining != 2 || baseline != 5 {
		t.Errorf("ranks: got %v of %v, want 2 of 5", remaining, baseline)
	}
}

func TestLabelsThatAreAllDifferentPredictNothing(t *testing.T) {
	x, y := labels("x", 100, func(i int) any { return i }), labels("y", 100, func(i int) any { return i % 2 })
	if predictsAlmostPerfectly(&x, &y) {
		t.Error("a row was predicted from itself")
	}
}

func TestSums(t *testing.T) {
	a, b, other := normal("a", 100, 1), normal("b", 100, 2), normal("other", 100, 3)
	b.Numbers[7] = math.NaN()
	zero := column("zero", 100, func(int) float64 { return 0 })
	for name, c := range map[string]struct {
		target func(row int) float64
		want   []sum
	}{
		"a sum":               {func(i int) float64 { return a.Numbers[i] + other.Numbers[i] }, []sum{{0, 2, "+"}}},
		"with a missing term": {func(i int) float64 { return b.Numbers[i+isSeven(i)] - a.Numbers[i] }, []sum{{1, 0, "-"}}},
		"one row is off":      {func(i int) float64 { return a.Numbers[i] + other.Numbers[i] + float64(isSeven(i)) }, nil},
		"a column plus zero":  {func(i int) float64 { return a.Numbers[i] }, nil},
	} {
		got := findSums([]table.Column{a, b, other, zero}, column("y", 100, c.target).Numbers, order.Sequence(100))
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func isSeven(row int) int {
	if row == 7 {
		return 1
	}
	return 0
}

func TestClustersOfColumns(t *testing.T) {
	const rows = 400
	x, z, w := normal("x", rows, 1), normal("z", rows, 2), normal("w", rows, 3)
	whenRare := func(of table.Column) func(int) float64 {
		return func(i int) float64 {
			if i%10 == 0 {
				return 10 + of.Numbers[i]
			}
			return 0
		}
	}
	groups, complete, err := clusterColumns(t.Context(), []table.Column{
		x,
		labels("shop", rows, func(i int) any { return i % 7 }),
		column("minus x cubed", rows, func(i int) float64 { return -x.Numbers[i] * x.Numbers[i] * x.Numbers[i] }),
		z,
		column("shop number", rows, func(i int) float64 { return float64(i % 7 * 3 % 7) }),
		column("pool depth", rows, whenRare(z)),
		column("pool width", rows, whenRare(w)),
	}, order.Sequence(rows), func(_, _ int) bool { return false }, false)
	if want := [][]int{{0, 2}, {1, 4}}; err != nil || !complete || !reflect.DeepEqual(groups, want) {
		t.Errorf("got %v, %v, %v; want %v", groups, complete, err, want)
	}
}

func TestRareClassesAtTheirThresholds(t *testing.T) {
	for _, c := range []struct {
		size, classes, rows int
		want                bool
	}{
		{19, 2, 114, true}, {19, 2, 113, false}, {20, 2, 1000, false}, {199, 2, 19901, true}, {200, 2, 1e6, false},
	} {
		if got := isRare(c.size, c.classes, c.rows); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
