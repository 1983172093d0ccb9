package report

import (
	"math"
	"slices"

	"importances/core/table"
)

// withMissingAsValue gives the columns through which a distance takes "missing" as a value like any other. By itself
// a distance takes it as unknown, so that two rows which both lack a value are not near.
func withMissingAsValue(column table.Column) []table.Column {
	if column.Missing() == 0 {
		return []table.Column{column}
	}
	if column.Kind == table.Categorical {
		labels := table.Column{Name: column.Name, Kind: table.Categorical, Levels: append(slices.Clip(column.Levels), "")}
		for _, code := range column.Codes {
			if code == table.MissingCode {
				code = int32(len(column.Levels))
			}
			labels.Codes = append(labels.Codes, code)
		}
		return []table.Column{labels}
	}
	mean := table.SpanOf(column.Numbers).Mean
	filled := slices.Clone(column.Numbers)
	isMissing := make([]float64, len(filled))
	for row, value := range filled {
		if math.IsNaN(value) {
			filled[row], isMissing[row] = mean, 1
		}
	}
	return []table.Column{table.Numbers(column.Name, filled), table.Numbers(column.Name+" is missing", isMissing)}
}
