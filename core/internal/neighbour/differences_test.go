package neighbour

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"importances/core/internal/reference"
)

func TestDifferenceSumsEqualTheirDefinition(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	every := []reference.Maker{reference.Normal, reference.Categories(3), reference.Normal.WithMissing()}
	nearlyAllLabels := append(slices.Repeat(every[1:2], 99), reference.Normal)
	for _, c := range []struct {
		rows, columns int
		makers        []reference.Maker
		slabs         bool
	}{{300, 9, every, false}, {2000, 140, every, true}, {2000, 140, nearlyAllLabels, true}} {
		columns := reference.Columns(r, c.rows, c.columns, c.makers...)
		trial := newTrial(t, columns, Geometry{})
		sums := trial.NewDifferenceSums(3)
		want := make([]float64, c.columns)
		slabs := sums.slabWidth < trial.Width()
		if slabs != c.slabs {
			t.Errorf("%d columns: in slabs is %v", c.columns, slabs)
		}
		for row := range int32(100) {
			for range row % 4 {
				other, weight := r.Int32N(int32(c.rows)), r.NormFloat64()
				sums.AddNeighbour(other, weight)
				for i, axis := range trial.literal {
					want[i] += weight * axis.Difference(row, other)
				}
			}
			sums.EndRow(row)
		}
		for i, got := range trial.ByColumn(sums.Finish(t.Context())) {
			if !(math.Abs(got-want[i]) < 1e-11) {
				t.Errorf("%d columns, column %d: got %v, want %v", c.columns, i, got, want[i])
			}
		}
	}
}
