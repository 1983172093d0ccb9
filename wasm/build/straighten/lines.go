package main

import (
	"bytes"
	"encoding/binary"
	"log"
	"slices"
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

func numberAt(data []byte, at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }

func unknownLayout() {
	log.Fatal("this version of Go describes its functions in an unknown way; build with SKIP_PASSES=lines")
}

// dropLines removes the source's line numbers, the inlined calls and most functions' names from a program's memory.
// They serve only stack traces, which the engine never shows. The runtime takes a table at offset 0 as absent.
func dropLines(memory []byte) {
	start := bytes.Index(memory, tablesMagic)
	if start < 0 {
		unknownLayout()
	}
	header := memory[start:]
	tables, functions := header[numberAt(header, tablesAt):], header[numberAt(header, functionsAt):]
	descriptions := make([][]byte, numberAt(header, functionCountAt))
	for i := range descriptions {
		descriptions[i] = functions[numberAt(functions, i*entrySize+descriptionAt):]
	}

	dropNames(header[numberAt(header, namesAt):numberAt(header, afterNamesAt)])
	unwanted := dropInlinedCalls(descriptions, tables, recordsOf(memory, start))

	// Equal tables are stored once, so one of lines may also be one that the runtime needs.
	needed := map[int]bool{0: true}
	for _, description := range descriptions {
		needed[numberAt(description, stackSizesAt)] = true
		for other := range numberAt(description, otherCountAt) {
			needed[numberAt(description, othersAt+4*other)] = true
		}
		for _, at := range []int{filesAt, linesAt} {
			unwanted = append(unwanted, numberAt(description, at))
			clear(description[at : at+4])
		}
	}
	slices.Sort(unwanted)
	for _, offset := range slices.Compact(unwanted) {
		if !needed[offset] {
			length, _ := measureTable(tables[offset:])
			clear(tables[offset:][:length])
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

// measureTable gives a table's length in bytes, and its largest value. It is pairs of numbers, up to a zero in place
// of any pair but the first. Each pair starts with a change of the value, from -1, whose sign is its lowest bit.
func measureTable(table []byte) (length, largest int) {
	r := &reader{data: table}
	value := -1
	largest = value
	for r.at == 0 || table[r.at] != 0 {
		change := r.number()
		value += change>>1 ^ -(change & 1)
		largest = max(largest, value)
		r.number()
	}
	return r.at, largest
}
