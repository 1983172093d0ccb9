package correlation_test

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"importances/core/correlation"
	"importances/core/internal/reference"
	"importances/core/table"
)

func TestPearsonAgreesWithSciPy(t *testing.T) {
	reference.Compare(t, "pearson", 1e-12, reference.Each(func(f, y table.Column) (float64, error) {
		return correlation.Pearson(f.Numbers, y.Numbers)
	}))
}

func TestPearsonWorkedCases(t *testing.T) {
	nan, most, least := math.NaN(), math.MaxFloat64, math.SmallestNonzeroFloat64
	above := math.Nextafter(2.5, 3)
	y := []float64{2.5, 1.5, 4.5, 3.5, 5.5} // 0.8 against 1 to 5, as in the example
	for name, c := range map[string]struct {
		x, y []float64
		want float64
		err  error
	}{
		"timestamps":        {x: []float64{1.7e9 + 1, 1.7e9 + 2, 1.7e9 + 3, 1.7e9 + 4, 1.7e9 + 5}, y: y, want: 0.8},
		"subnormal":         {x: []float64{least, 2 * least, 3 * least, 4 * least, 5 * least}, y: y, want: 0.8},
		"range overflows":   {x: []float64{most, most / 2, 0, -most / 2, -most}, y: y, want: -0.8},
		"one bit apart":     {x: []float64{2.5, 2.5, above, above}, y: []float64{10, 10, 20, 20}, want: 1},
		"parabola":          {x: []float64{-2, -1, 0, 1, 2}, y: []float64{4, 1, 0, 1, 4}, want: 0},
		"constant":          {x: []float64{3.3, 3.3, 3.3, 3.3, 3.3}, y: y, err: correlation.ErrConstant},
		"varies beside NaN": {x: []float64{1, 1, 2}, y: []float64{1, 2, nan}, err: correlation.ErrConstant},
		"one complete row":  {x: []float64{nan, 1, 2}, y: []float64{1, 2, nan}, err: correlation.ErrTooFew},
		"empty":             {err: correlation.ErrTooFew},
		"unequal lengths":   {x: []float64{1, 2}, y: y, err: correlation.ErrLengths},
	} {
		got, err := correlation.Pearson(c.x, c.y)
		if !errors.Is(err, c.err) || !(math.Abs(got-c.want) <= 1e-15) {
			t.Errorf("%s: got %v, %v; want %v, %v", name, got, err, c.want, c.err)
		}
	}
}

// exactPearson is the textbook formula, with enough bits that sums of products of float64 are exact.
func exactPearson(x, y []float64) (r float64, defined bool) {
	exact := func(v float64) *big.Float { return new(big.Float).SetPrec(9000).SetFloat64(v) }
	comoment := func(a, b []float64) *big.Float { // n Σab - Σa Σb
		n, sumA, sumB, sumAB := 0.0, exact(0), exact(0), exact(0)
		for i := range a {
			if !math.IsNaN(x[i]) && !math.IsNaN(y[i]) {
				n++
				sumA.Add(sumA, exact(a[i]))
				sumB.Add(sumB, exact(b[i]))
				sumAB.Add(sumAB, exact(0).Mul(exact(a[i]), exact(b[i])))
			}
		}
		return sumAB.Sub(sumAB.Mul(sumAB, exact(n)), sumA.Mul(sumA, sumB)).SetPrec(100)
	}
	xy, variances := comoment(x, y), new(big.Float).Mul(comoment(x, x), comoment(y, y))
	if variances.Sign() == 0 {
		return 0, false
	}
	r, _ = xy.Quo(xy, variances.Sqrt(variances)).Float64()
	return r, true
}

func TestPearsonIsRightAtAnyOffsetAndSize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, rows := reference.Source(t), rapid.IntRange(2, 60).Draw(t, "rows")
		common := reference.Normal(r, rows).Numbers
		draw := func() []float64 {
			offset := rapid.SampledFrom([]float64{0, 1.7e9, -1e15, 1 << 53}).Draw(t, "offset")
			exponent := rapid.SampledFrom([]int{0, -1070, -520, -240, -101, 99, 230, 500, 969}).Draw(t, "exponent")
			noise := rapid.SampledFrom([]float64{0, 1, 100}).Draw(t, "noise")
			values := slices.Clone(common)
			for i := range values {
				values[i] = math.Ldexp(offset+values[i]+noise*r.NormFloat64(), exponent)
			}
			if rapid.Bool().Draw(t, "missing") {
				values[r.IntN(rows)] = math.NaN()
			}
			return values
		}
		for range 5 {
			x, y := draw(), draw()
			before := slices.Concat(x, y)
			got, err := correlation.Pearson(x, y)
			want, defined := exactPearson(x, y)
			if (err == nil) != defined || !(math.Abs(got-want) <= 1e-12) || math.Abs(got) > 1 {
				t.Fatalf("got %v, %v; want %v (defined: %v)", got, err, want, defined)
			}
			if slices.Compare(before, slices.Concat(x, y)) != 0 {
				t.Fatal("the input was changed")
			}
		}
	})
}
