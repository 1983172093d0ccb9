package diagnose

import (
	"importances/core/correlation"
	"importances/core/table"
)

// recodingCorrelation allows for a recoded number having been rounded. It is a judgement: a column that explains all
// but a four-hundredth of the target's variance has about 0.9986, and that may be honest.
const recodingCorrelation = 0.99999

// isRecoding reports whether a column is the target in other words: a value of its own for each class, or the same
// numbers in another unit or on another scale.
func isRecoding(column, target *table.Column) bool {
	if target.Kind == table.Categorical {
		return isOneToOne(column, target)
	}
	if column.Kind == table.Categorical {
		return false
	}
	r, err := correlation.Spearman(column.Numbers, target.Numbers)
	return err == nil && max(r, -r) >= recodingCorrelation
}

// isOneToOne takes missing as a value like any other.
func isOneToOne(column, classes *table.Column) bool {
	labels := *column
	if column.Kind != table.Categorical {
		if column.Distinct(len(classes.Levels)+1) > len(classes.Levels) {
			return false
		}
		labels = table.Spell(column.Name, column.Numbers)
	}
	pairs := map[[2]int32]bool{}
	for row, class := range classes.Codes {
		pairs[[2]int32{class, labels.Codes[row]}] = true
		if len(pairs) > len(classes.Levels) {
			return false
		}
	}
	return len(labels.Levels)+min(labels.Missing(), 1) == len(pairs)
}
