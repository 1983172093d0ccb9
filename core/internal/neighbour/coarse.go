package neighbour

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"importances/core/internal/kernel"
	"importances/core/task"
)

// field is what every task of a search shares.
type field struct {
	Ruler Ruler
	// Searched counts the positions that can be neighbours. Those after them are only asked about.
	Searched int
	// Selves gives, by position, where the same row is searched, or -1.
	Selves []int32
	// Labels holds each labelling by position, padded to whole tiles.
	Labels [][]int32
	Lists  []span
	K      int
}

// stretch is the positions from one, at the start of a tile, up to another.
type stretch struct{ From, To int }

// padded is its length in whole tiles.
func (s stretch) padded() int { return kernel.RoundUp(s.To-s.From, kernel.Tile) }

// span is a List and the positions, in whole tiles, outside which it has no rows.
type span struct {
	List     List
	From, To int
	// K is the Query's, or less if the list cannot have so many rows.
	K int
}

// patch is a task: the distances from some rows to some others.
type patch struct {
	Asked, Among stretch
	// Mutual has each distance serve both of its rows. Among then lies after Asked.
	Mutual bool
	// Limits holds, for each side and then each list and padded position, the greatest distance still of interest.
	// Without it, all are.
	Limits []float32
}

// sides gives the rows whose neighbours the patch seeks.
func (p *patch) sides() []stretch {
	if p.Mutual {
		return []stretch{p.Asked, p.Among}
	}
	return []stretch{p.Asked}
}

// finds is a task's result, with lists numbered as its Limits are.
type finds struct {
	// Kept holds the rows that may be among a list's K nearest, in the order met.
	Kept []find
	// Dropped holds, where too many rows were in doubt to keep, the distance from which they were not.
	Dropped []find
}

type find struct {
	List, Position int32
	Distance       float32
}

const (
	// A panel of distances, from a tile of rows to panelRows rows, stays in the second-level cache.
	panelRows = 1024
	// stride is not a power of two, so that the queries' distances fall in different cache sets.
	stride = panelRows + 16
)

// workspace is the memory that a task reuses.
type workspace struct {
	distances [kernel.Tile * stride]float32
	gates
	finds
	// crowded is the number kept at which they are next sifted.
	crowded int
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

var coarseJob = task.Define("nearest rows", func(f *field, p *patch) finds {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	w.reset(f, p.sides()...)
	copy(w.limits, p.Limits)
	w.finds, w.crowded = finds{Kept: w.Kept[:0]}, 8*len(w.least)+1<<16
	for from := p.Among.From; from < p.Among.To; from += panelRows {
		to := min(from+panelRows, kernel.RoundUp(p.Among.To, kernel.Tile))
		for first := p.Asked.From; first < p.Asked.To; first += kernel.Tile {
			queries := min(kernel.Tile, p.Asked.To-first)
			f.Ruler.Measure(kernel.Panel{Distances: w.distances[:], Stride: stride, Queries: kernel.RoundUp(queries, kernel.Unroll)}, first, from, to)
			for q := range queries {
				distances := w.distances[q*stride:][:to-from]
				if p.Mutual && first+q < f.Searched {
					w.offer(f, p, distances, first+q, from)
				}
				w.scan(f, p, distances, first+q, from)
			}
			if len(w.Kept) > w.crowded {
				w.thin()
			}
		}
	}
	w.sift()
	return finds{Kept: slices.Clone(w.Kept), Dropped: w.Dropped}
})

// sift forgets the rows that nearer ones have overtaken.
func (w *workspace) sift() {
	kept, n := w.Kept, 0
	for _, f := range kept {
		stays := 0
		if w.keeps(int(f.List), f.Distance) {
			stays = 1
		}
		kept[n], n = f, n+stays
	}
	w.Kept = kept[:n]
}

// thin sifts, and gives up on the rows in doubt of the lists that have very many.
func (w *workspace) thin() {
	w.sift()
	counts := make([]int32, len(w.limits))
	for _, f := range w.Kept {
		if counts[f.List]++; counts[f.List] == 8*w.each[f.List].k+1024 {
			kth := w.kth(int(f.List))
			w.Dropped = append(w.Dropped, find{List: f.List, Distance: kth})
			w.limits[f.List] = min(w.limits[f.List], math.Nextafter32(kth, closed))
		}
	}
	w.sift()
	w.crowded = max(w.crowded, 2*len(w.Kept))
}

// scan offers the rows from a position on to each list of one row.
func (w *workspace) scan(f *field, p *patch, distances []float32, position, from int) {
	to := from + len(distances)
	for unsearched := max(f.Searched, from); unsearched < to; unsearched++ {
		distances[unsearched-from] = infinity
	}
	if self := int(f.Selves[position]); self >= from && self < to {
		distances[self-from] = infinity
	}
	for i, s := range f.Lists {
		if first, last := max(from, s.From), min(to, s.To); first < last {
			labels := f.Labels[s.List.Labelling]
			w.scanList(i*p.Asked.padded()+position-p.Asked.From, distances[first-from:last-from], labels[first:last], s.List.filter(labels[position]), first)
		}
	}
}

func (w *workspace) scanList(list int, distances []float32, labels []int32, filter kernel.Filter, offset int) {
	if one := w.each[list]; w.limits[list] == open && one.k <= kernel.Tile*3/4 {
		// Starting from a bound that is nearly tight spares most admissions.
		w.limits[list] = min(open, one.widen(kernel.Bound(distances, labels, filter, int(one.k))))
	}
	for at := 0; at < len(distances) && w.limits[list] >= 0; at += kernel.Tile {
		ahead, rows := kernel.Next(distances[at:], labels[at:], filter, w.limits[list])
		for at += ahead; rows != 0; rows &= rows - 1 {
			if row := at + bits.TrailingZeros32(rows); distances[row] <= w.limits[list] {
				w.admit(list, distances[row])
				w.Kept = append(w.Kept, find{int32(list), int32(offset + row), distances[row]})
			}
		}
	}
}

// offer offers one row to the lists of all the rows that it was measured from.
func (w *workspace) offer(f *field, p *patch, distances []float32, position, from int) {
	for i, s := range f.Lists {
		labels := f.Labels[s.List.Labelling]
		filter := s.List.filter(labels[position]) // having the same label, or not, is mutual
		if s.List.Label != Own {
			if !filter.Passes(labels[position]) {
				continue
			}
			filter = kernel.Filter{Label: Own, Others: true}
		}
		first := len(f.Lists)*p.Asked.padded() + i*p.Among.padded() + from - p.Among.From
		for at := 0; at < len(distances); at += kernel.Tile {
			ahead, rows := kernel.NextOfEach(distances[at:], labels[from+at:], filter, w.limits[first+at:])
			for at += ahead; rows != 0; rows &= rows - 1 {
				row := at + bits.TrailingZeros32(rows)
				w.admit(first+row, distances[row])
				w.Kept = append(w.Kept, find{int32(first + row), int32(position), distances[row]})
			}
		}
	}
}
