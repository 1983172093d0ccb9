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

const maxLevels = 13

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
			plane := p.Words[level*words:][grid.Starts[group]:grid.Starts[group+1]]
			p.Counts[level*groups+group] = overlap(plane, plane)
			last[group] -= p.Counts[level*groups+group]
		}
	}
	p.Fit = count.Fit(p.Counts, groups)
}

// overlap counts the bits that two sets share.
func overlap(a, b []uint64) int32 {
	n, i := 0, 0
	b = b[:len(a)]
	for ; i+4 <= len(a); i += 4 {
		x, y := (*[4]uint64)(a[i:]), (*[4]uint64)(b[i:])
		n += bits.OnesCount64(x[0]&y[0]) + bits.OnesCount64(x[1]&y[1]) + bits.OnesCount64(x[2]&y[2]) + bits.OnesCount64(x[3]&y[3])
	}
	for ; i < len(a); i++ {
		n += bits.OnesCount64(a[i] & b[i])
	}
	return int32(n)
}

// cross fills counts with the rows for each level of a, level of b and group of the target, in that order.
// Only the levels with planes are counted; the last of each follows from the totals.
func cross(counts []int32, a, b *Planes, starts []int32) []int32 {
	groups := len(starts) - 1
	words, width := int(starts[groups]), b.Levels*groups
	counts = counts[:a.Levels*width]
	rest := counts[len(counts)-width:]
	for k, count := range b.Counts {
		rest[k] = count
	}
	for i := range a.Levels - 1 {
		row, x := counts[i*width:][:width], a.Words[i*words:][:words]
		for group := range groups {
			from, to := int(starts[group]), int(starts[group+1])
			left, k := a.Counts[i*groups+group], group
			for at := 0; at < len(b.Words); at, k = at+words, k+groups {
				n := overlap(x[from:to], b.Words[at+from:])
				row[k], left = n, left-n
				rest[k] -= n
			}
			row[k] = left
			rest[k] -= left
		}
	}
	return counts
}
