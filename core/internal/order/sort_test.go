package order_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"testing"

	"pgregory.net/rapid"

	"importances/core/internal/order"
	"importances/core/internal/reference"
)

// lengths straddles the points at which the sort changes method.
var lengths = rapid.OneOf(rapid.IntRange(0, 300), rapid.SampledFrom([]int{24, 25, 2047, 2048, 5000}))

// clustered gives keys that only a second or third round of radix passes tells apart.
func clustered(r *rand.Rand) uint64 { return r.Uint64N(2)<<62 | r.Uint64N(2)<<28 | r.Uint64N(8) }

func stableOrder[T cmp.Ordered](values []T) []int32 {
	rows := make([]int32, len(values))
	for i := range rows {
		rows[i] = int32(i)
	}
	slices.SortFunc(rows, func(a, b int32) int { return cmp.Or(cmp.Compare(values[a], values[b]), cmp.Compare(a, b)) })
	return rows
}

func TestKeysIsAStableSort(t *testing.T) {
	sorts := []func(*rand.Rand) uint64{
		(*rand.Rand).Uint64, clustered,
		func(r *rand.Rand) uint64 { return r.Uint64() >> r.IntN(64) },
		func(r *rand.Rand) uint64 { return math.MaxUint64 - r.Uint64N(3) },
		func(r *rand.Rand) uint64 { return r.Uint64N(1 << 34) },
		func(*rand.Rand) uint64 { return 7 },
	}
	rapid.Check(t, func(t *rapid.T) {
		r, keys := reference.Source(t), make([]uint64, lengths.Draw(t, "rows"))
		for kind, draw := range sorts {
			for i := range keys {
				keys[i] = draw(r)
			}
			if !slices.Equal(order.Argsort(keys), stableOrder(keys)) {
				t.Fatalf("keys of kind %d are out of order", kind)
			}
		}
	})
}

func TestSortAndRanksAgreeWithTheStandardLibrary(t *testing.T) {
	special := []float64{
		0, math.Copysign(0, -1), math.NaN(), math.Copysign(math.NaN(), -1), math.Inf(1), math.Inf(-1),
		math.MaxFloat64, -math.MaxFloat64, math.SmallestNonzeroFloat64, -math.SmallestNonzeroFloat64,
	}
	makers := []reference.Maker{
		reference.Normal, reference.HeavyTailed.WithMissing(), reference.Tenths(5),
		reference.Numbers(func(r *rand.Rand) float64 { return special[r.IntN(len(special))] }),
		reference.Numbers(func(r *rand.Rand) float64 { return math.Float64frombits(r.Uint64()) }),
		reference.Numbers(func(r *rand.Rand) float64 { return -math.Float64frombits(clustered(r)) }),
		reference.Numbers(func(*rand.Rand) float64 { return math.NaN() }),
	}
	rapid.Check(t, func(t *rapid.T) {
		var sorted order.Sorted
		for range 3 { // later sorts reuse the memory of earlier ones
			maker := makers[rapid.IntRange(0, len(makers)-1).Draw(t, "kind")]
			values := maker(reference.Source(t), lengths.Draw(t, "rows")).Numbers
			rows := slices.DeleteFunc(stableOrder(values), func(row int32) bool { return math.IsNaN(values[row]) })
			var ends []int32
			ranks := slices.Repeat([]float64{math.NaN()}, len(values))
			for i, row := range rows {
				below := sort.Search(len(rows), func(j int) bool { return values[rows[j]] >= values[row] })
				through := sort.Search(len(rows), func(j int) bool { return values[rows[j]] > values[row] })
				ranks[row] = float64(below+1+through) / 2
				if i+1 == through {
					ends = append(ends, int32(through))
				}
			}
			sorted.Sort(values)
			if !slices.Equal(sorted.Rows, rows) || !slices.Equal(sorted.Ends, ends) {
				t.Fatalf("got rows %v and ends %v\nwant rows %v and ends %v", sorted.Rows, sorted.Ends, rows, ends)
			}
			got := sorted.Ranks(make([]float64, len(values)))
			if slices.Compare(got, ranks) != 0 {
				t.Fatalf("got ranks %v\nwant %v", got, ranks)
			}
		}
	})
}
