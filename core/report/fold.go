package report

import (
	"context"
	"slices"

	"importances/core/diagnose"
	"importances/core/problem"
	"importances/core/score"
	"importances/core/table"
)

// leastGreedyPicks is how far a greedy method orders a fold's columns, at the least. The rest follow by their scores.
const leastGreedyPicks = 30

// foldRanking is some columns in the order, and with the weights, that a fold's training rows give them.
type foldRanking struct {
	// columns has all the rows. It lacks the certain leaks, and what the fold set aside.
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
	if training.Columns[len(columns)].Distinct(2) < 2 {
		return &foldRanking{}, nil // these rows have one value of the target, so no column can tell anything
	}
	p, err := problem.NewBuilder(training.Columns, nil).Build(options)
	if err != nil {
		return nil, err
	}
	analysis.Metrics = analysis.Metrics[:1]
	analysis.onlyOrder = true
	switch {
	case analysis.selectsGreedily():
		analysis.Top = max(analysis.Top, leastGreedyPicks)
	case analysis.Select == selectRecommended:
		if !analysis.wantsImportance() {
			analysis.Metrics = append(slices.Clip(analysis.Metrics), score.ImportanceID)
		}
	default:
		analysis.Select = selectTop
		analysis.Top = len(columns)
	}
	results, err := runStages(ctx, p, p.EvidenceWith(v.structure.Take(train)), analysis, nil)
	if err != nil {
		return nil, err
	}

	ranked := &foldRanking{leaks: map[int]bool{}}
	taken := make([]bool, len(columns))
	for _, feature := range slices.Concat(results.selected.features, results.selected.order[:len(p.Active)]) {
		if results.findings.Leaks[feature] == diagnose.Certain {
			ranked.leaks[feature] = true
		}
		if taken[feature] || ranked.leaks[feature] {
			continue
		}
		taken[feature] = true
		ranked.columns = append(ranked.columns, columns[feature])
		ranked.weights = append(ranked.weights, results.selected.uses[feature].weight)
	}
	return ranked, nil
}
