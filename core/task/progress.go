package task

import (
	"context"
	"time"
)

// pauseInterval is how long work goes on before the host may deliver messages. It is a judgement: about one
// frame of a screen, so that cancelling feels immediate while pauses cost next to nothing.
const pauseInterval = 20 * time.Millisecond

// Step reports progress, lets the host deliver messages if it has not lately, and says whether to stop.
// Long loops outside a batch call it now and then.
func Step(ctx context.Context, stage string, fraction float64) error {
	pool := poolOf(ctx)
	pool.report(ctx, stage, fraction)
	pool.pauseEvery(pauseInterval)
	return ctx.Err()
}

// Within returns a context in which all work is reported as one stage, at the given fraction.
// If ctx is such a context already, its stage stands.
func Within(ctx context.Context, stage string, fraction float64) context.Context {
	if ctx.Value(outerStageKey{}) != nil {
		return ctx
	}
	return context.WithValue(ctx, outerStageKey{}, outerStage{stage, fraction})
}

type outerStageKey struct{}

type outerStage struct {
	name     string
	fraction float64
}

func (p *Pool) report(ctx context.Context, stage string, fraction float64) {
	if p.Progress == nil {
		return
	}
	if outer, ok := ctx.Value(outerStageKey{}).(outerStage); ok {
		p.Progress(outer.name, outer.fraction)
		return
	}
	p.Progress(stage, fraction)
}

// pauseEvery lets the host deliver messages, unless it did so within the interval.
func (p *Pool) pauseEvery(interval time.Duration) {
	if p.Pause != nil && time.Since(p.lastPause) >= interval {
		p.Pause()
		p.lastPause = time.Now()
	}
}
