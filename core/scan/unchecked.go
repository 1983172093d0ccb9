package scan

import (
	"encoding/binary"
	"unsafe"
)

// These two functions are the reader's only use of unsafe. They read without a bounds check, in the loops that run
// once for each cell. They stay within their slice because no loop passes the line end that closes a window's text,
// Padding bytes follow that, and a Dictionary keeps a spare word after its last label.

// wordAt gives the 8 bytes at a position, which must lie within the capacity of data.
func wordAt(data []byte, at int) uint64 {
	start := unsafe.Add(unsafe.Pointer(unsafe.SliceData(data)), at)
	return binary.LittleEndian.Uint64((*[wordBytes]byte)(start)[:])
}

// blockAt gives the bytes at a position, which must lie within the capacity of data.
func blockAt(data []byte, at int) *[blockBytes]byte {
	return (*[blockBytes]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(data)), at))
}
