package report_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"importances/core/report"
	"importances/core/table"
)

// Whole numbers times a power of two lose nothing, even among the smallest floats.
func TestTheLargestAndSmallestNumbersScoreLikeAnyOthers(t *testing.T) {
	tableAt := func(exponent int) *report.Data {
		r := rand.New(rand.NewPCG(1, 2))
		var x, y []float64
		var sides []string
		for range 200 {
			v := float64(2 * (r.IntN(200) - 100))
			x, y = append(x, math.Ldexp(v, exponent)), append(y, math.Ldexp(math.Abs(v)+float64(2*r.IntN(20)), exponent))
			sides = append(sides, fmt.Sprint(v+float64(r.IntN(99)) > 0))
		}
		return dataOf(t, table.Numbers("x", x), table.Categories("side", sides), table.Numbers("y", y))
	}
	analysis := report.Analysis{Target: "y", Metrics: []string{"multisurf", "eta", "pearson"}}
	want, _ := tableAt(0).Rank(t.Context(), analysis)
	for _, exponent := range []int{1016, -1050} {
		data := tableAt(exponent)
		got, err := data.Rank(t.Context(), analysis)
		if err != nil {
			t.Fatal(err)
		}
		for metric, column := range map[string]string{"multisurf": "x", "eta": "side", "pearson": "x"} {
			near(t, metric, score(got, column, metric), score(want, column, metric), 1e-8)
		}
		curve, _ := data.Curve(t.Context(), analysis)
		if !(curve.Chance > 0 && curve.Chance < math.Inf(1)) {
			t.Errorf("at 2^%d, the curve's chance is %v", exponent, curve.Chance)
		}
		explained, _ := data.Explain(analysis, []string{"x"})
		if labels := explained.Density.Across; slices.ContainsFunc(labels, func(label string) bool { return strings.Contains(label, "Inf") }) {
			t.Errorf("at 2^%d, the labels are %v", exponent, labels)
		}
	}
}
