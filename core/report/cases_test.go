package report_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"importances/core/csv"
	"importances/core/fault"
	"importances/core/report"
	"importances/core/table"
)

// These are inputs on which other tools are known to go wrong.

func TestIntegersScoreLikeDecimals(t *testing.T) {
	r := rank(t, "a,b,y / 1,1.0,1.5 / 2,2.0,2.5 / 3,3.0,3.5 / 4,4.0,4.5 / 900,900.0,900.5", report.Analysis{Metrics: everyMetric()})
	for _, metric := range everyMetric() {
		if a, b := score(r, "a", metric), score(r, "b", metric); !alike(a, b) {
			t.Errorf("%s: %v and %v", metric, a, b)
		}
	}
	near(t, "pearson", score(r, "a", "pearson"), 1, 1e-12)
}

func TestTargetsThatCannotBeExplained(t *testing.T) {
	for text, code := range map[string]string{
		"x,y / p,k / p,k / q,k":                   "constant-target",
		"x,y / 0.3,r1 / 1.7,r2 / 2.2,r3 / 5.0,r4": "identifier-target",
		"x,y / 1, / 2,":                           "empty-target",
		"y / 1 / 2":                               "no-features",
	} {
		if _, err := tryRank(text, report.Analysis{}); err == nil || fault.From(err).Code != code {
			t.Errorf("%s: got %v, want %s", text, err, code)
		}
	}
}

func TestWorkedScores(t *testing.T) {
	for _, c := range []struct {
		text, column, metric string
		want                 float64
	}{
		// The column decides the target, so MI = H(y) = -0.2 ln 0.2 - 0.8 ln 0.8.
		{"x,y" + strings.Repeat(" / 0,no", 2) + strings.Repeat(" / 50,yes", 8), "x", "mi", 0.500402},
		{"a,b,y / u,,0 / u,,0 / u,3,0 / v,,1 / v,,1 / v,,1", "a", "mi", math.Ln2},
		{"c,t,y / 3.3,1700000001,2.5 / 3.3,1700000002,1.5 / 3.3,1700000003,4.5 / 3.3,1700000004,3.5 / 3.3,1700000005,5.5", "t", "pearson", 0.8},
		{"x,y / 2.5,10 / 2.5,10 / 2.5000000000000004,20 / 2.5000000000000004,20", "x", "pearson", 1},
		// "yes" and "m" sort later, so they count as 1.
		{"x,y / m,no / m,no / f,yes / f,yes", "x", "pearson", -1},
	} {
		got := score(rank(t, c.text, report.Analysis{}), c.column, c.metric)
		if near(t, c.text, got, c.want, 1e-6); math.Abs(got) > 1 {
			t.Errorf("%s: %v is beyond 1", c.text, got)
		}
	}
}

