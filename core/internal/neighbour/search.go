package neighbour

import (
	"context"
	"time"

	"importances/core/internal/kernel"
	"importances/core/internal/order"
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
	// Asked lists the rows whose neighbours are wanted. No row is its own neighbour.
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

// Search calls visit for each row asked about, in order, with up to K rows for each List.
// The slices are valid only during the call.
func (s *Space) Search(ctx context.Context, q Query, visit func(row int32, nearest [][]int32)) error {
	if 4*len(q.Asked)*len(q.Lists)*q.K >= s.rows {
		s.Rows()
	}
	rows, searched, asked := q.arrange(s.rows)
	f := &field{Packed: s.pack(rows), Searched: searched, K: q.K}
	for _, labelling := range q.Labellings {
		f.Labels = append(f.Labels, append(table.Gather(labelling, rows), make([]int32, kernel.Tile)...))
	}
	f.Lists = spans(q.Lists, f.Labels, searched)

	j := judge{Space: s, field: f, rows: rows, ordered: q.Ordered, here: make([]float64, s.Width()), there: make([]float64, s.Width())}
	nearest := make([][]int32, len(q.Lists))
	each := time.Duration(blockQueries * (searched*s.Cost()/25 + 150*q.K*len(q.Lists)))
	blocks := (len(asked) + blockQueries - 1) / blockQueries
	count, bounds := task.Blocks(blocks, each)
	input := func(i int) []int32 {
		from, to := bounds(i)
		return asked[from*blockQueries : min(to*blockQueries, len(asked))]
	}
	return coarseJob.Run(ctx, task.Batch[field, []int32, shortlists]{
		Stage: q.Stage, Shared: f, Count: count, Work: each * time.Duration(blocks), Input: input,
		Merge: func(i int, found shortlists) {
			for _, position := range input(i) {
				j.ask(position)
				for list := range nearest {
					if n := found.Lengths[0]; n < 0 {
						nearest[list] = j.searchAll(nearest[list][:0], f.Lists[list])
					} else {
						nearest[list] = j.decide(nearest[list][:0], found.Candidates[:n])
						found.Candidates = found.Candidates[n:]
					}
					found.Lengths = found.Lengths[1:]
				}
				visit(rows[position], nearest)
			}
		},
	})
}

// arrange gives rows their positions: first those searched, then the others that are asked about.
// Of identical rows with the same label only the first K+1 can ever be neighbours, so the rest are not searched.
func (q *Query) arrange(total int) (rows []int32, searched int, asked []int32) {
	needed := make([]bool, len(q.Among))
	for _, labelling := range q.Labellings {
		groups, sizes := order.NewIndex(len(q.Among)), make([]int32, len(q.Among))
		for i, row := range q.Among {
			group := groups.ID(q.Points[row] + order.Mix(uint64(labelling[row])))
			needed[i] = needed[i] || int(sizes[group]) <= q.K
			sizes[group]++
		}
	}
	positions := make([]int32, total) // plus one
	place := func(row int32) {
		rows = append(rows, row)
		positions[row] = int32(len(rows))
	}
	for i, row := range q.Among {
		if needed[i] {
			place(row)
		}
	}
	searched = len(rows)
	for _, row := range q.Asked {
		if positions[row] == 0 {
			place(row)
		}
		asked = append(asked, positions[row]-1)
	}
	return rows, searched, asked
}

func spans(lists []List, labels [][]int32, searched int) []span {
	found := make([]span, len(lists))
	for i, list := range lists {
		from, to := 0, searched
		if mine := labels[list.Labelling]; list.Label != Own && !list.Others {
			for from < to && mine[from] != list.Label {
				from++
			}
			for to > from && mine[to-1] != list.Label {
				to--
			}
		}
		found[i] = span{List: list, From: from / kernel.Tile * kernel.Tile, To: roundUp(to, kernel.Tile)}
	}
	return found
}
