package ingest

import (
	"cmp"
	"slices"
	"strings"

	"importances/core/cell"
	"importances/core/fault"
	"importances/core/internal/order"
	"importances/core/table"
)

// This file is about columns that are mostly numbers or dates, and yet are read as labels. A note says why.

const (
	// A column with many words is tallied in full only if minSampledValues of sampledCells are numbers or dates.
	// Where half of all cells are, the binomial law puts the chance of fewer at 1 in 20 million.
	sampledCells     = 64
	minSampledValues = 12
	// listedExamples is how many cells a note quotes.
	listedExamples = 3
)

// valueLike counts the cells that anyone would call numbers or dates. Bands such as 18-24 and codes such as 3A are not.
func (t *tally) valueLike() int {
	bands := t.byForm[cell.Limit] + t.byForm[cell.Range]
	return t.numbers() + t.dates + t.endings.cellsWith(cell.Ending.IsKnown) - bands
}

// hasAmountsWithUnknownEndings recognises a column such as "12,50 S" and "7,25 H". Varied numbers with decimals are
// amounts, whatever follows them.
func (c *column) hasAmountsWithUnknownEndings() bool {
	t := &c.tally
	unknown := t.withEnding - t.endings.cellsWith(cell.Ending.IsKnown)
	return unknown > t.words && 2*(t.valueLike()+unknown) > t.values && t.shapes.has(cell.ShapeCertain) && c.isVaried()
}

// maxDaysInYear is how many different dates without a year there can be.
const maxDaysInYear = 366

// holdsDatesWithoutYear reports whether most of a column's different labels are like 24-Jan.
func (c *column) holdsDatesWithoutYear() bool {
	return len(c.levels) <= maxDaysInYear && 2*len(c.labelsWithoutYear()) > len(c.levels)
}

func (c *column) labelsWithoutYear() []string {
	return slices.DeleteFunc(slices.Clone(c.levels), func(label string) bool { return !cell.LacksYear(label) })
}

// isMostlyValues reports whether over half of a column's cells are numbers or dates. Cells such as 4G or "3 b" count
// only in a measurement.
func (c *column) isMostlyValues() bool {
	t := &c.tally
	valueLike := t.valueLike()
	if !c.isMeasurement() {
		valueLike -= t.byForm[cell.Flagged]
		for _, each := range t.endings {
			if each.ending.IsKnown() && each.likeCodes {
				valueLike -= each.cells
			}
		}
	}
	return 2*valueLike > t.values || c.hasAmountsWithUnknownEndings()
}

// mayBeMostlyValues judges a column of labels by a sample of its cells, which spares text the cost of a full tally.
func (c *column) mayBeMostlyValues() bool {
	if len(c.levels) <= sampledCells {
		return true
	}
	var sample tally
	for draw := 0; draw < len(c.codes) && sample.values < sampledCells; draw++ {
		if code := c.codes[order.Mix(uint64(draw))%uint64(len(c.codes))]; code != table.MissingCode {
			sample.add(strings.TrimSpace(c.levels[code]), 1, format{}, &c.listed)
		}
	}
	hasAmounts := sample.withEnding >= minSampledValues && sample.shapes.has(cell.ShapeCertain)
	return sample.values < sampledCells || sample.valueLike() >= minSampledValues || hasAmounts
}

// IsLabelsBecauseOfStrays reports whether a column of labels is mostly numbers or dates, which its other cells kept
// from being read as such. That all its labels differ is then no sign of an identifier.
func IsLabelsBecauseOfStrays(labels *table.Column) bool {
	c := column{format: format{kind: table.Categorical}, codes: labels.Codes, levels: labels.Levels}
	if !c.mayBeMostlyValues() {
		return false
	}
	c.levels = slices.Clone(c.levels)
	c.tallyLevels()
	t := &c.tally
	return c.levelsTallied && c.isMostlyValues() && !t.numbersAreCodes() && c.chooseKind() == table.Categorical
}

