package information_test

import (
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"importances/core/information"
	"importances/core/internal/reference"
	"importances/core/table"
)

func sizesOf(codes []int32, made int) []int {
	sizes := make([]int, made+1)
	for _, code := range codes {
		sizes[code+1]++
	}
	return sizes[1:]
}

func TestBinsFollowTheirRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Value v occurs counts[v] times.
		counts := rapid.SliceOfN(rapid.SampledFrom([]int{1, 1, 1, 1, 2, 3, 8, 30, 200}), 0, 60).Draw(t, "counts")
		values := slices.Repeat([]float64{math.NaN()}, rapid.IntRange(0, 3).Draw(t, "missing"))
		present := 0
		for v, count := range counts {
			values = append(values, slices.Repeat([]float64{float64(v)}, count)...)
			present += count
		}
		shuffle := reference.Permutation(reference.Source(t), len(values))
		for bins := 1; bins <= 16; bins++ {
			codes, made := information.Bins(values, bins)
			binOf := map[float64]int32{}
			for row, v := range values {
				bin, seen := binOf[v]
				valueIsSplit := seen && bin != codes[row]
				if valueIsSplit || math.IsNaN(v) != (codes[row] == -1) {
					t.Fatalf("%d bins: row %d, of value %v, is in bin %d", bins, row, v, codes[row])
				}
				binOf[v] = codes[row]
			}
			sizes, shared := sizesOf(codes, made), map[int32]bool{}
			if !slices.IsSorted(codes) || slices.Contains(sizes, 0) {
				t.Fatalf("%d bins: out of order or empty: %v", bins, codes)
			}
			for v, count := range counts {
				bin := binOf[float64(v)]
				if sizes[bin] > count {
					shared[bin] = true
					if len(counts) <= bins || count*bins >= present {
						t.Fatalf("%d bins: value %d should have its own; sizes are %v", bins, v, sizes)
					}
				}
			}
			// Only the intervals around values with their own bin can take the count past that asked for.
			alone := made - len(shared)
			if made > bins+alone {
				t.Fatalf("%d bins: made %d, of sizes %v", bins, made, sizes)
			}
			again, _ := information.Bins(table.Gather(values, shuffle), bins)
			if !slices.Equal(again, table.Gather(codes, shuffle)) {
				t.Fatalf("%d bins: the order of the rows matters", bins)
			}
		}
	})
}

func TestBinsOfDistinctValuesAreEqual(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows, bins := rapid.IntRange(1, 3000).Draw(t, "rows"), rapid.IntRange(1, information.MaxBins).Draw(t, "bins")
		sizes := sizesOf(information.Bins(reference.HeavyTailed(reference.Source(t), rows).Numbers, bins))
		if len(sizes) != min(rows, bins) || slices.Max(sizes)-slices.Min(sizes) > 1 {
			t.Fatalf("sizes are %v", sizes)
		}
	})
}

// Beside 910 equal values, the other 90 get the other 9 bins, wherever the dominant value lies among them.
func TestADominantValueLeavesTheRestTheirBins(t *testing.T) {
	for below := 0; below <= 90; below += 10 {
		values := slices.Repeat([]float64{float64(below) - 0.5}, 910)
		for v := range 90 {
			values = append(values, float64(v))
		}
		got := map[int]int{}
		for _, size := range sizesOf(information.Bins(values, 10)) {
			got[size]++
		}
		if !maps.Equal(got, map[int]int{910: 1, 10: 9}) {
			t.Errorf("with %d values below: bins of each size are %v", below, got)
		}
	}
}
