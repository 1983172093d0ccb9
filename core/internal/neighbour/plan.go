package neighbour

import (
	"math"

	"importances/core/internal/kernel"
	"importances/core/internal/order"
)

// arrangement gives rows their positions: first those searched, then the others that are asked about.
type arrangement struct {
	rows     []int32
	searched int
	// asked starts at 0 if every row that is searched is asked about. Otherwise those asked about come after
	// them all, some for the second time.
	asked  stretch
	selves []int32
}

// arrange leaves some rows out: of identical rows with the same label, only the first K+1 can ever be neighbours.
func (q *Query) arrange(total int) (a arrangement) {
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
	place := func(row int32) { a.rows, a.selves = append(a.rows, row), append(a.selves, positions[row]-1) }
	for i, row := range q.Among {
		if needed[i] {
			positions[row] = int32(len(a.rows) + 1)
			place(row)
		}
	}
	a.searched = len(a.rows)
	shared := 0
	for _, row := range q.Asked {
		shared += min(int(positions[row]), 1)
	}
	if shared < a.searched {
		for a.asked.From = kernel.RoundUp(a.searched, kernel.Tile); len(a.rows) < a.asked.From; {
			place(a.rows[0])
		}
	}
	for _, row := range q.Asked {
		if shared < a.searched || positions[row] == 0 {
			place(row)
		}
	}
	a.asked.To = len(a.rows)
	return a
}

// plan cuts a search into patches. The rows asked about are taken in groups, each with its patches in turn.
type plan struct {
	arrangement
	group int
	// A mutual plan measures a group from itself and from each later group. Any other measures it from all rows.
	mutual bool
}

const (
	// A search costs about this many nanoseconds for each neighbour kept, and a task should take taskWork.
	neighbourWork = 150
	taskWork      = 6e6
	// waitingBytes bounds the shortlists of a mutual plan, in which every row's are open at once.
	waitingBytes = 128 << 20
)

// newPlan takes the nanoseconds of one distance. Measuring each distance once, not from both its rows, halves
// that work, but about doubles that of keeping the lists.
func newPlan(a arrangement, q *Query, each float64) plan {
	rows, wanted := len(a.rows), q.K*len(q.Lists)
	measuring, keeping := float64(a.searched)*each, float64(neighbourWork*wanted)
	if a.asked.From == 0 && 4*a.searched >= 3*rows && measuring > 4*keeping && rows*len(q.Lists)*(20*q.K+100) <= waitingBytes {
		return plan{a, kernel.RoundUp(max(min(rows/12, int(math.Sqrt(taskWork/each)), 2*panelRows), 2*kernel.Tile), kernel.Tile), true}
	}
	return plan{a, kernel.RoundUp(max(int(taskWork/(measuring+keeping)), 1), kernel.Tile), false}
}

// patches lists the tasks, without their Limits. Every row meets the others in order of position.
func (p *plan) patches() (patches []patch) {
	groupAt := func(from int) stretch { return stretch{from, min(from+p.group, p.asked.To)} }
	for from := p.asked.From; from < p.asked.To; from += p.group {
		if !p.mutual {
			patches = append(patches, patch{Asked: groupAt(from), Among: stretch{0, p.searched}})
			continue
		}
		for other := from; other < p.asked.To; other += p.group {
			patches = append(patches, patch{Asked: groupAt(from), Among: groupAt(other), Mutual: other > from})
		}
	}
	return patches
}

func spans(lists []List, labels [][]int32, searched, k int) []span {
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
		found[i] = span{List: list, From: from / kernel.Tile * kernel.Tile, To: kernel.RoundUp(to, kernel.Tile), K: max(min(k, to-from), 1)}
	}
	return found
}
