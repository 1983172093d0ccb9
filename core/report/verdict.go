package report

import (
	"importances/core/fault"
	"importances/core/internal/importance"
	"importances/core/table"
)

// Verdict says in words how a column bears on the target, and so why the metrics may disagree.
type Verdict struct {
	// Code is "straight", "curved", "groups", "gaps", "only-together", "more-together", "redundant" or "no-evidence".
	Code string `json:"code"`
	// Text is a few words, and Detail a sentence more.
	Text   string `json:"text"`
	Detail string `json:"detail"`
}

func (r *ranking) verdict(feature int) *Verdict {
	e := r.evidence
	result := e.results[feature]
	twin, redundant := e.sameAs[feature]
	switch {
	case result.Q >= significant && result.Partner < 0:
		return &Verdict{"no-evidence", "no evidence", "It does no better than a shuffled column might. Raw scores above zero come from chance, the more so the more values it has."}
	case redundant:
		return &Verdict{"redundant", "much the same as " + fault.Quote(r.features[twin].Name), "It holds nearly the same information as a better column, so it adds little beside that one."}
	case result.Hidden:
		return &Verdict{"only-together", "only together with " + fault.Quote(r.features[result.Partner].Name), "Alone it shows nothing, so correlation and mutual information miss it."}
	case result.Partner >= 0 && result.Order > 1.5*e.singles[feature].Best.Bound:
		return &Verdict{"more-together", "tells more once " + fault.Quote(r.features[result.Partner].Name) + " is known", "It matters alone, and more among rows that are alike in its partner. The scores of single columns understate it."}
	}
	switch shape := e.singles[feature].Shape; {
	case shape == importance.Gaps:
		return &Verdict{"gaps", "through its gaps", "What tells is whether the value is missing. Correlations skip those rows, and so miss it."}
	case shape == importance.Groups:
		return &Verdict{"groups", "a difference between groups", "The target is distributed differently from one of its values to another."}
	case shape == importance.Curved:
		return &Verdict{"curved", "a curved effect", "The target does not simply rise or fall with it: the relation turns, or changes the spread. Correlations understate it."}
	case shape == importance.Steady:
		return &Verdict{"curved", "a steady but curved effect", "The target moves one way with it, but not along a straight line, or outliers get in the way. Pearson understates it."}
	case r.target.Kind == table.Categorical && r.y.Numbers == nil:
		return &Verdict{"straight", "higher in some classes", "The classes lie at different levels of it."}
	}
	return &Verdict{"straight", "a straight-line effect", "The target rises or falls evenly with it, so every metric can see it."}
}
