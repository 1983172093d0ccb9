package neighbour

import (
	"math"
	"slices"

	"importances/core/internal/kernel"
)

// errorMargin says how far two coarse distances from one row can be out of their true order.
type errorMargin struct{ factor, offset float32 }

// margin is twice the error of one distance, since either of the two can err. It takes a little more than twice,
// and four unit roundoffs, to cover the products of errors and the rounding in widen itself.
func (r *QuantisedRows) margin(position int) errorMargin {
	m := errorMargin{factor: 1, offset: 2.01 * r.AbsoluteError[position]}
	if !m.exact() {
		m.factor = 1 + 4*unitRoundoff + 3*r.RelativeError
	}
	return m
}

// widen gives the greatest coarse distance of a row that may truly be as near as one at the given coarse distance.
func (m errorMargin) widen(distance float32) float32 { return distance*m.factor + m.offset }

// exact reports whether the coarse distances are the true ones, and whole numbers.
func (m errorMargin) exact() bool { return m.offset == 0 }

const (
	// admitAll is the limit of a shortlist that has no bound yet. Only an infinite distance exceeds it.
	admitAll = math.MaxFloat32
	// admitNone is below every distance. It is the limit of the shortlists that pad a tile.
	admitNone = -1
)

var infinity = float32(math.Inf(1))

// kthBounds tracks the k-th least coarse distance of many shortlists, and so which rows may be among their k nearest.
//
// There is a shortlist for each List of each row. They are numbered by range of rows, then by List, then by position,
// with each range padded to whole tiles. A shortlist must be offered equally near rows in order of position.
type kthBounds struct {
	// limits holds the greatest distance that each shortlist still admits.
	limits []float32
	specs  []shortlistSpec
	// least holds each shortlist's k least distances, as kernel.InsertSorted takes them.
	least []float32
	// tieBreak is taken off each limit. If distances are exact whole numbers it is a half, because a later row loses
	// a tie and need not be admitted. Otherwise it is 0.
	tieBreak float32
}

// shortlistSpec holds what is constant about a shortlist. It is zero for padding.
type shortlistSpec struct {
	margin errorMargin
	k      int32
	// start is the index of its part of least.
	start int32
}

// size is the length of its part of least: a sentinel, and k distances with their padding.
func (s shortlistSpec) size() int { return 1 + kernel.RoundUp(int(s.k), kernel.Unroll) }

// shortlistOf numbers a shortlist of one of the range's positions, by the index of its List.
func (r rowRange) shortlistOf(list, position int) int { return list*r.padded() + position - r.From }

// reset starts empty shortlists for some ranges of rows, in the memory that it has.
func (b *kthBounds) reset(input *searchInput, ranges ...rowRange) {
	*b = kthBounds{limits: b.limits[:0], specs: b.specs[:0], least: b.least[:0]}
	for _, rows := range ranges {
		for _, list := range input.Lists {
			spec := shortlistSpec{k: int32(list.K)}
			empty := slices.Repeat([]float32{infinity}, spec.size())
			empty[0] = 0
			for position := rows.From; position < rows.To; position++ {
				spec.margin = input.Rows.margin(position)
				spec.start = int32(len(b.least))
				b.limits = append(b.limits, admitAll)
				b.specs = append(b.specs, spec)
				b.least = append(b.least, empty...)
			}
			for range rows.padded() - (rows.To - rows.From) {
				b.limits = append(b.limits, admitNone)
				b.specs = append(b.specs, shortlistSpec{})
			}
		}
	}
	if b.specs[0].margin.exact() {
		b.tieBreak = 0.5
	}
}

// admit counts a distance that is within a shortlist's limit, and lowers the limit if it can.
func (b *kthBounds) admit(shortlist int, distance float32) {
	spec := b.specs[shortlist]
	least := b.least[spec.start:][:spec.size()]
	kernel.InsertSorted(least, distance)
	limit := spec.margin.widen(least[spec.k]) - b.tieBreak
	// The minimum is taken on the bits, which needs no branch. As signed integers they order as the floats do, except
	// among negative limits, which all admit nothing.
	newBits := int32(math.Float32bits(limit))
	oldBits := int32(math.Float32bits(b.limits[shortlist]))
	b.limits[shortlist] = math.Float32frombits(uint32(min(newBits, oldBits)))
}

// stillCandidate reports whether a row that was admitted may still be among the nearest.
func (b *kthBounds) stillCandidate(shortlist int, distance float32) bool {
	return distance <= b.limits[shortlist]+b.tieBreak
}

// kth is the k-th least distance admitted, or infinity if there have been fewer.
func (b *kthBounds) kth(shortlist int) float32 {
	spec := b.specs[shortlist]
	return b.least[spec.start+spec.k]
}
