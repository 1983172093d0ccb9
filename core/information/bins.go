package information

import "importances/core/internal/order"

// DefaultBins is the number of bins that reports use unless told otherwise, and MaxBins the most they take.
const (
	DefaultBins = 10
	MaxBins     = 1000
)

// Bins puts numbers into the given number of bins (at least 1) of about equal count. It returns each row's
// bin, or -1 for NaN, and the number of bins made.
//
// Equal values share a bin, and a column with few values gets a bin for each. A value common enough to fill
// a bin gets its own, and the other values share the rest.
func Bins(values []float64, bins int) (codes []int32, made int) {
	sorted := order.Sort(values)
	cuts := sorted.Cuts(max(bins, 1))
	return order.Bin(make([]int32, len(values)), sorted, cuts), len(cuts)
}
