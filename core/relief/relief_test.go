package relief

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"importances/core/fault"
	"importances/core/internal/reference"
	"importances/core/table"
)

func TestReliefFAgreesWithWeka(t *testing.T) {
	reference.Compare(t, "relieff", 1e-9, func(c reference.Case) ([]float64, error) {
		result, err := ReliefF(t.Context(), c.Features, c.Target, Options{K: c.K})
		return result.Scores, err
	})
}

var (
	classTargets   = []reference.Maker{reference.Categories(2), reference.Categories(7), reference.Categories(3).WithMissing()}
	numericTargets = []reference.Maker{reference.Tenths(2), reference.Normal, reference.Tenths(6).WithMissing()}
	smoothings     = rapid.SampledFrom([]float64{0, 1, 0.01, 3})
)

func drawProblem(t *rapid.T, targets []reference.Maker) ([]table.Column, table.Column, Options) {
	rows := rapid.OneOf(rapid.IntRange(2, 12), rapid.IntRange(30, 100)).Draw(t, "rows")
	r := reference.Source(t)
	maker := targets[rapid.IntRange(0, len(targets)-1).Draw(t, "sort of target")]
	for {
		target := maker(r, rows)
		if reference.NewAxis(target).Varies {
			return reference.Features(t, rows), target, Options{K: rapid.IntRange(0, 30).Draw(t, "k")}
		}
	}
}

// same compares to 1e-9, which is relative for the large scores of an unsmoothed ratio.
func same(t rapid.TB, name string, got, want []float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float64) bool {
		return math.Abs(a-b) <= 1e-9*max(1, math.Abs(b)) || math.IsNaN(a) && math.IsNaN(b)
	}) {
		t.Fatalf("%s:\n got %v\nwant %v", name, got, want)
	}
}

func mustRatio(t rapid.TB, features []table.Column, target table.Column, smoothing float64, options Options) RatioResult {
	result, err := Ratio(context.Background(), features, target, smoothing, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func mustReliefF(t rapid.TB, features []table.Column, target table.Column, options Options) []float64 {
	result, err := ReliefF(context.Background(), features, target, options)
	if err != nil {
		t.Fatal(err)
	}
	return result.Scores
}

func TestRatioEqualsItsFormula(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		features, target, options := drawProblem(t, classTargets)
		smoothing := smoothings.Draw(t, "smoothing")
		got := mustRatio(t, features, target, smoothing, options)
		l := newLiteral(t, features, target, options)
		scores, dropped := l.ratio(l.target.Codes, smoothing)
		same(t, "scores", got.Scores, scores)
		rows := len(target.Present())
		if !slices.Equal(got.Dropped, dropped) || got.Rows != rows || got.Scored != rows {
			t.Fatalf("got %+v, want %v dropped and %d rows", got, dropped, rows)
		}
		shuffled := l.permuteClasses()
		if !slices.Equal(slices.Sorted(slices.Values(shuffled)), slices.Sorted(slices.Values(l.target.Codes))) {
			t.Fatalf("%v is not a shuffle of %v", shuffled, l.target.Codes)
		}
		chance, _ := l.ratio(shuffled, smoothing)
		for f := range scores {
			scores[f] -= chance[f]
		}
		same(t, "excess", got.Excess, scores)
	})
}

func TestReliefFEqualsItsFormula(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		features, target, options := drawProblem(t, classTargets)
		same(t, "scores", mustReliefF(t, features, target, options), newLiteral(t, features, target, options).reliefF())
	})
}

func TestRReliefFEqualsItsFormula(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		features, target, options := drawProblem(t, numericTargets)
		same(t, "scores", mustReliefF(t, features, target, options), newLiteral(t, features, target, options).rReliefF())
	})
}

func TestMultiSURFEqualsItsFormula(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		features, target, options := drawProblem(t, classTargets)
		if rapid.Bool().Draw(t, "clusters") { // so tight that only float64 tells which rows are within a threshold
			clusters := reference.Numbers(func(r *rand.Rand) float64 { return float64(r.IntN(2)) + 1e-7*r.Float64() })
			features = reference.Columns(reference.Source(t), target.Len(), 1, clusters)
		}
		got, err := MultiSURF(t.Context(), features, target, options)
		if err != nil {
			t.Fatal(err)
		}
		same(t, "scores", got.Scores, newLiteral(t, features, target, options).multiSURF())
	})
}

// The distances 1, 1, 3 and 3 have a mean of 2 and a deviation of 1, so the threshold is 1.5.
func TestARowNearTheThresholdIsInDoubt(t *testing.T) {
	for slack, want := range map[float64]bool{0: true, 0.1: true, 0.3: false} {
		near, sure := withinRadius(make([]int32, 6), []float32{1, 3, 0, 1, 3}, 2, slack, 0)
		if sure != want || !slices.Equal(near, []int32{0, 3}) {
			t.Errorf("with a slack of %v: got %v, %v", slack, near, sure)
		}
	}
}

