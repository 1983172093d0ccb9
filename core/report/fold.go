package report

import (
	"context"
	"slices"

	"importances/core/problem"
	"importances/core/table"
)

// leastGreedyPicks is how far a greedy method orders a fold's columns, at the least. The rest follow by their scores.
const leastGreedyPicks = 30

// foldRanking is some columns in the order, and with the weights, that a fold's training rows give them.
type foldRanking struct {
	// columns has all the rows. It lacks the leaks, and what the fold set aside.
	columns []table.Column
	weights []float64
	// leaks holds places among the columns that were ranked.
	leaks map[int]bool
}

// rankFold runs the stages on the training rows alone, with just the metric that sets the order.
func rankFold(
	ctx context.Context, analysis Analysis, columns []table.Column, target *table.Column, train []int32,
) (*foldRanking, error) {
	// With the target last, a feature's number is its place among the columns.
	training := table.Take(append(slices.Clip(columns), *target), train)
	p, err := problem.NewBuilder(training, nil).Build(problem.Options{
		Target:        target.Name,
		NumericTarget: target.Kind != table.Categorical,
		Bins:          analysis.Bins,
		Exact:         analysis.Exact,
	})
	if err != nil {
		return nil, err
	}
	analysis.Metrics = analysis.Metrics[:1]
	if analysis.selectsGreedily() {
		analysis.Top = max(analysis.Top, leastGreedyPicks)
	} else {
		analysis.Select = selectTop
		analysis.Top = len(columns)
	}
	results, err := runStages(ctx, p, analysis, nil)
	if err != nil {
		return nil, err
	}

	ranked := &foldRanking{leaks: results.findings.Leaks}
	taken := make([]bool, len(columns))
	for _, feature := range slices.Concat(results.selected.features, results.selected.order[:len(p.Active)]) {
		if taken[feature] || ranked.leaks[feature] {
			continue
		}
		taken[feature] = true
		ranked.columns = append(ranked.columns, columns[feature])
		ranked.weights = append(ranked.weights, results.selected.uses[feature].weight)
	}
	return ranked, nil
}
