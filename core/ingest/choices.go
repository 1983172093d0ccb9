package ingest

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"importances/core/table"
)

const (
	// maxChoice is the most answers that a question is taken to offer.
	maxChoice = 20
	// minSecondChoices keeps 1,5 and 2,5 and 3,5 for halves.
	minSecondChoices = 3
)

// listsChoices reports whether a column's numbers with a comma are the ticked answers to a question, as in "1,4".
// Those are small whole numbers, which also stand alone and are listed in rising order. Decimals soon break that.
func (c *column) listsChoices() bool {
	if c.tally.shapes.provenMark() != ',' {
		return false
	}
	var alone, second uint // sets, with a bit for each choice
	for value := range c.valuesWithDecimalComma() {
		if math.IsNaN(value) {
			continue
		}
		first, next, ok := asChoices(value)
		switch {
		case !ok:
			return false
		case next == 0:
			alone |= 1 << first
		default:
			second |= 1 << next
		}
	}
	// Most of the choices that come second must also be made alone.
	return bits.OnesCount(second) >= minSecondChoices && 2*bits.OnesCount(second&alone) > bits.OnesCount(second)
}

// asChoices undoes the reading of "1,4" as 1.4, or of "2,10" as 2.1. The second choice is 0 if there is none.
func asChoices(value float64) (first, second int, ok bool) {
	if value < 1 || value > maxChoice {
		return 0, 0, false
	}
	hundredths := math.Round(100 * value)
	first, second = int(hundredths)/100, int(hundredths)%100
	if second%10 == 0 && second/10 > first {
		second /= 10
	}
	rises := second == 0 || second > first
	return first, second, hundredths/100 == value && rises && second <= maxChoice
}

func (c *column) valuesWithDecimalComma() iter.Seq[float64] {
	if c.levels == nil {
		return slices.Values(c.numbers)
	}
	withComma := format{kind: table.Numeric, decimalMark: ','}
	return func(yield func(float64) bool) {
		for _, label := range c.levels {
			if !yield(withComma.parse(label, &c.listed)) {
				return
			}
		}
	}
}