func TestASampleIsSpreadOverASortedFile(t *testing.T) {
	const rows = 20000
	target := table.Column{Kind: table.Categorical, Levels: []string{"first", "second"}, Codes: make([]int32, rows)}
	for row := rows / 2; row < rows; row++ {
		target.Codes[row] = 1
	}
	features := reference.Columns(rand.New(rand.NewPCG(1, 2)), rows, 2, reference.Normal)
	work := cost{perPair: sampleBudget / (2000 * 2000)}
	sample, second := drawSample(features, &target, Options{K: DefaultK}, work), 0
	for _, row := range sample {
		second += int(target.Codes[row])
	}
	// The count from the second half has a mean of 1000 and a deviation of 21.
	if len(sample) != 2000 || second < 915 || second > 1085 {
		t.Errorf("%d rows, of which %d from the second half", len(sample), second)
	}
	if drawSample(features, &target, Options{Exact: true}, work) != nil {
		t.Error("an exact score left rows out")
	}
}

func TestASampleHasEnoughOfARareTarget(t *testing.T) {
	const rows, rare = 20000, 150
	classes := table.Column{Kind: table.Categorical, Levels: []string{"usual", "rare"}, Codes: make([]int32, rows)}
	amounts := table.Numbers("y", make([]float64, rows))
	for row := range rare {
		classes.Codes[row], amounts.Numbers[row] = 1, 7
	}
	features := reference.Columns(rand.New(rand.NewPCG(1, 2)), rows, 2, reference.Normal)
	// By chance, 1000 rows would have 7.5 rare ones. A class gets a quarter of 500, and a number K + 1.
	for want, target := range map[int]table.Column{125: classes, 31: amounts} {
		sample := drawSample(features, &target, Options{K: 30}, cost{perPair: sampleBudget / (1000 * 1000)})
		if got := len(slices.DeleteFunc(sample, func(row int32) bool { return row >= rare })); got != want {
			t.Errorf("the sample has %d rare rows", got)
		}
	}
}

func TestScoresIgnoreTheOrderOfRowsAndColumns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		features, target, options := drawProblem(t, slices.Concat(classTargets, numericTargets))
		r := reference.Source(t)
		rows := reference.Permutation(r, target.Len())
		columns := reference.Permutation(r, len(features))
		moved := table.Take(table.Gather(features, columns), rows)
		movedTarget := target.Take(rows)
		unmoved := mustReliefF(t, features, target, options)
		same(t, "ReliefF", mustReliefF(t, moved, movedTarget, options), table.Gather(unmoved, columns))
		if target.Kind == table.Categorical {
			smoothing := smoothings.Draw(t, "smoothing")
			got := mustRatio(t, moved, movedTarget, smoothing, options)
			want := mustRatio(t, features, target, smoothing, options)
			same(t, "ratio", got.Scores, table.Gather(want.Scores, columns))
			same(t, "excess", got.Excess, table.Gather(want.Excess, columns))
		}
	})
}

// Scaling to the range makes these the unit square of the examples, though the range of one overflows.
func TestScoresIgnoreUnits(t *testing.T) {
	const most = math.MaxFloat64
	features := []table.Column{
		table.Numbers("signal", []float64{-most, -most, most, most}),
		table.Numbers("noise", []float64{1e-300, 2e-300, 1e-300, 2e-300}),
	}
	classes := table.Categories("y", []string{"n", "n", "p", "p"})
	numbers := table.Numbers("y", []float64{-most, -most / 2, most / 2, most})
	same(t, "ratio", mustRatio(t, features, classes, 1, Options{K: 1}).Scores, []float64{3, 1.0 / 3})
	same(t, "ReliefF", mustReliefF(t, features, classes, Options{K: 1}), []float64{1, -1})
	same(t, "RReliefF", mustReliefF(t, features, numbers, Options{K: 2}), []float64{0.5, -0.5})
}

func TestBadInputIsRefused(t *testing.T) {
	x := table.Numbers("x", []float64{1, 2, 3})
	y := table.Categories("y", []string{"a", "b", "a"})
	for name, c := range map[string]struct {
		target    table.Column
		smoothing float64
		k         int
		code      string
	}{
		"numeric target":     {x, 1, 1, "numeric-target"},
		"negative smoothing": {y, -1, 1, "bad-option"},
		"NaN smoothing":      {y, math.NaN(), 1, "bad-option"},
		"negative K":         {y, 1, -1, "bad-option"},
		"K too large":        {y, 1, MaxK + 1, "bad-option"},
		"short target":       {table.Categories("y", []string{"a", "b"}), 1, 1, "unequal-lengths"},
		"one class":          {table.Categories("y", []string{"a", "", "a"}), 1, 1, "constant-target"},
		"no class":           {table.Categories("y", []string{"", "", ""}), 1, 1, "constant-target"},
	} {
		_, err := Ratio(t.Context(), []table.Column{x}, c.target, c.smoothing, Options{K: c.k})
		if err == nil || fault.From(err).Code != c.code {
			t.Errorf("%s: got error %v, want %s", name, err, c.code)
		}
	}
}

func TestCancellingStopsTheScores(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	x := []table.Column{table.Numbers("x", []float64{1, 2, 3})}
	y := table.Categories("y", []string{"a", "b", "a"})
	_, ratio := Ratio(ctx, x, y, 1, Options{})
	_, reliefF := ReliefF(ctx, x, y, Options{})
	if !errors.Is(ratio, context.Canceled) || !errors.Is(reliefF, context.Canceled) {
		t.Errorf("got errors %v and %v", ratio, reliefF)
	}
}
