//go:build js && wasm

// Command wasm is the engine that the JavaScript package runs in its workers. Its other side is in
// js/src/runtime/worker.
//
// JavaScript starts each call with a host (host.go), through which Go reads the arguments (decode.go) and
// the table (source.go), and sends bytes back (memory.go). session.go says what each operation does.
package main

import (
	"context"
	"runtime/debug"
	"syscall/js"

	"importances/core/fault"
	"importances/core/task"
	"importances/wasm/json"
)

const (
	// gcPercent is how far the heap may grow between collections; Go's default is 100. It is a judgement:
	// columns hold no pointers, so collecting often is cheap, and WebAssembly never gives memory back.
	gcPercent = 25
	// ballastSize lets at least a quarter as much be allocated between collections.
	ballastSize = 48 << 20
)

// ballast counts as live memory but is never touched, so it costs nothing and spares small tables most collections.
var ballast []byte //nolint:unused // being held is its use

func main() {
	debug.SetGCPercent(gcPercent)
	ballast = make([]byte, ballastSize)

	s := new(session)
	js.Global().Call("importancesReady", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return start(s, host{args[0]})
	}))
	select {} // calls are served for as long as the worker lives
}

// start begins a call, and returns the function that cancels it.
// JavaScript calls that on getting the answer, if not before.
func start(s *session, h host) js.Func {
	ctx, cancel := context.WithCancel(context.Background())
	go answer(ctx, s, h)
	stop := js.FuncOf(func(js.Value, []js.Value) any {
		cancel()
		return nil
	})
	context.AfterFunc(ctx, stop.Release)
	return stop
}

// answer runs one call, and settles it.
func answer(ctx context.Context, s *session, h host) {
	ctx = task.With(ctx, h.pool())
	result, err := s.call(ctx, h.Get("operation").String(), h)
	if err != nil {
		failure := fault.From(err)
		h.Call("reject", failure.Code, failure.Message)
		return
	}
	h.send(result)
	h.Call("resolve")
}

// toJSON writes a result as JavaScript reads it.
func toJSON(value any) []byte { return json.Marshal(value) }
