package importance

import (
	"math/bits"
	"slices"

	"importances/core/chance"
	"importances/core/internal/count"
)

// The search for pairs works on a bitmap index: each level of a column is a set of rows, with one bit for each row.
// The rows that two levels share are then counted 64 at a time.

// Block is the unit of a bitmap. Its four words are counted in one turn of a loop.
type Block [4]uint64

const blockBits = 256

// BitLayout gives each row its bit. Each group of the target has blocks of its own, so that counting within a group
// needs no mask.
type BitLayout struct {
	Grouping Grouping
	// BitOf holds each row's bit.
	BitOf []uint32
	// GroupStarts holds each group's first block, and then the number of blocks in a bitmap.
	GroupStarts []int32
}

func newBitLayout(targetCodes []int16, grouping Grouping) BitLayout {
	layout := BitLayout{Grouping: grouping, BitOf: make([]uint32, len(targetCodes)), GroupStarts: []int32{0}}
	nextBit := make([]uint32, len(grouping.Sizes))
	for group, size := range grouping.Sizes {
		start := layout.GroupStarts[group]
		nextBit[group] = uint32(start) * blockBits
		layout.GroupStarts = append(layout.GroupStarts, start+(size+blockBits-1)/blockBits)
	}
	for row, code := range targetCodes {
		group := grouping.GroupOf[code]
		layout.BitOf[row] = nextBit[group]
		nextBit[group]++
	}
	return layout
}

func (l *BitLayout) blocksPerBitmap() int { return int(l.GroupStarts[len(l.GroupStarts)-1]) }

func flipBit(blocks []Block, bit uint32) {
	blocks[bit/blockBits][bit%blockBits/64] ^= 1 << (bit % 64)
}

func hasBit(blocks []Block, bit uint32) bool {
	return blocks[bit/blockBits][bit%blockBits/64]&(1<<(bit%64)) != 0
}

// Bitmaps is a column at one resolution.
type Bitmaps struct {
	// Blocks holds a bitmap for each level but the last, whose counts follow from the totals.
	Blocks []Block
	Levels int
	// Counts holds, for every level, the rows in each group of the target.
	Counts []int32
	// LogLikelihood is that of the target given the column: -N·H(y|f).
	LogLikelihood float64
}

// pairCategories is the most categories that keep a level of their own at each resolution.
var pairCategories = [len(pairResolutions)]int{4, 6, 12}

// tooRare is a count of rows that earns no level, in a column that has too many categories for them all to get one.
const tooRare = 4

// newBitmaps gives a column at every resolution.
func newBitmaps(column *Column, target *Target) (all [len(pairResolutions)]Bitmaps) {
	var lowest *lowestRows
	for resolution := range all {
		b, layout := &all[resolution], &target.BitLayouts[resolution]
		if column.Codes != nil {
			*b = categoryBitmaps(column, layout, pairCategories[resolution])
		} else {
			// Classes have the same layout at every resolution.
			if lowest == nil || target.Numbers != nil {
				lowest = &lowestRows{ascending: column.Sorted.Rows, layout: layout}
			}
			*b = binBitmaps(column, lowest, pairResolutions[resolution])
		}
		b.Counts = b.countByGroup(layout)
		b.LogLikelihood = count.LogLikelihood(b.Counts, len(layout.Grouping.Sizes))
	}
	return all
}

// lowestRows makes bitmaps of a column's lowest rows. Each starts from the nearest that was made before, since to
// copy a bitmap is far quicker than to set its bits.
type lowestRows struct {
	ascending []int32
	layout    *BitLayout
	// sizes holds the number of rows in each of bitmaps.
	sizes   []int32
	bitmaps [][]Block
}

func (l *lowestRows) bitmap(size int32) []Block {
	bitmap := make([]Block, l.layout.blocksPerBitmap())
	nearest := int32(0)
	distanceTo := func(other int32) int32 { return max(size-other, other-size) }
	for i, known := range l.sizes {
		if distanceTo(known) < distanceTo(nearest) {
			nearest = known
			copy(bitmap, l.bitmaps[i])
		}
	}
	bitOf := l.layout.BitOf
	for _, row := range l.ascending[min(size, nearest):max(size, nearest)] {
		flipBit(bitmap, bitOf[row])
	}
	l.sizes = append(l.sizes, size)
	l.bitmaps = append(l.bitmaps, bitmap)
	return bitmap
}

