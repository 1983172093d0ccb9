package problem

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"importances/core/table"
)

func numbers(name string, rows int, value func(row int) float64) table.Column {
	values := make([]float64, rows)
	for row := range values {
		values[row] = value(row)
	}
	return table.Numbers(name, values)
}

func build(t *testing.T, options Options, columns ...table.Column) *Problem {
	t.Helper()
	options.Target, options.Bins = "y", 10
	p, err := NewBuilder(columns, nil).Build(options)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestWhichColumnsAreSetAside(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	scattered := func(int) float64 { return float64(rng.IntN(1e9)) }
	for want, columns := range map[Aside][]table.Column{
		Empty:    {numbers("x", 100, func(int) float64 { return math.NaN() })},
		Constant: {numbers("x", 100, func(int) float64 { return 7 })},
		Identifier: {
			numbers("counter", 100, func(row int) float64 { return float64(row) }),
			numbers("filtered counter", 100, func(row int) float64 { return float64(2*row + rng.IntN(2)) }),
			numbers("Order No.", 100, scattered),
		},
		"": {
			numbers("PAID", 100, scattered),
			numbers("year", 100, func(row int) float64 { return float64(1900 + row) }),
			numbers("dose", 100, func(row int) float64 { return float64(5 * row) }),
			numbers("short counter", EnoughRows-1, func(row int) float64 { return float64(row) }),
			table.Categories("tick box", []string{"x", "", "x"}),
		},
	} {
		for _, column := range columns {
			if got := NewBuilder([]table.Column{column}, nil).Profile(0).Aside; got != want {
				t.Errorf("%s: got %q, want %q", column.Name, got, want)
			}
		}
	}
}

func TestOrderPutsTiesByNameAndTheUnscoredLast(t *testing.T) {
	varied := func(row int) float64 { return float64(row%7) + 0.5 }
	p := build(t, Options{},
		numbers("empty", 50, func(int) float64 { return math.NaN() }),
		numbers("constant", 50, func(int) float64 { return 1 }),
		numbers("counter", 50, func(row int) float64 { return float64(row) }),
		numbers("unscored", 50, varied), numbers("b", 50, varied), numbers("a", 50, varied), numbers("best", 50, varied),
		numbers("y", 50, varied))
	got := p.NamesOf(p.Order([]float64{9, 9, 9, math.NaN(), 1 + 1e-14, 1, 2}))
	if want := []string{"best", "a", "b", "unscored", "counter", "constant", "empty"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEvidenceCountsEachCopiedRowOnce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var columns []table.Column
	for _, name := range []string{"a", "b", "c", "d", "y"} {
		columns = append(columns, numbers(name, 50, func(int) float64 { return rng.NormFloat64() }))
	}
	if originals := build(t, Options{}, columns...).FindEvidence().Rows; originals != nil {
		t.Errorf("with no copies, got %v", originals)
	}
	var firstFifty []int32
	for row := range int32(50) {
		firstFifty = append(firstFifty, row)
	}
	copied := table.Take(columns, append(slices.Clip(firstFifty), 3, 3, 40))
	if originals := build(t, Options{}, copied...).FindEvidence().Rows; !slices.Equal(originals, firstFifty) {
		t.Errorf("got %v", originals)
	}
}
