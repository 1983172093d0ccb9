package score

import (
	"importances/core/importance"
	"importances/core/problem"
	"importances/core/table"
)

// Alone gives what importance finds in one column by itself.
func Alone(p *problem.Problem, evidence *problem.Evidence, column *table.Column) importance.Single {
	if column.Distinct(2) < 2 {
		return importance.Single{}
	}
	examined := pair{column: problem.VariableOf(evidence.Column(column)), scratch: new(scratch)}
	examined.column.Clock = evidence.IsClock(column)
	examiner := importance.NewExaminer(importance.NewTarget(&p.Target, evidence), &evidence.Law)
	return examiner.Alone(examined.forImportance())
}

// ViewOf gives the view in which importance finds most in a column.
func ViewOf(p *problem.Problem, evidence *problem.Evidence, column *table.Column) problem.View {
	if column.Kind == table.Categorical {
		return problem.View{}
	}
	return Alone(p, evidence, column).View
}
