package ingest

import (
	"math"

	"importances/core/cell"
	"importances/core/fault"
	"importances/core/table"
)

// FromColumns gives columns that are already in memory the same treatment as those of a file: labels that are
// all numbers or dates become such, and the options that concern values apply. It takes over their memory.
func FromColumns(given []table.Column, options Options) (*Dataset, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	whole := table.Table{Columns: given}
	if whole.Rows() == 0 {
		return nil, fault.New("empty", "There are no rows of data. Give at least one column with some values.")
	}
	names := whole.Names()
	columns, err := newColumns(names, '.', &options)
	if err != nil {
		return nil, err
	}
	if err := table.SameLength(given, whole.Rows()); err != nil {
		return nil, err
	}
	for i := range given {
		columns[i].adopt(given[i])
	}
	dataset := finish(columns, names, &options, 0)
	dataset.FileRows = dataset.Rows()
	return dataset, nil
}

// adopt takes a given column's values as if they had been read.
func (c *column) adopt(given table.Column) {
	if c.holdsLabels() && given.Kind != table.Categorical || c.mayHoldNumbersAsDates(given) {
		given = table.Spell(given.Name, given.Numbers)
	}
	if given.Kind == table.Categorical {
		c.codes = given.Codes
		c.levels = given.Levels
		if !c.kindFixed {
			c.format.kind = table.Categorical
		}
		return
	}
	c.numbers = given.Numbers
	c.format.kind = given.Kind
	c.kindFixed = true
	for row, value := range c.numbers {
		if math.IsInf(value, 0) {
			c.numbers[row] = math.NaN()
			c.tally.infinite++
		}
	}
}

// mayHoldNumbersAsDates reports whether a given column's numbers are mostly such as may stand for dates.
// They are then judged as a file's cells would be.
func (c *column) mayHoldNumbersAsDates(given table.Column) bool {
	if !c.format.namedLikeDate || given.Kind != table.Numeric {
		return false
	}
	dates, others := 0, 0
	for _, number := range given.Numbers {
		if !math.IsNaN(cell.NumberAsDate(number)) {
			dates++
		} else if !math.IsNaN(number) {
			others++
		}
	}
	return dates > others
}

// finish gives each column its final kind and values, with notes on what was lost or guessed.
func finish(columns []column, names []string, options *Options, delimiter byte) *Dataset {
	for i := range columns {
		if columns[i].codes != nil {
			columns[i].tallyLevels()
		}
	}
	dataset := &Dataset{Settings: *options}
	dataset.Columns = make([]table.Column, len(columns))
	dataset.readings = make([]reading, len(columns))
	kept := make([][]float64, len(columns))
	used := newUsedFormats()
	var rewritten rewritings
	for i, choice := range chooseFormats(columns, options, delimiter) {
		c := &columns[i]
		finished := &dataset.Columns[i]
		*finished = table.Column{Name: names[i], Kind: choice.format.kind}
		decided := &dataset.readings[i]
		*decided = reading{format: choice.format, listed: c.listed}
		if finished.Kind == table.Categorical {
			dataset.Notes = append(dataset.Notes, c.obstacleNotes(names[i])...)
			finished.Codes = c.codes
			finished.Levels = c.levels
			dataset.Notes = append(dataset.Notes, tidyLabels(finished, c.levelsTrimmed, &c.listed)...)
			dataset.Notes = append(dataset.Notes, similarLabelNotes(finished)...)
			continue
		}
		if c.codes != nil {
			c.parseLevels(choice.format)
		}
		finished.Numbers = c.numbers
		decided.missing = valuesOf(c.listed.missing, choice.format)
		for _, value := range decided.missing {
			makeMissing(finished.Numbers, value)
		}
		kept[i] = valuesOf(c.listed.keep, choice.format)
		dataset.Notes = append(dataset.Notes, c.tally.lossNotes(names[i], choice.format)...)
		dataset.Notes = append(dataset.Notes, c.mixedSignNotes(names[i], choice.format)...)
		used.add(names[i], &c.tally, choice)
		rewritten.add(names[i], &c.tally, choice.format)
	}
	dataset.Notes = append(dataset.Notes, rewritten.notes()...)
	dataset.Notes = append(dataset.Notes, used.guessNotes()...)
	used.record(&dataset.Settings)
	dataset.resolveMissingCodes(kept)
	dataset.Notes = append(dataset.Notes, dataset.serialNotes(columns)...)
	return dataset
}

// valuesOf gives the values that texts have under a format, so that -999 under Missing also matches -999.0.
func valuesOf(texts []string, f format) []float64 {
	var values []float64
	for _, text := range texts {
		var seen tally
		value := seen.add(text, 1, f, &exceptions{})
		isExact := seen.byForm == [cell.Forms]int{} // the range 10-12 is not every 11
		if isExact && !math.IsNaN(value) {
			values = append(values, value)
		}
	}
	return values
}

// makeMissing turns every occurrence of a value into NaN.
func makeMissing(numbers []float64, value float64) {
	for row, number := range numbers {
		if number == value {
			numbers[row] = math.NaN()
		}
	}
}
