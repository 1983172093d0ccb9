package main

import "log"

// joinData makes one segment of a data section. Go leaves out every run of zeros, and the addresses of the tens of
// thousands of segments that result compress far worse than the zeros would. The memory's contents stay the same.
func joinData(section []byte, enabled passes) []byte {
	r := &reader{data: section}
	var image []byte
	for range r.number() {
		memory := r.number()
		address := r.instruction()
		end := r.instruction()
		if memory != 0 || address.op != opI32Const || end.op != opEnd {
			log.Fatal("a data segment has no fixed address")
		}
		start := address.operands[0]
		data := r.sized()
		shortBy := max(0, start+len(data)-len(image))
		image = append(image, make([]byte, shortBy)...)
		copy(image[start:], data)
	}
	if enabled["lines"] {
		dropLines(image)
	}
	const segments, memory, address = 1, 0, 0
	return appendSized([]byte{segments, memory, opI32Const, address, opEnd}, image)
}
