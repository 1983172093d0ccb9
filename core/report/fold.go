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
func (v *crossValidation) rankFold(ctx context.Context, train []int32) (*foldRanking, error) {
	analysis, columns := v.analysis, v.columns
	// With the target last, a feature's number is its place among the columns.
	training := table.Table{Columns: table.Take(append(slices.Clip(columns), v.target), train)}
	// Which columns are set aside, and how the rows depend on each other, was decided on all rows.
	options := analysis.problemOptions()
	options.NumericTarget = v.target.Kind != table.Categorical
	options.Exclude, options.Include = nil, training.Names()
	options.Group, options.Time = problem.Role{None: true}, problem.Role{None: true}
	p, err := problem.NewBuilder(training.Columns, nil).Build(options)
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
	results, err := runStages(ctx, p, p.EvidenceWith(v.structure.Take(train)), analysis, nil)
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
