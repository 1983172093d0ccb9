package neighbour

import (
	"context"

	"importances/core/internal/kernel"
	"importances/core/table"
	"importances/core/task"
)

// Own stands, as a List's Label, for the label of the row asked about.
const Own = -1

// List describes the rows among which to find the nearest: those with a label or, with Others, those without.
// For example, a row's hits are {Label: Own} and its misses are {Label: Own, Others: true}.
type List struct {
	// Labelling indexes the Query's Labellings.
	Labelling int
	Label     int32
	Others    bool
}

// filter picks the list's rows, for a row asked about that has the given label.
func (l List) filter(ownLabel int32) kernel.Filter {
	if l.Label == Own {
		return kernel.Filter{Label: ownLabel, Others: l.Others}
	}
	return kernel.Filter{Label: l.Label, Others: l.Others}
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
	// RowHashes holds a hash of each row's coordinates, from table.RowHashes.
	RowHashes []uint64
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
	return s.search(ctx, &q, newPlan(newLayout(&q, s.rows), &q, s.distanceCost()), visit)
}

func (s *Space) search(ctx context.Context, q *Query, p plan, visit func(row int32, nearest [][]int32)) error {
	input := s.newSearchInput(q, p.layout)
	gathered := newCandidates(input, newExactRefiner(s, input, p.rows, q.Ordered))
	tasks := p.tasks()
	return coarseSearchJob.Run(ctx, task.Batch[searchInput, searchTask, taskResult]{
		Stage:  q.Stage,
		Shared: input,
		Count:  len(tasks),
		Work:   p.work,
		Input:  func(i int) searchTask { return gathered.withLimits(tasks[i]) },
		Merge: func(i int, result taskResult) {
			gathered.merge(&tasks[i], result)
			group := tasks[i].Asked
			lastOfGroup := i+1 == len(tasks) || tasks[i+1].Asked != group
			if lastOfGroup {
				gathered.finish(group, visit)
			}
		},
	})
}

// searchInput is what every task of a search shares.
type searchInput struct {
	Rows QuantisedRows
	// Searched and Selves are the layout's.
	Searched int
	Selves   []int32
	// Labels holds each labelling by position, padded to whole tiles.
	Labels [][]int32
	Lists  []locatedList
	K      int
}

// locatedList is a List and the positions, in whole tiles, outside which it has no rows.
type locatedList struct {
	List     List
	From, To int
	// K is the Query's, or less if the list cannot have so many rows. Shortlists are sized by it, so that many small
	// classes with a large K take memory for their rows, and not for K rows each.
	K int
}

// pairsPerAxisFor16Bits is the least number of pairs of rows, for each axis, at which 16 bits are used. With fewer
// rows or more columns, refining what 16 bits leave in doubt takes longer than the search. The value is a judgement.
const pairsPerAxisFor16Bits = 100

func (s *Space) newSearchInput(q *Query, l layout) *searchInput {
	precision := Bits16
	if l.searched*l.searched < pairsPerAxisFor16Bits*len(s.axes) {
		precision = Bits32
	}
	input := &searchInput{Rows: s.Quantise(l.rows, precision), Searched: l.searched, Selves: l.selves, K: q.K}
	for _, labelling := range q.Labellings {
		padding := make([]int32, kernel.Tile)
		input.Labels = append(input.Labels, append(table.Gather(labelling, l.rows), padding...))
	}
	for _, list := range q.Lists {
		input.Lists = append(input.Lists, locate(list, input.Labels[list.Labelling][:l.searched], q.K))
	}
	return input
}

// locate takes the labels of the positions searched.
func locate(list List, labels []int32, k int) locatedList {
	from, to := 0, len(labels)
	if list.Label != Own && !list.Others {
		for from < to && labels[from] != list.Label {
			from++
		}
		for to > from && labels[to-1] != list.Label {
			to--
		}
	}
	return locatedList{
		List: list,
		From: from / kernel.Tile * kernel.Tile,
		To:   kernel.RoundUp(to, kernel.Tile),
		K:    max(min(k, to-from), 1),
	}
}
