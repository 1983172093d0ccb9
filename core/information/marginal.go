package information

import (
	"math"

	"importances/core/internal/order"
	"importances/core/table"
)

// marginal is one numeric column as the nearest-neighbour estimators see it: standardised, jittered and sorted.
// A rank is a position in that order, from 0. The zero value is ready for set, which reuses its memory.
type marginal struct {
	// rows and values hold the row and the value at each rank.
	rows   []int32
	values []float64
	// padded is the memory of values, with -Inf before them and +Inf after.
	padded []float64
	// tied is set if two neighbouring values were equal before the jitter.
	tied bool

	// Working memory for set.
	byRow  []float64
	sorted order.Sorted
}

// jitterSize is the most that a value is moved to break ties, in standard deviations. Kraskov, Stögbauer and
// Grassberger (2004) suggest noise of this size, and scikit-learn adds it too.
const jitterSize = 1e-10

// seedHalf says which 32 bits of each row's seed make its jitter. It is the shift that brings them to the bottom.
type seedHalf uint

const (
	lowHalf  seedHalf = 0
	highHalf seedHalf = 32
)

// set replaces the content of m with the column x, which has no NaN and has a seed for each row.
// It reports whether x varies. If not, m is of no use.
func (m *marginal) set(x []float64, seeds []uint64, half seedHalf) (varies bool) {
	m.byRow = order.Resize(m.byRow, len(x))
	byRow := m.byRow
	if !scaleToRange(byRow, x) {
		return false
	}
	mean, variance := orderFreeMoments(byRow)
	scale := 1 / math.Sqrt(variance)
	seeds = seeds[:len(byRow)]
	for row, v := range byRow {
		random := int32(seeds[row] >> (half & 63)) // uniform from -2^31 up to 2^31
		byRow[row] = (v-mean)*scale + float64(random)*(jitterSize*0x1p-31)
	}

	rows := m.sorted.Sort(byRow).Rows
	padded := order.Resize(m.padded, len(rows)+2)
	padded[0] = math.Inf(-1)
	padded[len(rows)+1] = math.Inf(1)
	values := padded[1:][:len(rows)]
	for rank, row := range rows {
		values[rank] = byRow[row]
	}
	m.rows, m.values, m.padded = rows, values, padded
	m.tied = hasEqualNeighbours(x, rows)
	return true
}

// scaleToRange writes (x - min) / (max - min) to dst. It reports whether x varies, and writes nothing if not.
func scaleToRange(dst, x []float64) (varies bool) {
	// Everything is halved, so that no difference overflows.
	span := table.SpanOf(x)
	halfLow := span.Low / 2
	halfRange := span.High/2 - halfLow
	if !(halfRange > 0) {
		return false
	}
	dst = dst[:len(x)]
	for row, v := range x {
		dst[row] = (v/2 - halfLow) / halfRange
	}
	return true
}

// orderFreeMoments returns the mean and the population variance of values in [0, 1]. It sums in fixed point, where
// addition is exact, so that the order of the rows cannot change a bit of the result.
func orderFreeMoments(values []float64) (mean, variance float64) {
	n := float64(len(values))
	// With 32 bits after the point, a sum of fewer than 2^31 values fits.
	var sum uint64
	for _, v := range values {
		sum += uint64(int64(v * 0x1p32))
	}
	mean = float64(sum) / n * 0x1p-32

	// Squares can be tiny, so they get every bit that keeps their sum within 2^62.
	fixedPointOne := math.Exp2(math.Floor(62 - math.Log2(n)))
	var sumOfSquares uint64
	for _, v := range values {
		deviation := v - mean
		sumOfSquares += uint64(int64(deviation * deviation * fixedPointOne))
	}
	return mean, float64(sumOfSquares) / fixedPointOne / n
}

// hasEqualNeighbours reports whether x has the same value in any two consecutive entries of rows.
func hasEqualNeighbours(x []float64, rows []int32) bool {
	previous := math.NaN()
	for _, row := range rows {
		if x[row] == previous {
			return true
		}
		previous = x[row]
	}
	return false
}

// searchGrowth is the number of ranks on either side that a search tries first, and the factor by which that grows.
// It must be a power of two. Its size is a judgement that changes no result: it trades rounds of growth, whose
// branches are hard to predict, against steps of bisection, which have none.
const searchGrowth = 16

// sumDigammaOfCounts is Σ ψ(n_i) over the ranks i, where n_i counts the values that are nearer than radii[i] to
// the value at rank i, itself included.
func (m *marginal) sumDigammaOfCounts(radii []float64) float64 {
	// An index past either end is clamped to the infinity there, which is never near.
	padded := m.padded
	last := len(padded) - 1
	sum := 0.0
	for rank, radius := range radii {
		// The values from low to high are known to be near.
		low, high := rank+1, rank+1
		v := padded[low]

		// An exponential search finds a step that leaves the radius on both sides.
		step := searchGrowth
		for v-padded[max(low-step, 0)] < radius || padded[min(high+step, last)]-v < radius {
			step *= searchGrowth
		}
		// Bisection then takes each smaller step that stays inside. The mask -indicator is all ones or none.
		for step >>= 1; step > 0; step >>= 1 {
			nearBelow := v-padded[max(low-step, 0)] < radius
			low -= step & -indicator(nearBelow)
			nearAbove := padded[min(high+step, last)]-v < radius
			high += step & -indicator(nearAbove)
		}
		sum += digamma(high - low + 1)
	}
	return sum
}
