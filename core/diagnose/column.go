// Package diagnose finds the traps in a table that make a ranking mislead, and words a note on each.
package diagnose

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"importances/core/fault"
	"importances/core/internal/order"
	"importances/core/table"
)

// fewestUnique is the number of rows below which being all different means nothing.
const fewestUnique = 20

// Column counts a column's gaps, and gives a note if it is empty, constant or an identifier.
// It takes the Span of the column's Numbers.
func Column(column *table.Column, span table.Span) (missing int, aside *table.Note) {
	single := len(column.Levels) == 1
	if column.Kind == table.Categorical {
		span.Present = column.Len() - column.Missing()
	} else {
		single = span.Low == span.High
	}
	missing = column.Len() - span.Present
	note := func(code, format string, args ...any) *table.Note {
		return new(table.Notef(code, []string{column.Name}, "%s "+format, append([]any{fault.Quote(column.Name)}, args...)...))
	}
	switch {
	case span.Present == 0:
		return missing, note("empty", "has no values, so it is set aside.")
	case single && missing == 0: // one value and gaps is a tick box, which can tell something
		return missing, note("constant", "has the same value in every row, so it can tell nothing and is set aside.")
	}
	if sign := identifies(column, span); sign != "" {
		return missing, note("identifier", "looks like an identifier: %s. It would seem to explain any target, so it is set aside. To rank it anyway, include it.", sign)
	}
	return missing, nil
}

// identifies says why a column looks like an identifier, or returns "".
func identifies(column *table.Column, span table.Span) string {
	enough := (99*span.Present + 99) / 100
	switch {
	case span.Present < fewestUnique:
		return ""
	case column.Kind == table.Categorical:
		if len(column.Levels) >= enough {
			return "nearly every row has a label of its own"
		}
		return ""
	case span.High-span.Low+1 < float64(enough) || !column.Whole():
		return ""
	}
	sorted, years := order.Sort(column.Numbers), span.Low >= 1700 && span.High <= 2100
	switch {
	case len(sorted.Ends) < enough:
		return ""
	case !years && counts(column.Numbers, sorted):
		return "it is a row counter"
	case namedLikeID(column.Name):
		return "it is named like one, and nearly every row has a number of its own"
	}
	return ""
}

// counts reports whether whole numbers lie so close together that measurements would often repeat, and yet
// hardly do. That holds for a counter even after rows were filtered out or sampled. Steps of more
// than 1 that start from 0 or from one step are a scale, such as doses.
func counts(values []float64, sorted *order.Sorted) bool {
	steps, unit := make([]float64, len(sorted.Ends)-1), 0.0
	for i := range steps {
		steps[i] = values[sorted.Rows[sorted.Ends[i]]] - values[sorted.Rows[sorted.Ends[i]-1]]
		for rest := steps[i]; unit != 1 && rest > 0; { // their greatest common divisor
			unit, rest = rest, math.Mod(unit, rest)
		}
	}
	if unit > 1 && math.Abs(values[sorted.Rows[0]]) <= unit {
		return false
	}
	slices.Sort(steps)
	expected := float64(len(sorted.Rows)) / (2 * steps[len(steps)/2] / unit)
	return expected >= max(fewestUnique/2, 5*float64(len(sorted.Rows)-len(sorted.Ends)))
}

// namedLikeID recognises names such as id, user_id, CustomerID and "Order No.".
func namedLikeID(name string) bool {
	if strings.HasSuffix(name, "Id") || strings.HasSuffix(name, "ID") && strings.ToUpper(name) != name {
		return true
	}
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && r != '#' })
	ids := []string{"id", "uid", "key", "index", "no", "nr", "number", "#", "identifier", "userid", "customerid"}
	return len(words) > 0 && (words[0] == "id" || slices.Contains(ids, words[len(words)-1]))
}
