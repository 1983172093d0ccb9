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

func requireSameOutput[T comparable](t *rapid.T, name string, start []T, vector, plain func([]T)) {
	got, want := slices.Clone(start), slices.Clone(start)
	vector(got)
	plain(want)
	if !slices.Equal(got, want) {
		t.Fatalf("%s:\n got %v\nwant %v", name, got, want)
	}
}

func thirdsOrMissing(rng *rand.Rand) float64 {
	if rng.IntN(5) == 0 {
		return math.NaN()
	}
	return float64(rng.IntN(8)) / 3
}

func TestTileKernelsEqualTheirTwins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		columns := Unroll * (1 + rng.IntN(9))
		queries := Unroll * (1 + rng.IntN(3))
		stride := Tile + rng.IntN(9)
		out := filled(queries*stride, rng.Float32)
		size := (columns + 1) * Tile
		lane := rng.IntN(Tile - queries + 1)
		panel := func(o []float32) Panel { return Panel{o, stride, queries} }

		anyWord := func() uint16 { return uint16(rng.Uint32()) }
		tile := filled(size, anyWord)
		asked := filled(size, anyWord)[lane:]
		requireSameOutput(t, "Manhattan16", out,
			func(o []float32) { Manhattan16(panel(o), tile, asked, columns, 0.3) },
			func(o []float32) { manhattanPlain(panel(o), tile, asked, columns, 0.3) })

		fine := filled(size, rng.Uint32)
		fineAsked := filled(size, rng.Uint32)[lane:]
		requireSameOutput(t, "Manhattan32", out,
			func(o []float32) { Manhattan32(panel(o), fine, fineAsked, columns, 0.3) },
			func(o []float32) { manhattanPlain(panel(o), fine, fineAsked, columns, 0.3) })

		label := func() uint16 { return uint16(rng.IntN(3)*100<<8 | rng.IntN(3)*100) }
		tile = filled(size, label)
		asked = filled(size, label)[lane:]
		requireSameOutput(t, "Hamming", out,
			func(o []float32) { Hamming(panel(o), tile, asked, columns) },
			func(o []float32) { hammingPlain(panel(o), tile, asked, columns) })

		rows := filled(size, rng.Float32)
		points := filled(size, rng.Float32)[lane:]
		requireSameOutput(t, "SquaredEuclidean", out,
			func(o []float32) { SquaredEuclidean(panel(o), rows, points, columns) },
			func(o []float32) { squaredEuclideanPlain(panel(o), rows, points, columns) })

		columns -= rng.IntN(Unroll)
		cell := func() float32 { return float32(thirdsOrMissing(rng)) }
		squared := rng.IntN(2) == 0
		rows, points = filled(size, cell), filled(size, cell)[lane:]
		caps := filled(columns, func() float32 { return 1 + rng.Float32() })
		ifMissing := filled(columns, rng.Float32)
		requireSameOutput(t, "CappedDifferences", out,
			func(o []float32) { CappedDifferences(panel(o), rows, points, caps, ifMissing, squared) },
			func(o []float32) { cappedDifferencesPlain(panel(o), rows, points, caps, ifMissing, squared) })
	})
}

func TestColumnKernelsEqualTheirTwins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		values := filled(Unroll*(1+rng.IntN(9)), func() float64 { return thirdsOrMissing(rng) - 1 })
		requireSameOutput(t, "summarise", []laneSummaries{{}},
			func(e []laneSummaries) { summarise(&e[0], values) },
			func(e []laneSummaries) { summarisePlain(&e[0], values) })

		numbers := filled(rng.IntN(20), rng.NormFloat64)
		requireSameOutput(t, "Scale", numbers,
			func(o []float64) { Scale(o, numbers, -0.3, 1.7, 0.9) },
			func(o []float64) { scalePlain(o, numbers, -0.3, 1.7, 0.9) })

		levels := 1 + rng.IntN(12)
		codes := filled(40, func() [Lanes]uint8 {
			return [Lanes]uint8(filled(Lanes, func() uint8 { return uint8(rng.IntN(levels)) }))
		})
		rows := filled(1+rng.IntN(700), func() int32 { return rng.Int32N(40) })
		n := CodesPerPass * (levels/CodesPerPass + 1)
		smallCount := func() int32 { return rng.Int32N(9) }
		requireSameOutput(t, "CountCodes", filled(2*n, func() [Lanes]int32 { return [Lanes]int32(filled(Lanes, smallCount)) }),
			func(o [][Lanes]int32) { CountCodes(o[:n], o[n:], codes, rows) },
			func(o [][Lanes]int32) { countCodesPlain(o[:n], o[n:], codes, rows) })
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
		filter := Filter{Label: rng.Int32N(4), Others: rng.IntN(2) == 0}
		limit := float32(rng.IntN(6) - 1)
		at, rows := NextWithin(distances, labels, filter, limit)
		if wantAt, wantRows := nextWithinPlain(distances, labels, filter, limit); at != wantAt || rows != wantRows {
			t.Fatalf("NextWithin = %d, %b; want %d, %b", at, rows, wantAt, wantRows)
		}
		limits := filled(len(distances), func() float32 { return float32(rng.IntN(6) - 1) })
		at, rows = NextWithinEach(distances, labels, filter, limits)
		if wantAt, wantRows := nextWithinEachPlain(distances, labels, filter, limits); at != wantAt || rows != wantRows {
			t.Fatalf("NextWithinEach = %d, %b; want %d, %b", at, rows, wantAt, wantRows)
		}
		sorted := filled(1+Unroll*(1+rng.IntN(4)), func() float32 { return float32(rng.IntN(9)) })
		slices.Sort(sorted)
		sorted[0] = 0
		distance := float32(rng.IntN(10))
		requireSameOutput(t, "InsertSorted", sorted,
			func(o []float32) { InsertSorted(o, distance) },
			func(o []float32) { insertSortedPlain(o, distance) })
		k := 1 + rng.IntN(Tile)
		got := KthUpperBound(distances, labels, filter, k)
		want := kthUpperBoundPlain(distances, labels, filter, k)
		if got != want {
			t.Fatalf("KthUpperBound = %v, want %v", got, want)
		}
	})
}

func TestMetricEqualsItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		n := Unroll * (1 + rng.IntN(6))
		m := &Metric{NumbersEnd: rng.IntN(n + 1), Caps: slices.Repeat([]float64{1}, n), IfMissing: filled(n, rng.Float64)}
		m.LabelsEnd = m.NumbersEnd + rng.IntN(n-m.NumbersEnd+1)
		row := func() []float64 {
			labels := filled(m.LabelsEnd-m.NumbersEnd, func() float64 { return float64(rng.IntN(3)) })
			rest := filled(n-m.LabelsEnd, func() float64 { return thirdsOrMissing(rng) })
			return slices.Concat(filled(m.NumbersEnd, rng.Float64), labels, rest)
		}
		a, b, c, squared := row(), row(), row(), rng.IntN(2) == 0
		if got, want := m.Distance(a, b, squared), m.distancePlain(a, b, squared); got != want {
			t.Fatalf("Distance = %v, want %v", got, want)
		}
		rows := slices.Concat(row(), b, c)
		others := filled(rng.IntN(6), func() WeightedRow { return WeightedRow{n * rng.IntN(3), rng.NormFloat64()} })
		some := Unroll * (1 + rng.IntN(n/Unroll))
		requireSameOutput(t, "AddDifferences", filled(n, rng.Float64),
			func(o []float64) { m.AddDifferences(o[:some], a, rows, others) },
			func(o []float64) { m.addDifferencesPlain(o[:some], a, rows, others) })
		smoothing := filled(n, func() float64 { return float64(rng.IntN(2)) / 3 })
		requireSameOutput(t, "AddRatios", filled(2*n, rng.Float64),
			func(o []float64) { m.AddRatios(o[:n], o[n:], a, b, c, smoothing, 1.5) },
			func(o []float64) { m.addRatiosPlain(o[:n], o[n:], a, b, c, smoothing, 1.5) })
	})
}

func TestDistanceOfAWorkedPair(t *testing.T) {
	m := &Metric{NumbersEnd: 1, Caps: []float64{1, 1, 1, 1}, IfMissing: []float64{0, 0, 0.5, 0}}
	a := []float64{0.25, 7, math.NaN(), 2}
	b := []float64{1, 3, 1, 2}
	// The differences are 0.75, 1 (unequal categories), 0.5 (missing) and 0.
	if sum, squares := m.Distance(a, b, false), m.Distance(a, b, true); sum != 2.25 || squares != 0.5625+1+0.25 {
		t.Errorf("got %v and %v", sum, squares)
	}
}

func panics(f func()) (panicked bool) {
	defer func() { panicked = recover() != nil }()
	f()
	return false
}

// The vector loops must refuse input that is one value short, as their twins do.
func TestShortInputPanics(t *testing.T) {
	const columns = Unroll
	out := Panel{Distances: make([]float32, Unroll*Tile), Stride: Tile, Queries: Unroll}
	tileKernels := map[string]struct {
		width int
		run   func(tile, queries int)
	}{
		"Manhattan16": {columns + 1, func(tile, queries int) {
			Manhattan16(out, make([]uint16, tile), make([]uint16, queries), columns, 1)
		}},
		"Manhattan32": {columns + 1, func(tile, queries int) {
			Manhattan32(out, make([]uint32, tile), make([]uint32, queries), columns, 1)
		}},
		"SquaredEuclidean": {columns + 1, func(tile, queries int) {
			SquaredEuclidean(out, make([]float32, tile), make([]float32, queries), columns)
		}},
		"Hamming": {columns, func(tile, queries int) {
			Hamming(out, make([]uint16, tile), make([]uint16, queries), columns)
		}},
	}
	for name, kernel := range tileKernels {
		tile := kernel.width * Tile
		queries := (kernel.width-1)*Tile + Unroll
		kernel.run(tile, queries)
		if !panics(func() { kernel.run(tile-1, queries) }) || !panics(func() { kernel.run(tile, queries-1) }) {
			t.Errorf("%s read past its input", name)
		}
	}

	m := &Metric{NumbersEnd: 8, LabelsEnd: 8}
	for offset, want := range map[int]bool{-1: true, 0: false, 8: false, 9: true} {
		got := panics(func() {
			m.AddDifferences(make([]float64, 8), make([]float64, 8), make([]float64, 16), []WeightedRow{{Offset: offset}})
		})
		if got != want {
			t.Errorf("AddDifferences with a row at %d of 16: panics is %v", offset, got)
		}
	}
}
