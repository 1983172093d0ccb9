package main

import "slices"

// region is a run of basic blocks, from first up to end: one block, or a whole loop.
type region struct{ first, end int }

// label is an open "block" or "loop" of WebAssembly. A branch to either arrives at the start of its region:
// forward to a region that follows the end of the "block", or back to the head of the "loop".
type label struct {
	region
	isLoop bool
}

// leadsTo reports whether a branch to the label can reach a block.
// From outside, any block of a loop can be reached, by way of the loop's dispatch.
func (l label) leadsTo(block int) bool {
	if l.isLoop {
		return block == l.first
	}
	return block >= l.first && block < l.end
}

// emitter writes a flowGraph as nested blocks and loops.
//
// In what it writes, the resume point matters only on arriving at a dispatch, where 0 means "start at the top".
type emitter struct {
	*flowGraph
	out []instruction
	// labels holds those that are open, the innermost last.
	labels []label
}

func emit(graph *flowGraph) []instruction {
	e := &emitter{flowGraph: graph}
	e.emitRegion(region{0, len(graph.blocks)}, true)
	return e.out
}

// emitRegion writes the whole function, or the inside of a loop.
func (e *emitter) emitRegion(whole region, withDispatch bool) {
	parts := e.partsOf(whole)
	for _, part := range slices.Backward(parts) {
		e.open(opBlock, label{region: part})
	}
	if withDispatch {
		e.emitDispatch(whole)
	}
	for i, part := range parts {
		if !e.startsInnerLoop(part.first) {
			e.close()
			e.emitBlock(e.blocks[part.first])
			continue
		}
		loopHasDispatch := e.needsDispatch(part.first)
		if loopHasDispatch && i > 0 {
			e.setResumePoint(0) // for when the part before runs on into the loop
		}
		e.close()
		e.open(opLoop, label{region: part, isLoop: true})
		e.emitRegion(part, loopHasDispatch)
		e.close()
	}
}

// partsOf cuts a region into single blocks and whole loops.
func (e *emitter) partsOf(whole region) []region {
	var parts []region
	first := whole.first
	for first < whole.end {
		end := first + 1
		if e.startsInnerLoop(first) {
			end = e.loopEnd[first]
		}
		parts = append(parts, region{first, end})
		first = end
	}
	return parts
}

// startsInnerLoop reports whether a block is the head of a loop that is not open yet.
func (e *emitter) startsInnerLoop(block int) bool {
	loop := label{region: region{block, e.loopEnd[block]}, isLoop: true}
	return e.loopEnd[block] > 0 && !slices.Contains(e.labels, loop)
}

// emitDispatch writes the table by which a region is entered after its first block.
func (e *emitter) emitDispatch(whole region) {
	firstPoint, _ := slices.BinarySearch(e.blockOf, whole.first+1)
	endPoint, _ := slices.BinarySearch(e.blockOf, whole.end)
	if firstPoint == endPoint {
		return
	}
	// The operands of br_table are a count, so many labels, and the default.
	table := []int{endPoint - firstPoint}
	for _, block := range slices.Concat(e.blockOf[firstPoint:endPoint], []int{whole.first}) {
		depth, _ := e.labelFor(block)
		table = append(table, depth+1) // the "if" below is one more label
	}
	e.write(
		newInstruction(opLocalGet, resumeLocal),
		newInstruction(opIf, noResult),
		newInstruction(opLocalGet, resumeLocal),
		newI32Const(firstPoint),
		newInstruction(opI32Sub),
		newInstruction(opBrTable, table...),
		newInstruction(opEnd),
	)
}

func (e *emitter) emitBlock(steps []step) {
	for _, s := range steps {
		switch s.kind {
		case jump:
			e.emitJump(s)
		case exit:
			e.write(newInstruction(s.op, s.depth+len(e.labels)+s.outerLabel))
		case ordinary:
			e.write(s.instruction)
		}
	}
}

func (e *emitter) emitJump(s step) {
	depth, arrival := e.labelFor(s.target)
	switch {
	case s.target != arrival.first: // into the middle of a loop
		e.setResumePoint(slices.Index(e.blockOf, s.target))
	case e.needsDispatch(s.target):
		e.setResumePoint(0)
	}
	e.write(newInstruction(opBr, s.depth+depth))
}

// labelFor returns the innermost open label that leads to a block, and how many labels are inside it.
func (e *emitter) labelFor(block int) (depth int, found label) {
	for i, l := range slices.Backward(e.labels) {
		if l.leadsTo(block) {
			return len(e.labels) - 1 - i, l
		}
	}
	panic("no label leads to the block")
}

func (e *emitter) setResumePoint(point int) {
	e.write(newI32Const(point), newInstruction(opLocalSet, resumeLocal))
}

func (e *emitter) open(op byte, l label) {
	e.write(newInstruction(op, noResult))
	e.labels = append(e.labels, l)
}

func (e *emitter) close() {
	e.write(newInstruction(opEnd))
	e.labels = e.labels[:len(e.labels)-1]
}

func (e *emitter) write(code ...instruction) { e.out = append(e.out, code...) }
