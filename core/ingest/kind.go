package ingest

import (
	"slices"

	"importances/core/cell"
	"importances/core/table"
)

// A stray is a cell that does not fit a column of numbers or dates. The numbers below are judgements, which
// docs/input.md states. Allowing more strays would turn labels into missing values; allowing fewer would let
// a typo turn a measurement into labels.
const (
	// One cell in strayOneIn may be any stray.
	strayOneIn = 100
	// One cell in fewWordsStrayOneIn may be a stray if there are at most fewWords different words.
	fewWordsStrayOneIn = 20
	fewWords           = 8
	// A single stray is allowed beside minValuesBesideStray cells that fit.
	minValuesBesideStray = 4
	// Up to maxMarkerWords different words, such as "not measured", may be any minority of a varied column.
	maxMarkerWords = 2
	// A column is varied, like a measurement and unlike a scale, if it has more than maxScaleValues different values.
	maxScaleValues = 20
	// Ranges are values of a measurement, and not bands, if one cell in exactOneIn is neither a range nor a limit.
	exactOneIn = 10

	// Numbers are codes if more than one in zeroPaddedOneIn has leading zeros, as postcodes do,
	zeroPaddedOneIn = 200
	// or if more than longCodeShare of them are long codes, as account numbers and phone numbers are.
	longCodeShare = 0.75
)

// chooseKind gives the kind that a column's tally calls for.
func (c *column) chooseKind() table.Kind {
	if c.kindFixed || c.holdsLabels() && !c.levelsTallied {
		return c.format.kind
	}
	t := &c.tally
	if c.holdsDates() && !c.namedLikeVersion {
		return c.unlessManyStrays(format{kind: table.Date, dateOrder: t.bestDateOrders()[0]})
	}
	asNumbers := format{kind: table.Numeric, factors: c.chooseFactors()}
	hasText := t.values+t.placeholders-t.infinite > 0
	if t.fitting(asNumbers) == 0 && hasText {
		return table.Categorical
	}
	isVersions := c.namedLikeVersion && t.shapes.has(cell.ShapeCertain|cell.ShapeAmbiguous)
	if isVersions || t.numbersAreCodes() || c.onlyLooksNumeric(asNumbers) || c.listsChoices() {
		return table.Categorical
	}
	return c.unlessManyStrays(asNumbers)
}

// unlessManyStrays gives a format's kind if few enough cells do not fit it, and otherwise labels.
func (c *column) unlessManyStrays(f format) table.Kind {
	if c.tally.hasFewStrays(c.tally.fitting(f)) || c.isMeasurementWithMarkers(f) {
		return f.kind
	}
	return table.Categorical
}

// holdsDates reports whether a column is nearer to dates than to numbers.
func (c *column) holdsDates() bool {
	t := &c.tally
	written := slices.Max(t.datesByOrder[:])
	if written > t.numbers()+t.withEnding {
		return true
	}
	// Stata, SAS and R count days from later years than spreadsheets do. Their numbers would all fall before 1970.
	believable := t.reachesPast1970 || written > 0 && t.numbersAsDates > 0
	otherNumbers := t.numbers() + t.withEnding - t.numbersAsDates
	return believable && fewWordsStrayOneIn*otherNumbers <= written+t.numbersAsDates
}

// onlyLooksNumeric recognises labels that are made of numbers: bands such as 18-24 or >50K, and a few whole numbers
// with a word or a letter, such as "2 bedrooms" or 3A.
func (c *column) onlyLooksNumeric(f format) bool {
	t := &c.tally
	if len(f.factors) > 0 && !t.endings.commonest().isPlainlyUnit() && !c.isMeasurement() {
		return true
	}
	fitting := t.fitting(f)
	bands := t.byForm[cell.Limit] + t.byForm[cell.Range]
	inexact := bands + t.byForm[cell.Flagged]
	if inexact == 0 || 2*inexact < fitting {
		return false
	}
	// Nearly all of a laboratory's results may be below its limit, but bands have ranges too.
	points := fitting - bands
	hasEnoughPoints := points > 0 && (t.byForm[cell.Range] == 0 || exactOneIn*points >= fitting)
	return !hasEnoughPoints || !c.isMeasurement()
}

// isMeasurement reports whether a column has decimals or separators of thousands, or else is varied.
func (c *column) isMeasurement() bool {
	return c.tally.shapes.has(cell.ShapeCertain|cell.ShapeAmbiguous) || c.isVaried()
}

func (t *tally) hasFewWords() bool { return len(t.firstWords) <= fewWords }

// hasTooManyWords reports whether a column of so many rows must be labels, whatever its other cells are.
func (t *tally) hasTooManyWords(rows int) bool {
	return !t.hasFewWords() && strayOneIn*(t.words-1) > rows
}

func (t *tally) numbersAreCodes() bool {
	oftenZeroPadded := zeroPaddedOneIn*t.zeroPadded > t.numbers()
	mostlyLongCodes := t.longCodes > 1 && float64(t.longCodes) > longCodeShare*float64(t.numbers())
	return oftenZeroPadded || mostlyLongCodes
}

func (t *tally) hasFewStrays(fitting int) bool {
	strays := t.values - fitting
	if strays == 1 && fitting >= minValuesBesideStray {
		return true
	}
	if t.hasFewWords() {
		return fewWordsStrayOneIn*strays <= t.values
	}
	return strayOneIn*strays <= t.values
}

// isMeasurementWithMarkers reports whether a column is varied, and its only strays are a word or two.
func (c *column) isMeasurementWithMarkers(f format) bool {
	t := &c.tally
	markers, markerCells := len(t.firstWords), t.words
	for _, each := range t.endings {
		if !f.factors.reads(each.ending) && !each.varies { // such as "0 none"
			markers++
			markerCells += each.cells
		}
	}
	fitting := t.fitting(f)
	strays := t.values - fitting
	onlyMarkers := strays == markerCells && markers <= maxMarkerWords
	return onlyMarkers && strays < fitting && c.isVaried()
}

// isVaried reports whether a column has more different values than a scale, beside its words.
func (c *column) isVaried() bool {
	numbers := table.Numbers("", c.numbers)
	if numbers.Distinct(maxScaleValues+1) > maxScaleValues {
		return true
	}
	return len(c.levels)-len(c.tally.firstWords) > maxScaleValues
}
