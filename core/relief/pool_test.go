package relief_test

import (
	"math/rand/v2"
	"reflect"
	"runtime"
	"sync/atomic"
	"testing"

	"importances/core/internal/reference"
	"importances/core/relief"
	"importances/core/task"
)

func TestScoresAreTheSameOnAnyPool(t *testing.T) {
	const rows = 2500 // enough work for helpers to join
	r := rand.New(rand.NewPCG(1, 2))
	features := reference.Columns(r, rows, 12, reference.Normal, reference.Categories(3), reference.Tenths(5).WithMissing())
	target := reference.Categories(3)(r, rows)
	score := func(pool *task.Pool) (results []any) {
		keep := func(result any, err error) {
			if results = append(results, result); err != nil {
				t.Fatal(err)
			}
		}
		ctx := task.With(t.Context(), pool)
		keep(relief.Ratio(ctx, features, target, 1, relief.Options{}))
		// With so few neighbours, each distance serves both its rows.
		keep(relief.Ratio(ctx, features, target, 1, relief.Options{K: 1}))
		keep(relief.ReliefF(ctx, features, target, relief.Options{K: 2}))
		keep(relief.MultiSURF(ctx, features, target, relief.Options{}))
		return results
	}
	var messages atomic.Int32
	remote := reference.Helper()
	helper := func(message task.Message) ([]byte, error) {
		messages.Add(1)
		return remote(message)
	}
	want := score(&task.Pool{Threads: 1})
	for _, pool := range []*task.Pool{{Threads: 4}, {Threads: 1, Helpers: []task.Helper{helper}, Pause: runtime.Gosched}} {
		if got := score(pool); !reflect.DeepEqual(got, want) {
			t.Errorf("%d threads, %d helpers:\n got %v\nwant %v", pool.Threads, len(pool.Helpers), got, want)
		}
	}
	if messages.Load() < 2 {
		t.Error("the helper ran no task")
	}
}
