package report

import (
	"context"

	"importances/core/explain"
	"importances/core/fault"
	"importances/core/problem"
	"importances/core/score"
	"importances/core/table"
)

// maxRelated bounds the columns of Relate, whose work grows with their square.
const maxRelated = 30

// Describe says how the table was read.
func (d *Data) Describe(ctx context.Context) (*Description, error) {
	return explain.Describe(ctx, d.dataset, d.problems.Profile)
}

// Explain shows how the first of the named columns bears on the target, alone and with the second if there is one.
func (d *Data) Explain(analysis Analysis, names []string) (*Explanation, error) {
	p, columns, err := d.prepareColumns(analysis, names)
	if err != nil {
		return nil, err
	}
	viewed := func(column *table.Column) explain.Viewed {
		alone := score.Alone(p, d.evidenceOf(p), column)
		return explain.NewViewed(column, alone.View, alone.Scope, alone.Best)
	}
	var partner *explain.Viewed
	if len(columns) > 1 {
		partner = new(viewed(&columns[1]))
	}
	return explain.Column(p, d.evidenceOf(p), viewed(&columns[0]), partner), nil
}

// Relate gives the Relation of every pair of the named columns, in order.
func (d *Data) Relate(ctx context.Context, analysis Analysis, names []string) ([]Relation, error) {
	if len(names) > maxRelated {
		return nil, fault.New("bad-option", "At most %d columns can be related at once. Name fewer.", maxRelated)
	}
	p, columns, err := d.prepareColumns(analysis, names)
	if err != nil {
		return nil, err
	}
	// What works together is the ranking's finding, so that the two cannot disagree.
	if evidence := d.evidenceOf(p); d.importance == nil {
		scores, err := score.Quick(ctx, p, evidence, score.Options{Metrics: []string{score.ImportanceID}})
		if err != nil {
			return nil, err
		}
		d.importance = scores.Importance
	}
	return explain.Relate(ctx, p, columns, d.importance)
}

// Scatter gives a sample of two numeric columns as points of two classes.
func (d *Data) Scatter(analysis Analysis, names []string) (*Scatter, error) {
	p, columns, err := d.prepareColumns(analysis, names)
	if err != nil {
		return nil, err
	}
	if len(columns) != 2 || columns[0].Numbers == nil || columns[1].Numbers == nil {
		return nil, fault.New("bad-option", "A scatter needs two columns of numbers.")
	}
	return explain.ScatterOf(p, &columns[0], &columns[1]), nil
}

// prepareColumns prepares a problem, and gives the named columns on its rows.
func (d *Data) prepareColumns(analysis Analysis, names []string) (*problem.Problem, []table.Column, error) {
	p, _, err := d.prepare(analysis)
	if err != nil {
		return nil, nil, err
	}
	if len(names) == 0 {
		return nil, nil, fault.New("bad-option", "Name at least one column.")
	}
	columns, err := p.Lookup(names)
	return p, columns, err
}
