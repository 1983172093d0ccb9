package main

import (
	"bytes"
	"encoding/binary"
)

// Go records which calls it inlined into each function, so that a stack trace can show them. The layout is that of
// moduledata, _func and inlinedCall in package runtime. These are offsets and sizes in bytes.
const (
	// In the module's data: the address of the records that descriptions point to.
	recordsAt = 43 * 8
	// In a description: the sort of function, and how many records it has.
	sortAt, recordCountAt = 40, 43
	// inlinedTable is the place among a description's other tables of the one that gives each instruction's call,
	// and inlinedRecord the place among its records of the list of those calls.
	inlinedTable, inlinedRecord = 2, 3
	inlinedCallSize             = 16
	// ordinarySort is no wrapper or part of the runtime. The runtime counts the calls within those for recover.
	ordinarySort = 0
	noRecord     = 0xffffffff
)

// recordsOf finds the records from the module's data, which start with the addresses of the header and of the names.
func recordsOf(memory []byte, header int) []byte {
	names := header + numberAt(memory, header+namesAt)
	addresses := binary.LittleEndian.AppendUint64(nil, uint64(header))
	addresses = binary.LittleEndian.AppendUint64(addresses, uint64(names))
	module := bytes.Index(memory, addresses)
	if module < 0 {
		unknownLayout()
	}
	records := numberAt(memory, module+recordsAt)
	if records < header+numberAt(memory, header+functionsAt) || records >= len(memory) {
		unknownLayout()
	}
	return memory[records:]
}

// inlinedCalls gives the places in a description of the table and the list of its inlined calls, if it has any.
func inlinedCalls(description []byte) (tableAt, listAt int, found bool) {
	otherCount := numberAt(description, otherCountAt)
	if otherCount <= inlinedTable || description[recordCountAt] <= inlinedRecord {
		return 0, 0, false
	}
	tableAt = othersAt + 4*inlinedTable
	listAt = othersAt + 4*(otherCount+inlinedRecord)
	return tableAt, listAt, numberAt(description, tableAt) != 0 && numberAt(description, listAt) != noRecord
}

// dropInlinedCalls clears the lists of the ordinary functions, and returns where their tables start.
func dropInlinedCalls(descriptions [][]byte, tables, records []byte) (unwantedTables []int) {
	// Equal lists are stored once, so another sort of function may need the same.
	unwantedSizes, needed := map[int]int{}, map[int]bool{}
	for _, description := range descriptions {
		tableAt, listAt, found := inlinedCalls(description)
		if !found {
			continue
		}
		table, list := numberAt(description, tableAt), numberAt(description, listAt)
		if description[sortAt] != ordinarySort {
			needed[list] = true
			continue
		}
		_, lastCall := measureTable(tables[table:])
		unwantedSizes[list] = (lastCall + 1) * inlinedCallSize
		unwantedTables = append(unwantedTables, table)
		binary.LittleEndian.PutUint32(description[tableAt:], 0)
		binary.LittleEndian.PutUint32(description[listAt:], noRecord)
	}
	for list, size := range unwantedSizes {
		if !needed[list] {
			clear(records[list:][:size])
		}
	}
	return unwantedTables
}
