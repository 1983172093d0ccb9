package ingest

import (
	"slices"
	"strings"

	"importances/core/cell"
	"importances/core/table"
	"importances/core/text"
)

// maxComparedLabels bounds the labels of a column that are compared with each other. It is a judgement: more than
// that are names, not categories, and comparing them would be slow.
const maxComparedLabels = 2000

// tidyLabels makes one label of those that differ only in Unicode composition, in the kind of space or, for
// yes-or-no answers, in case. It also makes the spellings of missing into missing values.
// The labels are already trimmed, and wereTrimmed says whether that changed any.
func tidyLabels(column *table.Column, wereTrimmed bool, options *Options) {
	levels := column.Levels
	changed := wereTrimmed
	for code, label := range levels {
		tidy := text.Compose(strings.ReplaceAll(label, "\u00a0", " "))
		if cell.PresenceOf(label, options.Missing, options.Keep) == cell.Missing {
			tidy = ""
		}
		if tidy != label || tidy == "" {
			changed = true
		}
		levels[code] = tidy
	}
	if !changed && len(levels) > maxComparedLabels {
		return // all still differ, and there are too many to be answers
	}
	unifyYesAndNo(levels, column.Counts())

	// Taken as a column, the levels have each old code as a row and its new code as the value.
	merged := table.Categories(column.Name, levels)
	column.Levels = merged.Levels
	if len(merged.Levels) == len(levels) {
		return
	}
	for row, code := range column.Codes {
		if code != table.MissingCode {
			column.Codes[row] = merged.Codes[code]
		}
	}
}

var yesOrNoAnswers = []string{"", "true", "false", "yes", "no", "t", "f", "y", "n"}

// unifyYesAndNo gives each answer its commonest spelling, if the labels are nothing but such answers.
// Of equally common spellings it takes the last in sort order, so that the order of the rows does not matter.
func unifyYesAndNo(levels []string, counts []int) {
	commonest := map[string]int{}
	for code, label := range levels {
		answer := strings.ToLower(label)
		if !slices.Contains(yesOrNoAnswers, answer) {
			return
		}
		best, seen := commonest[answer]
		winsTie := counts[code] == counts[best] && label > levels[best]
		if !seen || counts[code] > counts[best] || winsTie {
			commonest[answer] = code
		}
	}
	for code, label := range levels {
		levels[code] = levels[commonest[strings.ToLower(label)]]
	}
}
