package neighbour

import (
	"context"
	"time"

	"importances/core/internal/kernel"
	"importances/core/table"
	"importances/core/task"
)

// Own stands, as a List's Label, for the label of the row asked about.
const Own = -1

// List describes the rows among which to find the nearest: those with a label or, with Others, those without.
type List struct {
	// Labelling indexes the Query's Labellings.
	Labelling int
	Label     int32
	Others    bool
}

func (l List) filter(own int32) kernel.Filter {
	if l.Label != Own {
		own = l.Label
	}
	return kernel.Filter{Label: own, Others: l.Others}
}

// Query is a search.
type Query struct {
	// Stage names the search in progress reports.
	Stage string
	// Asked lists the rows whose neighbours are wanted. None is listed twice, or is its own neighbour.
	Asked []int32
	// Among lists the rows that can be neighbours; of two equally near, the earlier wins. Distances that
	// agree to 32 bits are equal, so that rounding does not decide between 0.3 and 0.1 + 0.2.
	// A List with a fixed Label is quickest if its rows are together here.
	Among []int32
	// Points holds a hash of each row's coordinates, from table.RowHashes.
	Points []uint64
	// Labellings each give every row a label of 0 or more.
	Labellings [][]int32
	Lists      []List
	K          int
	// Ordered asks for each list nearest first. Without it, fewer distances need to be known exactly.
	Ordered bool
}

// Search calls visit once for each row asked about, with up to K rows for each List. The slices are valid only
// during the call. The order of the calls, and that within the lists, depend on the Query alone.
func (s *Space) Search(ctx context.Context, q Query, visit func(row int32, nearest [][]int32)) error {
	return s.search(ctx, &q, newPlan(q.arrange(s.rows), &q, float64(s.Cost())/25), visit)
}

func (s *Space) search(ctx context.Context, q *Query, p plan, visit func(row int32, nearest [][]int32)) error {
	// With few rows and very many columns, settling the doubts of 16 bits would take longer than the search.
	f := &field{Ruler: s.NewRuler(p.rows, p.searched*p.searched < 100*len(s.axes)), Searched: p.searched, Selves: p.selves, K: q.K}
	for _, labelling := range q.Labellings {
		f.Labels = append(f.Labels, append(table.Gather(labelling, p.rows), make([]int32, kernel.Tile)...))
	}
	f.Lists = spans(q.Lists, f.Labels, p.searched, q.K)

	j := &judge{Space: s, field: f, rows: p.rows, ordered: q.Ordered, here: make([]float64, s.Width()), there: make([]float64, s.Width())}
	board, patches := &board{judge: j, groups: map[int]*group{}}, p.patches()
	return coarseJob.Run(ctx, task.Batch[field, patch, finds]{
		Stage: q.Stage, Shared: f, Count: len(patches),
		Work:  time.Duration(len(q.Asked) * (p.searched*s.Cost()/25 + neighbourWork*q.K*len(q.Lists))),
		Input: func(i int) patch { return board.withLimits(patches[i]) },
		Merge: func(i int, found finds) {
			board.merge(&patches[i], found)
			if asked := patches[i].Asked; i+1 == len(patches) || patches[i+1].Asked != asked {
				board.settle(asked, visit)
			}
		},
	})
}
