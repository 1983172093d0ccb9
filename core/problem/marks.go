package problem

import (
	"importances/core/fault"
	"importances/core/table"
)

// BlankLabel names the class of the rows without a mark. Its bracket sorts before letters, digits and the usual
// ticks, so that the mark is the class that counts as 1.
const BlankLabel = "(blank)"

// isTickBox reports whether a column holds only one mark, such as x, and blanks.
func isTickBox(column *table.Column, missing int) bool {
	return missing > 0 && column.Kind != table.Date && column.Distinct(2) == 1
}

// marksAndBlanks turns a tick box into two classes.
func marksAndBlanks(column *table.Column) table.Column {
	marks := *column
	if marks.Kind != table.Categorical {
		marks = table.Spell(column.Name, column.Numbers)
	}
	const markCode, blankCode = 0, 1
	classes := table.Column{Name: column.Name, Kind: table.Categorical, Codes: make([]int32, marks.Len())}
	classes.Levels = []string{markCode: marks.Levels[0], blankCode: BlankLabel}
	for row, code := range marks.Codes {
		if code == table.MissingCode {
			classes.Codes[row] = blankCode
		}
	}
	return classes
}

func blankClassNote(classes *table.Column, blanks int) table.Note {
	return table.Notef("blank-class", []string{classes.Name},
		"%s holds only %s or nothing, so the %s without it count as the other class.",
		fault.Quote(classes.Name), fault.Quote(classes.Levels[0]), fault.Count(blanks, "row"))
}
