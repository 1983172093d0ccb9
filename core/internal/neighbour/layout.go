package neighbour

import (
	"slices"

	"importances/core/internal/kernel"
	"importances/core/internal/order"
)

// rowRange is the positions from one, at the start of a tile, up to another.
type rowRange struct{ From, To int }

// padded is its length, rounded up to whole tiles.
func (r rowRange) padded() int { return kernel.RoundUp(r.To-r.From, kernel.Tile) }

// layout gives rows their positions: first those that are searched, and then the others that are asked about.
type layout struct {
	// rows gives the row at each position.
	rows []int32
	// searched counts the positions that can be neighbours.
	searched int
	// asked starts at 0 if every row that is searched is also asked about. Otherwise the rows asked about start at
	// the tile after those searched, so some rows have two positions.
	asked rowRange
	// selves gives, for each position, the position at which the same row is searched, or notSearched.
	selves []int32
}

const notSearched = -1

func newLayout(q *Query, tableRows int) layout {
	var l layout
	searchedAt := slices.Repeat([]int32{notSearched}, tableRows)
	place := func(row int32) {
		l.rows = append(l.rows, row)
		l.selves = append(l.selves, searchedAt[row])
	}
	for i, possible := range q.possibleNeighbours() {
		if possible {
			searchedAt[q.Among[i]] = int32(len(l.rows))
			place(q.Among[i])
		}
	}
	l.searched = len(l.rows)

	askedAndSearched := 0
	for _, row := range q.Asked {
		if searchedAt[row] != notSearched {
			askedAndSearched++
		}
	}
	separate := askedAndSearched < l.searched
	if separate {
		l.asked.From = kernel.RoundUp(l.searched, kernel.Tile)
		for len(l.rows) < l.asked.From {
			place(l.rows[0]) // any row will do as padding
		}
	}
	for _, row := range q.Asked {
		if separate || searchedAt[row] == notSearched {
			place(row)
		}
	}
	l.asked.To = len(l.rows)
	return l
}

// possibleNeighbours reports, for each of Among, whether it can be a neighbour. Of identical rows with the same
// label only the first K+1 can: K neighbours, and the row asked about.
func (q *Query) possibleNeighbours() []bool {
	possible := make([]bool, len(q.Among))
	for _, labelling := range q.Labellings {
		groups := order.NewKeyIndex(len(q.Among))
		seen := make([]int32, len(q.Among))
		for i, row := range q.Among {
			group := groups.ID(q.RowHashes[row] + order.Mix(uint64(labelling[row])))
			if int(seen[group]) <= q.K {
				possible[i] = true
			}
			seen[group]++
		}
	}
	return possible
}
