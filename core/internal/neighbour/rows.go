package neighbour

import (
	"importances/core/internal/kernel"
	"importances/core/internal/order"
)

func (s *Space) fillDense() {
	const block = 128 // rows at a time, so that the rows being written stay in the cache
	width, rows := s.Width(), order.Sequence(s.rows)
	s.dense = make([]float64, width*s.rows)
	var buffer [block]float64
	for from := 0; from < s.rows; from += block {
		for c := range s.axes {
			cells := s.dense[from*width+c:]
			for r, v := range s.axes[c].coordinates(buffer[:], rows[from:min(from+block, s.rows)]) {
				cells[r*width] = v
			}
		}
	}
}

// Width is the length of a row, padding included.
func (s *Space) Width() int { return len(s.Caps) }

// Row gives a row's coordinates. It may use buffer, which must have the Width and be zero at first.
func (s *Space) Row(row int32, buffer []float64) []float64 {
	if s.dense != nil {
		return s.dense[int(row)*len(buffer):][:len(buffer)]
	}
	for c := range s.axes {
		s.axes[c].coordinates(buffer[c:], []int32{row})
	}
	return buffer
}

// Rows gives every row's coordinates, one row after another.
func (s *Space) Rows() []float64 {
	if s.dense == nil {
		s.fillDense()
	}
	return s.dense
}

// Gaps adds up the gaps from a row to its neighbours, column by column.
type Gaps struct {
	*Space
	others []kernel.Other
	// here and there hold rows while the Space has no copy of them all.
	here, there []float64
}

// NewGaps makes a Gaps with no neighbours noted.
func (s *Space) NewGaps() *Gaps {
	return &Gaps{Space: s, here: make([]float64, s.Width()), there: make([]float64, s.Width())}
}

// Note lists a neighbour, with the weight of the gaps to it.
func (g *Gaps) Note(other int32, weight float64) {
	g.others = append(g.others, kernel.Other{At: int(other) * g.Width(), Weight: weight})
}

// Add adds the gaps from a row to the neighbours noted since the last call.
func (g *Gaps) Add(sums []float64, row int32) {
	point := g.Row(row, g.here)
	if g.dense != nil {
		g.AddGaps(sums, point, g.dense, g.others)
	} else {
		for _, other := range g.others {
			g.AddGaps(sums, point, g.Row(int32(other.At/g.Width()), g.there), []kernel.Other{{Weight: other.Weight}})
		}
	}
	g.others = g.others[:0]
}
