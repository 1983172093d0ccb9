package information

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"importances/core/internal/reference"
)

func TestTheTreeFindsTheThirdNearest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, rows := reference.Source(t), rapid.IntRange(20, 150).Draw(t, "rows")
		makers := rapid.SampledFrom([]reference.Maker{reference.Normal, reference.HeavyTailed, reference.Tenths(3)})
		seeds := make([]uint64, rows)
		for i := range seeds {
			seeds[i] = r.Uint64()
		}
		var x, y marginal
		x.set(makers.Draw(t, "x")(r, rows).Numbers, seeds, lowHalf)
		y.set(makers.Draw(t, "y")(r, rows).Numbers, seeds, highHalf)
		tree := newKDTree(&x, &y)
		radii := tree.neighbourDistances()
		for _, a := range tree.points {
			var distances []float64
			for _, b := range tree.points {
				distances = append(distances, max(math.Abs(a.x-b.x), math.Abs(a.y-b.y)))
			}
			slices.Sort(distances)
			if radii[a.row] != distances[Neighbours] {
				t.Fatalf("row %d: got %v, want %v", a.row, radii[a.row], distances[Neighbours])
			}
		}
	})
}

func TestTiedValuesGiveTheInformationOfTheirCounts(t *testing.T) {
	// The second column follows the first nine times in ten, so I = ln 2 + 0.9 ln 0.9 + 0.1 ln 0.1 = 0.368.
	r := rand.New(rand.NewPCG(1, 1))
	var x, y []float64
	var codes []int32
	for i := range 20_000 {
		code := int32(i%2) ^ r.Int32N(10)/9
		x = append(x, float64(i%2))
		y = append(y, float64(code))
		codes = append(codes, code)
	}
	kraskov, _ := Kraskov(x, y)
	ross, _ := Ross(x, codes)
	for _, estimate := range []Estimate{kraskov, ross} {
		if math.Abs(estimate.Nats-0.368) > 0.025 || !estimate.Tied {
			t.Errorf("got %+v", estimate)
		}
	}
}
