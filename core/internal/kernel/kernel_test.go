package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// Built with SIMD, these compare each vector loop with its twin; elsewhere only the worked cases say anything.

func filled[T any](n int, draw func() T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = draw()
	}
	return values
}

func alike[T comparable](t *rapid.T, name string, start []T, vector, plain func([]T)) {
	got, want := slices.Clone(start), slices.Clone(start)
	vector(got)
	plain(want)
	if !slices.Equal(got, want) {
		t.Fatalf("%s:\n got %v\nwant %v", name, got, want)
	}
}

func holey(rng *rand.Rand) float64 {
	if rng.IntN(5) == 0 {
		return math.NaN()
	}
	return float64(rng.IntN(8)) / 3
}

func TestSearchKernelsEqualTheirTwins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		columns, queries, stride := Unroll*(1+rng.IntN(9)), 2*(1+rng.IntN(3)), Tile+rng.IntN(9)
		out := filled(queries*stride, rng.Float32)

		anyWord := func() uint16 { return uint16(rng.Uint32()) }
		tile, asked := filled((columns+1)*Tile, anyWord), filled((columns+1)*queries, anyWord)
		alike(t, "Manhattan", out,
			func(o []float32) { Manhattan(o, stride, tile, asked, columns, 0.3) },
			func(o []float32) { manhattanPlain(o, stride, tile, asked, columns, 0.3) })

		label := func() uint16 { return uint16(rng.IntN(3)) * 30000 }
		tile, asked = filled(columns*Tile, label), filled(columns*queries, label)
		alike(t, "Mismatches", out,
			func(o []float32) { Mismatches(o, stride, tile, asked, columns) },
			func(o []float32) { mismatchesPlain(o, stride, tile, asked, columns) })

		rows, points := filled((columns+1)*Tile, rng.Float32), filled((columns+1)*queries, rng.Float32)
		alike(t, "Squares", out,
			func(o []float32) { Squares(o, stride, rows, points, columns) },
			func(o []float32) { squaresPlain(o, stride, rows, points, columns) })

		columns -= rng.IntN(Unroll)
		cell, squared := func() float32 { return float32(holey(rng)) }, rng.IntN(2) == 0
		rows, points = filled(columns*Tile, cell), filled(columns*queries, cell)
		caps, fills := filled(columns, func() float32 { return 1 + rng.Float32() }), filled(columns, rng.Float32)
		alike(t, "Mixed", out,
			func(o []float32) { Mixed(o, stride, rows, points, caps, fills, squared) },
			func(o []float32) { mixedPlain(o, stride, rows, points, caps, fills, squared) })
	})
}

func TestScansEqualTheirTwins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		distances := filled(Tile*rng.IntN(6), func() float32 { return float32(rng.IntN(100)) })
		labels := filled(len(distances), func() int32 { return rng.Int32N(4) })
		filter, limit := Filter{Label: rng.Int32N(4), Others: rng.IntN(2) == 0}, float32(rng.IntN(6)-1)
		at, rows := Next(distances, labels, filter, limit)
		if wantAt, wantRows := nextPlain(distances, labels, filter, limit); at != wantAt || rows != wantRows {
			t.Fatalf("Next = %d, %b; want %d, %b", at, rows, wantAt, wantRows)
		}
		k := 1 + rng.IntN(Tile)
		if got, want := Bound(distances, labels, filter, k), boundPlain(distances, labels, filter, k); got != want {
			t.Fatalf("Bound = %v, want %v", got, want)
		}
	})
}

func TestGaugeEqualsItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		n := Unroll * (1 + rng.IntN(6))
		g := &Gauge{Plain: rng.IntN(n + 1), Caps: filled(n, func() float64 { return 1 }), Fills: filled(n, rng.Float64)}
		row := func() []float64 {
			return append(filled(g.Plain, rng.Float64), filled(n-g.Plain, func() float64 { return holey(rng) })...)
		}
		a, b, c, squared := row(), row(), row(), rng.IntN(2) == 0
		if got, want := g.Distance(a, b, squared), g.distancePlain(a, b, squared); got != want {
			t.Fatalf("Distance = %v, want %v", got, want)
		}
		four, many := slices.Concat(row(), row(), row(), row()), slices.Concat(a, b, c)
		alike(t, "Distances", make([][4]float64, 3),
			func(o [][4]float64) { g.Distances(o, four, many) },
			func(o [][4]float64) { g.distancesPlain(o, four, many) })
		alike(t, "AddGaps", filled(n, rng.Float64),
			func(o []float64) { g.AddGaps(o, a, b, -0.7) },
			func(o []float64) { g.addGapsPlain(o, a, b, -0.7) })
		smoothing := filled(n, func() float64 { return float64(rng.IntN(2)) / 3 })
		alike(t, "AddRatios", filled(2*n, rng.Float64),
			func(o []float64) { g.AddRatios(o[:n], o[n:], a, b, c, smoothing, 1.5) },
			func(o []float64) { g.addRatiosPlain(o[:n], o[n:], a, b, c, smoothing, 1.5) })
	})
}

func TestDistanceOfAWorkedPair(t *testing.T) {
	g := &Gauge{Plain: 1, Caps: []float64{1, 1, 1, 1}, Fills: []float64{0, 0, 0.5, 0}}
	a, b := []float64{0.25, 7, math.NaN(), 2}, []float64{1, 3, 1, 2}
	// The gaps are 0.75, 1 (unequal categories), 0.5 (missing) and 0.
	if sum, squares := g.Distance(a, b, false), g.Distance(a, b, true); sum != 2.25 || squares != 0.5625+1+0.25 {
		t.Errorf("got %v and %v", sum, squares)
	}
}
