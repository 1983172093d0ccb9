package order_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"importances/core/internal/order"
)

func TestOnlyEqualNumbersHashAlike(t *testing.T) {
	values := []float64{
		0, math.Copysign(0, -1), math.NaN(), math.Float64frombits(math.MaxUint64), math.Inf(1), math.Inf(-1),
		1, -1, math.Nextafter(1, 2), math.SmallestNonzeroFloat64,
	}
	for _, a := range values {
		for _, b := range values {
			alike := order.HashNumber(a) == order.HashNumber(b)
			bothMissing := math.IsNaN(a) && math.IsNaN(b)
			if alike != (a == b || bothMissing) {
				t.Errorf("%v and %v hash alike: %v", a, b, alike)
			}
		}
	}
}

func TestIndexNumbersKeysLikeAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys := rapid.SliceOfN(rapid.Uint64(), 0, 200).Draw(t, "keys")
		ids := map[uint64]int32{}
		for _, key := range keys {
			if _, seen := ids[key]; !seen {
				ids[key] = int32(len(ids))
			}
		}
		index := order.NewKeyIndex(len(ids))
		for _, key := range append(keys, keys...) {
			if got := index.ID(key); got != ids[key] {
				t.Fatalf("key %d: got %d, want %d", key, got, ids[key])
			}
		}
		if index.Len() != len(ids) {
			t.Fatalf("got %d keys, want %d", index.Len(), len(ids))
		}
	})
}
