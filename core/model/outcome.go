package model

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"importances/core/internal/order"
	"importances/core/table"
)

// outcome is the target as a model learns it: Numbers, or else Classes.
//
// A model's predictions are Width values for each row in turn: one number, or the probability of each class.
type outcome struct {
	Kind    outcomeKind
	Numbers []float64
	Classes []int32
	Width   int
}

type outcomeKind int

const (
	// amounts have mean 0 and variance 1.
	amounts outcomeKind = iota
	// twoClasses are the numbers 0 and 1, and what is predicted is the probability of a 1.
	twoClasses
	manyClasses
)

// How a numeric target is winsorised, so that a few wild rows cannot decide. These are judgements.
const (
	// One row in rowsPerWildRow at each end, and at least leastWildRows, take the value of the next.
	rowsPerWildRow = 200
	leastWildRows  = 2
	// No value lies further than fenceSpans times the span of the middle nine tenths outside that span.
	fenceSpans = 3
)

func newOutcome(target *table.Column) outcome {
	if len(target.Levels) > 2 {
		return outcome{Kind: manyClasses, Classes: target.Codes, Width: len(target.Levels)}
	}
	if target.Kind == table.Categorical {
		rows := order.Sequence(target.Len())
		return outcome{Kind: twoClasses, Numbers: target.CodesAt(make([]float64, len(rows)), rows), Width: 1}
	}
	values := table.Rescale(winsorised(target.Numbers))
	mean, deviation := stat.PopMeanStdDev(values, nil)
	for row := range values {
		values[row] = (values[row] - mean) / max(deviation, math.SmallestNonzeroFloat64)
	}
	return outcome{Kind: amounts, Numbers: values, Width: 1}
}

// winsorised returns a copy with the extremes pulled in, as far as that leaves the values varied.
func winsorised(values []float64) []float64 {
	ascending := table.Gather(values, order.Sort(values).Rows)
	last := len(ascending) - 1
	wild := max(leastWildRows, len(ascending)/rowsPerWildRow)
	low, high := ascending[wild], ascending[last-wild]
	usualLow, usualHigh := ascending[last/20], ascending[last-last/20]
	if span := usualHigh - usualLow; span > 0 {
		low = max(low, usualLow-fenceSpans*span)
		high = min(high, usualHigh+fenceSpans*span)
	}
	pulledIn := slices.Clone(values)
	if low < high {
		for row, value := range values {
			pulledIn[row] = min(max(value, low), high)
		}
	}
	return pulledIn
}

func (o *outcome) rows() int { return max(len(o.Classes), len(o.Numbers)) }

// priorCount is added to each class, as in the Krichevsky–Trofimov estimator, so that an unseen one is not impossible.
const priorCount = 0.5

// baseline gives every row the prediction of a model that knows no column.
func (o *outcome) baseline(train []int32) []float64 {
	switch o.Kind {
	case amounts:
		return slices.Repeat([]float64{stat.Mean(table.Gather(o.Numbers, train), nil)}, o.rows())
	case twoClasses:
		ones := floats.Sum(table.Gather(o.Numbers, train))
		return slices.Repeat([]float64{(ones + priorCount) / (float64(len(train)) + 2*priorCount)}, o.rows())
	case manyClasses:
	}
	total := float64(len(train)) + priorCount*float64(o.Width)
	shares := slices.Repeat([]float64{priorCount / total}, o.Width)
	for _, row := range train {
		shares[o.Classes[row]] += 1 / total
	}
	return slices.Repeat(shares, o.rows())
}

// leastProbability bounds what one confident mistake can cost.
const leastProbability = 1e-6

// rowLoss is the squared error of a row's prediction, or its log loss in nats.
func (o *outcome) rowLoss(predictions []float64, row int32) float64 {
	if o.Kind == amounts {
		residual := o.Numbers[row] - predictions[row]
		return residual * residual
	}
	return -math.Log(max(o.probabilityOfOwnClass(predictions, row), leastProbability))
}

func (o *outcome) probabilityOfOwnClass(predictions []float64, row int32) float64 {
	if o.Kind == twoClasses {
		return 1 - math.Abs(o.Numbers[row]-predictions[row])
	}
	return predictions[int(row)*o.Width+int(o.Classes[row])]
}

// loss is the sum of rowLoss over some rows.
func (o *outcome) loss(predictions []float64, rows []int32) float64 {
	sum := 0.0
	if o.Kind == amounts {
		for _, row := range rows {
			sum += o.rowLoss(predictions, row)
		}
		return sum
	}
	// Logarithms are slow, so one is taken of each product of as many probabilities as cannot underflow.
	const factorsPerProduct = 32
	for some := range slices.Chunk(rows, factorsPerProduct) {
		product := 1.0
		for _, row := range some {
			product *= o.probabilityOfOwnClass(predictions, row) + leastProbability
		}
		sum -= math.Log(product)
	}
	return sum
}
