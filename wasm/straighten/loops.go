package main

import "slices"

// straightenLoops finds the loops, and turns those that Go enters at a test further down so that the test comes first.
func (f *function) straightenLoops() {
	f.findLoops()
	for head := range f.blocks {
		if entry, ok := f.turningPoint(head); ok {
			f.turn(head, entry)
			f.findLoops()
		}
	}
}

// findLoops makes a loop of each backward jump, and lengthens loops until they nest.
func (f *function) findLoops() {
	f.loopEnd = make([]int, len(f.blocks))
	for from, steps := range f.blocks {
		for _, s := range steps {
			if s.target >= 0 && s.target <= from {
				f.loopEnd[s.target] = from + 1
			}
		}
	}
	for head := len(f.blocks) - 1; head >= 0; head-- {
		for inner := head + 1; inner < f.loopEnd[head]; inner++ {
			f.loopEnd[head] = max(f.loopEnd[head], f.loopEnd[inner])
		}
	}
}

// entries lists the blocks of a loop that can be reached from outside it.
func (f *function) entries(head int) (entries []int) {
	if head == 0 || fallsThrough(f.blocks[head-1]) {
		entries = append(entries, head)
	}
	for from, steps := range f.blocks {
		inside := from >= head && from < f.loopEnd[head]
		for _, s := range steps {
			switch {
			case !inside && s.target >= head && s.target < f.loopEnd[head]:
				entries = append(entries, s.target)
			case inside && s.depth == 0 && (s.op == opCall || s.op == opCallIndirect):
				entries = append(entries, from, from+1) // where a goroutine may resume
			}
		}
	}
	slices.Sort(entries)
	return slices.Compact(entries)
}

// enteredWithin reports whether a block starts a loop that needs a table.
func (f *function) enteredWithin(head int) bool {
	return f.loopEnd[head] > head+1 && !slices.Equal(f.entries(head), []int{head})
}

func fallsThrough(steps []step) bool {
	if len(steps) == 0 {
		return true
	}
	op := steps[len(steps)-1].op
	return op != opBr && op != opReturn && op != opUnreachable
}

// turningPoint gives a loop's only entry, unless that is its head, or a jump inside would cross it the wrong way.
func (f *function) turningPoint(head int) (entry int, ok bool) {
	end := f.loopEnd[head]
	if end <= head+1 || end == len(f.blocks) {
		return 0, false
	}
	entries := f.entries(head)
	if len(entries) != 1 || entries[0] == head {
		return 0, false
	}
	entry = entries[0]
	for from := head; from < end; from++ {
		for _, s := range f.blocks[from] {
			if from < entry && s.target > entry && s.target < end || from >= entry && s.target > head && s.target < entry {
				return 0, false
			}
		}
	}
	return entry, true
}

// turn swaps the two parts of a loop. No goroutine resumes there, so its places may as well mean other blocks.
func (f *function) turn(head, entry int) {
	end := f.loopEnd[head]
	for _, next := range []int{entry, end} {
		if fallsThrough(f.blocks[next-1]) {
			f.blocks[next-1] = append(f.blocks[next-1], step{instruction: instruction{op: opBr}, target: next, outward: -1})
		}
	}
	copy(f.blocks[head:], slices.Concat(f.blocks[entry:end], f.blocks[head:entry]))
	for _, steps := range f.blocks {
		for i, s := range steps {
			if s.target >= head && s.target < end {
				steps[i].target = head + (s.target-entry+end-head)%(end-head)
			}
		}
	}
}
