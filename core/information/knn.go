package information

import (
	"errors"
	"math"
	"sync"

	"gonum.org/v1/gonum/mathext"

	"importances/core/internal/order"
	"importances/core/table"
)

// This file holds what the two k-nearest-neighbour estimators, Kraskov and Ross, share.

// Neighbours is k, the number of neighbours from which information is estimated without bins.
// It is scikit-learn's default. A larger k would give less variance and more bias.
// The search in kdTree is written for this value.
const Neighbours = 3

// ErrTooFew is returned if too few rows have both values, or if a number does not vary among them.
var ErrTooFew = errors.New("too few rows have both values, or they do not vary")

// Estimate is mutual information estimated from the distances to nearest neighbours.
type Estimate struct {
	// Nats is never below 0.
	Nats float64
	// Tied is set if some values were equal. The estimators assume that none are, so values are jittered by a tiny
	// amount. The jitter depends only on the data, which keeps the estimate repeatable.
	Tied bool
}

// workspace is memory that one estimate leaves to the next.
type workspace struct {
	// x, y and codes hold the rows that are used, and seeds holds the random bits of their jitter.
	x, y   []float64
	codes  []int32
	seeds  []uint64
	copies order.RepeatCounter

	xMarginal, yMarginal marginal
	byClass              classValues
	// radii holds each row's distance to its k-th nearest neighbour, in the order of a marginal.
	radii []float64
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// distanceBits is |a - b| as the bits of a float64. They have the same order as the distances, and the min and max
// of integers compile without a branch.
func distanceBits(a, b float64) uint64 { return math.Float64bits(math.Abs(a - b)) }

// indicator is 1 for true and 0 for false. It compiles without a branch, so it suits a condition that the processor
// cannot predict.
func indicator(condition bool) int {
	n := 0
	if condition {
		n = 1
	}
	return n
}

// digammaLookup holds ψ(n) at index n, by the recurrence ψ(n) = ψ(n-1) + 1/(n-1). Its size is a judgement:
// 16 kB covers most counts of neighbours.
var digammaLookup = func() (values [2048]float64) {
	values[1] = mathext.Digamma(1)
	for n := 2; n < len(values); n++ {
		values[n] = values[n-1] + 1/float64(n-1)
	}
	return values
}()

// digamma is ψ(n), the derivative of ln Γ, for n ≥ 1.
func digamma(n int) float64 {
	if uint(n) < uint(len(digammaLookup)) {
		return digammaLookup[n]
	}
	return mathext.Digamma(float64(n))
}

// positionSteps is the number of steps into which positionHasher cuts a column's range: far more than the jitter can
// tell apart, and few enough that rounding errors almost never cross one. It is not whole, so that halves and quarters
// of the range fall on no border.
const positionSteps = 1e10 + 0.618

// positionHasher hashes a value by its position in its column's range, which no change of unit moves.
func positionHasher(column []float64) func(value float64) uint64 {
	// Everything is halved, so that no difference overflows.
	span := table.SpanOf(column)
	halfLow := span.Low / 2
	halfRange := max(span.High/2-halfLow, math.SmallestNonzeroFloat64)
	return func(value float64) uint64 {
		position := (value/2 - halfLow) / halfRange
		return order.Mix(uint64(int64(position*positionSteps+0.5)) + 1)
	}
}
