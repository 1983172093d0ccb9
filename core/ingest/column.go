package ingest

import (
	"math"
	"slices"
	"strings"

	"importances/core/cell"
	"importances/core/scan"
	"importances/core/table"
	"importances/core/text"
)

// format is how a column's cells are turned into values.
type format struct {
	kind table.Kind
	// decimalMark decides the numbers that can be read both ways, and dateOrder the dates.
	decimalMark byte
	dateOrder   cell.DateOrder
	// factors holds the endings, such as kg, that may follow a number.
	factors factors
	// namedLikeDate lets numbers such as 20140624 stand for dates.
	namedLikeDate bool
}

// parse gives the value of a trimmed cell under a format for numbers or dates, or NaN.
func (f format) parse(text string, listed *exceptions) float64 {
	var discarded tally
	return discarded.add(text, 0, f, listed)
}

// column is a column being read. Its format's kind says whether it fills numbers, or codes and a dictionary.
type column struct {
	format format
	// kindFixed is set if the tally can no longer change the kind.
	kindFixed bool
	// kindAsked is set if that is because the options name the kind.
	kindAsked bool
	// namedLikeVersion makes numbers such as 1.10 labels.
	namedLikeVersion bool

	listed exceptions
	tally  tally
	// talliedRows counts the cells in the tally. Numbers that take a shortcut join it later, all at once.
	talliedRows int

	numbers    []float64
	codes      []int32
	dictionary scan.Dictionary

	// levels replaces dictionary once all rows are read.
	levels []string
	// levelsTallied is set if all the levels are in the tally, and so may yet turn out to be numbers or dates.
	levelsTallied bool
	// levelsTrimmed is set if spaces were taken off any level, so that some may be equal.
	levelsTrimmed bool
}

// newColumns starts every column as numbers, or as the options say.
func newColumns(names []string, decimalMark byte, options *Options) ([]column, error) {
	listed, err := table.Locate(names, slices.Concat(options.Numeric, options.Categorical)...)
	if err != nil {
		return nil, err
	}
	if err := options.listed.checkColumns(names); err != nil {
		return nil, err
	}
	columns := make([]column, len(names))
	for i := range columns {
		columns[i].listed = options.listed.in(names[i])
		words := text.Words(names[i])
		columns[i].namedLikeVersion = areWordsOfVersion(words)
		columns[i].format = format{kind: table.Numeric, decimalMark: decimalMark, namedLikeDate: areWordsOfDate(words)}
	}
	for _, i := range listed {
		columns[i].kindFixed = true
		columns[i].kindAsked = true
		columns[i].format.namedLikeDate = false
	}
	for _, i := range listed[len(options.Numeric):] {
		columns[i].format.kind = table.Categorical
	}
	return columns, nil
}

// emptied gives the column with what was decided about it, and without what was read.
func (c *column) emptied() column {
	return column{
		format:           c.format,
		kindFixed:        c.kindFixed,
		kindAsked:        c.kindAsked,
		namedLikeVersion: c.namedLikeVersion,
		listed:           c.listed,
	}
}

func (c *column) holdsLabels() bool { return c.format.kind == table.Categorical }

// tallyLevels trims the levels of a column that was read as labels, and tallies them until they are plainly
// not even mostly numbers or dates.
func (c *column) tallyLevels() {
	if c.levels == nil {
		c.levels = c.dictionary.Labels()
		c.dictionary = scan.Dictionary{}
	}
	labels := table.Column{Codes: c.codes, Levels: c.levels}
	counts := labels.Counts()
	c.levelsTallied = true
	sampled := false
	undecided := format{namedLikeDate: c.format.namedLikeDate}
	for code, label := range c.levels {
		trimmed := strings.TrimSpace(label)
		c.levels[code] = trimmed
		if len(trimmed) < len(label) {
			c.levelsTrimmed = true
		}
		if !c.levelsTallied {
			continue
		}
		c.tally.add(trimmed, counts[code], undecided, &c.listed)
		if !sampled && c.holdsLabels() && c.tally.hasTooManyWords(len(c.codes)) {
			sampled = true
			c.levelsTallied = !c.kindFixed && c.mayBeMostlyValues()
		}
	}
}

// parseLevels turns a column's labels into numbers or dates.
func (c *column) parseLevels(f format) {
	// values is by the code plus one, which gives table.MissingCode a place.
	values := make([]float64, len(c.levels)+1)
	values[0] = math.NaN()
	for code, label := range c.levels {
		values[code+1] = f.parse(label, &c.listed)
	}
	c.numbers = make([]float64, len(c.codes))
	for row, code := range c.codes {
		c.numbers[row] = values[code+1]
	}
}