func binBitmaps(column *Column, lowest *lowestRows, bins int) Bitmaps {
	cuts := column.Sorted.QuantileCuts(bins)
	// The last level is the missing values if there are any, and otherwise the last bin.
	if len(column.Sorted.Rows) == len(lowest.layout.BitOf) {
		cuts = cuts[:len(cuts)-1]
	}
	size := lowest.layout.blocksPerBitmap()
	blocks := make([]Block, 0, len(cuts)*size)
	var below []Block
	for level, end := range cuts {
		upToEnd := lowest.bitmap(end)
		blocks = append(blocks, upToEnd...)
		for i := range below {
			for place, word := range &below[i] {
				blocks[level*size+i][place] &^= word
			}
		}
		below = upToEnd
	}
	return Bitmaps{Blocks: blocks, Levels: len(cuts) + 1}
}

func categoryBitmaps(column *Column, layout *BitLayout, most int) Bitmaps {
	levelOf, levels := commonestCategories(column, most)
	size, bitOf := layout.blocksPerBitmap(), layout.BitOf[:len(column.Codes)]
	// Filling the last level's bitmap too, and dropping it, spares the loop a branch.
	blocks := make([]Block, levels*size)
	for row, code := range column.Codes {
		flipBit(blocks, uint32(levelOf[code+1]*size*blockBits)+bitOf[row])
	}
	return Bitmaps{Blocks: blocks[:(levels-1)*size], Levels: levels}
}

// commonestCategories gives a level to each of the commonest values, missing included, and one last level to all the
// rest. Values of equal count fare alike, so that their order in the file cannot decide.
// levelOf is indexed by the code plus one.
func commonestCategories(column *Column, most int) (levelOf []int, levels int) {
	counts := make([]int32, column.Levels+1)
	for _, code := range column.Codes {
		counts[code+1]++
	}
	ascending := slices.Clone(counts)
	slices.Sort(ascending)
	// A value needs more rows than this for a level of its own.
	threshold := int32(0)
	if len(ascending) > most && ascending[len(ascending)-most-1] > 0 {
		threshold = max(ascending[len(ascending)-most], tooRare)
	}

	levelOf = make([]int, len(counts))
	var rest []int
	for value, count := range counts {
		if count > threshold {
			levelOf[value] = levels
			levels++
		} else if count > 0 {
			rest = append(rest, value)
		}
	}
	if rest == nil {
		return levelOf, levels
	}
	for _, value := range rest {
		levelOf[value] = levels
	}
	return levelOf, levels + 1
}

func (b *Bitmaps) countByGroup(layout *BitLayout) []int32 {
	groups, size := len(layout.Grouping.Sizes), layout.blocksPerBitmap()
	counts := make([]int32, b.Levels*groups)
	lastLevel := counts[(b.Levels-1)*groups:]
	copy(lastLevel, layout.Grouping.Sizes)
	for level := range b.Levels - 1 {
		bitmap := b.Blocks[level*size:]
		for group := range groups {
			rows := 0
			for i := layout.GroupStarts[group]; i < layout.GroupStarts[group+1]; i++ {
				rows += sharedBits(&bitmap[i], &bitmap[i])
			}
			counts[level*groups+group] = int32(rows)
			lastLevel[group] -= int32(rows)
		}
	}
	return counts
}

// levelsByRow reads each row's level back from the bitmaps.
func (b *Bitmaps) levelsByRow(layout *BitLayout) chance.Partition {
	size := layout.blocksPerBitmap()
	levels := chance.Partition{Of: make([]int32, len(layout.BitOf)), Count: b.Levels}
	for row, bit := range layout.BitOf {
		level := 0
		for level < b.Levels-1 && !hasBit(b.Blocks[level*size:], bit) {
			level++
		}
		levels.Of[row] = int32(level)
	}
	return levels
}

// sharedBits counts the bits that are set in both blocks.
func sharedBits(a, b *Block) int {
	return bits.OnesCount64(a[0]&b[0]) + bits.OnesCount64(a[1]&b[1]) +
		bits.OnesCount64(a[2]&b[2]) + bits.OnesCount64(a[3]&b[3])
}
