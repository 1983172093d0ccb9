package main

import (
	"log"
)

// joinData makes one segment of a data section. Go leaves out every run of zeros, and the addresses of the
// fifty thousand segments that result compress far worse than the zeros would.
func joinData(section []byte) []byte {
	c := &cursor{data: section}
	var image []byte
	for range c.number() {
		memory, address, end := c.number(), c.instruction(), c.instruction()
		if memory != 0 || address.op != opI32Const || end.op != opEnd {
			log.Fatal("straighten: a data segment has no fixed address")
		}
		at, data := address.operands[0], c.bytes(c.number())
		image = append(image, make([]byte, max(0, at+len(data)-len(image)))...)
		copy(image[at:], data)
	}
	const segments, memory, address = 1, 0, 0
	return appendSized([]byte{segments, memory, opI32Const, address, opEnd}, image)
}
