package table_test

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"importances/core/table"
)

const (
	largest  = math.MaxFloat64
	smallest = math.SmallestNonzeroFloat64
)

func TestSpanOfWorkedCases(t *testing.T) {
	for name, c := range map[string]struct {
		values          []float64
		low, high, mean float64
		present         int
	}{
		"ordinary":      {[]float64{4, nan, -1, 3, nan, 2}, -1, 4, 2, 4},
		"empty":         {nil, math.Inf(1), math.Inf(-1), nan, 0},
		"all missing":   {[]float64{nan, nan}, math.Inf(1), math.Inf(-1), nan, 0},
		"subnormal":     {[]float64{smallest, 3 * smallest}, smallest, 3 * smallest, 2 * smallest, 2},
		"sum overflows": {[]float64{largest, nan, largest, largest}, largest, largest, largest, 3},
		"sum overflows both ways": {
			[]float64{0x1p1023, -0x1p1023, 0, 0, 0x1p1023, -0x1p1023, 0, 0}, -0x1p1023, 0x1p1023, 0, 8,
		},
	} {
		span := table.SpanOf(c.values)
		same := slices.Compare([]float64{span.Low, span.High, span.Mean}, []float64{c.low, c.high, c.mean}) == 0
		if !same || span.Present != c.present {
			t.Errorf("%s: got %+v", name, span)
		}
	}
}

func TestSpanOfAgreesWithExactArithmetic(t *testing.T) {
	value := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{largest, -largest, largest / 3, smallest, nan}))
	rapid.Check(t, func(t *rapid.T) {
		values := append(rapid.SliceOfN(value, 0, 40).Draw(t, "values"), rapid.Float64().Draw(t, "last"))
		present := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
		low, high := slices.Min(present), slices.Max(present)
		sum := new(big.Rat)
		for _, v := range present {
			sum.Add(sum, new(big.Rat).SetFloat64(v))
		}
		mean, _ := sum.Quo(sum, big.NewRat(int64(len(present)), 1)).Float64()

		span := table.SpanOf(values)
		if span.Low != low || span.High != high || span.Present != len(present) {
			t.Fatalf("got %+v, want %d values from %v to %v", span, len(present), low, high)
		}
		// Each of up to 41 additions rounds by at most 2^-53 of the sum so far.
		tolerance := 1e-14*max(-low, high) + smallest
		if !(math.Abs(span.Mean-mean) <= tolerance) {
			t.Fatalf("the mean is %v, want %v", span.Mean, mean)
		}
	})
}

func TestDistinctCountsLikeAMap(t *testing.T) {
	value := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{0, negativeZero, 1, 2, nan}))
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(value, 0, 60).Draw(t, "values")
		limit := rapid.IntRange(1, 70).Draw(t, "limit")
		seen := map[float64]bool{}
		for _, v := range values {
			if !math.IsNaN(v) {
				seen[v] = true
			}
		}
		for _, column := range []table.Column{table.Numbers("x", values), table.Spell("x", values)} {
			if got, want := column.Distinct(limit), min(len(seen), limit); got != want {
				t.Fatalf("%s: got %d, want %d", column.Kind, got, want)
			}
		}
	})
}

func TestWhole(t *testing.T) {
	for name, c := range map[string]struct {
		column table.Column
		want   bool
	}{
		"whole or missing": {table.Numbers("x", []float64{-3, nan, 1e300}), true},
		"a fraction":       {table.Numbers("x", []float64{1, 2.5}), false},
		"dates":            {table.Column{Kind: table.Date, Numbers: []float64{86400}}, false},
		"labels":           {table.Categories("x", []string{"1"}), false},
	} {
		if got := c.column.Whole(); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestRescaleMovesOnlyExtremeValues(t *testing.T) {
	for name, c := range map[string]struct{ values, want []float64 }{
		"ordinary": {[]float64{1e20, -3}, []float64{1e20, -3}},
		"zeros":    {[]float64{0, 0}, []float64{0, 0}},
		"huge":     {[]float64{0x1p1000, nan, -0x3p1000}, []float64{0.25, nan, -0.75}},
		"tiny":     {[]float64{smallest, 3 * smallest}, []float64{0.25, 0.75}},
	} {
		if got := table.Rescale(c.values); slices.Compare(got, c.want) != 0 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
