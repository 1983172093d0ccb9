package neighbour

import (
	"math"
	"slices"
	"sync"

	"importances/core/internal/kernel"
	"importances/core/task"
)

// field is what every task of a search shares.
type field struct {
	Packed packed
	// Searched counts the positions that can be neighbours. Those after them are only asked about.
	Searched int
	// Labels holds each labelling by position, padded to whole tiles.
	Labels [][]int32
	Lists  []span
	K      int
}

// span is a List and the positions, in whole tiles, outside which it has no rows.
type span struct {
	List     List
	From, To int
}

// candidate is a coarse distance's bits above a position, so that candidates sort as plain numbers.
type candidate uint64

func (c candidate) position() int32   { return int32(uint32(c)) }
func (c candidate) distance() float32 { return math.Float32frombits(uint32(c >> 32)) }

// shortlists is a task's result: for each query and list in turn, the rows that may be among the K nearest.
type shortlists struct {
	Candidates []candidate
	// Lengths is -1 where too many rows were in doubt to keep.
	Lengths []int32
}

const (
	// A panel of distances, from blockQueries rows to panelRows rows, stays in the second-level cache.
	blockQueries = 32
	panelRows    = 2048
	// stride is not a power of two, so that the queries' distances fall in different cache sets.
	stride = panelRows + 16
)

var infinity = float32(math.Inf(1))

// workspace is the memory that a task reuses.
type workspace struct {
	distances [blockQueries * stride]float32
	queries   []block
	lists     []shortlist
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

var coarseJob = task.Define("nearest rows", func(f *field, asked *[]int32) shortlists {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	var found shortlists
	for queries := range slices.Chunk(*asked, blockQueries) {
		w.start(f, queries)
		for from := 0; from < f.Searched; from += panelRows {
			to := min(from+panelRows, roundUp(f.Searched, kernel.Tile))
			w.measure(f, len(queries), from, to)
			for q, position := range queries {
				w.scan(f, q, int(position), from, to)
			}
		}
		for i := range w.lists {
			w.lists[i].close(&found)
		}
	}
	return found
})

func (w *workspace) start(f *field, queries []int32) {
	even := queries
	if len(even)%2 == 1 {
		even = append(slices.Clip(even), even[0])
	}
	w.queries = slices.Grow(w.queries[:0], len(f.Packed.Blocks))[:len(f.Packed.Blocks)]
	for i, b := range f.Packed.Blocks {
		w.queries[i].Words = extract(w.queries[i].Words, b.Words, b.Width, even)
		w.queries[i].Reals = extract(w.queries[i].Reals, b.Reals, b.Width, even)
	}
	w.lists = slices.Grow(w.lists[:0], len(queries)*len(f.Lists))[:len(queries)*len(f.Lists)]
	for i := range w.lists {
		w.lists[i] = shortlist{
			rows: w.lists[i].rows[:0], k: f.K, limit: math.MaxFloat32, dropped: infinity,
			margin: f.Packed.margin(queries[i/len(f.Lists)]),
		}
	}
}

// measure fills the panel with the distances to the positions from one to another.
func (w *workspace) measure(f *field, queries, from, to int) {
	for q := range roundUp(queries, 2) {
		clear(w.distances[q*stride:][:to-from])
	}
	for i := range f.Packed.Blocks {
		for at := from; at < to; at += kernel.Tile {
			f.Packed.Blocks[i].measure(w.distances[at-from:], stride, at/kernel.Tile, &w.queries[i], f.Packed.Squared)
		}
	}
}

// scan offers one query's part of the panel to each of its lists.
func (w *workspace) scan(f *field, q, position, from, to int) {
	distances := w.distances[q*stride:][:to-from]
	for padding := f.Searched; padding < to; padding++ {
		distances[padding-from] = infinity
	}
	if position >= from && position < to {
		distances[position-from] = infinity
	}
	for i, s := range f.Lists {
		if first, last := max(from, s.From), min(to, s.To); first < last {
			labels := f.Labels[s.List.Labelling]
			w.lists[q*len(f.Lists)+i].scan(distances[first-from:last-from], labels[first:last], s.List.filter(labels[position]), first)
		}
	}
}
