package task_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

	"importances/core/fault"
	"importances/core/internal/reference"
	"importances/core/task"
)

type batch = task.Batch[[]int, int, []int]

// scale multiplies the shared numbers by its input. It yields, so that tasks finish out of order.
var scale = task.Define("scale", func(shared *[]int, factor *int) (scaled []int) {
	if *factor < 0 {
		panic("negative factor")
	}
	for range *factor * 7 % 5 {
		runtime.Gosched()
	}
	for _, v := range *shared {
		scaled = append(scaled, v**factor)
	}
	return scaled
})

// newBatch has enough Work for every helper to join.
func newBatch(count int) batch {
	return batch{
		Stage: "Scaling", Shared: &[]int{1, 10}, Count: count, Work: time.Hour,
		Input: func(i int) int { return i }, Merge: func(int, []int) {},
	}
}

func newPool(threads, helpers int) *task.Pool {
	pool := &task.Pool{Threads: threads, Pause: runtime.Gosched}
	for range helpers {
		pool.Helpers = append(pool.Helpers, reference.Helper())
	}
	return pool
}

func TestAnyPoolMergesTheSameResultsInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pool := newPool(rapid.IntRange(0, 8).Draw(t, "threads"), rapid.IntRange(0, 4).Draw(t, "helpers"))
		count := rapid.IntRange(0, 200).Draw(t, "tasks")
		var got, want [][]int
		for i := range count {
			want = append(want, []int{i, 10 * i})
		}
		b := newBatch(count)
		b.Merge = func(i int, result []int) {
			if i != len(got) {
				t.Fatalf("task %d was merged after %d others", i, len(got))
			}
			got = append(got, result)
		}
		if err := scale.Run(task.With(t.Context(), pool), b); err != nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("got %v (error: %v), want %v", got, err, want)
		}
	})
}

func TestASharedInputThatComesAgainIsSentOnce(t *testing.T) {
	remote := reference.Helper()
	large := 0
	pool := newPool(1, 0)
	pool.Helpers = []task.Helper{func(message task.Message) ([]byte, error) {
		if message.Len() > 8000 {
			large++
		}
		return remote(message)
	}}
	for round := range 6 {
		value := 1 + round/3
		b := newBatch(200)
		b.Shared = new(slices.Repeat([]int{value}, 1000))
		b.Again = round%3 > 0
		b.Merge = func(i int, result []int) {
			if result[0] != i*value {
				t.Errorf("round %d, task %d: got %d", round, i, result[0])
			}
		}
		if err := scale.Run(task.With(t.Context(), pool), b); err != nil {
			t.Fatal(err)
		}
	}
	if large != 2 {
		t.Errorf("%d shared inputs were sent, want 2", large)
	}
}

// A batch can end before its shared input has reached a helper. That must not replace the next batch's.
func TestALateMessageDoesNotReachTheNextBatch(t *testing.T) {
	var messages, answered atomic.Int32
	sending, nextBegun := make(chan struct{}), make(chan struct{})
	remote := reference.Helper()
	pool := newPool(1, 0)
	pool.Helpers = []task.Helper{func(message task.Message) ([]byte, error) {
		defer answered.Add(1)
		if messages.Add(1) == 1 {
			close(sending)
			<-nextBegun
		}
		return remote(message)
	}}
	ctx := task.With(t.Context(), pool)
	first, next := newBatch(2), newBatch(1<<30)
	first.Merge = func(int, []int) { <-sending }
	if err := scale.Run(ctx, first); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	next.Shared = &[]int{7}
	next.Merge = func(i int, result []int) {
		if !slices.Equal(result, []int{7 * i}) {
			t.Fatalf("task %d: got %v", i, result)
		}
		if i == 100 {
			close(nextBegun)
		}
		if i > 200 && answered.Load() > 200 {
			cancel()
		}
	}
	if err := scale.Run(ctx, next); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
}

func TestSmallBatchesDoNotUseHelpers(t *testing.T) {
	var messages atomic.Int32
	pool := newPool(1, 0)
	pool.Helpers = []task.Helper{func(task.Message) ([]byte, error) {
		messages.Add(1)
		return nil, nil
	}}
	b := newBatch(100)
	b.Work = time.Millisecond
	if err := scale.Run(task.With(t.Context(), pool), b); err != nil || messages.Load() > 0 {
		t.Errorf("sent %d messages (error: %v)", messages.Load(), err)
	}
}

