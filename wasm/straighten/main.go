// Command straighten rewrites the jumps in a WebAssembly module that Go built: straighten IN OUT.
//
// So that a goroutine can resume anywhere, Go lays each function out as one loop around a table of its basic
// blocks, and compiles every jump as "set the next block's number, and go back to the table". A browser's
// compiler then sees no loops to optimise, and every branch costs an indirect jump. This gives the function
// its loops and branches back, and keeps tables only for entering a function or a loop in the middle.
// Functions of any other shape stay as they are. It also shortens vector loads, and joins the module's data.
// `make test` runs the Go tests through it.
package main

import (
	"encoding/binary"
	"log"
	"os"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: straighten IN OUT")
	}
	module, err := os.ReadFile(os.Args[1])
	if err == nil {
		err = os.WriteFile(os.Args[2], straightenModule(module), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

const (
	codeSection = 10
	dataSection = 11
)

func straightenModule(module []byte) []byte {
	c := &cursor{data: module}
	out := append([]byte(nil), c.bytes(8)...)
	for !c.done() {
		id, section := c.byte(), c.bytes(c.number())
		if id == codeSection {
			functions := &cursor{data: section}
			section = binary.AppendUvarint(nil, uint64(functions.number()))
			for !functions.done() {
				section = appendSized(section, straightenFunction(functions.bytes(functions.number())))
			}
		}
		if id == dataSection {
			section = joinData(section)
		}
		out = appendSized(append(out, id), section)
	}
	return out
}

func appendSized(out, content []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(content))), content...)
}
