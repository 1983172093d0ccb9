package importance

import "importances/core/chance"

// Scope says where a column's effect lies, if the rows come in groups.
type Scope string

// The scopes. The empty one is for rows that have no groups.
const (
	// Within is an effect among the rows of one group.
	Within Scope = "within"
	// Between is one among the groups: those that are higher in the column differ in the target.
	Between Scope = "between"
	Both    Scope = "both"
)

// These are judgements. They choose words, and change no score.
const (
	scopeAlpha = 0.01
	// With under someBetween of its variance between groups, a column can only tell within them. With mostlyBetween
	// or more, what it shows on all rows is mostly about the groups.
	someBetween, mostlyBetween = 0.1, 0.5
)

func (e *Examiner) scopeOf(column *Column, seen *views) Scope {
	groups := &e.target.Groups
	if groups.Count == 0 {
		return ""
	}
	between := groups.ShareBetween(column.side())
	shownWithin := seen.withinTest.pValue() < scopeAlpha
	switch {
	case shownWithin && between >= mostlyBetween && seen.overallTest.pValue() < scopeAlpha:
		return Both
	case shownWithin || between < someBetween:
		return Within
	}
	return Between
}

// side gives a column as its labels or its ranks.
func (c *Column) side() chance.Side {
	return chance.Side{Codes: c.Codes, Levels: c.Levels, Values: c.Ranks}
}
