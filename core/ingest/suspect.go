package ingest

import (
	"math"
	"sort"
	"strconv"
	"strings"

	"importances/core/internal/order"
	"importances/core/table"
)

// certainty is how surely a number is a code for missing.
type certainty int

const (
	notCode certainty = iota
	doubtful
	// outlying is a code that may yet be real, like a lost stake. It is certain if other columns have it too.
	outlying
	certain
)

// suspect is a column's lowest or highest value, if that may be a code for missing.
type suspect struct {
	value     float64
	certainty certainty
	// distance is that to its neighbour, in ranges of the other values.
	distance float64
}

// The numbers below are judgements from the habits of surveys and instruments. A wrong "certain" erases real
// values, so those ask for the most.
const (
	// shortestNines is the smallest code that is all nines, and roundUnit what a round code is a multiple of.
	shortestNines = 99
	roundUnit     = 100
	// minDistinct is the fewest different values that give the others a range.
	minDistinct = 3
	// minCodeRows is how often a code must occur, unless it is loneNines or below.
	minCodeRows = 2
	loneNines   = -999
	// One in negativeOneIn of the other values may be negative, in a column that counts as not negative.
	negativeOneIn = 20

	// Low nines are certain beyond farDistance if they recur in a measurement, and otherwise beyond certainDistance.
	farDistance     = 1
	certainDistance = 10
	// Any other low code is doubtful beyond doubtfulDistance.
	doubtfulDistance = 2
	// High nines are often a top code, so they are never certain by themselves, and count only beyond highDistance.
	highDistance = 4

	// A round code lies more than minStepsBelowZero steps below 0, a step being the mean of the next stepsAveraged.
	minStepsBelowZero = 5
	stepsAveraged     = 10
	// -1 and -9 are doubtful if they occur minSpikeRows times, and over spikeRatio times as often as a value nearby.
	minSpikeRows = 5
	spikeRatio   = 5
)

// isAllNines reports whether a number is written as 99, -999, 999.9 and so on.
func isAllNines(value float64) bool {
	if math.Abs(value) < shortestNines {
		return false
	}
	return strings.Trim(strconv.FormatFloat(value, 'f', -1, 64), "-.9") == ""
}

func isNegativeNines(value float64) bool { return value < 0 && isAllNines(value) }

func isPositiveNines(value float64) bool { return value > 0 && isAllNines(value) }

func isNegativeRound(value float64) bool {
	return value <= -roundUnit && math.Mod(value, roundUnit) == 0
}

func isOneDigitCode(value float64) bool { return value == -1 || value == -9 }

// findSuspect looks at a column's two extremes. Only those that are written like a code cost a sort.
func findSuspect(values []float64, span table.Span) suspect {
	lowLooksLikeCode := isNegativeNines(span.Low) || isNegativeRound(span.Low) || isOneDigitCode(span.Low)
	if !lowLooksLikeCode && !isPositiveNines(span.High) {
		return suspect{}
	}
	column := sortedColumn{values: values, sorted: order.Sort(values), span: span}
	if column.distinct() < minDistinct {
		return suspect{}
	}
	if low := column.judgeLowest(); low.certainty != notCode {
		return low
	}
	return column.judgeHighest()
}

// sortedColumn gives a column's different values by rank, from 0 for the lowest.
type sortedColumn struct {
	values []float64
	sorted *order.Sorted
	span   table.Span
}

func (c *sortedColumn) distinct() int { return len(c.sorted.Ends) }

func (c *sortedColumn) value(rank int) float64 { return c.values[c.sorted.Rows[c.sorted.Ends[rank]-1]] }

// rows counts the rows that have the value of a rank.
func (c *sortedColumn) rows(rank int) int {
	if rank == 0 {
		return int(c.sorted.Ends[0])
	}
	return int(c.sorted.Ends[rank] - c.sorted.Ends[rank-1])
}

func (c *sortedColumn) negativeRows() int {
	return sort.Search(len(c.sorted.Rows), func(i int) bool { return c.values[c.sorted.Rows[i]] >= 0 })
}

// isVariedWithRepeatedLowest reports whether the column is a measurement whose lowest value occurs again.
func (c *sortedColumn) isVariedWithRepeatedLowest() bool {
	return c.distinct() > maxScaleValues && c.rows(0) >= minCodeRows
}

// lowestStandsApart reports whether the other values are almost all not negative, and the few that are lie nearer
// to 0 than to the lowest.
func (c *sortedColumn) lowestStandsApart() bool {
	others := c.span.Present - c.rows(0)
	otherNegatives := c.negativeRows() - c.rows(0)
	return c.isVariedWithRepeatedLowest() && negativeOneIn*otherNegatives <= others && c.value(1) > c.span.Low/2
}

// lowestIsNoStep reports whether the lowest value is more than just the next step of a scale in hundreds.
// The column must be varied.
func (c *sortedColumn) lowestIsNoStep() bool {
	rise := c.value(1+stepsAveraged) - c.value(1)
	return -c.span.Low > minStepsBelowZero*rise/stepsAveraged
}

// lowestIsSpike reports whether the lowest value is the only negative one, and much commoner than the third.
// The second is passed over, since it is often 0 and a spike too.
func (c *sortedColumn) lowestIsSpike() bool {
	return c.value(1) >= 0 && c.rows(0) >= minSpikeRows && c.rows(0) > spikeRatio*c.rows(2)
}

func (c *sortedColumn) judgeLowest() suspect {
	lowest := c.span.Low
	code := suspect{value: lowest, distance: (c.value(1) - lowest) / (c.span.High - c.value(1))}
	switch {
	case isNegativeNines(lowest):
		code.certainty = c.judgeLowNines(code.distance)
	case isNegativeRound(lowest):
		if c.lowestStandsApart() && c.lowestIsNoStep() {
			code.certainty = outlying
		} else if c.isVariedWithRepeatedLowest() && code.distance > doubtfulDistance {
			code.certainty = outlying
		}
	case isOneDigitCode(lowest):
		isFarBelowScale := c.value(1) >= 0 && c.rows(0) >= minCodeRows && code.distance > doubtfulDistance
		if isFarBelowScale || c.lowestStandsApart() && c.lowestIsSpike() {
			code.certainty = doubtful
		}
	}
	return code
}

func (c *sortedColumn) judgeLowNines(distance float64) certainty {
	recursOrIsLong := c.rows(0) >= minCodeRows || c.span.Low <= loneNines
	switch {
	case distance > certainDistance && recursOrIsLong:
		return certain
	case distance > farDistance && c.isVariedWithRepeatedLowest():
		return certain
	case c.lowestStandsApart(), distance > doubtfulDistance && recursOrIsLong:
		return outlying
	}
	return notCode
}

func (c *sortedColumn) judgeHighest() suspect {
	top := c.distinct() - 1
	neighbour := c.value(top - 1)
	code := suspect{value: c.span.High, distance: (c.span.High - neighbour) / (neighbour - c.span.Low)}
	if isPositiveNines(code.value) && c.rows(top) >= minCodeRows && code.distance > highDistance {
		code.certainty = outlying
	}
	return code
}
