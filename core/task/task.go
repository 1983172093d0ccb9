// Package task runs a list of independent tasks and merges their results in a fixed order, so that the
// outcome is the same on any number of threads or workers.
package task

import (
	"context"
	"reflect"
	"strconv"
	"time"
)

// Job is a pure function from an input that all tasks share (S) and one task's own (I) to a result (O).
// The three types travel to helpers: see Message for what they may hold.
type Job[S, I, O any] struct {
	job *job
}

// Batch is one use of a Job.
type Batch[S, I, O any] struct {
	// Stage names the work in progress reports.
	Stage  string
	Shared *S
	// Again says that Shared is just as it was in this pool's last batch, so helpers that have it can keep it.
	Again bool
	Count int
	// Work is a rough figure for all tasks on one thread. It decides how many helpers join, never a result.
	Work time.Duration
	// Input makes task i's input. It may be called from several goroutines at once.
	Input func(i int) I
	// Merge receives the results in order, on the caller's goroutine.
	Merge func(i int, result O)
}

// job is a Job whose values are passed as pointers of any type, so that the scheduler is compiled only once.
type job struct {
	name                  string
	run                   func(shared, input any) (result any)
	shared, input, result *codec
}

// jobs holds every job by name, which is how a helper finds the one that it is asked to run.
var jobs = map[string]*job{}

// Define registers a job under a unique name. Call it from a package-level variable, so that every
// instance of the program knows the job.
//
// It panics, and names the field, if S, I or O holds anything that a Message cannot: an unexported field,
// a pointer, a map, an interface, a function or a channel. So the mistake stops every test and every start-up.
func Define[S, I, O any](name string, run func(*S, *I) O) Job[S, I, O] {
	if name == "" || jobs[name] != nil {
		panic("task: a job needs a name of its own, not " + strconv.Quote(name))
	}
	defined := &job{
		name:   name,
		shared: newCodec(reflect.TypeFor[S]()),
		input:  newCodec(reflect.TypeFor[I]()),
		result: newCodec(reflect.TypeFor[O]()),
		run: func(shared, input any) any {
			result := run(shared.(*S), input.(*I))
			return &result
		},
	}
	jobs[name] = defined
	return Job[S, I, O]{defined}
}

// Run runs a batch to its end, or until ctx is cancelled or a task fails.
func (j Job[S, I, O]) Run(ctx context.Context, batch Batch[S, I, O]) error {
	s := &scheduler{
		pool:   poolOf(ctx),
		job:    j.job,
		stage:  batch.Stage,
		shared: batch.Shared,
		again:  batch.Again,
		count:  batch.Count,
		work:   batch.Work,
		input:  func(i int) any { return new(batch.Input(i)) },
		merge:  func(i int, result any) { batch.Merge(i, *result.(*O)) },
	}
	return s.run(ctx)
}

// taskTime is how long a task should take. It is a judgement: shorter tasks cost more in messages, and longer
// ones share out less evenly and delay a cancellation.
const taskTime = 4 * time.Millisecond

// Blocks cuts n items of the given cost each into tasks of a few milliseconds.
// It returns their number and the items of each; neither depends on the pool.
func Blocks(n int, each time.Duration) (count int, bounds func(i int) (from, to int)) {
	itemsPerTask := int(max(1, taskTime/max(each, 1)))
	count = (n + itemsPerTask - 1) / itemsPerTask
	bounds = func(i int) (from, to int) {
		return i * itemsPerTask, min(n, (i+1)*itemsPerTask)
	}
	return count, bounds
}
