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

	lastPause time.Time
	// links has an entry for each helper that has been used.
	links []*link
	// edition numbers the shared inputs, from 1.
	edition int
}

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
