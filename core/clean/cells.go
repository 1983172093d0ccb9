package clean

import (
	"math"
	"strconv"

	"importances/core/ingest"
	"importances/core/problem"
	"importances/core/table"
)

// writer gives a value as text, which is empty if it is missing.
type writer func(ingest.Value) string

func plainWriter(column *table.Column) writer {
	switch column.Kind {
	case table.Categorical:
		return func(value ingest.Value) string { return value.Label }
	case table.Date:
		return unlessMissing(dateFormatter(column.Numbers))
	default:
		return unlessMissing(formatNumber)
	}
}

// viewWriter gives a date's place in a cycle, or 1 within a tail and 0 outside. It is nil for any other view.
func viewWriter(view problem.View) writer {
	if cycle := view.Cycle(); cycle != nil {
		return unlessMissing(func(seconds float64) string {
			return cycle.Label(int(cycle.Codes([]float64{seconds})[0]))
		})
	}
	if !view.IsTail() {
		return nil
	}
	return func(value ingest.Value) string {
		if view.InTail(value.Number) {
			return "1"
		}
		return "0"
	}
}

func unlessMissing(format func(float64) string) writer {
	return func(value ingest.Value) string {
		if math.IsNaN(value.Number) {
			return ""
		}
		return format(value.Number)
	}
}

// Numbers between these sizes are written without an exponent, as in JavaScript.
const smallestPlain, largestPlain = 1e-6, 1e21

// formatNumber gives the shortest decimal that reads back as the same number.
func formatNumber(number float64) string {
	size := math.Abs(number)
	switch {
	case size == 0:
		return "0" // and not -0
	case size < smallestPlain || size >= largestPlain:
		return strconv.FormatFloat(number, 'e', -1, 64)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

const secondsPerDay = 24 * 60 * 60

// dateFormatter writes a column in one form of ISO 8601: as days, as times of day, or as moments in UTC.
// A value that does not fit the form, which can only be outside the sample, is written as a moment.
func dateFormatter(dates []float64) func(float64) string {
	isDay := func(seconds float64) bool { return math.Mod(seconds, secondsPerDay) == 0 }
	isTimeOfDay := func(seconds float64) bool { return seconds >= 0 && seconds < secondsPerDay }
	allDays, allTimesOfDay := true, true
	for _, seconds := range dates {
		if !math.IsNaN(seconds) {
			allDays = allDays && isDay(seconds)
			allTimesOfDay = allTimesOfDay && isTimeOfDay(seconds)
		}
	}
	return func(seconds float64) string {
		day, clock := table.ISODate(seconds)
		switch {
		case allDays && isDay(seconds):
			return day
		case allTimesOfDay && isTimeOfDay(seconds):
			return clock
		}
		return day + "T" + clock + "Z"
	}
}
