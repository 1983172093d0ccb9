package neighbour

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"importances/core/internal/kernel"
	"importances/core/task"
)

// searchTask measures the coarse distances from some rows to some others.
type searchTask struct {
	Asked, Among rowRange
	// Symmetric has each distance serve both of its rows. Among then lies after Asked.
	Symmetric bool
	// Limits holds the greatest distance still of interest to each shortlist of the rows served, numbered as in
	// kthBounds. If it is empty, all distances are.
	Limits []float32
}

// served gives the rows whose neighbours the task seeks.
func (t *searchTask) served() []rowRange {
	if t.Symmetric {
		return []rowRange{t.Asked, t.Among}
	}
	return []rowRange{t.Asked}
}

// taskResult numbers shortlists as the task's Limits do.
type taskResult struct {
	// Kept holds the rows that may be among a shortlist's K nearest, in the order met.
	Kept      []admission
	Overflows []overflow
}

// admission is a row that was admitted to a shortlist, with its coarse distance.
type admission struct {
	Shortlist, Position int32
	Distance            float32
}

// overflow says that a shortlist had too many rows in doubt, so that it lacks some of those at Distance or further.
type overflow struct {
	Shortlist int32
	Distance  float32
}

const (
	// The distances from a tile of rows to panelRows rows take 128 kB, and stay in the second-level cache.
	panelRows = 1024
	// panelStride is not a power of two, so that the queries' distances fall in different cache sets.
	panelStride = panelRows + 16

	// These bound a task's memory, by judgement. Admissions are first pruned when there are keptPerNeighbour for each
	// neighbour wanted, and keptPerTask more. A shortlist overflows if it then has as many for each of its own
	// neighbours, and keptPerShortlist more. Lower values would send more rows to the slow exhaustive search.
	keptPerNeighbour = 8
	keptPerTask      = 1 << 16
	keptPerShortlist = 1024

	// maxKToEstimate is the greatest k for which kernel.KthUpperBound is judged tight enough to repay its pass.
	maxKToEstimate = kernel.Tile * 3 / 4
)

// coarseSearch is the state of a running task. Its memory is reused by the next.
type coarseSearch struct {
	distances [kernel.Tile * panelStride]float32
	kthBounds
	kept      []admission
	overflows []overflow
	// pruneAt is the length of kept beyond which it is next pruned.
	pruneAt int
}

var coarseSearches = sync.Pool{New: func() any { return new(coarseSearch) }}

var coarseSearchJob = task.Define("nearest rows", func(input *searchInput, t *searchTask) taskResult {
	c := coarseSearches.Get().(*coarseSearch)
	defer coarseSearches.Put(c)
	return c.run(input, t)
})

func (c *coarseSearch) run(input *searchInput, t *searchTask) taskResult {
	c.reset(input, t.served()...)
	copy(c.limits, t.Limits)
	c.kept = c.kept[:0]
	c.overflows = nil
	c.pruneAt = keptPerNeighbour*len(c.least) + keptPerTask

	for from := t.Among.From; from < t.Among.To; from += panelRows {
		to := min(from+panelRows, kernel.RoundUp(t.Among.To, kernel.Tile))
		for first := t.Asked.From; first < t.Asked.To; first += kernel.Tile {
			c.searchPanel(input, t, first, from, to)
			if len(c.kept) > c.pruneAt {
				c.limitMemory()
			}
		}
	}
	c.prune()
	return taskResult{Kept: slices.Clone(c.kept), Overflows: c.overflows}
}

// searchPanel measures the tile of rows that starts at first against the positions from one up to another.
func (c *coarseSearch) searchPanel(input *searchInput, t *searchTask, first, from, to int) {
	queries := min(kernel.Tile, t.Asked.To-first)
	panel := kernel.Panel{Distances: c.distances[:], Stride: panelStride, Queries: kernel.RoundUp(queries, kernel.Unroll)}
	input.Rows.Measure(panel, first, from, to)
	for query := range queries {
		position := first + query
		distances := c.distances[query*panelStride:][:to-from]
		// This comes first, because offerToQuery overwrites some distances.
		if t.Symmetric && position < input.Searched {
			c.offerQueryToOthers(input, t, distances, position, from)
		}
		c.offerToQuery(input, t, distances, position, from)
	}
}

