package task

import (
	"reflect"
	"unsafe"
)

// This file holds the package's only uses of unsafe: seeing plain numbers as bytes, and bytes as plain numbers,
// without a copy. A shared input can be 160 MB, which a tab cannot afford to hold once more.
// Plain values hold no pointers, so no bytes written to them can make a pointer or hide one from the collector.

// bytesOf returns the memory of an addressable plain value, or of the items of a slice of plain values.
func (c *codec) bytesOf(value reflect.Value) []byte {
	switch {
	case c.form == plainForm:
		return unsafe.Slice((*byte)(unsafe.Pointer(value.UnsafeAddr())), c.size)
	case c.isPlainSlice():
		return unsafe.Slice((*byte)(value.UnsafePointer()), value.Len()*c.item.size)
	}
	panic("task: " + c.typ.String() + " is not made of plain numbers")
}

// sliceOver returns a slice of plain values whose memory is data, which must not be empty.
func (c *codec) sliceOver(data []byte) reflect.Value {
	start := unsafe.Pointer(&data[0])
	if !c.isPlainSlice() {
		panic("task: " + c.typ.String() + " is not a slice of plain numbers")
	}
	if uintptr(start)%wordSize != 0 {
		panic("task: a message is not aligned to 8 bytes")
	}
	return reflect.SliceAt(c.item.typ, start, len(data)/c.item.size)
}

func (c *codec) isPlainSlice() bool {
	return c.form == sliceForm && c.item.form == plainForm
}