// obstacleNotes names the cells that kept a column from being numbers or dates, if it is mostly such.
func (c *column) obstacleNotes(name string) []table.Note {
	t := &c.tally
	if !c.kindFixed && c.holdsDatesWithoutYear() {
		note := obstacleNote(name, c.labelsWithoutYear(), "has dates whose number may be a day or a year",
			" Save them with the year in four digits to have them read as dates.")
		note.Remedy = nil
		return []table.Note{note}
	}
	if c.kindFixed || !c.levelsTallied || !c.isMostlyValues() {
		return nil
	}
	var note table.Note
	switch {
	case c.namedLikeVersion:
		note = obstacleNote(name, slices.Clone(c.levels), "seems to hold versions", " Read as numbers, 1.10 would be 1.1.")
	case 2*t.dates > t.valueLike():
		note = c.datesObstacle(name)
	case t.numbersAreCodes():
		if 2*(t.zeroPadded+t.longCodes) > t.numbers() {
			return nil // mostly codes, not numbers
		}
		note = obstacleNote(name, []string{t.examples.code}, "holds numbers, but some are written like codes", "")
	case c.listsChoices():
		note = obstacleNote(name, c.labelsWithComma(), "seems to list the answers that were ticked",
			" Read as numbers, the comma would be a decimal mark.")
	case t.hasScalesOrSigns():
		note = obstacleNote(name, t.endingExamples(nil), "has numbers whose endings may change their size or sign",
			" Read as numbers, "+t.meaningsOfEndings()+".")
	case c.hasAmountsWithUnknownEndings():
		note = obstacleNote(name, t.endingExamples(nil), "has numbers whose endings may be units or signs",
			" Write them as plain numbers in one unit, with a minus where they are negative.")
		note.Remedy = nil
	case len(t.endings) > 0 && t.endings.cellsWith(cell.Ending.IsMeasure) > t.words:
		examples := append(t.endingExamples(nil), t.examples.number)
		note = obstacleNote(name, examples, "has numbers that are not all in one unit",
			" Put them in one unit. Read as numbers now, those in another unit than "+
				fault.Quote(t.endings.commonest().example)+" would count as missing.")
	default:
		examples := append(t.strayExamples(format{factors: c.chooseFactors()}), t.formExamples()...)
		note = obstacleNote(name, examples, "is mostly numbers, but too many cells are not",
			" Read as numbers, cells that hold none would count as missing.")
	}
	return []table.Note{note}
}

func obstacleNote(name string, examples []string, cause, advice string) table.Note {
	examples = firstFew(examples)
	note := table.Notef("read-as-labels", []string{name}, "%s %s (such as %s), so it was read as labels.%s",
		fault.Quote(name), cause, fault.List(examples, listedExamples), advice)
	note.Values = examples
	return note.WithRemedy(readAsNumbers(name))
}

// datesObstacle can offer a remedy only if all the cells in the way are known.
func (c *column) datesObstacle(name string) table.Note {
	t := &c.tally
	best := format{kind: table.Date, dateOrder: t.bestDateOrders()[0]}
	note := obstacleNote(name, t.strayExamples(best), "is mostly dates, but too many cells are not dates of the same form",
		" Mend or empty those cells to have it read as dates.")
	note.Remedy = nil
	if t.hasFewWords() && t.fitting(best)+t.words == t.values {
		note.Remedy = table.AddInColumnsRemedy("Treat those cells as missing", "missing", []string{name}, t.firstWords...)
	}
	return note
}

func (c *column) labelsWithComma() []string {
	return slices.DeleteFunc(slices.Clone(c.levels), func(label string) bool { return !strings.Contains(label, ",") })
}

// firstFew gives the first examples that are not empty.
func firstFew(examples []string) []string {
	examples = slices.DeleteFunc(examples, func(example string) bool { return example == "" })
	return slices.Clone(examples[:min(len(examples), listedExamples)])
}

// strayExamples gives cells that have no value under a format.
func (t *tally) strayExamples(f format) []string {
	examples := slices.Concat(t.firstWords, t.endingExamples(f.factors))
	switch {
	case f.kind == table.Date:
		examples = append(examples, t.examples.misfit[f.dateOrder], cmp.Or(t.examples.number, t.examples.code))
		examples = append(examples, t.formExamples()...)
	case len(f.factors) > 0:
		examples = append(examples, t.examples.date, t.examples.byForm[cell.Flagged])
	default:
		examples = append(examples, t.examples.date)
	}
	return firstFew(examples)
}

func (t *tally) formExamples() []string { return t.examples.byForm[:] }

// endingExamples gives a cell for each ending that is not read.
func (t *tally) endingExamples(read factors) []string {
	var examples []string
	for _, each := range t.endings {
		if !read.reads(each.ending) {
			examples = append(examples, each.example)
		}
	}
	return examples
}

// meaningsOfEndings says how scales and signs would be read on request: "1.2k" would be 1200 and ...
func (t *tally) meaningsOfEndings() string {
	asked := format{kind: table.Numeric, decimalMark: cmp.Or(t.shapes.provenMark(), '.'), factors: t.likeliestFactors()}
	var meanings []string
	for _, each := range t.endings {
		if asked.factors.reads(each.ending) {
			value := asked.parse(each.example, &exceptions{})
			meanings = append(meanings, fault.Quote(each.example)+" would be "+spellNumber(value))
		}
	}
	return fault.Join(meanings, len(meanings))
}

func readAsNumbers(names ...string) *table.Remedy {
	return table.AddRemedy("Read as numbers", "numeric", names...)
}
