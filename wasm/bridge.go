//go:build js && wasm

// Command wasm is the engine that the JavaScript package runs in its workers. This file, decode.go and unicode.go
// hold all that touches JavaScript; js/src/worker is their other side.
package main

import (
	"bufio"
	"context"
	"io"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall/js"
	"unsafe"

	"importances/core/csv"
	"importances/core/fault"
	"importances/core/table"
	"importances/core/task"
)

func main() {
	// Columns hold no pointers, so collecting often is cheap, and memory once grown is never given back.
	debug.SetGCPercent(25)
	floor = make([]byte, 48<<20)

	s := new(session)
	js.Global().Call("importancesReady", js.FuncOf(func(_ js.Value, args []js.Value) any {
		ctx, cancel := context.WithCancel(context.Background())
		go answer(ctx, s, host{args[0]})
		stop := js.FuncOf(func(js.Value, []js.Value) any {
			cancel()
			return nil
		})
		context.AfterFunc(ctx, stop.Release)
		return stop
	}))
	select {}
}

// floor counts as live memory but is never touched, so it costs nothing and spares small tables most collections.
var floor []byte //nolint:unused // being held is its use

// answer runs one call. JavaScript cancels it on getting the answer, if not before.
func answer(ctx context.Context, s *session, h host) {
	pool := &task.Pool{
		Threads:  1,
		Pause:    func() { _, _ = await(h.Call("pause")) },
		Progress: func(stage string, fraction float64) { h.Call("progress", stage, fraction) },
	}
	for i := range h.Get("helpers").Int() {
		pool.Helpers = append(pool.Helpers, func(message task.Message) ([]byte, error) { return h.ask(i, message) })
	}
	result, err := s.call(task.With(ctx, pool), h.Get("operation").String(), h)
	if err != nil {
		problem := fault.From(err)
		h.Call("reject", problem.Code, problem.Message)
		return
	}
	h.send(result)
	h.Call("resolve")
}

// host is the object that comes with each call.
//
// Bytes cross as numbered parcels, which JavaScript copies straight to or from this program's memory.
// Arrays held as js.Value would stay alive until Go next collects, which may be gigabytes later.
type host struct{ js.Value }

func address(data []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(data))) }

// fill copies the next bytes of a parcel, and returns how many.
func (h host) fill(data []byte, parcel int) int {
	defer runtime.KeepAlive(data)
	return h.Call("take", parcel, address(data), len(data)).Int()
}

func (h host) size(parcel int) int { return h.Call("size", parcel).Int() }

// take copies a whole parcel into memory that is aligned to 8 bytes.
func (h host) take(parcel int) []byte {
	size := h.size(parcel)
	data := make([]byte, size, (size+15)&^15)
	h.fill(data, parcel)
	return data
}

// values copies a parcel that holds a typed array.
func values[T int32 | float64](h host, parcel int) []T {
	data := h.take(parcel)
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/int(unsafe.Sizeof(T(0))))
}

// outgoing keeps a message off the stack, which may move, while JavaScript reads it.
var outgoing task.Message

// send hands over the message that the next "ask" or "resolve" carries.
func (h host) send(message task.Message) {
	outgoing = message
	h.Call("put", uintptr(unsafe.Pointer(unsafe.SliceData(outgoing))), len(message), message.Len())
	outgoing = nil
}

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

// message is the parcel that came with the call.
func (h host) message() int { return h.Get("message").Int() }

// columns copies in the source's columns. It returns nil if the source is a file.
func (h host) columns() []table.Column {
	list := h.Call("columns")
	if list.IsNull() {
		return nil
	}
	columns := make([]table.Column, list.Length())
	for i := range columns {
		given, c := list.Index(i), &columns[i]
		c.Name, c.Kind = given.Get("name").String(), table.Kind(given.Get("kind").String())
		if c.Kind != table.Categorical {
			c.Numbers = values[float64](h, given.Get("values").Int())
			continue
		}
		c.Codes = values[int32](h, given.Get("values").Int())
		c.Levels = strings.Split(string(h.take(given.Get("levels").Int())), "\x00")[1:]
	}
	return columns
}

// source reads the file as UTF-8 or, if no encoding is named, as it is.
func (h host) source(encoding string) csv.Source {
	return func() (io.Reader, int64, error) {
		size, err := await(h.Call("open", encoding))
		if err != nil {
			return nil, 0, err
		}
		return bufio.NewReaderSize(&chunks{host: h}, 128<<10), int64(size.Float()), nil
	}
}

// chunks reads the file that the host has open.
type chunks struct {
	host
	parcel int
}

func (c *chunks) Read(p []byte) (int, error) {
	for {
		if n := c.fill(p, c.parcel); n > 0 {
			return n, nil
		}
		next, err := await(c.Call("read"))
		if err != nil {
			return 0, err
		}
		if c.parcel = next.Int(); c.parcel == 0 {
			return 0, io.EOF
		}
	}
}

// await blocks this goroutine, and so returns to JavaScript's event loop, until a promise settles.
func await(promise js.Value) (value js.Value, err error) {
	done := make(chan struct{})
	settle := js.FuncOf(func(_ js.Value, args []js.Value) any {
		if value = args[1]; args[0].Bool() {
			err = &fault.Error{Code: value.Get("code").String(), Message: value.Get("message").String()}
		}
		close(done)
		return nil
	})
	defer settle.Release()
	promise.Call("then", settle.Call("bind", nil, false), settle.Call("bind", nil, true))
	<-done
	return value, err
}
