package task

import (
	"context"
	"sync"
	"time"

	"importances/core/fault"
)

type outcome struct {
	index  int
	result any
	err    error
}

// execution is a Batch being run.
type execution struct {
	job    *job
	stage  string
	shared any
	again  bool
	count  int
	work   time.Duration
	input  func(int) any
	merge  func(int, any)

	tickets  chan int
	outcomes chan outcome
	over     chan struct{}
}

func (e *execution) run(ctx context.Context, pool *Pool) error {
	if !e.again {
		pool.edition++
	}
	helpers, setup := e.enlist(pool)
	threads := min(pool.Threads, e.count)
	// Only so many tasks may be started and not yet merged, which bounds the memory of waiting results.
	window := 4 * (max(threads, 1) + helperQueue*len(helpers))
	e.tickets, e.outcomes, e.over = make(chan int, window), make(chan outcome, window), make(chan struct{})
	for i := range min(window, e.count) {
		e.tickets <- i
	}
	var local sync.WaitGroup
	defer local.Wait()
	defer close(e.over)
	for range threads - 1 {
		local.Go(func() { e.serve(e.runHere) })
	}
	interval := 20 * time.Millisecond
	for i, helper := range helpers {
		go e.employ(helper, pool.turn(i), setup, pool.edition)
		interval = 0
	}

	waiting := map[int]any{}
	for merged := 0; merged < e.count; {
		pool.step(ctx, e.stage, float64(merged)/float64(e.count), interval)
		if err := ctx.Err(); err != nil {
			return err
		}
		if _, ready := waiting[merged]; !ready {
			next := e.await(ctx)
			if next.err != nil {
				return next.err
			}
			waiting[next.index] = next.result
		}
		if result, ready := waiting[merged]; ready {
			delete(waiting, merged)
			e.merge(merged, result)
			if merged+window < e.count {
				e.tickets <- merged + window
			}
			merged++
		}
	}
	pool.step(ctx, e.stage, 1, time.Hour)
	return ctx.Err()
}

// enlist chooses the helpers that a batch is worth and that memory allows, and packs what they need first.
func (e *execution) enlist(pool *Pool) ([]Helper, Message) {
	count := min(len(pool.Helpers), e.count-1, max(int(e.work/helperWorth), min(int(e.work/runningWorth), len(pool.turns))))
	if count <= 0 {
		return nil, nil
	}
	setup := pack(&e.job.name, e.shared)
	if setup.Len() > largestShared {
		return nil, nil
	}
	// A helper holds its input twice for a moment: as it arrived, and in its own memory.
	return pool.Helpers[:min(count, helperMemory/(2*setup.Len()+helperOverhead))], setup
}

// await returns a finished task, running one itself rather than wait.
func (e *execution) await(ctx context.Context) outcome {
	select {
	case done := <-e.outcomes:
		return done
	default:
	}
	select {
	case done := <-e.outcomes:
		return done
	case i := <-e.tickets:
		return attempt(i, e.runHere)
	case <-ctx.Done():
		return outcome{err: ctx.Err()}
	}
}

func (e *execution) runHere(i int) (any, error) {
	return e.job.run(e.shared, e.input(i)), nil
}

// employ gives a helper tasks once it is ready. A batch that ends first does not wait for it.
func (e *execution) employ(helper Helper, turn chan int, setup Message, edition int) {
	var held int
	select {
	case held = <-turn:
		defer func() { turn <- held }()
	case <-e.over:
	}
	select {
	case <-e.over:
		return
	default:
	}
	if held != edition {
		if _, err := helper(setup); err != nil {
			held = none
			e.deliver(outcome{err: err})
			return
		}
		held = edition
	}
	runThere := func(i int) (result any, err error) {
		answer, err := helper(pack(new(string), e.input(i)))
		if err == nil {
			result = e.job.newResult()
			(&unpacker{data: answer, own: true}).into(result)
		}
		return result, err
	}
	var queue sync.WaitGroup
	for range helperQueue {
		queue.Go(func() { e.serve(runThere) })
	}
	queue.Wait()
}

func (e *execution) serve(run func(int) (any, error)) {
	for {
		select {
		case <-e.over:
			return
		case i := <-e.tickets:
			select {
			case <-e.over:
				return
			default:
				e.deliver(attempt(i, run))
			}
		}
	}
}

func (e *execution) deliver(done outcome) {
	select {
	case e.outcomes <- done:
	case <-e.over:
	}
}

// attempt turns a task's panic into an error, since one on another goroutine would end the program.
func attempt(i int, run func(int) (any, error)) (done outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			done.err = fault.Internal(cause)
		}
	}()
	done.index = i
	done.result, done.err = run(i)
	return done
}
