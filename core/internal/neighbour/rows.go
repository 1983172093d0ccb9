package neighbour

import (
	"importances/core/internal/kernel"
	"importances/core/table"
)

// lay writes some coordinates of every row, from the first on and in whole eights, one row after another.
func (s *Space) lay(dst []float64, first, width int) []float64 {
	const block = 128 // rows at a time, so that the rows being written stay in the cache
	var buffer [2 * kernel.Unroll][block]float64
	for from := 0; from < s.rows; from += block {
		to := min(from+block, s.rows)
		for column := 0; column < width; column += len(buffer) {
			for c := range buffer {
				if at := first + column + c; at < len(s.axes) {
					s.axes[at].stretch(buffer[c][:], from, to)
				} else {
					clear(buffer[c][:])
				}
			}
			for r := range to - from {
				r &= block - 1
				cells := (*[len(buffer)]float64)(dst[(from+r)*width+column:])
				cells[0], cells[1], cells[2], cells[3] = buffer[0][r], buffer[1][r], buffer[2][r], buffer[3][r]
				cells[4], cells[5], cells[6], cells[7] = buffer[4][r], buffer[5][r], buffer[6][r], buffer[7][r]
			}
		}
	}
	return dst
}

// Width is the length of a row, padding included.
func (s *Space) Width() int { return len(s.Caps) }

// Row gives a row's coordinates. It may use buffer, which must have the Width and be zero at first.
func (s *Space) Row(row int32, buffer []float64) []float64 {
	if s.fetched++; s.fetched > s.rows/2 || s.dense != nil {
		return s.Rows()[int(row)*len(buffer):][:len(buffer)]
	}
	for c := range s.axes {
		if a := &s.axes[c]; len(a.Codes) > 0 {
			buffer[c] = table.CodeAsNumber(a.Codes[row])
		} else {
			buffer[c] = kernel.Scaled(a.Numbers[row], a.low, a.span, a.weight)
		}
	}
	return buffer
}

// Rows gives every row's coordinates, one row after another.
func (s *Space) Rows() []float64 {
	if s.dense == nil {
		s.dense = s.lay(make([]float64, s.Width()*s.rows), 0, s.Width())
	}
	return s.dense
}
