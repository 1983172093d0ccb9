package main

import "slices"

// findLoops makes a loop of each backward jump, and lengthens loops until they nest.
func (g *flowGraph) findLoops() {
	g.loopEnd = make([]int, len(g.blocks))
	for block, steps := range g.blocks {
		for _, s := range steps {
			if s.jumpsInto(0, block+1) {
				g.loopEnd[s.target] = block + 1
			}
		}
	}
	for head := len(g.blocks) - 1; head >= 0; head-- {
		for inner := head + 1; inner < g.loopEnd[head]; inner++ {
			g.loopEnd[head] = max(g.loopEnd[head], g.loopEnd[inner])
		}
	}
}

// isLongLoop reports whether a block is the head of a loop of several blocks.
func (g *flowGraph) isLongLoop(head int) bool { return g.loopEnd[head] > head+1 }

// entries lists, in order, the blocks of a loop that can be reached from outside it.
func (g *flowGraph) entries(head int) []int {
	end := g.loopEnd[head]
	var entries []int
	if head == 0 || g.fallsThrough(head-1) {
		entries = append(entries, head)
	}
	for block, steps := range g.blocks {
		inside := block >= head && block < end
		for _, s := range steps {
			if inside && s.maySuspend() {
				entries = append(entries, block, block+1) // the goroutine resumes in one of these
			}
			if !inside && s.jumpsInto(head, end) {
				entries = append(entries, s.target)
			}
		}
	}
	slices.Sort(entries)
	return slices.Compact(entries)
}

// maySuspend reports whether the step is a call during which the goroutine may give way, and be resumed later.
// Go puts those at the top level of a basic block.
func (s step) maySuspend() bool {
	return s.depth == 0 && (s.op == opCall || s.op == opCallIndirect)
}

// needsDispatch reports whether a block is the head of a loop that can be entered in the middle.
func (g *flowGraph) needsDispatch(head int) bool {
	return g.isLongLoop(head) && !slices.Equal(g.entries(head), []int{head})
}
