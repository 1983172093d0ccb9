package task

import (
	"context"
	"runtime"
	"time"
)

// Helper sends a message to another instance of the program, whose Server answers it.
// Messages must arrive in the order sent.
type Helper func(message Message) ([]byte, error)

// Pool says where tasks run. Without one in the context, they run on as many goroutines as there are cores.
type Pool struct {
	// Threads is the number of goroutines that run tasks in this process, the caller's included.
	Threads int
	// Helpers do not share this process's memory. They are used for batches that repay the copying.
	Helpers []Helper
	// Pause, if set, is called between steps so that a host with one thread can deliver messages.
	Pause func()
	// Progress, if set, is told what fraction of a stage is done.
	Progress func(stage string, fraction float64)

	paused time.Time
	turns  []chan int
	// edition numbers the shared inputs.
	edition int
}

const (
	// helperMemory bounds the bytes held by all helpers together.
	helperMemory = 640 << 20
	// helperOverhead is what a helper needs beside a batch's shared input.
	helperOverhead = 48 << 20
	// largestShared is the largest shared input that helpers get. Beside one that large, the table already
	// takes most of what a tab should hold.
	largestShared = 160 << 20
	// helperWorth is the least work that repays one more helper, and runningWorth one that has been used already.
	helperWorth  = 15 * time.Millisecond
	runningWorth = 4 * time.Millisecond
	// helperQueue tasks wait at each helper, so that it has work while this process is busy.
	helperQueue = 3
)

// none is the edition of no shared input.
const none = -1

type poolKey struct{}

// With returns a context whose tasks run on pool.
func With(ctx context.Context, pool *Pool) context.Context {
	return context.WithValue(ctx, poolKey{}, pool)
}

func poolOf(ctx context.Context) *Pool {
	if pool, ok := ctx.Value(poolKey{}).(*Pool); ok {
		return pool
	}
	return &Pool{Threads: runtime.GOMAXPROCS(0)}
}

// turn is the lock that a batch holds while it has messages for helper i, so that one sent late cannot
// arrive among those of the next batch. To take it is to learn the edition of the shared input that the helper has.
func (p *Pool) turn(i int) chan int {
	for len(p.turns) <= i {
		p.turns = append(p.turns, make(chan int, 1))
		p.turns[len(p.turns)-1] <- none
	}
	return p.turns[i]
}

// Step reports progress, lets the host deliver messages if it has not lately, and says whether to stop.
// Long loops outside a batch call it now and then.
func Step(ctx context.Context, stage string, fraction float64) error {
	poolOf(ctx).step(ctx, stage, fraction, 20*time.Millisecond)
	return ctx.Err()
}

func (p *Pool) step(ctx context.Context, stage string, fraction float64, interval time.Duration) {
	if outer, ok := ctx.Value(withinKey{}).(progress); ok {
		stage, fraction = outer.stage, outer.fraction
	}
	if p.Progress != nil {
		p.Progress(stage, fraction)
	}
	if p.Pause != nil && time.Since(p.paused) >= interval {
		p.Pause()
		p.paused = time.Now()
	}
}

// Within returns a context in which all work is reported as one stage, at the given fraction, unless ctx is one already.
func Within(ctx context.Context, stage string, fraction float64) context.Context {
	if ctx.Value(withinKey{}) != nil {
		return ctx
	}
	return context.WithValue(ctx, withinKey{}, progress{stage, fraction})
}

type withinKey struct{}

type progress struct {
	stage    string
	fraction float64
}
