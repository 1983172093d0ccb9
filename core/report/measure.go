package report

import (
	"importances/core/correlation"
	"importances/core/fault"
	"importances/core/information"
	"importances/core/problem"
	"importances/core/score"
	"importances/core/table"
)

// Measure computes one number from one or two columns, as the JavaScript package's functions of the same
// names do. Numbers are distributions to entropy and klDivergence, and observations to the rest.
func Measure(name string, columns []table.Column, bins int) (float64, error) {
	analysis := Analysis{Bins: bins}
	if err := analysis.Check(); err != nil {
		return 0, err
	}
	bins = analysis.withDefaults().Bins
	if err := table.SameLength(columns, columns[0].Len()); err != nil {
		return 0, err
	}
	first := problem.VariableOf(&columns[0])
	last := problem.VariableOf(&columns[len(columns)-1])
	switch name {
	case "pearson":
		return pearson(&first, &last)
	case "entropy":
		if first.Categorical() {
			return information.Tabulate(first.Codes, first.Codes).TargetEntropy(), nil
		}
		return information.Entropy(first.Numbers)
	case "klDivergence":
		return information.KLDivergence(first.Numbers, last.Numbers)
	case "conditionalEntropy":
		return information.ConditionalEntropy(codesOf(&first, bins), codesOf(&last, bins)), nil
	case "mutualInformation":
		return information.MutualInformation(codesOf(&first, bins), codesOf(&last, bins)), nil
	}
	return 0, fault.Internal("no function " + name)
}

func pearson(x, y *problem.Variable) (float64, error) {
	if !x.Ordered() || !y.Ordered() {
		return 0, fault.New("undefined", "A correlation needs %s.", score.OrderedPairs)
	}
	r, err := correlation.Pearson(x.AsNumbers(), y.AsNumbers())
	if err != nil {
		return 0, fault.New("undefined", "The correlation is undefined: %v.", err)
	}
	return r, nil
}

// codesOf gives the codes of labels, or the bins of numbers.
func codesOf(variable *problem.Variable, bins int) []int32 {
	if variable.Categorical() {
		return variable.Codes
	}
	codes, _ := information.Bins(variable.Numbers, bins)
	return codes
}
