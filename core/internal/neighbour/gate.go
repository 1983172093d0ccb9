package neighbour

import (
	"math"
	"slices"

	"importances/core/internal/kernel"
)

// candidate is a coarse distance's bits above a position, so that candidates sort as plain numbers.
type candidate uint64

func newCandidate(distance float32, position int) candidate {
	return candidate(math.Float32bits(distance))<<32 | candidate(position)
}

func (c candidate) position() int32   { return int32(uint32(c)) }
func (c candidate) distance() float32 { return math.Float32frombits(uint32(c >> 32)) }

// margin is the error of one query's coarse distances.
type margin struct{ factor, slack float32 }

// margin leaves room for the rounding of widen itself.
func (r *Ruler) margin(position int) margin {
	m := margin{factor: 1, slack: 2.01 * r.Slack[position]}
	if !m.exact() {
		m.factor = 1 + 0x1p-22 + 3*r.Relative
	}
	return m
}

// widen gives the greatest coarse distance of a row that may truly be as near as one at d.
func (m margin) widen(d float32) float32 { return d*m.factor + m.slack }

func (m margin) exact() bool { return m.slack == 0 }

// open is the limit of a list that knows no rows yet, and closed that of one that wants none.
const (
	open   = math.MaxFloat32
	closed = -1
)

var infinity = float32(math.Inf(1))

// gates decide which rows may be among the k nearest of each of many lists: for some stretches, those of every
// List in turn, by padded position. A list must be offered equally near rows in order of position.
type gates struct {
	// limits holds the greatest distance that each list still admits.
	limits []float32
	each   []gate
	// least holds each list's k least distances, as kernel.Insert takes them.
	least []float32
	// tie is taken off a limit if distances are exact, since a later row then loses a tie.
	tie float32
}

// gate has a list's margin, its k, and its place in least.
type gate struct {
	margin
	k, at int32
}

func (g gate) width() int { return 1 + kernel.RoundUp(int(g.k), kernel.Unroll) }

func (g *gates) reset(f *field, sides ...stretch) {
	g.limits, g.each, g.least, g.tie = g.limits[:0], g.each[:0], g.least[:0], 0
	for _, side := range sides {
		for _, s := range f.Lists {
			one := gate{k: int32(s.K), at: int32(len(g.least))}
			empty := slices.Repeat([]float32{infinity}, one.width())
			empty[0] = 0
			for position := side.From; position < side.To; position++ {
				one.margin = f.Ruler.margin(position)
				g.limits, g.each = append(g.limits, open), append(g.each, one)
				g.least, one.at = append(g.least, empty...), one.at+int32(len(empty))
			}
			for range side.padded() - (side.To - side.From) {
				g.limits, g.each = append(g.limits, closed), append(g.each, gate{})
			}
		}
	}
	if g.each[0].exact() {
		g.tie = 0.5
	}
}

// admit counts a distance that is within a list's limit.
func (g *gates) admit(list int, distance float32) {
	one := g.each[list]
	least := g.least[one.at:][:one.width()]
	kernel.Insert(least, distance)
	// As bits, which have the same order, so that no branch has to guess.
	limit := int32(math.Float32bits(one.widen(least[one.k]) - g.tie))
	g.limits[list] = math.Float32frombits(uint32(min(limit, int32(math.Float32bits(g.limits[list])))))
}

// keeps reports whether a row that was admitted may still be among the nearest.
func (g *gates) keeps(list int, distance float32) bool { return distance <= g.limits[list]+g.tie }

func (g *gates) kth(list int) float32 { return g.least[g.each[list].at+g.each[list].k] }
