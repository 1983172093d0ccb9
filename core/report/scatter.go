package report

import (
	"importances/core/fault"
	"importances/core/table"
)

// Scatter is a sample of rows as points of two classes.
type Scatter struct {
	// Points holds x and y, scaled to [0, 1], and the class, 0 or 1.
	Points  [][3]float64 `json:"points"`
	Classes []string     `json:"classes"`
}

const scatterPoints = 200

// Scatter takes two numeric columns from a seeded sample of the rows that have both. A numeric target is cut in
// half, and of more than two classes the commonest stands against the rest.
func (d *Data) Scatter(analysis Analysis, names []string) (*Scatter, error) {
	r, columns, err := d.about(analysis, names)
	if err != nil {
		return nil, err
	}
	if len(columns) != 2 || columns[0].Numbers == nil || columns[1].Numbers == nil {
		return nil, fault.New("bad-option", "A scatter needs two columns of numbers.")
	}
	classes := show(&r.target, 2)
	if len(classes.labels) > 2 {
		classes = show(&r.target, 1)
	}
	s := &Scatter{Points: [][3]float64{}, Classes: classes.labels}
	spans := [2]table.Span{table.SpanOf(columns[0].Numbers), table.SpanOf(columns[1].Numbers)}
	for _, row := range table.Shuffled(table.RowHashes(append(columns, r.target), r.frame.rows())) {
		if len(s.Points) == scatterPoints || !columns[0].Has(int(row)) || !columns[1].Has(int(row)) {
			continue
		}
		point := [3]float64{2: float64(min(classes.codes[row], 1))}
		for axis, span := range spans {
			point[axis] = (columns[axis].Numbers[row]/2 - span.Low/2) / max(span.High/2-span.Low/2, 1e-300)
		}
		s.Points = append(s.Points, point)
	}
	return s, nil
}
