package selection

import (
	"context"
	"math"
	"slices"

	"importances/core/internal/neighbour"
	"importances/core/table"
)

// Split divides rows into those that a model learns from, and those that it is judged on.
// Equally near training rows are taken in the order given.
type Split struct{ Train, Test []int32 }

// Nearest gives each test row's k nearest training rows, nearest first and other than itself, by Manhattan distance.
// Weights may be nil; otherwise none exceeds 1.
func Nearest(ctx context.Context, features []table.Column, weights []float64, rows int, split Split, k int) ([][]int32, error) {
	space, err := neighbour.New(ctx, features, rows, neighbour.Geometry{Weights: weights})
	if err != nil {
		return nil, err
	}
	found := make([][]int32, rows)
	err = space.Search(ctx, neighbour.Query{
		Asked: split.Test, Among: split.Train, Points: table.RowHashes(features, rows), K: k, Ordered: true,
		Labellings: [][]int32{make([]int32, rows)}, Lists: []neighbour.List{{Label: neighbour.Own}},
	}, func(row int32, nearest [][]int32) { found[row] = slices.Clone(nearest[0]) })
	return table.Gather(found, split.Test), err
}

// Predict guesses each test row's target from its Nearest. For a number that is their mean. For classes it is
// the code with the most votes, each class's votes divided by its size so that a rare class can win.
// Of classes with equal votes, the one that has them first wins.
func Predict(nearest [][]int32, target *table.Column, split Split) []float64 {
	sizes, votes := make([]float64, len(target.Levels)), make([]float64, len(target.Levels))
	for i := 0; i < len(split.Train) && target.Codes != nil; i++ {
		sizes[target.Codes[split.Train[i]]]++
	}
	guesses := make([]float64, len(nearest))
	for i, rows := range nearest {
		most := 0.0
		clear(votes)
		for _, row := range rows {
			if target.Codes == nil {
				guesses[i] += target.Numbers[row] / float64(len(rows))
				continue
			}
			class := target.Codes[row]
			if votes[class] += 1 / sizes[class]; votes[class] > most {
				guesses[i], most = float64(class), votes[class]
			}
		}
	}
	return guesses
}

// Judge scores a guess for every row: balanced accuracy for classes, and the root mean squared error for
// numbers. It also gives the score's standard error.
func Judge(guesses []float64, target *table.Column) (score, standardError float64) {
	if target.Codes == nil {
		var squares, fourths float64
		n, span := float64(len(guesses)), table.SpanOf(target.Numbers)
		unit := max(span.High/2-span.Low/2, math.SmallestNonzeroFloat64) // so that no power overflows
		for row, guess := range guesses {
			miss := guess/unit - target.Numbers[row]/unit
			squares, fourths = squares+miss*miss/n, fourths+miss*miss*miss*miss/n
		}
		return unit * math.Sqrt(squares), unit * math.Sqrt(max(fourths-squares*squares, 0)/n/max(4*squares, 1e-300))
	}
	right, classes, variance := make([]float64, len(target.Levels)), float64(len(target.Levels)), 0.0
	for row, guess := range guesses {
		if code := target.Codes[row]; guess == float64(code) {
			right[code]++
		}
	}
	for code, size := range target.Counts() {
		recall := right[code] / float64(size)
		score, variance = score+recall/classes, variance+recall*(1-recall)/float64(size)
	}
	return score, math.Sqrt(variance) / classes
}
