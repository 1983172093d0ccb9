package cell

import (
	"math"
	"time"
)

// A number counts as a year by itself, with no name of a month or separators to say so, only within these.
const firstBareYear, lastBareYear = 1800, 2199

func isBareYear(year datePart) bool {
	return year.digits == 4 && year.value >= firstBareYear && year.value <= lastBareYear
}

// period takes a half-year, quarter, month or week, as statistics offices and Stata write them: 2020h1, 2020-S1,
// 2020q1, "2020 Q1", Q1-2020, 1Q2020, 2020m1 or 2020-W03. It gives the period's start, or NaN.
func (c *cursor) period() float64 {
	const separators = "-/ :_"
	var year, number datePart
	var letter byte
	first := c.part()
	if first.digits == 4 {
		year = first
		c.take(separators)
		letter = c.take("HhSsQqMmWw")
		number = c.part()
	} else {
		letter = c.take("HhQq")
		number = first
		if first.digits == 0 {
			number = c.part()
		}
		c.take(separators)
		year = c.part()
	}
	if !c.done() || !isBareYear(year) || number.value < 1 || number.digits > 2 {
		return math.NaN()
	}
	var monthsLong int
	switch letter {
	case 'H', 'h', 'S', 's':
		monthsLong = 6
	case 'Q', 'q':
		monthsLong = 3
	case 'M', 'm':
		monthsLong = 1
	case 'W', 'w':
		return startOfWeek(year.value, number.value)
	default:
		return math.NaN()
	}
	return startOfDay(year, datePart{value: monthsLong*(number.value-1) + 1}, datePart{value: 1})
}

// startOfWeek gives the Monday of a week as ISO 8601 numbers them: week 1 is the one with 4 January.
func startOfWeek(year, week int) float64 {
	const maxWeeks = 53
	if week > maxWeeks {
		return math.NaN()
	}
	inFirstWeek := time.Date(year, time.January, 4, 0, 0, 0, 0, time.UTC)
	daysSinceMonday := (int(inFirstWeek.Weekday()) + 6) % 7
	return float64(inFirstWeek.AddDate(0, 0, 7*(week-1)-daysSinceMonday).Unix())
}

// compactDay reads eight digits such as 20140624 as a day's start, or gives NaN.
func compactDay(digits int) float64 {
	year := datePart{value: digits / 10000, digits: 4}
	if !isBareYear(year) {
		return math.NaN()
	}
	return startOfDay(year, datePart{value: digits / 100 % 100}, datePart{value: digits % 100})
}

// compactTime reads six digits such as 102030 as seconds since midnight, or gives NaN.
func compactTime(digits int) float64 {
	hour, minute, second := digits/10000, digits/100%100, digits%100
	if hour > 24 || minute > 59 || second > 60 {
		return math.NaN()
	}
	return float64(3600*hour + 60*minute + second)
}

const (
	secondsInDay = 24 * 60 * 60
	// serialOf1970 is a spreadsheet's number for 1 January 1970. It counts days from 30 December 1899.
	serialOf1970 = 25569
	// The serials that are believed run from 1927 to 2064. Smaller numbers may be years, or counts of days.
	firstSerial, lastSerial = 10_000, 60_000
)

// NumberAsDate reads a number as a date in seconds since 1970, or gives NaN. It may be a spreadsheet's serial, such as
// 41814.5, or spell the date, as 20140624 and 20140624102030 do. Only its column can say whether it is meant so.
func NumberAsDate(number float64) float64 {
	const timeDigits = 1e6
	switch {
	case number >= firstSerial && number <= lastSerial:
		return math.Round((number - serialOf1970) * secondsInDay)
	case number != math.Trunc(number) || number < 0:
		return math.NaN()
	case number < 1e8:
		return compactDay(int(number))
	case number < 1e8*timeDigits:
		return compactDay(int(number/timeDigits)) + compactTime(int(math.Mod(number, timeDigits)))
	}
	return math.NaN()
}
