package importance

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"importances/core/internal/order"
	"importances/core/internal/reference"
)

func TestCrossingBitSetsEqualsCountingRows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, rows := reference.Source(t), rapid.IntRange(30, 900).Draw(t, "rows")
		codes := make([]int16, rows)
		for row := range codes {
			codes[row] = int16(row * row % 5 % 3)
		}
		target := NewTarget(codes, 2, nil, []string{"a", "b"})
		grid, resolution := &target.Grids[0], r.IntN(len(pairResolutions))
		var singles []*Single
		var levelOf [][]int // each row's level, read back from the planes
		for _, c := range reference.Columns(r, rows, 6, reference.Normal.WithGaps(), reference.Categories(20), reference.Tenths(1), reference.Tenths(3), reference.Categories(3).WithGaps()) {
			single := new(Single)
			p := newPlanes(&Column{Codes: c.Codes, Levels: len(c.Levels), Sorted: order.Sort(c.Numbers)}, grid, resolution)
			levels := slices.Repeat([]int{p.Levels - 1}, rows)
			for row, bit := range grid.Bits {
				for level := range p.Levels - 1 {
					if p.Words[level*len(p.Words)/(p.Levels-1)+int(bit/64)]>>(bit%64)&1 == 1 {
						levels[row] = level
					}
				}
			}
			single.Planes[resolution] = p
			singles, levelOf = append(singles, single), append(levelOf, levels)
		}
		l, a := newLayer(grid, singles, resolution), r.IntN(6)
		width := int(l.First[6] - l.First[1])
		want := make([]int32, l.levels(a)*width*2)
		for b := 1; b < 6; b++ {
			for row, code := range codes {
				want[(levelOf[a][row]*width+int(l.First[b]-l.First[1])+levelOf[b][row])*2+int(grid.Grouping.Groups[code])]++
			}
		}
		if got := l.cross(nil, a, 1, 6); !slices.Equal(got, want) {
			t.Fatalf("got %v\nwant %v", got, want)
		}
	})
}
