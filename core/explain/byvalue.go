package explain

import (
	"importances/core/information"
	"importances/core/problem"
	"importances/core/table"
)

// As many as a chart of values has room for: bins alone, bins beside a partner, and the partner's lines.
const (
	valueBins, pairedValueBins = 10, 6
	valueLabels                = 30
	lineBins, lineLabels       = 3, 4
)

// byValue gives the target's rate or mean by a column, and also by a partner unless that is nil.
func (o *Outcome) byValue(viewed Viewed, partner *Viewed) ByValue {
	if partner == nil {
		// The measure is that of the column's effect, and so is chosen on the same bins.
		chosen := *o
		chosen.usual = o.compare(viewed, o.partition(viewed, effectBins, maxLabelsCompared), false).unadjusted
		c := chosen.compare(viewed, o.partition(viewed, min(valueBins, max(o.problem.Rows/leastOwnSpread, 2)), valueLabels), true)
		return ByValue{Measure: c.Measure, Levels: c.levels(c.tallies)}
	}
	own := o.partition(viewed, pairedValueBins, valueLabels)
	given := o.partition(partner.forPairs(), lineBins, lineLabels)
	c, lines := o.compareInPair(viewed, own, given)
	result := ByValue{Measure: c.Measure}
	for i, line := range lines {
		result.Lines = append(result.Lines, Line{Label: given.labels[i], Levels: c.levels(line)})
	}
	for part, label := range own.labels {
		across := comparison{units: c.units}
		for _, line := range lines {
			across.tallies = append(across.tallies, line[part])
		}
		result.Levels = append(result.Levels, c.level(across.allBut(nil, label)))
	}
	return result
}

// maxEvidenceLabels bounds the rows of a weight-of-evidence table. Rarer labels share one.
const maxEvidenceLabels = 1000

// evidenceTable has the rows and bins of the metric information-value, so that it adds up to that.
func evidenceTable(p *problem.Problem, column *table.Column) []EvidenceRow {
	parts := partitionInView(column, problem.View{}, p.Options.Bins, maxEvidenceLabels, 0)
	rows := make([]EvidenceRow, len(parts.labels))
	positive, positives := positiveCode(p), 0
	for row, part := range parts.codes {
		rows[part].Rows++
		if p.Target.Column.Codes[row] == positive {
			rows[part].Positives++
			positives++
		}
	}
	for part := range rows {
		r := &rows[part]
		r.Label, r.Rate = parts.labels[part], float64(r.Positives)/float64(max(r.Rows, 1))
		r.Weight, r.InformationValue = information.WeightOfEvidence(r.Positives, r.Rows-r.Positives, positives, p.Rows-positives)
	}
	return rows
}
