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
