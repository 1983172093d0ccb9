package importance

import (
	"importances/core/internal/count"
	"importances/core/internal/order"
)

// bitmapIndex is every column's Bitmaps at one resolution, end to end, so that one column is crossed with many at a
// time. A range of columns is given as from and to, of which to is the first not in it.
type bitmapIndex struct {
	// GroupStarts is that of the BitLayout.
	GroupStarts []int32
	// FirstLevel numbers all columns' levels in a row. It holds each column's first, and then the number of levels.
	FirstLevel []int32
	Blocks     []Block
	Counts     []int32
	// LogLikelihoods holds -N·H(y|f) for each column, and NullLogLikelihood is -N·H(y).
	LogLikelihoods    []float64
	NullLogLikelihood float64
}

func newBitmapIndex(layout *BitLayout, singles []*Single, resolution int) bitmapIndex {
	blocks := 0
	for _, single := range singles {
		blocks += len(single.Bitmaps[resolution].Blocks)
	}
	index := bitmapIndex{
		GroupStarts:       layout.GroupStarts,
		FirstLevel:        []int32{0},
		Blocks:            make([]Block, 0, blocks),
		NullLogLikelihood: count.LogLikelihood(layout.Grouping.Sizes, len(layout.Grouping.Sizes)),
	}
	for column, single := range singles {
		bitmaps := &single.Bitmaps[resolution]
		index.FirstLevel = append(index.FirstLevel, index.FirstLevel[column]+int32(bitmaps.Levels))
		index.Blocks = append(index.Blocks, bitmaps.Blocks...)
		index.Counts = append(index.Counts, bitmaps.Counts...)
		index.LogLikelihoods = append(index.LogLikelihoods, bitmaps.LogLikelihood)
	}
	return index
}

// groups counts the groups of the target.
func (x *bitmapIndex) groups() int { return len(x.GroupStarts) - 1 }

func (x *bitmapIndex) levels(column int) int {
	return int(x.FirstLevel[column+1] - x.FirstLevel[column])
}

func (x *bitmapIndex) blocksPerBitmap() int { return int(x.GroupStarts[x.groups()]) }

// firstBlock is where a column's bitmaps start. Each column before it has one bitmap fewer than levels.
func (x *bitmapIndex) firstBlock(column int) int {
	return (int(x.FirstLevel[column]) - column) * x.blocksPerBitmap()
}

// counts gives the rows by level and group, for a range of columns.
func (x *bitmapIndex) counts(from, to int) []int32 {
	return x.Counts[int(x.FirstLevel[from])*x.groups() : int(x.FirstLevel[to])*x.groups()]
}

// g is a column's own statistic.
func (x *bitmapIndex) g(column int) float64 {
	return 2 * (x.LogLikelihoods[column] - x.NullLogLikelihood)
}

// crossTabulate counts the rows by the level of one column, then by the levels of a range of columns, and then by
// group. It reuses the memory of table.
func (x *bitmapIndex) crossTabulate(table []int32, column, from, to int) []int32 {
	groups := x.groups()
	totals := x.counts(from, to)
	ownCounts := x.counts(column, column+1)
	table = order.Resize(table, x.levels(column)*len(totals))
	lastLevel := table[len(table)-len(totals):]
	copy(lastLevel, totals)
	for level := range x.levels(column) - 1 {
		bitmap := x.Blocks[x.firstBlock(column)+level*x.blocksPerBitmap():]
		cells := table[level*len(totals):][:len(totals)]
		for group := range groups {
			inGroup := bitmap[x.GroupStarts[group]:x.GroupStarts[group+1]]
			x.intersect(cells, inGroup, ownCounts[level*groups+group], group, from, to)
		}
		lastLevel := lastLevel[:len(cells)]
		for i, rows := range cells {
			lastLevel[i] -= rows
		}
	}
	return table
}

// intersect takes a set of so many rows within one group. It counts how many have each level of a range of
// columns, and writes those into the group's cells.
func (x *bitmapIndex) intersect(cells []int32, set []Block, rows int32, group, from, to int) {
	blocks, blocksPerBitmap, groups := x.Blocks, x.blocksPerBitmap(), x.groups()
	start := x.firstBlock(from) + int(x.GroupStarts[group])
	cell := group
	level := x.FirstLevel[from]
	for _, nextColumnsLevel := range x.FirstLevel[from+1 : to+1] {
		remaining := rows
		for ; level < nextColumnsLevel-1; level++ {
			shared := 0
			for i := range set {
				shared += sharedBits(&set[i], &blocks[start+i])
			}
			cells[cell] = int32(shared)
			remaining -= int32(shared)
			start += blocksPerBitmap
			cell += groups
		}
		// The column's last level has no bitmap.
		cells[cell] = remaining
		cell += groups
		level++
	}
}
