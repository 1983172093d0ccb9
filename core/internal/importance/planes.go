package importance

import (
	"math/bits"
	"slices"

	"importances/core/internal/count"
)

// Planes is a column at one resolution as bit sets on a Grid: one for each level but the last.
type Planes struct {
	Words []uint64
	// Counts holds, for each level with the last, the rows in each group of the target.
	Counts []int32
	Levels int
	// Fit is -N·H(y|f).
	Fit float64
}

// pairLevels is the most categories that keep a level of their own at each resolution.
var pairLevels = [len(pairResolutions)]int{4, 6, 12}

func newPlanes(c *Column, grid *Grid, resolution int) Planes {
	words := int(grid.Starts[len(grid.Starts)-1])
	var p Planes
	if c.Codes != nil {
		planeOf, planes := commonest(c, pairLevels[resolution])
		p.Words = make([]uint64, (planes+1)*words) // with one for the rest, dropped below
		for row, code := range c.Codes {
			bit := grid.Bits[row]
			p.Words[int(planeOf[code+1])*words+int(bit>>6)] |= 1 << (bit & 63)
		}
		p.Words, p.Levels = p.Words[:planes*words], planes+1
	} else {
		cuts := c.Sorted.Cuts(pairResolutions[resolution])
		if len(c.Sorted.Rows) == len(grid.Bits) { // otherwise the last level is "missing"
			cuts = cuts[:len(cuts)-1]
		}
		p.Words, p.Levels = make([]uint64, len(cuts)*words), len(cuts)+1
		start := int32(0)
		for level, end := range cuts {
			plane := p.Words[level*words:][:words]
			for _, row := range c.Sorted.Rows[start:end] {
				bit := grid.Bits[row]
				plane[bit>>6] |= 1 << (bit & 63)
			}
			start = end
		}
	}
	p.count(grid)
	return p
}

// commonest gives a plane to each of the commonest values, missing included; the rest, or the last, get the
// plane after those. Values of equal count stay together, so that their order in the file cannot decide.
func commonest(c *Column, most int) (planeOf []int32, planes int) {
	counts := make([]int32, c.Levels+1)
	for _, code := range c.Codes {
		counts[code+1]++
	}
	sorted := slices.Clone(counts)
	slices.Sort(sorted)
	floor := int32(0) // the greatest count that gets no level
	if len(sorted) > most && sorted[len(sorted)-most-1] > 0 {
		floor = max(sorted[len(sorted)-most], 4)
	}
	last, rest := 0, false
	planeOf = make([]int32, len(counts))
	for code, count := range counts {
		if planeOf[code], rest = -1, rest || count > 0 && count <= floor; count > floor {
			planeOf[code], last = int32(planes), code
			planes++
		}
	}
	if !rest {
		planeOf[last], planes = -1, planes-1
	}
	for code, plane := range planeOf {
		if plane < 0 {
			planeOf[code] = int32(planes)
		}
	}
	return planeOf, planes
}

func (p *Planes) count(grid *Grid) {
	groups, words := len(grid.Grouping.Sizes), int(grid.Starts[len(grid.Starts)-1])
	p.Counts = make([]int32, p.Levels*groups)
	last := p.Counts[(p.Levels-1)*groups:]
	copy(last, grid.Grouping.Sizes)
	for level := range p.Levels - 1 {
		for group := range groups {
			for _, word := range p.Words[level*words:][grid.Starts[group]:grid.Starts[group+1]] {
				p.Counts[level*groups+group] += int32(bits.OnesCount64(word))
			}
			last[group] -= p.Counts[level*groups+group]
		}
	}
	p.Fit = count.Fit(p.Counts, groups)
}
