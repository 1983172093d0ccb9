package importance

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"importances/core/internal/order"
	"importances/core/internal/reference"
)

func TestCrossingBitmapsEqualsCountingRows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, rows := reference.Source(t), rapid.IntRange(30, 900).Draw(t, "rows")
		codes := make([]int16, rows)
		for row := range codes {
			codes[row] = int16(row * row % 5 % 3)
		}
		sizes := make([]int32, 2)
		for _, code := range codes {
			sizes[code]++
		}
		layout := new(newBitLayout(codes, Grouping{GroupOf: []int32{0, 1}, Sizes: sizes}))
		resolution := r.IntN(len(pairResolutions))
		var singles []*Single
		var levelOf [][]int // each row's level, read back from the bitmaps
		for _, c := range reference.Columns(r, rows, 6, reference.Normal.WithMissing(), reference.Categories(20), reference.Tenths(1), reference.Tenths(3), reference.Categories(3).WithMissing()) {
			single := new(Single)
			column := &Column{Codes: c.Codes, Levels: len(c.Levels), Sorted: order.Sort(c.Numbers)}
			p := newBitmaps(column, &Target{BitLayouts: [...]BitLayout{*layout, *layout, *layout}})[resolution]
			levels := slices.Repeat([]int{p.Levels - 1}, rows)
			for row, bit := range layout.BitOf {
				for level := range p.Levels - 1 {
					if p.Blocks[level*layout.blocksPerBitmap()+int(bit/256)][bit/64%4]>>(bit%64)&1 == 1 {
						levels[row] = level
					}
				}
			}
			single.Bitmaps[resolution] = p
			singles, levelOf = append(singles, single), append(levelOf, levels)
		}
		l, a := newBitmapIndex(layout, singles, resolution), r.IntN(6)
		width := int(l.FirstLevel[6] - l.FirstLevel[1])
		want := make([]int32, l.levels(a)*width*2)
		for b := 1; b < 6; b++ {
			for row, code := range codes {
				want[(levelOf[a][row]*width+int(l.FirstLevel[b]-l.FirstLevel[1])+levelOf[b][row])*2+int(layout.Grouping.GroupOf[code])]++
			}
		}
		if got := l.crossTabulate(nil, a, 1, 6); !slices.Equal(got, want) {
			t.Fatalf("got %v\nwant %v", got, want)
		}
	})
}
