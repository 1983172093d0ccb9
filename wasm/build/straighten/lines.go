package main

import (
	"bytes"
	"encoding/binary"
	"log"
)

// The layout of the tables in which Go describes its functions: pcHeader and _func in package runtime.
var tablesMagic = []byte{0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8}

// These are offsets in bytes.
const (
	// In the header: the number of functions, and where the tables and the list of functions start.
	functionCountAt, tablesAt, functionsAt = 8, 56, 64
	// Also in the header: where the functions' names start, and where what follows them does.
	namesAt, afterNamesAt = 32, 40
	// In an entry of that list: where the function's description starts.
	entrySize, descriptionAt = 8, 4
	// In a description: where its tables of stack sizes, files and lines start, how many others it has, and where the
	// list of those is.
	stackSizesAt, filesAt, linesAt, otherCountAt, othersAt = 16, 20, 24, 28, 44
)

// dropLines removes the source's line numbers, and most functions' names, from a program's memory. They serve only stack traces,
// which the engine never shows. The runtime takes a table at offset 0 as absent.
func dropLines(memory []byte) {
	start := bytes.Index(memory, tablesMagic)
	if start < 0 {
		log.Fatal("this version of Go describes its functions in an unknown way; build with SKIP_PASSES=lines")
	}
	header := memory[start:]
	number := func(data []byte, at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }
	tables, functions := header[number(header, tablesAt):], header[number(header, functionsAt):]

	dropNames(header[number(header, namesAt):number(header, afterNamesAt)])

	// Equal tables are stored once, so one of lines may also be one that the runtime needs.
	unwanted, needed := map[int]bool{}, map[int]bool{0: true}
	for i := range number(header, functionCountAt) {
		description := functions[number(functions, i*entrySize+descriptionAt):]
		needed[number(description, stackSizesAt)] = true
		for other := range number(description, otherCountAt) {
			needed[number(description, othersAt+4*other)] = true
		}
		for _, at := range []int{filesAt, linesAt} {
			unwanted[number(description, at)] = true
			clear(description[at : at+4])
		}
	}
	for offset := range unwanted {
		if !needed[offset] {
			clear(tables[offset:][:tableLength(tables[offset:])])
		}
	}
}

// anonymous has the form of a method's name, which the runtime takes apart to word a call through a nil pointer.
const anonymous = "p.(*T).M"

// dropNames overwrites our own functions' names in a list, where each ends in a zero. The runtime knows some of its
// own by name, so the others stay.
func dropNames(names []byte) {
	for name := range bytes.SplitSeq(names, []byte{0}) {
		if bytes.Contains(name, []byte("importances/")) || bytes.HasPrefix(name, []byte("slices.")) {
			clear(name)
			copy(name, anonymous)
		}
	}
}

// tableLength measures a table, which is pairs of numbers, up to a zero in place of any pair but the first.
func tableLength(table []byte) int {
	r := &reader{data: table}
	for r.at == 0 || table[r.at] != 0 {
		r.number()
		r.number()
	}
	return r.at
}
