package correlation

import "importances/core/internal/order"

// Spearman is Pearson's correlation of the ranks of x and y, in [-1, 1]. It sees any steady rise or fall.
// Ranks are taken among the complete rows, and equal values get the mean of theirs.
func Spearman(x, y []float64) (float64, error) {
	if len(x) != len(y) {
		return 0, ErrLengths
	}
	x, y = complete(x, y)
	var sorted order.Sorted
	return Pearson(sorted.Sort(x).Ranks(x), sorted.Sort(y).Ranks(y))
}
