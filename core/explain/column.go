package explain

import (
	"importances/core/chance"
	"importances/core/importance"
	"importances/core/information"
	"importances/core/internal/order"
	"importances/core/problem"
	"importances/core/table"
)

// Explanation shows why a column scores as it does.
type Explanation struct {
	// View says how the column is cut, if it is not into equal bins or its own labels: "by hour of the day".
	View string `json:"view,omitempty"`
	// ByValue is the target's rate or mean by the column, in that view.
	ByValue ByValue `json:"byValue"`
	// EvidenceTable is set for a target of two classes.
	EvidenceTable []EvidenceRow `json:"evidenceTable,omitempty"`
	// Entropy is H(y), which is the sum of Information, I(f; y), and Remaining, H(y|f). Chance is what a
	// shuffled target would give for Information.
	Entropy     float64 `json:"entropy"`
	Information float64 `json:"information"`
	Remaining   float64 `json:"remaining"`
	Chance      float64 `json:"chance"`
	// Targets labels the target's commonest classes, or five bins of it, and Overall gives their shares.
	Targets []string  `json:"targets"`
	Overall []float64 `json:"overall"`
	// Parts holds the column's bins, or its commonest labels.
	Parts []Part `json:"parts"`
	// Density is set for two numbers with many values. It counts the rows by the column (across) and the target.
	Density *Grid `json:"density,omitempty"`
	// Pair is set if a second column was given. It shows the target by the column (across) and that one.
	Pair *Grid `json:"pair,omitempty"`
}

// Part is the rows with one value of a column, or in one bin.
type Part struct {
	Label string `json:"label"`
	Rows  int    `json:"rows"`
	// Shares follows the Explanation's Targets.
	Shares []float64 `json:"shares"`
	// Divergence is KL(p(y | this part) ‖ p(y)), in nats.
	Divergence float64 `json:"divergence"`
}

// As many as a chart has room, or colours, for.
const (
	maxBinsShown   = 30
	maxLabelsShown = 14
	targetBins     = 5
	targetClasses  = 6
	// leastDensityValues is the number of different values that both sides need for a density chart.
	leastDensityValues = 30
)

// Viewed is a column with the view in which it shows most.
type Viewed struct {
	Column *table.Column
	View   problem.View
	// BetweenGroups is set if it tells something between groups, and nothing within them.
	BetweenGroups bool
}

// NewViewed takes what importance found in a column alone.
func NewViewed(column *table.Column, view problem.View, scope importance.Scope, alone importance.Estimate) Viewed {
	return Viewed{Column: column, View: view, BetweenGroups: scope == importance.Between && alone.Bound > 0}
}

// forPairs drops a tail, which has too few rows to be crossed with another column.
func (v Viewed) forPairs() Viewed {
	if v.View.IsTail() {
		v.View = problem.View{}
	}
	return v
}

// Column shows how a column bears on a problem's target: alone, and with a partner unless that is nil.
func Column(p *problem.Problem, evidence *problem.Evidence, viewed Viewed, partner *Viewed) *Explanation {
	column, target := viewed.Column, &p.Target.Column
	parts := partitionInView(column, viewed.View, min(p.Options.Bins, maxBinsShown), maxLabelsShown, 0)
	whole := jointWithTarget(p, viewed, parts)
	e := &Explanation{
		View:        viewName(viewed.View),
		ByValue:     NewOutcome(p, evidence).byValue(viewed, partner),
		Entropy:     p.Target.Entropy,
		Information: whole.MutualInformation(),
		Remaining:   whole.ConditionalEntropy(),
		Chance:      chance.Permutation{}.ForTarget(whole.Targets).Moments(whole.Features).Mean / float64(2*whole.N),
	}
	targets := partitionInView(target, problem.View{}, targetBins, targetClasses, 0)
	e.addParts(parts, targets, p.Target.Variable.Binned)
	if viewed.View.Kind == "" && hasManyNumbers(column) && hasManyNumbers(target) {
		e.Density = densityGrid(column, target)
	}
	if len(target.Levels) == 2 {
		e.EvidenceTable = evidenceTable(p, column)
	}
	if partner != nil {
		e.Pair = pairGrid(viewed, *partner, target, targets)
	}
	return e
}

// jointWithTarget is the table of counts that the metric mi is computed from or, in a view, that of the view.
func jointWithTarget(p *problem.Problem, viewed Viewed, parts partition) *information.Joint {
	column, target := viewed.Column, p.Target.Variable.Binned
	if viewed.View.Kind == problem.AsLabels {
		column = new(table.Spell(column.Name, column.Numbers))
	} else if viewed.View.Kind != "" {
		return information.Count(parts.codes, len(parts.labels), target.Codes, target.Levels)
	}
	if column.Kind == table.Categorical {
		return information.Count(column.Codes, len(column.Levels), target.Codes, target.Levels)
	}
	binned := problem.Bin(order.Sort(column.Numbers), p.Rows, p.Options.Bins)
	return information.Count(binned.Codes, binned.Levels, target.Codes, target.Levels)
}

func hasManyNumbers(column *table.Column) bool {
	return column.Kind != table.Categorical && column.Distinct(leastDensityValues) == leastDensityValues
}

// addParts takes shares over the few targets that are drawn, but divergences over the target as it is scored.
func (e *Explanation) addParts(parts, targets partition, scored problem.Binned) {
	// In a Joint, place 0 is for missing, and code c is at c+1. A partition has no code for missing.
	drawn := information.Count(parts.codes, len(parts.labels), targets.codes, len(targets.labels))
	divergences := information.Count(parts.codes, len(parts.labels), scored.Codes, scored.Levels).Divergences()
	e.Targets = targets.labels
	for _, rows := range drawn.Targets[1:] {
		e.Overall = append(e.Overall, float64(rows)/float64(drawn.N))
	}
	for code, label := range parts.labels {
		e.Parts = append(e.Parts, Part{
			Label:      label,
			Rows:       int(drawn.Features[code+1]),
			Shares:     make([]float64, len(e.Targets)),
			Divergence: divergences[code+1],
		})
	}
	for _, cell := range drawn.Cells {
		part := &e.Parts[cell.Feature-1]
		part.Shares[cell.Target-1] = float64(cell.Count) / float64(part.Rows)
	}
}
