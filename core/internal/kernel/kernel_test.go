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
		columns, queries, stride := Unroll*(1+rng.IntN(9)), Unroll*(1+rng.IntN(3)), Tile+rng.IntN(9)
		out, size, lane := filled(queries*stride, rng.Float32), (columns+1)*Tile, rng.IntN(Tile-queries+1)
		panel := func(o []float32) Panel { return Panel{o, stride, queries} }

		anyWord := func() uint16 { return uint16(rng.Uint32()) }
		tile, asked := filled(size, anyWord), filled(size, anyWord)[lane:]
		alike(t, "Manhattan", out,
			func(o []float32) { Manhattan(panel(o), tile, asked, columns, 0.3) },
			func(o []float32) { manhattanPlain(panel(o), tile, asked, columns, 0.3) })

		fine, fineAsked := filled(size, rng.Uint32), filled(size, rng.Uint32)[lane:]
		alike(t, "FineManhattan", out,
			func(o []float32) { FineManhattan(panel(o), fine, fineAsked, columns, 0.3) },
			func(o []float32) { manhattanPlain(panel(o), fine, fineAsked, columns, 0.3) })

		label := func() uint16 { return uint16(rng.IntN(3)*100<<8 | rng.IntN(3)*100) }
		tile, asked = filled(size, label), filled(size, label)[lane:]
		alike(t, "Mismatches", out,
			func(o []float32) { Mismatches(panel(o), tile, asked, columns) },
			func(o []float32) { mismatchesPlain(panel(o), tile, asked, columns) })

		rows, points := filled(size, rng.Float32), filled(size, rng.Float32)[lane:]
		alike(t, "Squares", out,
			func(o []float32) { Squares(panel(o), rows, points, columns) },
			func(o []float32) { squaresPlain(panel(o), rows, points, columns) })

		columns -= rng.IntN(Unroll)
		cell, squared := func() float32 { return float32(holey(rng)) }, rng.IntN(2) == 0
		rows, points = filled(size, cell), filled(size, cell)[lane:]
		caps, fills := filled(columns, func() float32 { return 1 + rng.Float32() }), filled(columns, rng.Float32)
		alike(t, "Mixed", out,
			func(o []float32) { Mixed(panel(o), rows, points, caps, fills, squared) },
			func(o []float32) { mixedPlain(panel(o), rows, points, caps, fills, squared) })
	})
}

func TestColumnKernelsEqualTheirTwins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		values := filled(Unroll*(1+rng.IntN(9)), func() float64 { return holey(rng) - 1 })
		alike(t, "extend", []extents{{}},
			func(e []extents) { extend(&e[0], values) },
			func(e []extents) { extendPlain(&e[0], values) })

		numbers := filled(rng.IntN(20), rng.NormFloat64)
		alike(t, "Scale", numbers,
			func(o []float64) { Scale(o, numbers, -0.3, 1.7, 0.9) },
			func(o []float64) { scalePlain(o, numbers, -0.3, 1.7, 0.9) })

		levels := 1 + rng.IntN(12)
		codes := filled(40, func() [Lanes]uint8 {
			return [Lanes]uint8(filled(Lanes, func() uint8 { return uint8(rng.IntN(levels)) }))
		})
		rows, n := filled(1+rng.IntN(700), func() int32 { return rng.Int32N(40) }), CensusCodes*(levels/CensusCodes+1)
		alike(t, "Census", filled(2*n, func() [Lanes]int32 { return [Lanes]int32(filled(Lanes, func() int32 { return rng.Int32N(9) })) }),
			func(o [][Lanes]int32) { Census(o[:n], o[n:], codes, rows) },
			func(o [][Lanes]int32) { censusPlain(o[:n], o[n:], codes, rows) })
	})
}

func TestExtentOfWorkedValues(t *testing.T) {
	low, high, sum, present := Extent([]float64{3, math.NaN(), -2, 0.5, 7, math.NaN()})
	if low != -2 || high != 7 || sum != 8.5 || present != 4 {
		t.Errorf("got %v, %v, %v and %v", low, high, sum, present)
	}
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
		limits := filled(len(distances), func() float32 { return float32(rng.IntN(6) - 1) })
		at, rows = NextOfEach(distances, labels, filter, limits)
		if wantAt, wantRows := nextOfEachPlain(distances, labels, filter, limits); at != wantAt || rows != wantRows {
			t.Fatalf("NextOfEach = %d, %b; want %d, %b", at, rows, wantAt, wantRows)
		}
		sorted := filled(1+Unroll*(1+rng.IntN(4)), func() float32 { return float32(rng.IntN(9)) })
		slices.Sort(sorted)
		sorted[0] = 0
		distance := float32(rng.IntN(10))
		alike(t, "Insert", sorted, func(o []float32) { Insert(o, distance) }, func(o []float32) { insertPlain(o, distance) })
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
		g.Complete = g.Plain + rng.IntN(n-g.Plain+1)
		row := func() []float64 {
			labels := filled(g.Complete-g.Plain, func() float64 { return float64(rng.IntN(3)) })
			return slices.Concat(filled(g.Plain, rng.Float64), labels, filled(n-g.Complete, func() float64 { return holey(rng) }))
		}
		a, b, c, squared := row(), row(), row(), rng.IntN(2) == 0
		if got, want := g.Distance(a, b, squared), g.distancePlain(a, b, squared); got != want {
			t.Fatalf("Distance = %v, want %v", got, want)
		}
		rows, others := slices.Concat(row(), b, c), filled(rng.IntN(6), func() Other { return Other{n * rng.IntN(3), rng.NormFloat64()} })
		some := Unroll * (1 + rng.IntN(n/Unroll))
		alike(t, "AddGaps", filled(n, rng.Float64),
			func(o []float64) { g.AddGaps(o[:some], a, rows, others) },
			func(o []float64) { g.addGapsPlain(o[:some], a, rows, others) })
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
