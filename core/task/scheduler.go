package task

import (
	"context"
	"sync"
	"time"

	"importances/core/fault"
)

// scheduler runs one Batch. The numbers of the tasks that may start wait in a channel. The caller's goroutine,
// the pool's other threads and its helpers all take from it, and the caller merges their results in order.
type scheduler struct {
	pool *Pool
	job  *job

	// These are the Batch's fields, on pointers of any type.
	stage  string
	shared any
	again  bool
	count  int
	work   time.Duration
	input  func(i int) any
	merge  func(i int, result any)

	startable chan int
	finished  chan outcome
	// ended is closed when the batch is over, whether or not all its tasks have run.
	ended chan struct{}
}

// outcome is a task's result, or the error that ends the batch.
type outcome struct {
	index  int
	result any
	err    error
}

// runner runs task i, in this process or in a helper.
type runner func(i int) (result any, err error)

// windowPerRunner is how many tasks may be started and not yet merged, for each that can be running at once.
// It is a judgement: more would let the others go further past a slow task, and hold more results in memory.
const windowPerRunner = 4

func (s *scheduler) run(ctx context.Context) error {
	if !s.again {
		s.pool.edition++
	}
	helpers, setUp := s.chooseHelpers()
	threads := max(1, min(s.pool.Threads, s.count))
	window := windowPerRunner * (threads + tasksPerHelper*helpers)

	s.startable = make(chan int, window)
	s.finished = make(chan outcome, window)
	s.ended = make(chan struct{})
	for i := range min(window, s.count) {
		s.startable <- i
	}

	// The threads read the caller's memory, so the batch waits for them. It does not wait for helpers.
	var otherThreads sync.WaitGroup
	defer otherThreads.Wait()
	defer close(s.ended)
	for range threads - 1 {
		otherThreads.Go(func() { s.runUntilEnded(s.runHere) })
	}
	// Of a few tasks, no helper may take more than its share.
	waiting := min(max(s.count/(threads+helpers), 1), tasksPerHelper)
	for i := range helpers {
		go s.useHelper(s.pool.linkTo(i), setUp, s.pool.edition, waiting)
	}

	interval := pauseInterval
	if helpers > 0 {
		interval = 0 // their answers arrive only during a pause
	}
	return s.mergeInOrder(ctx, window, interval)
}

// mergeInOrder merges every result, and lets one more task start for each. It pauses at the given interval.
func (s *scheduler) mergeInOrder(ctx context.Context, window int, interval time.Duration) error {
	unmerged := map[int]any{}
	next := 0
	for next < s.count {
		s.pool.report(ctx, s.stage, float64(next)/float64(s.count))
		s.pool.pauseEvery(interval)
		if err := ctx.Err(); err != nil {
			return err
		}
		if _, ok := unmerged[next]; !ok {
			done := s.nextOutcome(ctx)
			if done.err != nil {
				return done.err
			}
			unmerged[done.index] = done.result
		}
		result, ok := unmerged[next]
		if !ok {
			continue
		}
		delete(unmerged, next)
		s.merge(next, result)
		if next+window < s.count {
			s.startable <- next + window
		}
		next++
	}
	s.pool.report(ctx, s.stage, 1)
	return ctx.Err()
}

// nextOutcome returns a finished task. If there is none yet, it runs one itself rather than wait.
func (s *scheduler) nextOutcome(ctx context.Context) outcome {
	select {
	case done := <-s.finished:
		return done
	default:
	}
	select {
	case done := <-s.finished:
		return done
	case i := <-s.startable:
		return runRecovering(s.runHere, i)
	case <-ctx.Done():
		return outcome{err: ctx.Err()}
	}
}

func (s *scheduler) runHere(i int) (any, error) {
	return s.job.run(s.shared, s.input(i)), nil
}

// runUntilEnded takes one task after another.
func (s *scheduler) runUntilEnded(run runner) {
	for {
		select {
		case <-s.ended:
			return
		case i := <-s.startable:
			// If both cases were ready, select chose at random.
			if s.hasEnded() {
				return
			}
			s.deliver(runRecovering(run, i))
		}
	}
}

func (s *scheduler) hasEnded() bool {
	select {
	case <-s.ended:
		return true
	default:
		return false
	}
}

func (s *scheduler) deliver(done outcome) {
	select {
	case s.finished <- done:
	case <-s.ended:
	}
}

// runRecovering turns a task's panic into an error, since one on another goroutine would end the program.
func runRecovering(run runner, i int) (done outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			done.err = fault.Internal(cause)
		}
	}()
	done.index = i
	done.result, done.err = run(i)
	return done
}
