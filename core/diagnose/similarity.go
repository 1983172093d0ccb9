package diagnose

import (
	"math"
	"slices"

	"importances/core/correlation"
	"importances/core/internal/order"
	"importances/core/problem"
	"importances/core/table"
)

// When two columns are much the same. These are judgements that prefer missing a pair to calling a useful column
// redundant.
const (
	// sameCorrelation is the rank correlation that they must reach.
	sameCorrelation = 0.95
	// They must both have a value in two thirds of the rows where either has.
	overlapNumerator, overlapDenominator = 2, 3
	// dominantShare is the part of the rows from which one value could make a correlation by itself.
	dominantShare = 0.3
	// leastOtherRows is how many rows must differ from the commonest value, for agreement to mean anything.
	leastOtherRows = 10
	// A column can be a recoding only if its values have rowsPerCode rows each on average. More than maxNumericCodes
	// numbers are measurements, not codes.
	rowsPerCode     = 4
	maxNumericCodes = 30
)

// hashPartition hashes which rows share a value, which is the same for any one-to-one recoding of a column.
// That is telling only if values repeat, and if more than a few rows differ from the commonest.
func hashPartition(values []float64, kind table.Kind) (hash uint64, telling bool) {
	limit := len(values) / rowsPerCode
	if kind != table.Categorical {
		limit = min(limit, maxNumericCodes)
	}
	ids := order.NewKeyIndex(limit + 1)
	counts := make([]int, limit+1)
	for _, value := range values {
		id := ids.ID(order.HashNumber(value))
		if int(id) == limit {
			return 0, false
		}
		counts[id]++
		hash = order.Mix(hash + uint64(id) + 1)
	}
	return hash, len(values)-slices.Max(counts) >= leastOtherRows
}

const (
	sketchRows = 64
	// sketchCorrelation lets nearly every pair of sameCorrelation through: on Fisher's z scale it is six standard
	// errors lower, for so many rows.
	sketchCorrelation = 0.78
)

// sketch is the ranks of a column's first rows, centred and of unit length, with 0 for missing. The dot product of
// two sketches is a quick estimate of their rank correlation.
type sketch [sketchRows]float32

func sketchOf(values []float64) sketch {
	var ranks [sketchRows]float64
	sorted := order.Sort(values[:min(len(values), sketchRows)])
	sorted.Ranks(ranks[:])
	meanRank := float64(len(sorted.Rows)+1) / 2
	squares := 0.0
	for _, row := range sorted.Rows {
		squares += (ranks[row] - meanRank) * (ranks[row] - meanRank)
	}
	length := math.Sqrt(max(squares, 1))
	var s sketch
	for _, row := range sorted.Rows {
		s[row] = float32((ranks[row] - meanRank) / length)
	}
	return s
}

// resembles reports whether two columns may be much the same. It runs for every pair, so its loop is unrolled.
func (s *sketch) resembles(other *sketch) bool {
	var dot float32
	for i := 0; i < sketchRows; i += 8 {
		x, y := (*[8]float32)(s[i:]), (*[8]float32)(other[i:])
		firstFour := (x[0]*y[0] + x[1]*y[1]) + (x[2]*y[2] + x[3]*y[3])
		lastFour := (x[4]*y[4] + x[5]*y[5]) + (x[6]*y[6] + x[7]*y[7])
		dot += firstFour + lastFour
	}
	return dot*dot >= sketchCorrelation*sketchCorrelation
}

// muchTheSame asks for a high rank correlation that is not due to one value that many rows share, such as the 0 in
// two measures of a swimming pool.
func muchTheSame(x, y []float64) bool {
	if !presentTogether(x, y) || !highlyCorrelated(x, y) {
		return false
	}
	modeX, shareX := mode(x)
	modeY, shareY := mode(y)
	if min(shareX, shareY) < dominantShare {
		return true
	}
	var otherX, otherY []float64
	for row := range x {
		if x[row] != modeX || y[row] != modeY {
			otherX = append(otherX, x[row])
			otherY = append(otherY, y[row])
		}
	}
	if len(otherX) < leastOtherRows {
		return false
	}
	// Without its commonest value, a column of two has no order left to compare.
	return isBinary(x) && isBinary(y) || highlyCorrelated(otherX, otherY)
}

func presentTogether(x, y []float64) bool {
	both, either := 0, 0
	for row := range x {
		hasX, hasY := !math.IsNaN(x[row]), !math.IsNaN(y[row])
		if hasX || hasY {
			either++
		}
		if hasX && hasY {
			both++
		}
	}
	return both >= problem.EnoughRows && overlapDenominator*both >= overlapNumerator*either
}

func highlyCorrelated(x, y []float64) bool {
	r, err := correlation.Spearman(x, y)
	return err == nil && math.Abs(r) >= sameCorrelation
}

func isBinary(values []float64) bool {
	column := table.Numbers("", values)
	return column.Distinct(3) == 2
}

// mode gives the commonest value, and its share of those that are not missing.
func mode(values []float64) (value, share float64) {
	sorted := order.Sort(values)
	var start, most int32
	for _, end := range sorted.Ends {
		if end-start > most {
			value = values[sorted.Rows[start]]
			most = end - start
		}
		start = end
	}
	return value, float64(most) / float64(len(sorted.Rows))
}
