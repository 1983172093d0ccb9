//go:build js && wasm

package main

import (
	"syscall/js"

	"importances/core/fault"
	"importances/core/task"
)

// host is the JavaScript object that comes with each call: a Host of js/src/runtime/worker/host.ts.
type host struct{ js.Value }

// pool runs tasks in this worker and in the helpers that the call may use.
func (h host) pool() *task.Pool {
	pool := &task.Pool{
		Threads:  1,
		Pause:    func() { _, _ = await(h.Call("pause")) }, // a pause cannot fail
		Progress: func(stage string, fraction float64) { h.Call("progress", stage, fraction) },
	}
	for helper := range h.Get("helpers").Int() {
		ask := func(message task.Message) ([]byte, error) { return h.ask(helper, message) }
		pool.Helpers = append(pool.Helpers, ask)
	}
	return pool
}

// message returns the number of the parcel that came with the call.
func (h host) message() int { return h.Get("message").Int() }

// caller stands for whoever made the call, where a helper's number is expected.
const caller = -1

// ask sends a message to a helper or the caller, and waits for the answer.
func (h host) ask(helper int, message task.Message) ([]byte, error) {
	h.send(message)
	parcel, err := await(h.Call("ask", helper))
	if err != nil {
		return nil, err
	}
	return h.take(parcel.Int()), nil
}

// Write sends bytes to the caller, and waits until they are taken.
func (h host) Write(data []byte) (int, error) {
	_, err := h.ask(caller, task.Message{data})
	return len(data), err
}

// await blocks this goroutine, and so returns to JavaScript's event loop, until a promise settles.
// The host rejects only with objects that have a code and a message.
func await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	onResolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	defer onResolve.Release()
	onReject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		failure := args[0]
		err = &fault.Error{Code: failure.Get("code").String(), Message: failure.Get("message").String()}
		close(settled)
		return nil
	})
	defer onReject.Release()

	promise.Call("then", onResolve, onReject)
	<-settled
	return value, err
}
