package explain

import (
	"importances/core/diagnose"
	"importances/core/fault"
	"importances/core/importance"
	"importances/core/problem"
	"importances/core/table"
)

// Verdict says in words how a column bears on the target, and so why the metrics may disagree.
type Verdict struct {
	// Code is stable; docs/importance.md lists them all.
	Code string `json:"code"`
	// Text is a few words, and Detail a sentence more.
	Text   string `json:"text"`
	Detail string `json:"detail"`
}

// notableGain is how many times its own importance a partner must give a column, for that to be its verdict.
// It is a judgement: below it, the column's own shape is the better story.
const notableGain = 1.5

// needsPartner reports whether a column's story is one of a pair.
func needsPartner(result *importance.Result) bool {
	return result.OnlyTogether || result.HasPartner() && result.Unclamped > notableGain*result.Alone.Bound
}

// VerdictOf words an active feature's result. isListed says whether it is on the short list.
func VerdictOf(
	p *problem.Problem, feature int, result *importance.Result, findings *diagnose.Findings, isListed bool,
) Verdict {
	if isListed && !result.BeatsChance(p.Options.FDR) {
		return Verdict{"adjusts", "only beside the others",
			"Alone it shows nothing. Together with other columns of the short list, it tells more than they do without it."}
	}
	if !result.BeatsChance(p.Options.FDR) {
		return verdictWithoutEvidence[findings.Mirages[feature]]
	}
	// A near copy that is listed tells by its difference, so it is not to be dismissed.
	if better, redundant := findings.SameAs[feature]; redundant && !isListed {
		return Verdict{"redundant", "much the same as " + quotedName(p, better),
			"It holds nearly the same information as a better column, so it adds little beside that one."}
	}
	verdict := verdictOnEffect(p, feature, result)
	if words, hasScope := scopeWords[result.Scope]; hasScope {
		verdict.Text += ", " + words.text
		verdict.Detail += " " + words.detail
	}
	return verdict
}

func quotedName(p *problem.Problem, feature int) string {
	return fault.Quote(p.Features[feature].Column.Name)
}

func verdictOnEffect(p *problem.Problem, feature int, result *importance.Result) Verdict {
	switch {
	case result.OnlyTogether:
		return Verdict{"only-together", "only together with " + quotedName(p, result.Partner),
			"Alone it shows nothing, so correlation and mutual information miss it."}
	case needsPartner(result):
		return Verdict{"more-together", "tells more once " + quotedName(p, result.Partner) + " is known",
			"It matters alone, and more among rows that are alike in its partner. The scores of single columns understate it."}
	case result.View.Kind != "":
		return verdictOnView(result.View, p.Features[feature].Column.Kind)
	case result.Clock && result.Shape != importance.Groups:
		return Verdict{"time", "a change over time",
			"The target differs from one period to another. That says when, not why, and it need not go on."}
	case result.Shape == importance.Linear && !p.Target.Variable.Ordered():
		return Verdict{"straight", "higher in some classes", "The classes lie at different levels of it."}
	}
	return verdictByShape[result.Shape]
}

func verdictOnView(view problem.View, kind table.Kind) Verdict {
	const tailDetail = "The target differs among its few most extreme rows, which equal bins would mix with the rest."
	switch view.Kind {
	case problem.AsLabels:
		return Verdict{"codes", "as labels, not amounts",
			"The target differs from one of its numbers to the next, as with codes for shops or districts."}
	case problem.LowTail:
		return Verdict{"tail", "at its low end, up to " + formatValue(view.Edge, 0, kind), tailDetail}
	case problem.HighTail:
		return Verdict{"tail", "at its high end, from " + formatValue(view.Edge, 0, kind), tailDetail}
	}
	return Verdict{"cycle", "by " + view.Cycle().Name,
		"The target follows a pattern that comes round again, which the date as it stands does not show."}
}

var verdictWithoutEvidence = [...]Verdict{
	{"no-evidence", "no evidence", "It does no better than a shuffled column might. " +
		"Raw scores above zero come from chance, the more so the more values it has."},
	diagnose.Drifts: {"drift", "only drifts as the target does", "Both move slowly over time, and any two such " +
		"series look related. Its own ups and downs do not go with the target's, so it is no evidence."},
	diagnose.MarksGroups: {"no-evidence", "only tells the groups apart", "It differs from group to group, as the " +
		"target does, but no more in step than chance would have it among so few groups."},
}

var scopeWords = map[importance.Scope]struct{ text, detail string }{
	importance.Within:  {"within groups", "It shows among the rows of one group."},
	importance.Between: {"between groups", "It shows from one group to another, and not among the rows of one."},
	importance.Both:    {"within and between groups", "It shows among the rows of one group, and between groups too."},
}

var verdictByShape = [...]Verdict{
	importance.Missingness: {"gaps", "through its missing values",
		"What tells is whether the value is missing. Correlations skip those rows, and so miss it."},
	importance.Groups: {"groups", "a difference between its values",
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
