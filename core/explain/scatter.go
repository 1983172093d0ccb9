package explain

import (
	"importances/core/problem"
	"importances/core/table"
)

// Scatter is a sample of rows as points of two classes.
type Scatter struct {
	// Points holds x and y, scaled to [0, 1], and the class, 0 or 1.
	Points  [][3]float64 `json:"points"`
	Classes []string     `json:"classes"`
}

const (
	// scatterPoints is as many as can be told apart, and dragged, in a lesson's plot.
	scatterPoints = 200
	// keptForRareClass is how many of those the commoner class leaves to the other, so that it can be scored.
	keptForRareClass = 20
	// leastWidth keeps a constant column from being divided by 0.
	leastWidth = 1e-300
)

// ScatterOf takes two numeric columns from a seeded sample of the rows that have both. A numeric target is cut in
// half, and of more than two classes the commonest stands against the rest.
func ScatterOf(p *problem.Problem, x, y *table.Column) *Scatter {
	classes := partitionOf(&p.Target.Column, 2)
	if len(classes.labels) > 2 {
		classes = partitionOf(&p.Target.Column, 1)
	}
	scatter := &Scatter{Points: [][3]float64{}, Classes: classes.labels}
	spanX, spanY := table.SpanOf(x.Numbers), table.SpanOf(y.Numbers)
	// The order comes from all the columns, so the same rows stay when another column is put on an axis.
	hashes := table.RowHashes(append(p.ActiveColumns(), p.Target.Column), p.Rows)
	var pointsOfClass [2]int
	for _, row := range table.Shuffled(hashes) {
		if len(scatter.Points) == scatterPoints {
			break
		}
		class := min(classes.codes[row], 1)
		hasRoom := pointsOfClass[class] < scatterPoints-keptForRareClass
		if hasRoom && x.Has(int(row)) && y.Has(int(row)) {
			pointsOfClass[class]++
			point := [3]float64{positionIn(spanX, x.Numbers[row]), positionIn(spanY, y.Numbers[row]), float64(class)}
			scatter.Points = append(scatter.Points, point)
		}
	}
	return scatter
}

// positionIn scales a value to [0, 1]. It works on halves, since the width of a span may be too large for a float64.
func positionIn(span table.Span, value float64) float64 {
	return (value/2 - span.Low/2) / max(span.High/2-span.Low/2, leastWidth)
}
