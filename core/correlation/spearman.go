package correlation

import "importances/core/internal/order"

// Spearman is the rank correlation ρ of x and y, in [-1, 1]: Pearson's correlation of their ranks. It sees any
// steady rise or fall. Ranks are taken among the complete rows, and equal values get the mean of theirs.
// It returns the same errors as Pearson.
func Spearman(x, y []float64) (float64, error) {
	if len(x) != len(y) {
		return 0, ErrLengths
	}
	x, y = completeRows(x, y)
	// These are copies, so the ranks can overwrite them.
	var sorted order.Sorted
	xRanks := sorted.Sort(x).Ranks(x)
	yRanks := sorted.Sort(y).Ranks(y)
	return Pearson(xRanks, yRanks)
}
