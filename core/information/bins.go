package information

import "importances/core/internal/order"

const (
	// DefaultBins is the number of bins that reports use unless told otherwise: the customary deciles.
	DefaultBins = 10
	// MaxBins is the most bins that reports take. It keeps the table of two binned columns to about a million cells.
	MaxBins = 1000
)

// Bins puts numbers into the given number of bins (at least 1) of about equal count, which is known as
// equal-frequency or quantile binning. It returns each row's bin, or -1 for NaN, and the number of bins made.
//
// Equal values share a bin, and a column with few values gets a bin for each. A value common enough to fill
// a bin gets its own, and the other values share the rest.
func Bins(values []float64, bins int) (codes []int32, made int) {
	sorted := order.Sort(values)
	cuts := sorted.QuantileCuts(max(bins, 1))
	codes = order.AssignBins(make([]int32, len(values)), sorted, cuts)
	return codes, len(cuts)
}
