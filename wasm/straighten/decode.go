package main

import (
	"encoding/binary"
	"log"
)

// Opcodes, from the WebAssembly specification's binary format.
const (
	opUnreachable  = 0x00
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opF32Load      = 0x2a
	opF64Load      = 0x2b
	opI64Load16    = 0x33 // unsigned, as is the next
	opI64Load32    = 0x35
	opI32Const     = 0x41
	opI64Const     = 0x42
	opI32Sub       = 0x6b
	opI64Add       = 0x7c
	opI32Wrap      = 0xa7
	opVector       = 0xfd

	noResult = 0x40
	// vectorLoad follows opVector.
	vectorLoad = 0x00
	// signBit is in the last byte of a signed number.
	signBit = 0x40
)

type instruction struct {
	op byte
	// operands holds the leading immediates that are numbers, read as unsigned.
	operands []int
	raw      []byte
}

func (in instruction) is(op byte, operand int) bool { return in.op == op && in.operands[0] == operand }

type cursor struct {
	data []byte
	at   int
}

func (c *cursor) done() bool { return c.at == len(c.data) }

func (c *cursor) byte() byte { return c.bytes(1)[0] }

func (c *cursor) bytes(n int) []byte {
	c.at += n
	return c.data[c.at-n : c.at]
}

func (c *cursor) number() int {
	start := c.at
	for c.byte() >= 0x80 { //nolint:revive // reading is the work
	}
	value, _ := binary.Uvarint(c.data[start:c.at]) // only a negative 64-bit constant overflows, and none is used
	return int(value)
}

// instruction reads one of the instructions that Go emits, and stops the build at any other.
func (c *cursor) instruction() instruction {
	start := c.at
	in := instruction{op: c.byte()}
	numbers, bytes := 0, 0
	switch op := in.op; {
	case op <= 0x01, op == 0x05, op == opEnd, op == opReturn, op == 0x1a, op == 0x1b, op >= 0x45 && op <= 0xc4:
	case op <= opIf, op == opBr, op == opBrIf, op == opCall, op >= opLocalGet && op <= 0x24, op >= 0x3f && op <= 0x42:
		numbers = 1
	case op == opCallIndirect, op >= 0x28 && op <= 0x3e: // loads and stores
		numbers = 2
	case op == opBrTable:
		numbers = c.number() + 1
	case op == 0x43, op == 0x44: // float constants
		bytes = 4 * int(op-0x42)
	case op == 0xfc: // saturating conversions, memory.copy and memory.fill
		numbers = map[int]int{10: 2, 11: 1}[c.number()]
	case op == opVector:
		numbers, bytes = vectorImmediates(c.number())
	default:
		log.Fatalf("straighten: unknown opcode %#x", op)
	}
	for range numbers {
		in.operands = append(in.operands, c.number())
	}
	c.bytes(bytes)
	in.raw = c.data[start:c.at]
	return in
}

func vectorImmediates(op int) (numbers, bytes int) {
	switch {
	case op <= 11, op == 92, op == 93: // loads and stores
		return 2, 0
	case op <= 13: // a constant, or a shuffle
		return 0, 16
	case op >= 21 && op <= 34: // a lane
		return 0, 1
	case op >= 84 && op <= 91: // a lane in memory
		return 2, 1
	}
	return 0, 0
}
