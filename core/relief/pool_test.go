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
	features := reference.Columns(r, rows, 12, reference.Normal, reference.Categories(3), reference.Tenths(5).WithGaps())
	target := reference.Categories(3)(r, rows)
	score := func(pool *task.Pool) relief.RatioResult {
		result, err := relief.Ratio(task.With(t.Context(), pool), features, target, 1, relief.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return result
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
