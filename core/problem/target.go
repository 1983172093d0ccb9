package problem

import (
	"math"
	"strconv"

	"importances/core/fault"
	"importances/core/information"
	"importances/core/internal/order"
	"importances/core/table"
)

const (
	// FewClasses is the most different whole numbers that are taken for classes, as in a rating out of ten.
	FewClasses = 10
	// maxClasses keeps the tables of counts, and Relief's search for each class's neighbours, within bounds.
	maxClasses = 1000
)

// Target is the column to be explained. It has no missing values.
type Target struct {
	// Column has the kind that it has as a target. Classes that were written as numbers keep their Numbers.
	Column table.Column
	// Variable is always Binned, and has Numbers wherever the target is ordered.
	Variable Variable
	// Entropy is H(y) in nats, over the classes or the bins.
	Entropy float64
}

func newTarget(column table.Column, options Options) (Target, error) {
	distinct := column.Distinct(maxClasses + 1)
	if err := checkTarget(&column, distinct); err != nil {
		return Target{}, err
	}
	switch {
	case column.Kind == table.Categorical:
		column.Numbers = labelsAsNumbers(&column)
	case distinct <= FewClasses && column.Whole() && !options.NumericTarget:
		numbers := column.Numbers
		column = table.Spell(column.Name, numbers)
		column.Numbers = numbers
	}

	variable := VariableOf(&column)
	if variable.Categorical() {
		variable.Binned = variable.CodesAsBins()
	} else {
		variable.Binned = Bin(order.Sort(variable.Numbers), column.Len(), options.Bins)
	}
	variable.Numbers = variable.AsNumbers()
	entropy := information.Tabulate(variable.Binned.Codes, variable.Binned.Codes).TargetEntropy()
	return Target{Column: column, Variable: variable, Entropy: entropy}, nil
}

func checkTarget(column *table.Column, distinct int) error {
	name := fault.Quote(column.Name)
	switch {
	case distinct == 0:
		return fault.New("empty-target", "The target %s has no values. Choose another target.", name)
	case distinct == 1:
		return fault.New("constant-target",
			"The target %s has only one value, so there is nothing to explain. Choose another target.", name)
	case column.Kind != table.Categorical:
		return nil
	case nearlyAllDifferent(len(column.Levels), column.Len()):
		return fault.New("identifier-target", "The target %s looks like an identifier: nearly every row has a label "+
			"of its own. Choose a column whose values repeat, or a number.", name)
	case distinct > maxClasses:
		return fault.New("too-many-classes", "The target %s has %s different labels, and the limit is %s. "+
			"Group them first, or choose another target.", name, fault.Number(len(column.Levels)), fault.Number(maxClasses))
	}
	return nil
}

// labelsAsNumbers gives each row's number if every label is a plainly written one, and otherwise nil.
func labelsAsNumbers(column *table.Column) []float64 {
	values := make([]float64, len(column.Levels))
	for code, label := range column.Levels {
		value, err := strconv.ParseFloat(label, 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return nil
		}
		if label != strconv.FormatFloat(value, 'f', -1, 64) {
			return nil
		}
		values[code] = value
	}
	return table.Gather(values, column.Codes)
}
