package csv

import (
	"slices"
	"strings"

	"importances/core/table"
)

// decide makes each column's plan from its evidence, and says which plans rest on a guess.
// A column of labels has no evidence until it is surveyed, and until then stays as it is.
func decide(columns []column, options *Options, delimiter byte) (plans []plan, guessed []bool) {
	plans, guessed = make([]plan, len(columns)), make([]bool, len(columns))
	file := conventions{options: options, delimiter: delimiter}
	for i := range columns {
		c := &columns[i]
		if plans[i].kind = c.plan.kind; !c.fixed && (c.plan.kind != table.Categorical || c.surveyed) {
			plans[i].kind = c.evidence.kind(c.varied)
		}
		file.add(&c.evidence, plans[i].kind)
	}
	for i := range plans {
		switch plans[i].kind {
		case table.Date:
			plans[i].reading, guessed[i] = file.reading(&columns[i].evidence)
		case table.Numeric:
			plans[i].decimal, guessed[i] = file.decimal(&columns[i].evidence)
		}
	}
	return plans, guessed
}

// varied reports whether a column has more than 20 different values beside its words.
func (c *column) varied() bool {
	numbers := table.Numbers("", c.numbers)
	return numbers.Distinct(21) > 20 || len(c.levels)-len(c.evidence.examples) > 20
}

// conventions is what a file's columns show together, for those that cannot tell alone.
type conventions struct {
	options   *Options
	delimiter byte
	// points and commas count the columns that are sure of that decimal mark.
	points, commas int
	// readings counts the date columns that are sure of each reading.
	readings [dateReadings]int
}

func (c *conventions) add(e *evidence, kind table.Kind) {
	switch mark := e.sureMark(); {
	case kind == table.Date:
		if best := e.bestReadings(); len(best) == 1 {
			c.readings[best[0]]++
		}
	case kind == table.Numeric && mark == '.':
		c.points++
	case kind == table.Numeric && mark == ',':
		c.commas++
	}
}

// sureMark is the one decimal mark that a column's numbers prove, or 0.
func (e *evidence) sureMark() byte {
	switch point, comma := e.shapes.point&shapeSure != 0, e.shapes.comma&shapeSure != 0; {
	case point == comma:
		return 0
	case point:
		return '.'
	}
	return ','
}

// bestReadings lists the readings that fit the most cells.
func (e *evidence) bestReadings() []int {
	var best []int
	for reading, count := range e.readable {
		if count == slices.Max(e.readable[:]) {
			best = append(best, reading)
		}
	}
	return best
}

// decimal chooses a column's decimal mark, and says if that was a guess that changes its values.
func (c *conventions) decimal(e *evidence) (mark byte, guessed bool) {
	switch {
	case c.options.Decimal != "":
		return c.options.Decimal[0], false
	case e.sureMark() != 0:
		return e.sureMark(), false
	case c.commas > c.points && c.delimiter != ',':
		return ',', false
	case c.commas > c.points:
		return ',', e.shapes.either(shapeAmbiguous)
	case c.points > 0 || c.delimiter == ',' || !e.shapes.either(shapeAmbiguous):
		return '.', false
	}
	// Beside whole numbers, a mark that always has three digits after it is likelier to separate thousands.
	whole := e.shapes.either(shapeWhole)
	if e.shapes.comma&shapeAmbiguous != 0 {
		if whole {
			return '.', true
		}
		return ',', true
	}
	if whole && c.delimiter == ';' {
		return ',', true
	}
	return '.', false
}

// reading chooses how to read a column's dates, and says if that was a guess that changes its values.
func (c *conventions) reading(e *evidence) (reading int, guessed bool) {
	best := e.bestReadings()
	if asked := slices.Index(dateOrders[:], c.options.Dates); asked >= 0 && (slices.Contains(best, asked) || best[0] != dottedTime) {
		return asked, false
	}
	if len(best) == 1 || e.doubtful == "" {
		return best[0], false
	}
	for _, reading := range best {
		if c.readings[reading] > 0 && reading != dottedTime {
			return reading, false
		}
	}
	// Only slashes, in a file with no sign of Europe, suggest the American order.
	if slices.Contains(best, monthFirst) && strings.Contains(e.doubtful, "/") && c.delimiter != ';' && c.commas == 0 {
		return monthFirst, true
	}
	return best[0], true
}
