package selection_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"importances/core/information"
	"importances/core/internal/reference"
	"importances/core/model"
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

// criterion is a method's value for the column x, straight from its definition.
func criterion(method selection.Method, x, y []int16, chosen [][]int16) float64 {
	relevance := information.MutualInformation(x, y)
	if len(chosen) == 0 {
		return relevance
	}
	leastConditional := relevance
	var meanRedundancy, meanJoint float64
	for _, s := range chosen {
		pairs := make([]int32, len(x))
		for row := range pairs {
			pairs[row] = 200*int32(x[row]+1) + int32(s[row]+1)
		}
		joint := information.MutualInformation(pairs, y)
		leastConditional = min(leastConditional, joint-information.MutualInformation(s, y))
		meanRedundancy += information.MutualInformation(x, s) / float64(len(chosen))
		meanJoint += joint / float64(len(chosen))
	}
	switch method {
	case selection.MRMR:
		return relevance - meanRedundancy
	case selection.JMI:
		return meanJoint
	default:
		return leastConditional
	}
}

func TestEachPickHasTheBestCriterion(t *testing.T) {
	methods := rapid.SampledFrom([]selection.Method{selection.MRMR, selection.JMI, selection.CMIM})
	rapid.Check(t, func(t *rapid.T) {
		r := reference.Source(t)
		rows := []int{60, 60, 60, 60, 700, 700, 700, 700, 700, 9000}[r.IntN(10)]
		missing := r.IntN(2) // 1 if codes start at -1
		columns := make([]selection.Discrete, 21)
		for i := range columns {
			levels := []int{2, 3, 40, 120}[r.IntN(4)]
			columns[i] = selection.Discrete{Codes: make([]int16, rows), Levels: levels}
			for row := range rows {
				columns[i].Codes[row] = int16(r.IntN(levels+missing) - missing)
			}
		}
		features, target := columns[:20], columns[20]
		method := methods.Draw(t, "method")

		picks, err := selection.Greedy(context.Background(), method, features, target, 5)
		if err != nil {
			t.Fatal(err)
		}
		var chosen [][]int16
		for i, pick := range picks {
			want := criterion(method, features[pick.Feature].Codes, target.Codes, chosen)
			if math.Abs(pick.Gain-want) > 1e-9 {
				t.Fatalf("pick %d gains %v, want %v", i, pick.Gain, want)
			}
			for _, later := range picks[i:] {
				other := criterion(method, features[later.Feature].Codes, target.Codes, chosen)
				if other > pick.Gain+1e-9 {
					t.Fatalf("pick %d gains %v where %v was possible", i, pick.Gain, other)
				}
			}
			chosen = append(chosen, features[pick.Feature].Codes)
		}
	})
}

func TestEqualVotesGoToTheNearerClass(t *testing.T) {
	// From 10, the rows lie at 9, 12, 0 and 30, so the two nearest vote for one class each.
	x := table.Numbers("x", []float64{12, 30, 0, 9, 10})
	y := table.Categories("y", []string{"far", "far", "near", "near", ""})
	split := model.Split{Train: []int32{0, 1, 2, 3}, Test: []int32{4}}
	nearest, err := selection.Nearest(t.Context(), []table.Column{x}, nil, 5, split, 2)
	if guess := selection.Predict(nearest, &y, split)[0]; err != nil || y.Levels[int(guess)] != "near" {
		t.Errorf("got %v from %v (error: %v)", guess, nearest, err)
	}
}
