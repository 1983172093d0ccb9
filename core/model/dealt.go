package model

import (
	"importances/core/chance"
	"importances/core/problem"
	"importances/core/table"
)

// Folds gives the folds behind the Splits on which a list is judged: one way to deal the rows, or one for groups and
// then one for time. The rows must be in a random order.
func Folds(target *table.Column, structure problem.Structure) []chance.Partition {
	if ways := Units(structure, outerFolds); len(ways) > 0 {
		return ways
	}
	return []chance.Partition{dealClasses(target, outerFolds)}
}
