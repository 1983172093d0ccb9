package importance

import (
	"cmp"
	"slices"

	"importances/core/information"
	"importances/core/internal/order"
)

// The numbers of bins at which a column is looked at alone, and in a pair.
var (
	resolutions     = [...]int{3, 5, 10, 30}
	pairResolutions = [...]int{2, 3, 4}
)

// maxPairClasses bounds the classes in the search for pairs. The smallest beyond it count as one.
const maxPairClasses = 12

// Target is the target as every column's task needs it.
type Target struct {
	// Codes holds each row's class, or its bin in the report's one binning.
	Codes  []int16
	Levels int
	// Ranks is set for a numeric target, as are Numbers.
	Ranks, Numbers []float64
	Entropy        float64
	// Coarse holds the target at each resolution. Its bins only join the report's, so none tells more than Entropy.
	Coarse [len(resolutions)]Grouping
	Grids  [len(pairResolutions)]Grid
}

// Grouping joins some of the target's levels.
type Grouping struct {
	Groups []int32 // by level
	Sizes  []int32 // by group
}

// Grid lays the rows out as bits, each group of the target in words of its own, four at a time.
type Grid struct {
	Grouping Grouping
	// Bits holds each row's bit, and Starts each group's first word, and then the number of words.
	Bits, Starts []int32
}

// NewTarget takes each row's level, and either the numbers that were binned or the classes' labels.
func NewTarget(codes []int16, levels int, numbers []float64, labels []string) *Target {
	joint := information.Count(codes, levels, codes, levels)
	t, sizes := &Target{Codes: codes, Levels: levels, Entropy: joint.TargetEntropy()}, joint.Targets[1:]
	group := func(int) Grouping { return groupClasses(sizes, labels, levels) }
	pairGroup := func(int) Grouping { return groupClasses(sizes, labels, maxPairClasses) }
	if labels == nil {
		t.Numbers, t.Ranks = numbers, order.Sort(numbers).Ranks(make([]float64, len(numbers)))
		group = func(bins int) Grouping { return groupBins(sizes, bins) }
		pairGroup = group
	}
	for i, bins := range resolutions {
		t.Coarse[i] = group(bins)
	}
	for i, bins := range pairResolutions {
		t.Grids[i] = newGrid(codes, pairGroup(bins))
	}
	return t
}

// groupBins joins neighbouring bins by the rule that made them.
func groupBins(sizes []int32, bins int) Grouping {
	var sorted order.Sorted
	total := int32(0)
	for _, size := range sizes {
		total += size
		sorted.Ends = append(sorted.Ends, total)
	}
	sorted.Rows = make([]int32, total)
	cuts := sorted.Cuts(bins)
	g := Grouping{Groups: make([]int32, len(sizes)), Sizes: make([]int32, len(cuts))}
	for level, end := range sorted.Ends {
		group, _ := slices.BinarySearch(cuts, end)
		g.Groups[level] = int32(group)
		g.Sizes[group] += sizes[level]
	}
	return g
}

// groupClasses keeps the largest classes, and joins the rest.
func groupClasses(sizes []int32, labels []string, most int) Grouping {
	levels := order.Sequence(len(sizes))
	slices.SortFunc(levels, func(a, b int32) int {
		return cmp.Or(cmp.Compare(sizes[b], sizes[a]), cmp.Compare(labels[a], labels[b]))
	})
	g := Grouping{Groups: make([]int32, len(sizes)), Sizes: make([]int32, min(most, len(sizes)))}
	for place, level := range levels {
		g.Groups[level] = int32(min(place, most-1))
		g.Sizes[g.Groups[level]] += sizes[level]
	}
	return g
}

func newGrid(codes []int16, grouping Grouping) Grid {
	g := Grid{Grouping: grouping, Bits: make([]int32, len(codes)), Starts: []int32{0}}
	next := make([]int32, len(grouping.Sizes))
	for group, size := range grouping.Sizes {
		next[group] = 64 * g.Starts[group]
		g.Starts = append(g.Starts, g.Starts[group]+(size+255)/256*4)
	}
	for row, code := range codes {
		group := grouping.Groups[code]
		g.Bits[row] = next[group]
		next[group]++
	}
	return g
}
