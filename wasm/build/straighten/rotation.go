package main

import "slices"

// rotateLoops moves each loop's only entry to its top.
//
// Go often puts a loop's test below its body, and enters by jumping there. WebAssembly can enter a loop only at the
// top, so such a loop would keep a dispatch, which every turn would pass.
func (g *flowGraph) rotateLoops() {
	for head := range g.blocks {
		if entry, ok := g.rotationPoint(head); ok {
			g.rotate(head, entry)
			g.findLoops()
		}
	}
}

// rotationPoint returns the block that should be a loop's head, if that is another and the loop can be rotated.
func (g *flowGraph) rotationPoint(head int) (entry int, ok bool) {
	hasBlockAfter := g.loopEnd[head] < len(g.blocks)
	if !g.isLongLoop(head) || !hasBlockAfter {
		return 0, false
	}
	entries := g.entries(head)
	if len(entries) != 1 || entries[0] == head {
		return 0, false
	}
	entry = entries[0]
	return entry, !g.partsInterlock(head, entry)
}

// partsInterlock reports whether either part of a loop, above the entry or from it on, jumps to the middle of the other.
func (g *flowGraph) partsInterlock(head, entry int) bool {
	end := g.loopEnd[head]
	upper := slices.Concat(g.blocks[head:entry]...)
	lower := slices.Concat(g.blocks[entry:end]...)
	return slices.ContainsFunc(upper, func(s step) bool { return s.jumpsInto(entry+1, end) }) ||
		slices.ContainsFunc(lower, func(s step) bool { return s.jumpsInto(head+1, entry) })
}

// rotate swaps the two parts of a loop. It leaves blockOf alone: no goroutine resumes in a loop with one entry,
// so its resume points may as well stand for the blocks that take their places.
func (g *flowGraph) rotate(head, entry int) {
	end := g.loopEnd[head]
	g.jumpInsteadOfFallingInto(entry)
	g.jumpInsteadOfFallingInto(end)
	copy(g.blocks[head:], slices.Concat(g.blocks[entry:end], g.blocks[head:entry]))

	for _, steps := range g.blocks {
		for i, s := range steps {
			switch {
			case s.jumpsInto(head, entry):
				steps[i].target += end - entry
			case s.jumpsInto(entry, end):
				steps[i].target -= entry - head
			}
		}
	}
}

// jumpInsteadOfFallingInto lets a block be parted from the one before it.
func (g *flowGraph) jumpInsteadOfFallingInto(block int) {
	if g.fallsThrough(block - 1) {
		explicit := step{instruction: instruction{op: opBr}, kind: jump, target: block}
		g.blocks[block-1] = append(g.blocks[block-1], explicit)
	}
}
