package model

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"importances/core/internal/order"
	"importances/core/table"
)

// outcome is the target as a model learns it: either Classes, or Numbers of mean 0 and variance 1.
//
// A model's predictions are Width values for each row in turn: the probability of each class, or the one number.
type outcome struct {
	Classes []int32
	Numbers []float64
	Width   int
}

// How a numeric target is winsorised, so that a few wild rows cannot decide. These are judgements.
const (
	// One row in rowsPerWildRow at each end, and at least leastWildRows, take the value of the next.
	rowsPerWildRow = 200
	leastWildRows  = 2
	// No value lies further than fenceSpans times the span of the middle nine tenths outside that span.
	fenceSpans = 3
)

func newOutcome(target *table.Column) outcome {
	if target.Kind == table.Categorical {
		return outcome{Classes: target.Codes, Width: len(target.Levels)}
	}
	values := table.Rescale(winsorised(target.Numbers))
	mean, deviation := stat.PopMeanStdDev(values, nil)
	for row := range values {
		values[row] = (values[row] - mean) / max(deviation, math.SmallestNonzeroFloat64)
	}
	return outcome{Numbers: values, Width: 1}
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
	if o.Numbers != nil {
		return slices.Repeat([]float64{stat.Mean(table.Gather(o.Numbers, train), nil)}, o.rows())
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
	if o.Numbers != nil {
		residual := o.Numbers[row] - predictions[row]
		return residual * residual
	}
	return -math.Log(max(predictions[int(row)*o.Width+int(o.Classes[row])], leastProbability))
}

// loss is the sum of rowLoss over some rows.
func (o *outcome) loss(predictions []float64, rows []int32) float64 {
	sum := 0.0
	if o.Numbers != nil {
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
			product *= predictions[int(row)*o.Width+int(o.Classes[row])] + leastProbability
		}
		sum -= math.Log(product)
	}
	return sum
}

// slope is how a row's loss, or that of some rows together, changes with the prediction.
type slope struct {
	// residual is the target less its prediction: the negative gradient.
	residual float64
	// weight is the residual's variance if the prediction is right: the second derivative.
	weight float64
}

func (s slope) plus(other slope) slope {
	return slope{s.residual + other.residual, s.weight + other.weight}
}

func (s slope) minus(other slope) slope {
	return slope{s.residual - other.residual, s.weight - other.weight}
}

// contrast divides the classes in two, for one tree or test: it has 1 for each class on one side, and 0 for the others.
//
// A tree's shape is found for one contrast, and its leaves then serve all classes. So a round costs one tree, however
// many classes there are. The idea is that of SketchBoost (Iosipoi and Vakhrushev 2022).
func (o *outcome) contrast(number int) []float64 {
	sides := make([]float64, o.Width)
	sides[number%o.Width] = 1
	// Beyond a few classes, each by itself would take too many turns, so some others join it at random.
	if o.Width > maxContrasts {
		for class := range sides {
			if class != (number+1)%o.Width && order.Mix(uint64(number*o.Width+class+1))&1 == 1 {
				sides[class] = 1
			}
		}
	}
	return sides
}

// maxContrasts is the most that are tested for each column.
const maxContrasts = 6

// contrasts is the number that it takes to see all there is, or as many as are affordable.
func (o *outcome) contrasts() int {
	if o.Width <= 2 {
		return 1
	}
	return min(o.Width, maxContrasts)
}

// writeSlopes fills in the slope of each of some rows, for a contrast.
func (o *outcome) writeSlopes(slopes []slope, predictions []float64, rows []int32, contrast []float64) {
	if o.Numbers != nil {
		for _, row := range rows {
			slopes[row] = slope{residual: o.Numbers[row] - predictions[row], weight: 1}
		}
		return
	}
	for _, row := range rows {
		onSide := 0.0
		for class, probability := range predictions[int(row)*o.Width:][:len(contrast)] {
			onSide += contrast[class] * probability
		}
		slopes[row] = slope{residual: contrast[o.Classes[row]] - onSide, weight: onSide * (1 - onSide)}
	}
}

// ridge is added to a leaf's weight, which shrinks the steps of small leaves.
const ridge = 6

// step moves the predictions of a leaf's rows by a part of the Newton step that its training rows call for.
// The others are rows that the leaf does not learn from.
func (o *outcome) step(predictions []float64, learningRate float64, train, others []int32) {
	if o.Numbers != nil {
		o.stepNumbers(predictions, learningRate, train, others)
	} else {
		o.stepClasses(predictions, learningRate, train, others)
	}
}

func (o *outcome) stepNumbers(predictions []float64, learningRate float64, train, others []int32) {
	residual := 0.0
	for _, row := range train {
		residual += o.Numbers[row] - predictions[row]
	}
	step := learningRate * residual / (float64(len(train)) + ridge)
	for _, rows := range [...][]int32{train, others} {
		for _, row := range rows {
			predictions[row] += step
		}
	}
}

// maxLogStep bounds a step of the log odds, which a class with nearly no weight in a leaf could make huge.
const maxLogStep = 2

// stepClasses multiplies probabilities, which is the same as adding to their logarithms and needs no exponential
// for each row.
func (o *outcome) stepClasses(predictions []float64, learningRate float64, train, others []int32) {
	sums := make([]slope, o.Width)
	for _, row := range train {
		sums[o.Classes[row]].residual++
		for class, probability := range predictions[int(row)*o.Width:][:len(sums)] {
			sums[class].residual -= probability
			sums[class].weight += probability * (1 - probability)
		}
	}
	factors := make([]float64, o.Width)
	// The classes' steps overlap, which Friedman allows for by this part.
	part := learningRate * float64(o.Width-1) / float64(o.Width)
	for class, sum := range sums {
		logStep := min(max(part*sum.residual/(sum.weight+ridge), -maxLogStep), maxLogStep)
		// The last bit of Exp differs between processors, and could decide between two equally good splits.
		factors[class] = float64(float32(math.Exp(logStep)))
	}
	for _, rows := range [...][]int32{train, others} {
		for _, row := range rows {
			probabilities := predictions[int(row)*o.Width:][:len(factors)]
			total := 0.0
			for class, factor := range factors {
				probabilities[class] *= factor
				total += probabilities[class]
			}
			scale := 1 / total
			for class := range probabilities {
				probabilities[class] *= scale
			}
		}
	}
}
