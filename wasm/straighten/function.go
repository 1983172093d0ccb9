package main

import (
	"encoding/binary"
	"slices"
)

// nextBlock is the local in which Go keeps the number of the place to run from.
const nextBlock = 0

// function is the body of Go's loop: its basic blocks, and the block that holds each numbered place.
type function struct {
	blocks [][]step
	places []int
	// loopEnd gives, for a block that starts a loop, the block after that loop; and otherwise 0.
	loopEnd []int

	out []byte
	// labels holds the open labels that were made here, innermost last.
	labels []label
}

// step is an instruction, or a jump to a block. Depth counts the labels that its own block has open.
type step struct {
	instruction
	depth int
	// A jump has a target block; a branch out of Go's loop has the number of labels that it passes after that.
	target, outward int
}

// label is the start of the blocks from first up to end: a loop's own, or one that leads forward to them.
type label struct {
	first, end int
	loop       bool
}

func straightenFunction(body []byte) []byte {
	c := &cursor{data: body}
	for range c.number() { // the locals
		c.number()
		c.byte()
	}
	for !c.done() {
		start := c.at
		if c.instruction().op != opLoop {
			continue
		}
		f, ok := parse(c)
		if !ok {
			break
		}
		f.straightenLoops()
		f.out = slices.Clone(body[:start])
		f.emit(0, len(f.blocks))
		return append(f.out, body[c.at:]...)
	}
	return body
}

// parse reads the inside of Go's loop, and its end.
func parse(c *cursor) (*function, bool) {
	count, in := 0, c.instruction()
	for ; in.op == opBlock; in = c.instruction() {
		count++
	}
	if count == 0 || !in.is(opLocalGet, nextBlock) {
		return nil, false
	}
	table := c.instruction()
	if table.op != opBrTable || c.instruction().op != opEnd || !slices.IsSorted(table.operands) {
		return nil, false
	}
	f := &function{places: table.operands}
	for toLoop := count - 1; toLoop >= 0; toLoop-- {
		steps, ok := f.parseBlock(c, toLoop)
		if !ok {
			return nil, false
		}
		f.blocks = append(f.blocks, foldLoads(steps))
	}
	return f, true
}

// parseBlock reads a basic block that has toLoop labels between itself and Go's loop.
func (f *function) parseBlock(c *cursor, toLoop int) (steps []step, ok bool) {
	for depth := 0; ; {
		s := step{instruction: c.instruction(), depth: depth, target: -1, outward: -1}
		switch n := len(steps); s.op {
		case opBlock, opLoop, opIf:
			depth++
		case opEnd:
			if depth--; depth < 0 {
				return steps, true
			}
		case opBrTable:
			return nil, false
		case opBr, opBrIf:
			switch passed := s.operands[0] - depth; {
			case passed < 0:
			case passed > toLoop:
				s.outward = passed - toLoop - 1
			case passed == toLoop && s.op == opBr && n >= 2 && steps[n-2].op == opI32Const && steps[n-1].is(opLocalSet, nextBlock):
				s.target, steps = f.places[min(steps[n-2].operands[0], len(f.places)-1)], steps[:n-2]
			default:
				return nil, false
			}
		}
		steps = append(steps, s)
	}
}

// emit writes the blocks from first up to end: the whole function, or the inside of a loop.
func (f *function) emit(first, end int) {
	var parts []label // single blocks, and whole loops
	for at := first; at < end; at = parts[len(parts)-1].end {
		parts = append(parts, label{first: at, end: at + 1})
		if f.isLoop(at) {
			parts[len(parts)-1].end = f.loopEnd[at]
		}
	}
	for _, part := range slices.Backward(parts) {
		f.open(opBlock, part)
	}
	if len(f.labels) == len(parts) || f.enteredWithin(first) {
		f.dispatch(first, end)
	}
	for i, part := range parts {
		loop := f.isLoop(part.first)
		if loop && i > 0 && f.enteredWithin(part.first) {
			f.setPlace(0)
		}
		f.close()
		if loop {
			f.open(opLoop, label{first: part.first, end: part.end, loop: true})
			f.emit(part.first, part.end)
			f.close()
		} else {
			f.emitBlock(f.blocks[part.first])
		}
	}
}

// isLoop reports whether a block starts a loop that is not open yet.
func (f *function) isLoop(block int) bool {
	return f.loopEnd[block] > 0 && !slices.Contains(f.labels, label{first: block, end: f.loopEnd[block], loop: true})
}

// dispatch writes the table by which a place after the first block is entered. Place 0 skips it.
func (f *function) dispatch(first, end int) {
	from, _ := slices.BinarySearch(f.places, first+1)
	to, _ := slices.BinarySearch(f.places, end)
	if from == to {
		return
	}
	f.out = append(f.out, opLocalGet, nextBlock, opIf, noResult, opLocalGet, nextBlock)
	f.constant(from)
	f.out = append(f.out, opI32Sub)
	f.write(opBrTable, to-from)
	for _, block := range append(slices.Clone(f.places[from:to]), first) {
		depth, _ := f.find(block)
		f.out = binary.AppendUvarint(f.out, uint64(depth+1))
	}
	f.out = append(f.out, opEnd)
}

func (f *function) emitBlock(steps []step) {
	for _, s := range steps {
		switch {
		case s.target >= 0:
			depth, label := f.find(s.target)
			if s.target != label.first {
				f.setPlace(slices.Index(f.places, s.target))
			} else if f.enteredWithin(s.target) {
				f.setPlace(0)
			}
			f.write(opBr, s.depth+depth)
		case s.outward >= 0:
			f.write(s.op, s.depth+len(f.labels)+s.outward)
		default:
			f.out = append(f.out, s.raw...)
		}
	}
}

// find gives the innermost open label that leads to a block.
func (f *function) find(block int) (depth int, target label) {
	for i, l := range slices.Backward(f.labels) {
		if block == l.first || !l.loop && block > l.first && block < l.end {
			return len(f.labels) - 1 - i, l
		}
	}
	panic("no label leads to the block")
}

func (f *function) open(op byte, l label) {
	f.out, f.labels = append(f.out, op, noResult), append(f.labels, l)
}

func (f *function) close() { f.out, f.labels = append(f.out, opEnd), f.labels[:len(f.labels)-1] }

func (f *function) write(op byte, operand int) {
	f.out = binary.AppendUvarint(append(f.out, op), uint64(operand))
}

// constant writes a number that is not negative, in the signed encoding.
func (f *function) constant(n int) {
	if f.write(opI32Const, n); f.out[len(f.out)-1]&signBit != 0 {
		f.out[len(f.out)-1] |= 0x80
		f.out = append(f.out, 0)
	}
}

func (f *function) setPlace(place int) {
	f.constant(place)
	f.write(opLocalSet, nextBlock)
}
