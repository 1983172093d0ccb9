package lesson

import (
	"context"

	"importances/core/internal/order"
	"importances/core/model"
	"importances/core/relief"
	"importances/core/selection"
	"importances/core/table"
)

// scatterColumns makes a table of a scatter plot, which comes as three lists: x, y and the class.
func scatterColumns(scatter [][]float64) (features []table.Column, target table.Column) {
	features = []table.Column{table.Numbers("x", scatter[0]), table.Numbers("y", scatter[1])}
	return features, table.Spell("class", scatter[2])
}

// Trace lists every step of the Relief ratio on a scatter, and then of ReliefF. Each class needs more than k points.
func Trace(ctx context.Context, scatter [][]float64, k int, smoothing float64) ([]relief.Step, error) {
	var steps []relief.Step
	record := func(step relief.Step) { steps = append(steps, step) }
	features, target := scatterColumns(scatter)
	_, err := relief.Ratio(ctx, features, target, smoothing, relief.Options{K: k, Trace: record})
	if err == nil {
		err = relief.TraceReliefF(ctx, features, target, k, record)
	}
	return steps, err
}

// Vote is each point of a scatter classed by its nearest others.
type Vote struct {
	Nearest [][]int32 `json:"nearest"`
	Right   []bool    `json:"right"`
	// Accuracy is balanced over the classes.
	Accuracy float64 `json:"accuracy"`
}

// Weigh classes each point by the vote of its k nearest others (leave-one-out), when x and y have the given weights.
func Weigh(ctx context.Context, scatter [][]float64, weights []float64, k int) (*Vote, error) {
	features, target := scatterColumns(scatter)
	all := order.Sequence(target.Len())
	split := model.Split{Train: all, Test: all}
	nearest, err := selection.Nearest(ctx, features, weights, target.Len(), split, k)
	if err != nil {
		return nil, err
	}
	vote := &Vote{Nearest: nearest}
	guesses := selection.Predict(nearest, &target, split)
	for row, guess := range guesses {
		vote.Right = append(vote.Right, guess == float64(target.Codes[row]))
	}
	vote.Accuracy, _ = selection.Judge(guesses, &target)
	return vote, nil
}
