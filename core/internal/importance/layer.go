package importance

import (
	"math/bits"
	"unsafe"

	"importances/core/internal/count"
	"importances/core/internal/order"
)

// layer is every column's Planes at one resolution, end to end, so that one column is crossed with many at a time.
type layer struct {
	// Starts holds each group's first word in a plane, and then the words of a plane.
	Starts []int32
	// First holds the number of each column's first level, and then the number of levels.
	First  []int32
	Words  []uint64
	Counts []int32
	// Fits holds -N·H(y|f) for each column, and Blank -N·H(y).
	Fits  []float64
	Blank float64
}

func newLayer(grid *Grid, singles []*Single, resolution int) layer {
	l := layer{Starts: grid.Starts, First: []int32{0}, Blank: count.Fit(grid.Grouping.Sizes, len(grid.Grouping.Sizes))}
	words := 0
	for _, single := range singles {
		words += len(single.Planes[resolution].Words)
	}
	l.Words = make([]uint64, 0, words)
	for i, single := range singles {
		p := &single.Planes[resolution]
		l.First, l.Fits = append(l.First, l.First[i]+int32(p.Levels)), append(l.Fits, p.Fit)
		l.Words, l.Counts = append(l.Words, p.Words...), append(l.Counts, p.Counts...)
	}
	return l
}

func (l *layer) groups() int           { return len(l.Starts) - 1 }
func (l *layer) levels(column int) int { return int(l.First[column+1] - l.First[column]) }

// counts gives the rows by level and group of the columns from one up to another.
func (l *layer) counts(from, to int) []int32 {
	return l.Counts[int(l.First[from])*l.groups() : int(l.First[to])*l.groups()]
}

// planes gives the words from a column's first plane on. A column has one plane fewer than levels.
func (l *layer) planes(column int) []uint64 {
	return l.Words[(int(l.First[column])-column)*int(l.Starts[l.groups()]):]
}

// cross counts the rows for each level of column a, each level of the columns from one up to another, and each
// group, in that order and in the memory of table. Only levels with planes are counted; the last follow from the totals.
func (l *layer) cross(table []int32, a, from, to int) []int32 {
	totals, own, groups := l.counts(from, to), l.counts(a, a+1), l.groups()
	table = order.Resize(table, l.levels(a)*len(totals))
	rest := table[len(table)-len(totals):]
	copy(rest, totals)
	for level := range l.levels(a) - 1 {
		row := table[level*len(totals):][:len(totals)]
		for group := range groups {
			l.crossGroup(row[group:], l.planes(a)[level*int(l.Starts[groups]):], own[level*groups+group], group, from, to)
		}
		for k, n := range row {
			rest[k] -= n
		}
	}
	return table
}

// crossGroup counts, within one group, the bits that a plane with size of them shares with each level of some
// columns. It steps through memory by pointers, since checking each index would take longer than the counting.
func (l *layer) crossGroup(out []int32, plane []uint64, size int32, group, from, to int) {
	start, quads := 8*int(l.Starts[group]), int(l.Starts[group+1]-l.Starts[group])/4
	planeBytes, cellBytes := 8*int(l.Starts[l.groups()]), 4*l.groups()
	own, others := unsafe.Pointer(unsafe.SliceData(plane)), unsafe.Pointer(unsafe.SliceData(l.planes(from)))
	cells, at, cell, level := unsafe.Pointer(&out[0]), start, 0, l.First[from]
	for _, next := range l.First[from+1 : to+1] {
		left := size
		for level++; level < next; level++ {
			n := 0
			for i := 0; i < 32*quads; i += 32 {
				x, y := (*[4]uint64)(unsafe.Add(own, start+i)), (*[4]uint64)(unsafe.Add(others, at+i))
				n += bits.OnesCount64(x[0]&y[0]) + bits.OnesCount64(x[1]&y[1]) + bits.OnesCount64(x[2]&y[2]) + bits.OnesCount64(x[3]&y[3])
			}
			*(*int32)(unsafe.Add(cells, cell)) = int32(n)
			left, at, cell = left-int32(n), at+planeBytes, cell+cellBytes
		}
		*(*int32)(unsafe.Add(cells, cell)) = left
		cell += cellBytes
	}
}
