// Package report ranks a table's columns against a target, and says how far to trust the ranking.
//
// It is the front door: Open reads a file, and Data.Rank runs the stages, which are prepare (package problem), score,
// diagnose, select and assemble. Its result types are the product's JSON, and the TypeScript types are generated
// from them.
package report

import (
	"importances/core/explain"
	"importances/core/ingest"
	"importances/core/problem"
	"importances/core/score"
	"importances/core/table"
)

// Report is a ranking with everything needed to read it and to get it again. It never holds NaN.
type Report struct {
	// Rows counts the rows scored.
	Rows   int    `json:"rows"`
	Target Target `json:"target"`
	// Dependence says whether the rows come in groups or in time.
	Dependence problem.Dependence `json:"dependence"`
	// Features is best first. Columns that are set aside or unscored come last.
	Features []Feature `json:"features"`
	// Selection lists the columns chosen, in the order chosen.
	Selection []string `json:"selection"`
	// Explained is what the short list tells together. It is null for another selection, and with too few rows.
	Explained *Explained `json:"explained"`
	// Gains holds the criterion of mrmr, jmi or cmim at each pick, in nats.
	Gains []float64 `json:"gains,omitempty"`
	// OrderedBy is the id of the metric that sets the order.
	OrderedBy string `json:"orderedBy"`
	// Metrics describes the keys of each feature's scores.
	Metrics  []Metric     `json:"metrics"`
	Settings Settings     `json:"settings"`
	Notes    []table.Note `json:"notes"`
	// Pending is set only in a partial report. It lists what is still to come: "selection", and the slow "scores".
	Pending []string `json:"pending,omitempty"`
}

// Explained is what some columns tell together, measured on rows that had no part in choosing them.
type Explained struct {
	// Value and its 95% Interval are in Unit.
	Value    float64    `json:"value"`
	Interval [2]float64 `json:"interval"`
	// Unit is "nats" of log loss for classes, and for a numeric target "variance", as a share of it.
	Unit string `json:"unit"`
	// Total is all there is to explain, in Unit: the target's entropy, or 1. Share is Value over that.
	Total float64 `json:"total"`
	Share float64 `json:"share"`
	// Rows counts those that it was measured on.
	Rows int `json:"rows"`
}

// Target is the column to be explained.
type Target struct {
	Name string     `json:"name"`
	Kind table.Kind `json:"kind"`
	// Entropy is H(y) in nats, over the classes or the bins.
	Entropy float64 `json:"entropy"`
	// Levels counts the classes or the bins.
	Levels int `json:"levels"`
	// Missing counts the rows that were left out for having no target.
	Missing int `json:"missing"`
	// Positive is the label that counts as 1 in correlations, where there are just two.
	Positive string `json:"positive,omitempty"`
}

// Feature is one column's results.
type Feature struct {
	Name string     `json:"name"`
	Kind table.Kind `json:"kind"`
	// Missing counts the rows scored that have no value in it.
	Missing int `json:"missing"`
	// Positive is the label that counts as 1 in correlations, where there are just two.
	Positive string `json:"positive,omitempty"`
	// Aside says why the column takes no part in the ranking: "group", "text", "identifier", "constant" or "empty".
	Aside string `json:"aside,omitempty"`
	// Importance is what the column tells beyond chance, in nats, from 0 to the target's entropy. It and the
	// fields down to Verdict are null if the column is set aside, or importance is not among the metrics.
	Importance *float64 `json:"importance"`
	// Interval is a 95% interval for the information beyond chance. Columns whose intervals overlap may be tied.
	Interval *[2]float64 `json:"interval"`
	// Chance is how far chance alone reaches, in nats. Importance has had it taken off.
	Chance *float64 `json:"chance"`
	// P accounts for everything tried on the column, and Q for the false discovery rate over all columns.
	P *float64 `json:"p"`
	Q *float64 `json:"q"`
	// Partner names the column with which this one tells more.
	Partner *string  `json:"partner"`
	Verdict *Verdict `json:"verdict"`
	// Effect is the same in the target's units. It is absent where Verdict is null. In a partial report, only
	// the best 100 columns have it.
	Effect *explain.Effect `json:"effect,omitempty"`
	// View is set if the column tells most in another form: as its "hour", "weekday", "day-of-month" or "month",
	// as "labels", or by its "low-tail" or "high-tail".
	View string `json:"view,omitempty"`
	// Scope is set if the rows come in groups. The effect lies "within" them, "between" them, or "both".
	Scope string `json:"scope,omitempty"`
	// Adds is what the column adds to those before it on the short list, in the unit of the report's Explained.
	// It is null if the column is not on that list.
	Adds *float64 `json:"adds"`
	// CoveredBy is set if the column tells something and is not on the short list. It names those there that tell the same.
	CoveredBy []string `json:"coveredBy,omitempty"`
	// Weight is for distances, and comes from the metric that sets the order. Weights are not negative and sum
	// to 1. It and the next two are null if the column is set aside.
	Weight *float64 `json:"weight"`
	// Probability is for sampling columns in a forest. Probabilities sum to 1, and none is 0.
	Probability *float64 `json:"probability"`
	// Penalty is a penalty factor for a regularised linear model. Their mean is 1.
	Penalty *float64 `json:"penalty"`
	// Scores is by metric id. A score is null where it is undefined, and a note says why.
	Scores map[string]*float64 `json:"scores"`
	Notes  []table.Note        `json:"notes"`
}

// Settings are all the options, with the defaults and what was worked out filled in.
type Settings struct {
	ingest.Options
	Analysis
}

// The result types that the stages define, so that a caller needs no other package.
type (
	// Metric is one way to score a column.
	Metric = score.Metric
	// Verdict says in words how a column bears on the target.
	Verdict = explain.Verdict
	// Description is the result of Data.Describe.
	Description = explain.Description
	// Explanation is the result of Data.Explain.
	Explanation = explain.Explanation
	// Relation is an item of the result of Data.Relate.
	Relation = explain.Relation
	// Scatter is the result of Data.Scatter.
	Scatter = explain.Scatter
)

// Metrics lists every metric.
func Metrics() []Metric { return score.Metrics() }
