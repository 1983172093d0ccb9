package explain

import (
	"importances/core/chance"
	"importances/core/diagnose"
	"importances/core/fault"
	"importances/core/importance"
	"importances/core/problem"
)

// Verdict says in words how a column bears on the target, and so why the metrics may disagree.
type Verdict struct {
	// Code is "straight", "curved", "groups", "gaps", "only-together", "more-together", "redundant" or "no-evidence".
	Code string `json:"code"`
	// Text is a few words, and Detail a sentence more.
	Text   string `json:"text"`
	Detail string `json:"detail"`
}

// notableGain is how many times its own importance a partner must give a column, for that to be its verdict.
// It is a judgement: below it, the column's own shape is the better story.
const notableGain = 1.5

// VerdictOf words an active feature's result.
func VerdictOf(p *problem.Problem, feature int, result *importance.Result, findings *diagnose.Findings) Verdict {
	nameOf := func(feature int) string { return fault.Quote(p.Features[feature].Column.Name) }
	better, redundant := findings.SameAs[feature]
	switch {
	case result.Q >= chance.Significant && !result.HasPartner():
		return Verdict{"no-evidence", "no evidence", "It does no better than a shuffled column might. " +
			"Raw scores above zero come from chance, the more so the more values it has."}
	case redundant:
		return Verdict{"redundant", "much the same as " + nameOf(better),
			"It holds nearly the same information as a better column, so it adds little beside that one."}
	case result.OnlyTogether:
		return Verdict{"only-together", "only together with " + nameOf(result.Partner),
			"Alone it shows nothing, so correlation and mutual information miss it."}
	case result.HasPartner() && result.Unclamped > notableGain*result.Alone.Bound:
		return Verdict{"more-together", "tells more once " + nameOf(result.Partner) + " is known",
			"It matters alone, and more among rows that are alike in its partner. The scores of single columns understate it."}
	case result.Shape == importance.Linear && !p.Target.Variable.Ordered():
		return Verdict{"straight", "higher in some classes", "The classes lie at different levels of it."}
	}
	return verdictByShape[result.Shape]
}

var verdictByShape = [...]Verdict{
	importance.Missingness: {"gaps", "through its missing values",
		"What tells is whether the value is missing. Correlations skip those rows, and so miss it."},
	importance.Groups: {"groups", "a difference between groups",
		"The target is distributed differently from one of its values to another."},
	importance.Curved: {"curved", "a curved effect",
		"The target does not simply rise or fall with it: the relation turns, or changes the spread. " +
			"Correlations understate it."},
	importance.Monotone: {"curved", "a steady but curved effect",
		"The target moves one way with it, but not along a straight line, or outliers get in the way. " +
			"Pearson understates it."},
	importance.Linear: {"straight", "a straight-line effect",
		"The target rises or falls evenly with it, so every metric can see it."},
}
