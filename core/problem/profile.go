package problem

import (
	"math"
	"slices"

	"importances/core/fault"
	"importances/core/ingest"
	"importances/core/internal/order"
	"importances/core/table"
)

// Aside is a reason for which a column takes no part in a ranking. It is also the code of the note that says so.
type Aside string

// The reasons.
const (
	Identifier Aside = "identifier"
	Constant   Aside = "constant"
	Empty      Aside = "empty"
	FreeText   Aside = "text"
	// GroupID is the column that says whose row it is. Its note is the one on dependent rows.
	GroupID Aside = "group"
)

// Profile is what can be said of a column without a target.
type Profile struct {
	// Missing counts the rows without a value.
	Missing int
	Aside   Aside
	// sign says what makes the column look like an identifier.
	sign string
	span table.Span
}

// wholeNumbersInRange bounds the different values of a column of whole numbers.
func (p Profile) wholeNumbersInRange() float64 { return p.span.High - p.span.Low + 1 }

// EnoughRows is the number of rows below which a pattern, such as all being different, may well be a coincidence.
// It is a judgement: fewer would raise false alarms on tiny tables, and more would miss traps in small ones.
const EnoughRows = 20

// The signs of an identifier. All are judgements that prefer keeping a column to setting a real one aside.
const (
	// uniquePercent allows an identifier a few repeated rows.
	uniquePercent = 99
	// Whole numbers in this range may be years, which count up as a row counter does but mean something.
	firstYear, lastYear = 1700, 2100
	// A counter has so few repeats that measurements as close together would have at least
	// leastExpectedRepeats of them, and repeatsFactor times as many as there are.
	leastExpectedRepeats = 10
	repeatsFactor        = 5
)

func profileOf(column *table.Column, span table.Span) Profile {
	present := span.Present
	oneValue := span.Low == span.High
	if column.Kind == table.Categorical {
		present = column.Len() - column.Missing()
		oneValue = len(column.Levels) == 1
	}
	profile := Profile{Missing: column.Len() - present, span: span}
	switch {
	case present == 0:
		profile.Aside = Empty
	case oneValue && profile.Missing == 0:
		// One value beside missing ones is a tick box, which can tell something.
		profile.Aside = Constant
	case isFreeText(column, present):
		profile.Aside = FreeText
	case present >= EnoughRows:
		profile.sign = identifierSign(column, span, present)
		if profile.sign != "" {
			profile.Aside = Identifier
		}
	}
	return profile
}

func (p Profile) note(name string) table.Note {
	code, columns, quoted := string(p.Aside), []string{name}, fault.Quote(name)
	rankAnyway := table.AddRemedy("Rank it anyway", "include", name)
	switch p.Aside {
	case Empty:
		return table.Notef(code, columns, "%s has no values, so it is set aside.", quoted)
	case Constant:
		return table.Notef(code, columns, "%s has the same value in every row, so it can tell nothing and is set aside.",
			quoted).WithRemedy(rankAnyway)
	case FreeText:
		return table.Notef(code, columns, "%s is free text. Its words were not read, so it is set aside. "+
			"If it is ranked anyway, each whole text counts as a label.", quoted).WithRemedy(rankAnyway)
	default:
		return table.Notef(code, columns, "%s looks like an identifier: %s. It would seem to explain any target, "+
			"so it is set aside.", quoted, p.sign).WithRemedy(rankAnyway)
	}
}

func nearlyAllDifferent(distinct, rows int) bool { return 100*distinct >= uniquePercent*rows }

// identifierSign says why a column looks like an identifier, or returns "".
func identifierSign(column *table.Column, span table.Span, present int) string {
	if column.Kind == table.Categorical {
		if !nearlyAllDifferent(len(column.Levels), present) {
			return ""
		}
		// Measurements all differ too, also where a few odd cells made labels of them.
		isNamedSo := namedAsID(column.Name) || namedAsNumber(column.Name)
		if !isNamedSo && ingest.IsLabelsBecauseOfStrays(column) {
			return ""
		}
		return "nearly every row has a label of its own"
	}
	// Most columns are ruled out without a sort, by having too few whole numbers in their range.
	wholeNumbersInRange := min(span.High-span.Low+1, float64(present))
	if !nearlyAllDifferent(int(wholeNumbersInRange), present) || !column.Whole() {
		return ""
	}
	sorted := order.Sort(column.Numbers)
	if !nearlyAllDifferent(len(sorted.Ends), present) {
		return ""
	}
	mayBeYears := span.Low >= firstYear && span.High <= lastYear
	if !mayBeYears && isCounter(column.Numbers, sorted) {
		return "it is a row counter"
	}
	if namedAsID(column.Name) || namedAsNumber(column.Name) {
		return "it is named like one, and nearly every row has a number of its own"
	}
	return ""
}

// isCounter reports whether whole numbers lie so close together that measurements would often repeat, and yet
// hardly do. That holds for a counter even after rows were filtered out or sampled.
func isCounter(values []float64, sorted *order.Sorted) bool {
	steps := make([]float64, len(sorted.Ends)-1)
	unit := 0.0
	for i := range steps {
		next := sorted.Ends[i]
		steps[i] = values[sorted.Rows[next]] - values[sorted.Rows[next-1]]
		if unit != 1 {
			unit = greatestCommonDivisor(unit, steps[i])
		}
	}
	lowest := values[sorted.Rows[0]]
	if unit > 1 && math.Abs(lowest) <= unit {
		return false // 0, 5, 10 or 5, 10, 15 is a scale, such as doses
	}
	slices.Sort(steps)
	medianStep := steps[len(steps)/2]
	// As in the birthday problem, n draws from n·s possible values give about n / 2s repeats.
	expectedRepeats := float64(len(sorted.Rows)) / (2 * medianStep / unit)
	repeats := float64(len(sorted.Rows) - len(sorted.Ends))
	return expectedRepeats >= max(leastExpectedRepeats, repeatsFactor*repeats)
}

// greatestCommonDivisor is Euclid's algorithm, for whole numbers that are not negative.
func greatestCommonDivisor(a, b float64) float64 {
	for b > 0 {
		a, b = b, math.Mod(a, b)
	}
	return a
}
