package selection

import (
	"context"
	"math"
	"slices"

	"importances/core/internal/neighbour"
	"importances/core/model"
	"importances/core/table"
)

// Nearest gives each test row's k nearest training rows, nearest first and other than itself, by Manhattan
// distance. Equally near ones are taken in the order given. Weights may be nil; otherwise none exceeds 1.
func Nearest(
	ctx context.Context, features []table.Column, weights []float64, rows int, split model.Split, k int,
) ([][]int32, error) {
	space, err := neighbour.New(ctx, features, rows, neighbour.Geometry{Weights: weights})
	if err != nil {
		return nil, err
	}
	oneClass := make([]int32, rows)
	query := neighbour.Query{
		Asked:      split.Test,
		Among:      split.Train,
		RowHashes:  table.RowHashes(features, rows),
		Labellings: [][]int32{oneClass},
		Lists:      []neighbour.List{{Label: neighbour.Own}},
		K:          k,
		Ordered:    true,
	}
	byRow := make([][]int32, rows)
	err = space.Search(ctx, query, func(row int32, nearest [][]int32) { byRow[row] = slices.Clone(nearest[0]) })
	return table.Gather(byRow, split.Test), err
}

// Predict is k-nearest-neighbour prediction of each test row's target, from its Nearest. For a number that is their
// mean. For classes it is the code with the most votes, each class's votes divided by its size so that a rare class
// can win. Of classes with equal votes, the one that has them first wins.
func Predict(nearest [][]int32, target *table.Column, split model.Split) []float64 {
	if target.Codes == nil {
		return neighbourMeans(nearest, target.Numbers)
	}
	return balancedVotes(nearest, target, split.Train)
}

func neighbourMeans(nearest [][]int32, values []float64) []float64 {
	means := make([]float64, len(nearest))
	for i, rows := range nearest {
		for _, row := range rows {
			means[i] += values[row] / float64(len(rows)) // dividing first keeps the sum finite
		}
	}
	return means
}

func balancedVotes(nearest [][]int32, target *table.Column, train []int32) []float64 {
	classSizes := make([]float64, len(target.Levels))
	for _, row := range train {
		classSizes[target.Codes[row]]++
	}
	winners := make([]float64, len(nearest))
	votes := make([]float64, len(target.Levels))
	for i, rows := range nearest {
		clear(votes)
		mostVotes := 0.0
		for _, row := range rows {
			class := target.Codes[row]
			votes[class] += 1 / classSizes[class]
			if votes[class] > mostVotes {
				mostVotes = votes[class]
				winners[i] = float64(class)
			}
		}
	}
	return winners
}

// Judge scores a guess for every row: balanced accuracy for classes, and the root mean squared error for
// numbers. It also gives the score's standard error.
func Judge(guesses []float64, target *table.Column) (score, standardError float64) {
	if target.Codes == nil {
		return rootMeanSquaredError(guesses, target.Numbers)
	}
	return balancedAccuracy(guesses, target)
}

// leastDivisor stands in for a mean square of zero, so that perfect guesses have a standard error of 0, not NaN.
const leastDivisor = 1e-300

// rootMeanSquaredError takes its standard error by the delta method: Var(√m) ≈ Var(m) / 4m, for the mean square m.
func rootMeanSquaredError(guesses, values []float64) (rmse, standardError float64) {
	// Residuals are taken in units of half the range, so that no power of them overflows.
	span := table.SpanOf(values)
	unit := max(span.High/2-span.Low/2, math.SmallestNonzeroFloat64)
	n := float64(len(guesses))
	var meanSquare, meanFourthPower float64
	for row, guess := range guesses {
		residual := guess/unit - values[row]/unit
		meanSquare += residual * residual / n
		meanFourthPower += residual * residual * residual * residual / n
	}
	varianceOfMeanSquare := max(meanFourthPower-meanSquare*meanSquare, 0) / n
	variance := varianceOfMeanSquare / max(4*meanSquare, leastDivisor)
	return unit * math.Sqrt(meanSquare), unit * math.Sqrt(variance)
}

// balancedAccuracy is the mean of the classes' recalls. Its standard error takes them as independent binomial shares.
func balancedAccuracy(guesses []float64, target *table.Column) (accuracy, standardError float64) {
	correct := make([]float64, len(target.Levels))
	for row, guess := range guesses {
		class := target.Codes[row]
		if guess == float64(class) {
			correct[class]++
		}
	}
	sizes := target.Counts()
	classes := float64(len(slices.DeleteFunc(slices.Clone(sizes), func(size int) bool { return size == 0 })))
	sumOfVariances := 0.0
	for class, size := range sizes {
		if size == 0 {
			continue
		}
		recall := correct[class] / float64(size)
		accuracy += recall / classes
		sumOfVariances += recall * (1 - recall) / float64(size)
	}
	return accuracy, math.Sqrt(sumOfVariances) / classes
}
