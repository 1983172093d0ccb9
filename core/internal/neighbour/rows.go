package neighbour

import (
	"importances/core/internal/kernel"
	"importances/core/table"
)

// Width is the length of a row, padding included.
func (s *Space) Width() int { return len(s.Caps) }

// Point gives a row's coordinates from the Matrix.
func (s *Space) Point(row int32) []float64 { return s.Matrix()[int(row)*s.Width():][:s.Width()] }

// Row is Point for a caller that may need only a few rows. It may use buffer, which must have the Width and be zero at first.
func (s *Space) Row(row int32, buffer []float64) []float64 {
	// Gathering a row from the columns misses the cache for each of them. By the time that half as many rows have
	// been fetched as there are, copying them all in order is judged to be quicker.
	s.fetched++
	if s.matrix != nil || s.fetched > s.rows/2 {
		return s.Point(row)
	}
	for c := range s.axes {
		a := &s.axes[c]
		if len(a.Codes) > 0 {
			buffer[c] = table.CodeAsNumber(a.Codes[row])
		} else {
			buffer[c] = kernel.Scaled(a.Numbers[row], a.halfLow, a.halfRange, a.weight)
		}
	}
	return buffer
}

// Matrix gives every row's coordinates, one row after another.
func (s *Space) Matrix() []float64 {
	if s.matrix == nil {
		s.matrix = make([]float64, s.Width()*s.rows)
		s.transpose(s.matrix, 0, s.Width())
	}
	return s.matrix
}

// transposeRows is the number of rows that transpose takes at a time, so that those being written stay in the
// cache. It is a power of two.
const transposeRows = 128

// transpose writes width coordinates of every row, from the axis first on, one row after another.
// The width is a multiple of widthMultiple, and coordinates past the last axis are zero.
func (s *Space) transpose(dst []float64, first, width int) {
	var block [widthMultiple][transposeRows]float64
	for from := 0; from < s.rows; from += transposeRows {
		to := min(from+transposeRows, s.rows)
		for column := 0; column < width; column += widthMultiple {
			for c := range block {
				index := first + column + c
				if index < len(s.axes) {
					s.axes[index].coordinates(block[c][:], from, to)
				} else {
					clear(block[c][:])
				}
			}
			for r := range to - from {
				r &= transposeRows - 1 // changes nothing, but shows the compiler that r is in bounds
				cells := (*[widthMultiple]float64)(dst[(from+r)*width+column:])
				cells[0], cells[1], cells[2], cells[3] = block[0][r], block[1][r], block[2][r], block[3][r]
				cells[4], cells[5], cells[6], cells[7] = block[4][r], block[5][r], block[6][r], block[7][r]
			}
		}
	}
}
