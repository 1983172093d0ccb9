package importance

import (
	"cmp"
	"slices"

	"importances/core/chance"
	"importances/core/internal/order"
	"importances/core/problem"
	"importances/core/table"
)

// The numbers of bins in which a column is looked at alone, and in a pair. A resolution is a place in one of these.
var (
	resolutions     = [...]int{3, 5, 10, 30}
	pairResolutions = [...]int{2, 3, 4}
)

// maxPairClasses bounds the size of a pair's table. The smallest classes beyond it count as one.
const maxPairClasses = 12

// Target is the target on the rows that count as evidence, as every column's task needs it.
type Target struct {
	// Codes holds each row's class, or its bin in the report's one binning.
	Codes  []int16
	Levels int
	// Numbers and their Ranks are set for a numeric target.
	Numbers, Ranks []float64
	// Entropy is the problem's H(y), which no importance exceeds.
	Entropy float64
	// Groups says whose row each one is, or is empty.
	Groups chance.Partition
	// Groupings holds the target at each resolution. They only join levels, so none tells more than the levels do.
	Groupings [len(resolutions)]Grouping
	// BitLayouts does the same for the resolutions of pairs.
	BitLayouts [len(pairResolutions)]BitLayout
}

// Grouping joins some of the target's levels.
type Grouping struct {
	// GroupOf gives each level's group.
	GroupOf []int32
	// Sizes counts each group's rows.
	Sizes []int32
}

// NewTarget sets a problem's target up on the rows that count as evidence.
func NewTarget(of *problem.Target, evidence *problem.Evidence) *Target {
	binned := of.Variable.Binned
	target := &Target{Codes: binned.Codes, Levels: binned.Levels, Entropy: of.Entropy}
	if evidence.Rows != nil {
		target.Codes = table.Gather(binned.Codes, evidence.Rows)
	}
	if groups := evidence.Structure.Groups; groups != nil && evidence.Dependence.Group.Matters() {
		target.Groups = groups.Partition
	}
	sizes := make([]int32, target.Levels)
	for _, code := range target.Codes {
		sizes[code]++
	}

	numeric := !of.Variable.Categorical()
	if numeric {
		target.Numbers = evidence.Column(&of.Column).Numbers
		target.Ranks = order.Sort(target.Numbers).Ranks(make([]float64, len(target.Numbers)))
	}
	group := func(bins, classes int) Grouping {
		if numeric {
			return joinBins(sizes, bins)
		}
		return joinSmallClasses(sizes, of.Column.Levels, classes)
	}
	for resolution, bins := range resolutions {
		target.Groupings[resolution] = group(bins, target.Levels)
	}
	for resolution, bins := range pairResolutions {
		target.BitLayouts[resolution] = newBitLayout(target.Codes, group(bins, maxPairClasses))
	}
	return target
}

// sameAsCoarser reports whether the target is no finer at a resolution than at the one before.
func (t *Target) sameAsCoarser(resolution int) bool {
	return resolution > 0 && len(t.Groupings[resolution].Sizes) == len(t.Groupings[resolution-1].Sizes)
}

// side gives the target as its ranks, or its classes.
func (t *Target) side() chance.Side {
	if t.Ranks != nil {
		return chance.Side{Values: t.Ranks}
	}
	return t.groupedSide(&t.Groupings[0])
}

// groupedSide gives each row's group of the target.
func (t *Target) groupedSide(grouping *Grouping) chance.Side {
	codes := make([]int32, len(t.Codes))
	for row, code := range t.Codes {
		codes[row] = grouping.GroupOf[code]
	}
	return chance.Side{Codes: codes, Levels: len(grouping.Sizes)}
}

// joinBins joins neighbouring bins by the rule that made them, with each bin standing for one value.
func joinBins(sizes []int32, bins int) Grouping {
	var sorted order.Sorted
	rows := int32(0)
	for _, size := range sizes {
		rows += size
		sorted.Ends = append(sorted.Ends, rows)
	}
	sorted.Rows = make([]int32, rows)
	cuts := sorted.QuantileCuts(bins)
	grouping := Grouping{GroupOf: make([]int32, len(sizes)), Sizes: make([]int32, len(cuts))}
	for level, end := range sorted.Ends {
		group, _ := slices.BinarySearch(cuts, end)
		grouping.GroupOf[level] = int32(group)
		grouping.Sizes[group] += sizes[level]
	}
	return grouping
}

// joinSmallClasses keeps the largest classes, and joins the rest, to make at most so many groups.
func joinSmallClasses(sizes []int32, labels []string, groups int) Grouping {
	largestFirst := order.Sequence(len(sizes))
	slices.SortFunc(largestFirst, func(a, b int32) int {
		return cmp.Or(cmp.Compare(sizes[b], sizes[a]), cmp.Compare(labels[a], labels[b]))
	})
	grouping := Grouping{GroupOf: make([]int32, len(sizes)), Sizes: make([]int32, min(groups, len(sizes)))}
	for place, level := range largestFirst {
		group := min(place, groups-1)
		grouping.GroupOf[level] = int32(group)
		grouping.Sizes[group] += sizes[level]
	}
	return grouping
}
