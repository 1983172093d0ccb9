package neighbour

import (
	"math"
	"math/bits"

	"importances/core/internal/kernel"
)

// margin is the error of one query's coarse distances.
type margin struct{ factor, slack float32 }

func (p *packed) margin(position int32) margin {
	return margin{factor: 1 + 3*p.Relative, slack: 2.01 * p.Slack[position]}
}

// widen gives the greatest coarse distance of a row that may truly be as near as one at d.
func (m margin) widen(d float32) float32 { return d*m.factor + m.slack }

func (m margin) exact() bool { return m.slack == 0 }

// shortlist holds, nearest first, the rows that may be among the k nearest.
type shortlist struct {
	margin
	rows []candidate
	k    int
	// limit is the greatest distance still of interest, and dropped the least that did not fit.
	limit, dropped float32
}

func (l *shortlist) scan(distances []float32, labels []int32, filter kernel.Filter, offset int) {
	if l.limit == math.MaxFloat32 && l.k <= kernel.Tile*3/4 {
		// Starting from a bound that is nearly tight spares most insertions.
		l.limit = min(l.limit, l.widen(kernel.Bound(distances, labels, filter, l.k)))
	}
	for at := 0; l.limit >= 0; at += kernel.Tile {
		ahead, rows := kernel.Next(distances[at:], labels[at:], filter, l.limit)
		if rows == 0 {
			return
		}
		for at += ahead; rows != 0; rows &= rows - 1 {
			if row := at + bits.TrailingZeros32(rows); distances[row] <= l.limit {
				l.add(candidate(math.Float32bits(distances[row]))<<32 | candidate(offset+row))
			}
		}
	}
}

func (l *shortlist) add(c candidate) {
	rows := append(l.rows, c) //nolint:gocritic // assigned back below
	at := len(rows) - 1
	for ; at > 0 && rows[at-1] > c; at-- {
		rows[at] = rows[at-1]
	}
	rows[at] = c
	if len(rows) >= l.k && at < l.k {
		if kth := rows[l.k-1].distance(); l.exact() {
			l.limit, rows = kth-0.5, rows[:l.k] // later rows lose ties, and distances are whole
		} else {
			l.limit = min(l.limit, l.widen(kth))
			for len(rows) > l.k && rows[len(rows)-1].distance() > l.widen(kth) {
				rows = rows[:len(rows)-1]
			}
		}
	}
	if last := len(rows) - 1; last >= 8*l.k+1024 {
		l.dropped, rows = min(l.dropped, rows[last].distance()), rows[:last]
		l.limit = min(l.limit, math.Nextafter32(l.dropped, -1))
	}
	l.rows = rows
}

func (l *shortlist) close(found *shortlists) {
	if len(l.rows) >= l.k && l.dropped <= l.widen(l.rows[l.k-1].distance()) {
		found.Lengths = append(found.Lengths, -1)
		return
	}
	found.Candidates = append(found.Candidates, l.rows...)
	found.Lengths = append(found.Lengths, int32(len(l.rows)))
}