// offerToQuery offers the rows that were measured, which start at from, to each shortlist of the row at position.
func (c *coarseSearch) offerToQuery(input *searchInput, t *searchTask, distances []float32, position, from int) {
	// No limit admits an infinite distance, which rules out the rows that are not searched and the row itself.
	to := from + len(distances)
	for unsearched := max(input.Searched, from); unsearched < to; unsearched++ {
		distances[unsearched-from] = infinity
	}
	self := int(input.Selves[position])
	if self >= from && self < to {
		distances[self-from] = infinity
	}
	for i, list := range input.Lists {
		start, end := max(from, list.From), min(to, list.To)
		if start >= end {
			continue
		}
		labels := input.Labels[list.List.Labelling]
		filter := list.List.filter(labels[position])
		c.offerToShortlist(t.Asked.shortlistOf(i, position), distances[start-from:end-from], labels[start:end], filter, start)
	}
}

// offerToShortlist admits those of the rows from the position start on that pass the filter and are near enough.
func (c *coarseSearch) offerToShortlist(
	shortlist int, distances []float32, labels []int32, filter kernel.Filter, start int,
) {
	spec := c.specs[shortlist]
	if c.limits[shortlist] == admitAll && spec.k <= maxKToEstimate {
		// Starting from a bound that is nearly tight spares most admissions.
		bound := kernel.KthUpperBound(distances, labels, filter, int(spec.k))
		c.limits[shortlist] = min(admitAll, spec.margin.widen(bound))
	}
	for at := 0; at < len(distances) && c.limits[shortlist] >= 0; at += kernel.Tile {
		skipped, rowBits := kernel.NextWithin(distances[at:], labels[at:], filter, c.limits[shortlist])
		at += skipped
		for ; rowBits != 0; rowBits &= rowBits - 1 {
			i := at + bits.TrailingZeros32(rowBits)
			// An earlier row of the same tile may have lowered the limit.
			if distances[i] <= c.limits[shortlist] {
				c.admit(shortlist, distances[i])
				c.kept = append(c.kept, admission{int32(shortlist), int32(start + i), distances[i]})
			}
		}
	}
}

// anyLabel passes every row, since none has a label below 0.
var anyLabel = kernel.Filter{Label: -1, Others: true}

// offerQueryToOthers offers the row at position to the shortlists of the rows that were measured, which start at from.
func (c *coarseSearch) offerQueryToOthers(input *searchInput, t *searchTask, distances []float32, position, from int) {
	askedShortlists := len(input.Lists) * t.Asked.padded()
	for i, list := range input.Lists {
		labels := input.Labels[list.List.Labelling]
		// Having the same label, or not, is symmetric: the rows in this one's list are those that have it in theirs.
		filter := list.List.filter(labels[position])
		if list.List.Label != Own {
			// With a fixed label, this row is in the list of every row or of none.
			if !filter.Passes(labels[position]) {
				continue
			}
			filter = anyLabel
		}
		firstShortlist := askedShortlists + t.Among.shortlistOf(i, from)
		for at := 0; at < len(distances); at += kernel.Tile {
			skipped, rowBits := kernel.NextWithinEach(distances[at:], labels[from+at:], filter, c.limits[firstShortlist+at:])
			at += skipped
			for ; rowBits != 0; rowBits &= rowBits - 1 {
				other := at + bits.TrailingZeros32(rowBits)
				c.admit(firstShortlist+other, distances[other])
				c.kept = append(c.kept, admission{int32(firstShortlist + other), int32(position), distances[other]})
			}
		}
	}
}

// prune forgets the rows that nearer ones have overtaken.
func (c *coarseSearch) prune() {
	kept := c.kept
	n := 0
	for _, a := range kept {
		// Writing every row, and stepping on by 0 or 1, compiles to no branch. A branch here would be unpredictable.
		step := 0
		if c.stillCandidate(int(a.Shortlist), a.Distance) {
			step = 1
		}
		kept[n] = a
		n += step
	}
	c.kept = kept[:n]
}

// limitMemory prunes, and then gives up on the rows in doubt of any shortlist that still has very many.
func (c *coarseSearch) limitMemory() {
	c.prune()
	counts := make([]int32, len(c.limits))
	for _, a := range c.kept {
		counts[a.Shortlist]++
		if counts[a.Shortlist] == keptPerNeighbour*c.specs[a.Shortlist].k+keptPerShortlist {
			kth := c.kth(int(a.Shortlist))
			c.overflows = append(c.overflows, overflow{Shortlist: a.Shortlist, Distance: kth})
			justBelowKth := math.Nextafter32(kth, admitNone)
			c.limits[a.Shortlist] = min(c.limits[a.Shortlist], justBelowKth)
		}
	}
	c.prune()
	// Doubling keeps the time of all the pruning in proportion to the admissions.
	c.pruneAt = max(c.pruneAt, 2*len(c.kept))
}