func TestProgressRisesToOne(t *testing.T) {
	var fractions []float64
	pool := newPool(3, 1)
	pool.Progress = func(stage string, fraction float64) {
		if stage == "Scaling" {
			fractions = append(fractions, fraction)
		}
	}
	err := scale.Run(task.With(t.Context(), pool), newBatch(4))
	got := slices.Compact(fractions)
	if err != nil || !slices.Equal(got, []float64{0, 0.25, 0.5, 0.75, 1}) {
		t.Errorf("got %v (error: %v)", got, err)
	}
}

func TestCancellingStopsTheBatch(t *testing.T) {
	for _, pool := range []*task.Pool{newPool(1, 0), newPool(4, 0), newPool(2, 2)} {
		ctx, cancel := context.WithCancel(task.With(t.Context(), pool))
		var started atomic.Int32
		b := newBatch(10_000)
		last := -1
		b.Input = func(i int) int {
			started.Add(1)
			return i
		}
		b.Merge = func(i int, _ []int) {
			last = i
			if i == 5 {
				cancel()
			}
		}
		if err := scale.Run(ctx, b); !errors.Is(err, context.Canceled) || last != 5 || started.Load() > 100 {
			t.Errorf("started %d tasks and merged up to %d (error: %v)", started.Load(), last, err)
		}
		if err := task.Step(ctx, "Next", 0); !errors.Is(err, context.Canceled) {
			t.Errorf("Step: got error %v", err)
		}
		cancel()
	}
}

func TestAPanickingTaskIsAnError(t *testing.T) {
	for _, threads := range []int{1, 4} {
		b := newBatch(100)
		last := -1
		b.Input = func(i int) int { return 20 - i }
		b.Merge = func(i int, _ []int) { last = i }
		err := scale.Run(task.With(t.Context(), newPool(threads, 0)), b)
		if err == nil || fault.From(err).Code != "internal" {
			t.Fatalf("%d threads: got error %v", threads, err)
		}
		if !strings.Contains(err.Error(), "negative factor") || last > 20 {
			t.Errorf("%d threads: merged up to %d (error: %v)", threads, last, err)
		}
	}
}

func TestAFailingHelperFailsTheBatch(t *testing.T) {
	broken := errors.New("the worker is gone")
	for _, answered := range []int32{0, 1, 5} { // the first message is the shared input
		var messages atomic.Int32
		remote := reference.Helper()
		pool := newPool(1, 0)
		pool.Helpers = []task.Helper{func(message task.Message) ([]byte, error) {
			if messages.Add(1) > answered {
				return nil, broken
			}
			return remote(message)
		}}
		// The batch is too long to end in any other way.
		if err := scale.Run(task.With(t.Context(), pool), newBatch(1<<30)); !errors.Is(err, broken) {
			t.Errorf("after %d answers: got error %v", answered, err)
		}
	}
}

func TestABatchDoesNotWaitForAHelperToStart(t *testing.T) {
	var ended sync.WaitGroup
	ended.Add(1)
	defer ended.Done()
	pool := newPool(1, 0)
	pool.Helpers = []task.Helper{func(task.Message) ([]byte, error) {
		ended.Wait()
		return nil, nil
	}}
	merged := 0
	b := newBatch(50)
	b.Merge = func(int, []int) { merged++ }
	if err := scale.Run(task.With(t.Context(), pool), b); err != nil || merged != 50 {
		t.Errorf("merged %d tasks (error: %v)", merged, err)
	}
}

func TestBlocksCoverEveryItemOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 1000).Draw(t, "items")
		covered := 0
		count, bounds := task.Blocks(n, time.Duration(rapid.IntRange(0, 10_000).Draw(t, "each"))*time.Microsecond)
		for i := range count {
			from, to := bounds(i)
			if from != covered || to <= from {
				t.Fatalf("block %d is from %d to %d, after %d items", i, from, to, covered)
			}
			covered = to
		}
		if covered != n {
			t.Fatalf("covered %d items", covered)
		}
	})
}
