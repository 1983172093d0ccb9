package importance

import (
	"slices"

	"importances/core/internal/order"
)

// runningCounts holds how often each level of the target occurs up to some places in a column's sorted order. A bin's
// counts are a difference of two of those, so one pass over the rows serves every resolution.
type runningCounts struct {
	// places rise from 0, and upTo has the count of every level for each.
	places []int32
	upTo   []int32
	levels int
	// table is memory for byBin.
	table []int32
}

// count takes the target's codes in the column's sorted order, and every set of cuts that will be asked about.
func (r *runningCounts) count(codes []int16, levels int, cuts [][]int32) {
	r.levels = levels
	r.places = append(r.places[:0], 0)
	for _, some := range cuts {
		r.places = append(r.places, some...)
	}
	slices.Sort(r.places)
	r.places = slices.Compact(r.places)
	r.upTo = order.Resize(r.upTo, len(r.places)*levels)
	clear(r.upTo[:levels])
	for i := 1; i < len(r.places); i++ {
		counts := r.upTo[i*levels:][:levels]
		copy(counts, r.upTo[(i-1)*levels:])
		for _, level := range codes[r.places[i-1]:r.places[i]] {
			counts[level]++
		}
	}
}

// byBin counts the target's groups among the missing rows, and then in each bin. The next call overwrites the result.
func (r *runningCounts) byBin(cuts []int32, grouping *Grouping) []int32 {
	groups := len(grouping.Sizes)
	r.table = order.Resize(r.table, (len(cuts)+1)*groups)
	clear(r.table)
	missing := r.table[:groups]
	copy(missing, grouping.Sizes) // each bin then takes its rows off
	start := 0
	for bin, cut := range cuts {
		end := start + slices.Index(r.places[start:], cut)
		inBin := r.table[(bin+1)*groups:]
		for level, group := range grouping.GroupOf {
			count := r.upTo[end*r.levels+level] - r.upTo[start*r.levels+level]
			inBin[group] += count
			missing[group] -= count
		}
		start = end
	}
	return r.table
}
