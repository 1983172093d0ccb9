package main

import "slices"

// resumeLocal is the local variable in which Go keeps the number of the point to run from.
const resumeLocal = 0

// flowGraph is the control-flow graph of a function: the inside of Go's dispatch loop.
type flowGraph struct {
	// blocks holds the basic blocks in order. One that does not end in a branch runs on into the next.
	blocks [][]step
	// blockOf gives the block that holds each resume point. It never decreases.
	blockOf []int
	// loopEnd gives, for a block that is the head of a loop, the block after that loop; and otherwise 0.
	loopEnd []int
}

// step is an instruction of a basic block.
type step struct {
	instruction
	kind stepKind
	// depth counts the labels that are open at this step within its own block.
	depth int
	// target is the block to which a jump goes.
	target int
	// outerLabel is the label to which an exit goes, counted from 0 just outside the dispatch loop.
	outerLabel int
}

type stepKind int

const (
	// ordinary steps are written as they were read.
	ordinary stepKind = iota
	// A jump goes to a basic block.
	jump
	// An exit is a branch out of the dispatch loop, which is how a goroutine gives way.
	exit
)

// jumpsInto reports whether the step is a jump to one of the blocks from first up to end.
func (s step) jumpsInto(first, end int) bool {
	return s.kind == jump && s.target >= first && s.target < end
}

// parseFlow reads the inside of a dispatch loop, and returns the instructions after its end too.
// It fails if the loop has another shape.
func parseFlow(code []instruction) (graph *flowGraph, rest []instruction, ok bool) {
	blockCount := slices.IndexFunc(code, func(in instruction) bool { return in.op != opBlock })
	if blockCount <= 0 || !startsWithDispatch(code[blockCount:]) {
		return nil, nil, false
	}
	graph = &flowGraph{blockOf: code[blockCount+1].operands}
	rest = code[blockCount+dispatchLength:]
	for block := range blockCount {
		var steps []step
		steps, rest, ok = graph.parseBlock(rest, blockCount-1-block)
		if !ok {
			return nil, nil, false
		}
		graph.blocks = append(graph.blocks, steps)
	}
	return graph, rest, true
}

// dispatchLength counts the instructions of a dispatch: local.get, br_table and end.
const dispatchLength = 3

func startsWithDispatch(code []instruction) bool {
	if len(code) < dispatchLength || !endsWith(code[:dispatchLength], opLocalGet, opBrTable, opEnd) {
		return false
	}
	return code[0].is(opLocalGet, resumeLocal) && slices.IsSorted(code[1].operands)
}

// parseBlock reads a basic block and its end. At its top level, the dispatch loop has the label loopLabel.
// It fails at a branch that is neither within the block, nor a jump, nor an exit.
func (g *flowGraph) parseBlock(code []instruction, loopLabel int) (steps []step, rest []instruction, ok bool) {
	depth := 0
	for i, in := range code {
		s := step{instruction: in, depth: depth}
		switch in.op {
		case opBlock, opLoop, opIf:
			depth++
		case opEnd:
			if depth == 0 {
				return steps, code[i+1:], true
			}
			depth--
		case opBrTable:
			return nil, nil, false
		case opBr, opBrIf:
			label := in.operands[0] - depth
			switch {
			case label < 0: // within the block
			case label > loopLabel:
				s.kind = exit
				s.outerLabel = label - loopLabel - 1
			case label == loopLabel && endsWithJump(code[:i+1]):
				s.kind = jump
				s.target = g.blockAt(code[i-2].operands[0])
				steps = steps[:len(steps)-2] // which set the resume point
			default:
				return nil, nil, false
			}
		}
		steps = append(steps, s)
	}
	return nil, nil, false
}

// endsWithJump reports whether code ends by setting the resume point to a constant, and branching.
func endsWithJump(code []instruction) bool {
	return endsWith(code, opI32Const, opLocalSet, opBr) && code[len(code)-2].is(opLocalSet, resumeLocal)
}

// blockAt returns the block that holds a resume point. As in br_table, the last entry is the default.
func (g *flowGraph) blockAt(resumePoint int) int {
	return g.blockOf[min(resumePoint, len(g.blockOf)-1)]
}

// fallsThrough reports whether a block can run on into the next.
func (g *flowGraph) fallsThrough(block int) bool {
	steps := g.blocks[block]
	if len(steps) == 0 {
		return true
	}
	last := steps[len(steps)-1].op
	return last != opBr && last != opReturn && last != opUnreachable
}
