package ingest

import (
	"slices"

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

	// Numbers are codes if more than one in zeroPaddedOneIn has leading zeros, as postcodes do,
	zeroPaddedOneIn = 200
	// or if more than tooLongShare of them would lose digits, as account numbers do.
	tooLongShare = 0.75
)

// chooseKind gives the kind that a column's tally calls for.
func (c *column) chooseKind() table.Kind {
	if c.kindFixed || c.holdsLabels() && !c.levelsTallied {
		return c.format.kind
	}
	t := &c.tally
	kind := table.Numeric
	fitting := t.numbers()
	dates := slices.Max(t.datesByOrder[:])
	if dates > fitting {
		kind = table.Date
		fitting = dates
	}

	hasText := t.values+t.placeholders-t.infinite > 0
	if fitting == 0 && hasText {
		return table.Categorical
	}
	if kind == table.Numeric && t.numbersAreCodes() {
		return table.Categorical
	}
	if t.hasFewStrays(fitting) || c.isMeasurementWithMarkers(fitting) {
		return kind
	}
	return table.Categorical
}

func (t *tally) hasFewWords() bool { return len(t.firstWords) <= fewWords }

// hasTooManyWords reports whether a column of so many rows must be labels, whatever its other cells are.
func (t *tally) hasTooManyWords(rows int) bool {
	return !t.hasFewWords() && strayOneIn*(t.words-1) > rows
}

func (t *tally) numbersAreCodes() bool {
	oftenZeroPadded := zeroPaddedOneIn*t.zeroPadded > t.numbers()
	mostlyTooLong := t.tooLong > 1 && float64(t.tooLong) > tooLongShare*float64(t.numbers())
	return oftenZeroPadded || mostlyTooLong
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
func (c *column) isMeasurementWithMarkers(fitting int) bool {
	t := &c.tally
	strays := t.values - fitting
	onlyMarkers := strays == t.words && len(t.firstWords) <= maxMarkerWords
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
