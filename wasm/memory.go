//go:build js && wasm

package main

import (
	"runtime"
	"unsafe"

	"importances/core/task"
)

// Bytes on their way to Go wait in JavaScript as numbered parcels. Go gives an address, and JavaScript copies
// straight to or from this program's memory. js.CopyBytesToGo would need each array held as a js.Value, which
// stays alive until Go next collects, and that may be gigabytes later.
//
// This file holds the bridge's only uses of unsafe.

// shown is the memory whose address JavaScript has been given. To be stored here, a slice must be on the heap,
// where nothing moves; a goroutine's stack does.
var shown any //nolint:unused // being assigned is its use

// addressOf returns the address of a slice's items, which stays true for as long as the slice is alive.
func addressOf[T any](items []T) uintptr {
	first := unsafe.SliceData(items)
	shown = first
	shown = nil
	return uintptr(unsafe.Pointer(first))
}

// fill copies the next bytes of a parcel into a slice, and returns how many bytes those were.
func fill[T byte | int32 | float64](h host, items []T, parcel int) int {
	defer runtime.KeepAlive(items)
	return h.Call("take", parcel, addressOf(items), len(items)*sizeOf[T]()).Int()
}

func sizeOf[T byte | int32 | float64]() int { return int(unsafe.Sizeof(T(0))) }

// take copies a whole parcel into memory that is aligned to 8 bytes, as task.Server needs.
func (h host) take(parcel int) []byte {
	// Go packs allocations of under 16 bytes together, and aligns all others.
	const leastAligned = 16
	size := h.Call("size", parcel).Int()
	data := make([]byte, size, max(size, leastAligned))
	fill(h, data, parcel)
	return data
}

// takeNumbers copies a parcel that holds a typed array.
func takeNumbers[T int32 | float64](h host, parcel int) []T {
	size := h.Call("size", parcel).Int()
	numbers := make([]T, size/sizeOf[T]())
	fill(h, numbers, parcel)
	return numbers
}

// send hands over the message that the next "ask" or "resolve" carries. JavaScript reads the address and the length
// of each part from the message itself, so that thousands of parts take one call.
func (h host) send(message task.Message) {
	defer runtime.KeepAlive(message)
	h.Call("put", addressOf(message), len(message), message.Len())
}
