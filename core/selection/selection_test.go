package selection_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"importances/core/information"
	"importances/core/internal/reference"
	"importances/core/selection"
	"importances/core/table"
)

func ExampleGreedy() {
	// The target's four values are two bits. The first two features are the same bit, and the third is the other.
	high, low := selection.Discrete{Codes: []int16{0, 0, 1, 1}, Levels: 2}, selection.Discrete{Codes: []int16{0, 1, 0, 1}, Levels: 2}
	target := selection.Discrete{Codes: []int16{0, 1, 2, 3}, Levels: 4}
	picks, _ := selection.Greedy(context.Background(), selection.CMIM, []selection.Discrete{high, high, low}, target, 3)
	for _, pick := range picks {
		fmt.Printf("feature %d adds %.0f bit\n", pick.Feature, pick.Gain/math.Ln2)
	}
	// Output:
	// feature 0 adds 1 bit
	// feature 2 adds 1 bit
}

func ExampleWeights() {
	weights := selection.Weights([]float64{0.3, 0.1, -0.02, math.NaN()})
	fmt.Printf("%.3f\n%.3f\n", weights, selection.Probabilities(weights))
	// Output:
	// [0.750 0.250 0.000 0.000]
	// [0.700 0.250 0.025 0.025]
}

func ExampleJudge() {
	// Both a's are right, and one of the four b's: (1 + 1/4) / 2.
	target := table.Categories("y", []string{"a", "a", "b", "b", "b", "b"})
	score, _ := selection.Judge([]float64{0, 0, 0, 0, 0, 1}, &target)
	fmt.Println(score)
	// Output: 0.625
}

func TestEachPickHasTheBestCriterion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, columns := reference.Source(t), make([]selection.Discrete, 21)
		rows, gaps := []int{60, 60, 60, 60, 700, 700, 700, 700, 700, 9000}[r.IntN(10)], r.IntN(2)
		for i := range columns {
			columns[i] = selection.Discrete{Codes: make([]int16, rows), Levels: []int{2, 3, 40, 120}[r.IntN(4)]}
			for row := range columns[i].Codes {
				columns[i].Codes[row] = int16(r.IntN(columns[i].Levels+gaps) - gaps)
			}
		}
		y, method := columns[20].Codes, rapid.SampledFrom([]selection.Method{selection.MRMR, selection.JMI, selection.CMIM}).Draw(t, "method")
		criterion := func(x []int16, chosen []selection.Pick) float64 {
			alone := information.MutualInformation(x, y)
			least, repeated, together := alone, 0.0, 0.0
			for _, pick := range chosen {
				s, both := columns[pick.Feature].Codes, make([]int32, len(x))
				for row := range both {
					both[row] = 200*int32(x[row]+1) + int32(s[row]+1)
				}
				joint := information.MutualInformation(both, y)
				least = min(least, joint-information.MutualInformation(s, y))
				repeated, together = repeated+information.MutualInformation(x, s)/float64(len(chosen)), together+joint/float64(len(chosen))
			}
			if len(chosen) == 0 {
				return alone
			}
			return map[selection.Method]float64{selection.MRMR: alone - repeated, selection.JMI: together, selection.CMIM: least}[method]
		}
		picks, _ := selection.Greedy(context.Background(), method, columns[:20], columns[20], 5)
		for i, pick := range picks {
			if want := criterion(columns[pick.Feature].Codes, picks[:i]); math.Abs(pick.Gain-want) > 1e-9 {
				t.Fatalf("pick %d gains %v, want %v", i, pick.Gain, want)
			}
			for _, later := range picks[i:] {
				if other := criterion(columns[later.Feature].Codes, picks[:i]); other > pick.Gain+1e-9 {
					t.Fatalf("pick %d gains %v where %v was possible", i, pick.Gain, other)
				}
			}
		}
	})
}

func TestEqualVotesGoToTheNearerClass(t *testing.T) {
	// From 10, the rows lie at 9, 12, 0 and 30, so the two nearest vote for one class each.
	x, y := table.Numbers("x", []float64{12, 30, 0, 9, 10}), table.Categories("y", []string{"far", "far", "near", "near", ""})
	split := selection.Split{Train: []int32{0, 1, 2, 3}, Test: []int32{4}}
	nearest, err := selection.Nearest(t.Context(), []table.Column{x}, nil, 5, split, 2)
	if guess := selection.Predict(nearest, &y, split)[0]; err != nil || y.Levels[int(guess)] != "near" {
		t.Errorf("got %v from %v (error: %v)", guess, nearest, err)
	}
}
