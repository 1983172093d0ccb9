// Package correlation measures how strongly two columns go together, on a scale from 0 (or -1) to 1.
//
// NaN is a missing number and a negative code a missing category. A row that lacks either value is left out,
// which is known as pairwise deletion. No function changes its input.
package correlation

import (
	"errors"
	"math"
)

// The reasons for which a correlation is undefined.
var (
	ErrLengths  = errors.New("the two columns differ in length")
	ErrTooFew   = errors.New("fewer than two rows have both values")
	ErrConstant = errors.New("one of the two does not vary where both have values")
)

// minRows is the fewest rows in which a column can vary.
const minRows = 2

// completeRows copies the rows that have both values. y must be as long as x.
func completeRows(x, y []float64) (keptX, keptY []float64) {
	y = y[:len(x)]
	keptX = make([]float64, 0, len(x))
	keptY = make([]float64, 0, len(x))
	for i := range x {
		if !math.IsNaN(x[i]) && !math.IsNaN(y[i]) {
			keptX = append(keptX, x[i])
			keptY = append(keptY, y[i])
		}
	}
	return keptX, keptY
}
