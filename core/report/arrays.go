package report

import (
	"math"

	"importances/core/correlation"
	"importances/core/fault"
	"importances/core/information"
	"importances/core/table"
)

// Measure computes one number from one or two columns, as the JavaScript package's functions of the same
// names do. Numbers are distributions to entropy and klDivergence, and observations to the rest.
func Measure(name string, columns []table.Column, bins int) (float64, error) {
	analysis := Analysis{Bins: bins}
	if err := analysis.Check(); err != nil {
		return 0, err
	}
	analysis.fillDefaults()
	if err := table.SameLength(columns, columns[0].Len()); err != nil {
		return 0, err
	}
	a, b := variableOf(&columns[0]), variableOf(&columns[len(columns)-1])
	switch name {
	case "pearson":
		if !a.ordered() || !b.ordered() {
			return 0, fault.New("undefined", "A correlation needs %s.", numbers.needs)
		}
		r, err := correlation.Pearson(a.numbers(), b.numbers())
		if err != nil {
			return 0, fault.New("undefined", "The correlation is undefined: %v.", err)
		}
		return r, nil
	case "entropy":
		if a.Codes != nil {
			return information.Tabulate(a.Codes, a.Codes).TargetEntropy(), nil
		}
		return information.Entropy(a.Numbers)
	case "klDivergence":
		return information.KLDivergence(a.Numbers, b.Numbers)
	case "conditionalEntropy":
		return information.ConditionalEntropy(a.codes(analysis.Bins), b.codes(analysis.Bins)), nil
	case "mutualInformation":
		return information.MutualInformation(a.codes(analysis.Bins), b.codes(analysis.Bins)), nil
	}
	return math.NaN(), fault.Internal("no function " + name)
}

func (v *variable) codes(bins int) []int32 {
	if v.Codes != nil {
		return v.Codes
	}
	codes, _ := information.Bins(v.Numbers, bins)
	return codes
}
