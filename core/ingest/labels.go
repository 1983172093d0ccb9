package ingest

import (
	"strings"

	"importances/core/cell"
	"importances/core/table"
	"importances/core/text"
)

// tidyLabels makes one label of those that differ only in Unicode composition or in the kind of space, and then of
// those that are variants of one spelling. It also makes the spellings of missing into missing values.
// The labels are already trimmed, and wereTrimmed says whether that changed any.
func tidyLabels(column *table.Column, wereTrimmed bool, listed *exceptions) []table.Note {
	changed := wereTrimmed
	for code, label := range column.Levels {
		tidy := tidyLabel(label, listed)
		if tidy != label || tidy == "" {
			changed = true
		}
		column.Levels[code] = tidy
	}
	if changed {
		mergeEqualLevels(column)
	}
	return mergeVariants(column, listed.keep)
}

// tidyLabel gives a trimmed label in its usual form, or nothing if it means missing.
func tidyLabel(label string, listed *exceptions) string {
	if listed.presence(label) == cell.Missing {
		return ""
	}
	return text.Compose(strings.ReplaceAll(label, "\u00a0", " "))
}

// mergeEqualLevels gives equal labels one code, and makes the empty label missing.
func mergeEqualLevels(column *table.Column) {
	// Taken as a column, the levels have each old code as a row and its new code as the value.
	merged := table.Categories(column.Name, column.Levels)
	noneMerged := len(merged.Levels) == len(column.Levels)
	column.Levels = merged.Levels
	if noneMerged {
		return
	}
	for row, code := range column.Codes {
		if code != table.MissingCode {
			column.Codes[row] = merged.Codes[code]
		}
	}
}
