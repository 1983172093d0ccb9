package model

import (
	"math"

	"importances/core/internal/order"
)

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
	return min(o.Width, maxContrasts)
}

// writeSlopes fills in the slope of each of some rows, for a contrast.
func (o *outcome) writeSlopes(slopes []slope, predictions []float64, rows []int32, contrast []float64) {
	numbers := o.Numbers
	switch o.Kind {
	case amounts:
		for _, row := range rows {
			slopes[row] = slope{residual: numbers[row] - predictions[row], weight: 1}
		}
	case twoClasses:
		for _, row := range rows {
			slopes[row] = slopeOfClass(numbers[row], predictions[row])
		}
	case manyClasses:
		for _, row := range rows {
			onSide := 0.0
			for class, probability := range predictions[int(row)*o.Width:][:len(contrast)] {
				onSide += contrast[class] * probability
			}
			slopes[row] = slopeOfClass(contrast[o.Classes[row]], onSide)
		}
	}
}

// slopeOfClass is for a row that is in a class (1) or not (0).
func slopeOfClass(isIn, probability float64) slope {
	return slope{residual: isIn - probability, weight: probability * (1 - probability)}
}

// ridge is added to a leaf's weight, which shrinks the steps of small leaves.
const ridge = 6

// step moves the predictions of a leaf's rows by a part of the Newton step that its training rows call for, whose
// slopes have the given sum. The others are rows that the leaf does not learn from.
func (o *outcome) step(predictions []float64, learningRate float64, sum slope, train, others []int32) {
	if o.Kind == manyClasses {
		o.stepClasses(predictions, learningRate, train, others)
		return
	}
	step := learningRate * sum.residual / (sum.weight + ridge)
	for _, rows := range [...][]int32{train, others} {
		if o.Kind == twoClasses {
			multiplyOdds(predictions, rows, factorOf(step))
			continue
		}
		for _, row := range rows {
			predictions[row] += step
		}
	}
}

// maxLogStep bounds a step of the log odds, which a class with nearly no weight in a leaf could make huge.
const maxLogStep = 2

// factorOf turns a step of the log odds into what they are multiplied by.
func factorOf(logStep float64) float64 {
	// The last bit of Exp differs between processors, and could decide between two equally good splits.
	return float64(float32(math.Exp(min(max(logStep, -maxLogStep), maxLogStep))))
}

func multiplyOdds(probabilities []float64, rows []int32, factor float64) {
	for _, row := range rows {
		raised := probabilities[row] * factor
		probabilities[row] = raised / (raised + (1 - probabilities[row]))
	}
}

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
		factors[class] = factorOf(part * sum.residual / (sum.weight + ridge))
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
