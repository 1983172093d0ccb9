package main

import "log"

// Opcodes, from "Binary Format" in the WebAssembly specification. Those that share a format have neighbouring
// numbers, so a range is named by its first and its last.
const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opF32Load      = 0x2a
	opF64Load      = 0x2b
	opI64Load16U   = 0x33
	opI64Load32U   = 0x35
	opLastStore    = 0x3e
	opMemorySize   = 0x3f
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opFirstNumeric = 0x45
	opI32Sub       = 0x6b
	opI32WrapI64   = 0xa7
	opLastNumeric  = 0xc4
	// These two are followed by a second opcode.
	opMiscellaneous = 0xfc
	opVector        = 0xfd
)

// Second opcodes after opMiscellaneous.
const (
	lastSaturatingConversion = 7
	memoryCopy               = 10
	memoryFill               = 11
)

// Second opcodes after opVector.
const (
	vectorLoad16Splat = 8
	vectorLoad32Splat = 9
	vectorLoad64Splat = 10
	vectorStore       = 11
	vectorConst       = 12
	vectorShuffle     = 13
	vectorSplatI16    = 16
	vectorSplatI32    = 17
	vectorSplatF32    = 19
	vectorSplatF64    = 20
	vectorFirstLane   = 21
	vectorLastLane    = 34
	vectorLoadLane8   = 84
	vectorStoreLane64 = 91
	vectorLoad32Zero  = 92
	vectorLoad64Zero  = 93
)

// noResult is the type of a block that leaves nothing on the stack.
const noResult = 0x40

// instruction is one of WebAssembly's.
type instruction struct {
	op byte
	// secondOp follows opMiscellaneous or opVector.
	secondOp int
	// operands holds the immediates that are whole numbers. Those of a load are its alignment and its offset.
	operands []int
	encoded  []byte
}

func (in instruction) is(op byte, operand int) bool { return in.op == op && in.operands[0] == operand }

func (in instruction) isVector(secondOp int) bool {
	return in.op == opVector && in.secondOp == secondOp
}

// newInstruction encodes an opcode and numbers without a sign.
func newInstruction(op byte, numbers ...int) instruction {
	encoded := []byte{op}
	for _, number := range numbers {
		encoded = appendNumber(encoded, number)
	}
	r := &reader{data: encoded}
	return r.instruction()
}

// newI32Const encodes a constant that is not negative.
func newI32Const(n int) instruction {
	encoded := appendNumber([]byte{opI32Const}, n)
	last := len(encoded) - 1
	if encoded[last]&signBit != 0 { // it would be read as negative, so it needs a leading zero
		encoded[last] |= moreBit
		encoded = append(encoded, 0)
	}
	return instruction{op: opI32Const, operands: []int{n}, encoded: encoded}
}

// endsWith reports whether the last instructions of code have these opcodes.
func endsWith(code []instruction, ops ...byte) bool {
	start := len(code) - len(ops)
	if start < 0 {
		return false
	}
	for i, op := range ops {
		if code[start+i].op != op {
			return false
		}
	}
	return true
}

// instruction reads one of the instructions that Go emits, and stops the build at any other.
func (r *reader) instruction() instruction {
	start := r.at
	in := instruction{op: r.byte()}
	var follows immediates
	switch in.op {
	case opI32Const, opI64Const:
		in.operands = []int{r.signedNumber()}
	case opBrTable:
		follows.numbers = r.number() + 1 // the labels, and the default
	case opMiscellaneous:
		in.secondOp = r.number()
		follows = miscellaneousImmediates(in.secondOp)
	case opVector:
		in.secondOp = r.number()
		follows = vectorImmediates(in.secondOp)
	default:
		follows = ordinaryImmediates(in.op)
	}
	for range follows.numbers {
		in.operands = append(in.operands, r.number())
	}
	r.bytes(follows.bytes)
	in.encoded = r.data[start:r.at]
	return in
}

// immediates says what follows an opcode: so many numbers, and then so many bytes.
type immediates struct{ numbers, bytes int }

func ordinaryImmediates(op byte) immediates {
	switch op {
	case opUnreachable, opNop, opElse, opEnd, opReturn, opDrop, opSelect:
		return immediates{}
	case opBlock, opLoop, opIf, opBr, opBrIf, opCall, opMemorySize, opMemoryGrow,
		opLocalGet, opLocalSet, opLocalTee, opGlobalGet, opGlobalSet:
		return immediates{numbers: 1}
	case opCallIndirect:
		return immediates{numbers: 2}
	case opF32Const:
		return immediates{bytes: 4}
	case opF64Const:
		return immediates{bytes: 8}
	}
	if op >= opFirstLoad && op <= opLastStore {
		return immediates{numbers: 2}
	}
	if op < opFirstNumeric || op > opLastNumeric {
		log.Fatalf("unknown opcode %#x", op)
	}
	return immediates{}
}

func miscellaneousImmediates(op int) immediates {
	switch {
	case op == memoryCopy:
		return immediates{numbers: 2}
	case op == memoryFill:
		return immediates{numbers: 1}
	case op > lastSaturatingConversion:
		log.Fatalf("unknown opcode %#x %d", opMiscellaneous, op)
	}
	return immediates{}
}

func vectorImmediates(op int) immediates {
	switch {
	case op <= vectorStore, op == vectorLoad32Zero, op == vectorLoad64Zero:
		return immediates{numbers: 2}
	case op == vectorConst, op == vectorShuffle:
		return immediates{bytes: 16}
	case op >= vectorFirstLane && op <= vectorLastLane:
		return immediates{bytes: 1}
	case op >= vectorLoadLane8 && op <= vectorStoreLane64:
		return immediates{numbers: 2, bytes: 1}
	}
	return immediates{}
}
