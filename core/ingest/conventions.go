package ingest

import (
	"cmp"
	"slices"
	"strings"

	"importances/core/cell"
	"importances/core/table"
)

// formatChoice is a column's format, and whether that rests on a guess that changes its values.
type formatChoice struct {
	format  format
	guessed bool
	// mixesMarks is set if the column's numbers follow two conventions, so that no format may be right for all.
	mixesMarks bool
}

// chooseFormats gives each column the format that its own tally calls for or, where that leaves a doubt,
// the one that the other columns suggest. A table with no delimiter is taken as its CSV with commas would be.
func chooseFormats(columns []column, options *Options, delimiter byte) []formatChoice {
	choices := make([]formatChoice, len(columns))
	shared := conventions{options: options, delimiter: cmp.Or(delimiter, ',')}
	for i := range columns {
		kind := columns[i].chooseKind()
		choices[i].format = format{kind: kind, namedLikeDate: columns[i].format.namedLikeDate}
		shared.learnFrom(&columns[i].tally, kind)
	}
	for i := range choices {
		choice := &choices[i]
		switch choice.format.kind {
		case table.Date:
			choice.format.dateOrder, choice.guessed = shared.dateOrder(&columns[i].tally)
		case table.Numeric:
			choice.format.decimalMark, choice.guessed = shared.decimalMark(&columns[i].tally)
			choice.format.factors = columns[i].chooseFactors()
			choice.mixesMarks = shared.mixesMarks(&columns[i].tally)
		}
	}
	return choices
}

// conventions is what a table's columns show together about how numbers and dates are written.
type conventions struct {
	options   *Options
	delimiter byte
	// pointColumns and commaColumns count the columns that prove that decimal mark.
	pointColumns, commaColumns int
	// undecided holds the shapes of number in the columns that have some like 1,234 and prove no mark.
	undecided shapesByMark
	// orderColumns counts the columns that prove each order of dates.
	orderColumns [cell.DateOrders]int
}

func (c *conventions) learnFrom(t *tally, kind table.Kind) {
	switch kind {
	case table.Date:
		best := t.bestDateOrders()
		if len(best) == 1 {
			c.orderColumns[best[0]]++
		}
	case table.Numeric:
		switch t.shapes.provenMark() {
		case '.':
			c.pointColumns++
		case ',':
			c.commaColumns++
		default:
			if t.shapes.has(cell.ShapeAmbiguous) {
				c.undecided.point |= t.shapes.point
				c.undecided.comma |= t.shapes.comma
			}
		}
	}
}

// decimalMark chooses a column's decimal mark.
func (c *conventions) decimalMark(t *tally) (mark byte, guessed bool) {
	if c.options.Decimal != "" {
		return c.options.Decimal[0], false
	}
	proven := t.shapes.provenMark()
	if proven != 0 {
		return proven, false
	}
	ambiguous := t.shapes.has(cell.ShapeAmbiguous)
	if c.commaColumns > c.pointColumns {
		// Decimal commas are unusual where commas also separate the cells.
		return ',', ambiguous && c.delimiter == ','
	}
	if !ambiguous || c.pointColumns > 0 || c.delimiter == ',' {
		return '.', false
	}

	// One guess serves all the columns in doubt. Beside whole numbers, a mark that always has three digits after it
	// is likelier to separate thousands.
	besideWhole := c.undecided.has(cell.ShapeWhole)
	writtenWithComma := c.undecided.comma&cell.ShapeAmbiguous != 0
	writtenWithPoint := c.undecided.point&cell.ShapeAmbiguous != 0
	switch {
	case writtenWithComma && writtenWithPoint && c.delimiter == ';':
		return ',', true
	case writtenWithComma && (besideWhole || writtenWithPoint):
		return '.', true
	case writtenWithComma:
		return ',', true
	case besideWhole && c.delimiter == ';': // semicolons are usual where the comma is the decimal mark
		return ',', true
	}
	return '.', false
}

// mixesMarks reports whether a column's numbers prove both decimal marks, or prove one that as many other columns
// go against, while some of them can be read both ways.
func (c *conventions) mixesMarks(t *tally) bool {
	inDoubt := t.shapes.has(cell.ShapeAmbiguous) && c.options.Decimal == ""
	switch t.shapes.provenMark() {
	case '.':
		return inDoubt && c.commaColumns >= c.pointColumns
	case ',':
		return inDoubt && c.pointColumns >= c.commaColumns
	}
	return t.shapes.has(cell.ShapeCertain)
}

// dateOrder chooses the order of a column's dates.
func (c *conventions) dateOrder(t *tally) (order cell.DateOrder, guessed bool) {
	best := t.bestDateOrders()
	onlyTimes := best[0] == cell.DottedTime // which is the last of the orders
	if asked, ok := c.options.dateOrder(); ok && !onlyTimes {
		return asked, false
	}
	if len(best) == 1 || t.ambiguousDate == "" {
		return best[0], false
	}
	for _, candidate := range best {
		if candidate != cell.DottedTime && c.orderColumns[candidate] > 0 {
			return candidate, false
		}
	}
	// Only slashes, in a file with no sign of Europe, suggest the American order.
	looksEuropean := c.delimiter == ';' || c.commaColumns > 0
	looksAmerican := strings.Contains(t.ambiguousDate, "/") && !looksEuropean
	if looksAmerican && slices.Contains(best, cell.MonthFirst) {
		return cell.MonthFirst, true
	}
	return best[0], true
}