func TestRowsWithoutATargetAreLeftOutAndCounted(t *testing.T) {
	with, without := rank(t, "x,y / 1,a / 2,a / 3, / 7,b / 8,b / 9,NA", report.Analysis{}), rank(t, "x,y / 1,a / 2,a / 7,b / 8,b", report.Analysis{})
	got, _ := json.Marshal(with.Features)
	want, _ := json.Marshal(without.Features)
	if string(got) != string(want) || with.Rows != 4 || with.Target.Missing != 2 || noted(with.Notes, "missing-target") == nil {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestUnscoredColumnsComeLastWithAReason(t *testing.T) {
	for _, metric := range []string{"mi", "conditional-entropy", "pearson", "relief"} {
		r := rank(t, "empty,same,x,y / ,3,1,a / ,3,2,a / ,3,8,b / ,3,9,b", report.Analysis{Metrics: []string{metric}})
		if !slices.Equal(names(r), []string{"x", "same", "empty"}) || noted(r.Features[1].Notes, "constant") == nil || noted(r.Features[2].Notes, "empty") == nil {
			t.Errorf("%s: %+v", metric, r.Features)
		}
	}
}

func TestAClassSmallerThanK(t *testing.T) {
	r := rank(t, "x,y / 1,a / 2,a / 3,a / 7,b / 8,b / 20,c", report.Analysis{Metrics: []string{"relieff", "relief"}})
	if a, b := score(r, "x", "relieff"), score(r, "x", "relief"); !(a > 0 && a < 1 && b > 0) {
		t.Errorf("got %v and %v", a, b)
	}
}

func TestNoiseDoesNotOutrankSignalByItsKind(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var columns []table.Column
	for i := range 50 {
		columns = append(columns,
			numbers(fmt.Sprint("normal", i), 2000, func(int) float64 { return rng.NormFloat64() }),
			numbers(fmt.Sprint("binary", i), 2000, func(int) float64 { return float64(rng.IntN(2)) }))
	}
	// The sum has a deviation of 1.28, so 15% of rows exceed 1.33.
	columns = append(columns, numbers("y", 2000, func(row int) float64 {
		return math.Ceil(math.Tanh(0.8*columns[0].Numbers[row] + rng.NormFloat64() - 1.33))
	}))
	for _, metric := range []string{"importance", "relief"} {
		if first := rankColumns(t, report.Analysis{Metrics: []string{metric}}, columns...).Features[0].Name; first != "normal0" {
			t.Errorf("%s leads on %s", first, metric)
		}
	}
}

func TestScoresIgnoreTheOrderOfRowsAndColumns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cells := [][]string{{"0", "1"}, {"0", "1"}, {"0.1", "0.2", "0.3", "7", ""}, {"u", "v", "w", ""}, {"0", "1", "2"}}
		cells = append(cells, rapid.SampledFrom([][]string{{"n", "p"}, {"a", "b", "c"}, {"0.5", "1.5", "4", "4.25"}}).Draw(t, "classes"))
		rows := make([][]string, rapid.IntRange(6, 120).Draw(t, "rows"))
		for i := range rows {
			for _, choices := range cells {
				rows[i] = append(rows[i], rapid.SampledFrom(choices).Draw(t, "cell"))
			}
		}
		rows[0][5], rows[1][5], rows[2][5] = cells[5][0], cells[5][0], cells[5][1]
		write := func(rows [][]string, columns []int) (text string) {
			for _, row := range append([][]string{{"a", "b", "c", "d", "e", "y"}}, rows...) {
				for _, column := range columns {
					text += row[column] + ","
				}
				text += "\n"
			}
			return text
		}
		columns := []int{0, 1, 2, 3, 4, 5}
		analysis := report.Analysis{Metrics: everyMetric(), K: rapid.IntRange(1, 4).Draw(t, "k")}
		want := rank(t, write(rows, columns), analysis)
		got := rank(t, write(rapid.Permutation(rows).Draw(t, "order"), rapid.Permutation(columns).Draw(t, "columns")), analysis)
		if !slices.Equal(names(got), names(want)) {
			t.Fatalf("order %v, want %v", names(got), names(want))
		}
		for _, name := range names(want) {
			for _, metric := range everyMetric() {
				if a, b := score(got, name, metric), score(want, name, metric); !alike(a, b) {
					t.Fatalf("%s of %s: %v, want %v", metric, name, a, b)
				}
			}
		}
	})
}

func TestMutualInformationIsSymmetric(t *testing.T) {
	text := "x,y"
	for i := range 200 {
		text += fmt.Sprintf(" / %v,%v", float64(i*37%101)/7, math.Max(0, float64(i*i%53)-20.5))
	}
	near(t, "mi", score(rank(t, text, report.Analysis{}), "x", "mi"), score(rank(t, text, report.Analysis{Target: "x"}), "y", "mi"), 1e-12)
}

func TestATargetOfMarksAndBlanksHasTwoClasses(t *testing.T) {
	for _, mark := range []string{"x", "1"} {
		text := strings.ReplaceAll("a,y\nu,M\nu,M\nv,\nv,\n", "M", mark)
		data, err := report.Open(context.Background(), csv.Bytes([]byte(text)), csv.Options{})
		if err != nil {
			t.Fatal(err)
		}
		ranked, err := data.Rank(context.Background(), report.Analysis{Target: "y", Metrics: []string{"mi"}})
		if err != nil {
			t.Fatal(err)
		}
		// The column decides between two equal classes, which is ln 2.
		mi := *ranked.Features[0].Scores["mi"]
		if ranked.Rows != 4 || ranked.Target.Positive != mark || math.Abs(mi-math.Ln2) > 1e-12 {
			t.Errorf("%s: got %+v and mi %v", mark, ranked.Target, mi)
		}
	}
}
