// Package task runs a list of independent tasks and merges their results in a fixed order, so that the
// outcome is the same on any number of threads or workers.
package task

import (
	"context"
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

// Define registers a job under a unique name. Call it from a package-level variable, so that every
// instance of the program knows the job.
func Define[S, I, O any](name string, run func(*S, *I) O) Job[S, I, O] {
	jobs[name] = &job{
		name: name, newShared: fresh[S], newInput: fresh[I], newResult: fresh[O],
		run: func(shared, input any) any { return new(run(shared.(*S), input.(*I))) },
	}
	return Job[S, I, O]{jobs[name]}
}

func fresh[T any]() any { return new(T) }

// job is a Job on pointers of any type, so that the scheduler is compiled once and not for each.
type job struct {
	name                           string
	run                            func(shared, input any) any
	newShared, newInput, newResult func() any
}

var jobs = map[string]*job{}

// Run runs a batch to its end, or until ctx is cancelled or a task fails.
func (j Job[S, I, O]) Run(ctx context.Context, batch Batch[S, I, O]) error {
	e := &execution{
		job: j.job, stage: batch.Stage, shared: batch.Shared, again: batch.Again, count: batch.Count, work: batch.Work,
		input: func(i int) any { return new(batch.Input(i)) },
		merge: func(i int, result any) { batch.Merge(i, *result.(*O)) },
	}
	return e.run(ctx, poolOf(ctx))
}

// Blocks cuts n items of the given cost each into tasks of a few milliseconds.
// It returns their number and the items of each; neither depends on the pool.
func Blocks(n int, each time.Duration) (count int, bounds func(i int) (from, to int)) {
	size := int(max(1, 4*time.Millisecond/max(each, 1)))
	return (n + size - 1) / size, func(i int) (int, int) { return i * size, min(n, (i+1)*size) }
}
