package cell

import (
	"cmp"
	"math"
	"strings"
	"time"
	"unicode"
)

// DateOrder is a way to read three short numbers such as 01.02.03.
type DateOrder int

// The orders, and their number.
const (
	DayFirst DateOrder = iota
	MonthFirst
	YearFirst
	// DottedTime is a time of day written with dots.
	DottedTime
	DateOrders
)

// Times holds a cell's time in seconds under each order, or NaN where the order does not fit.
// Most spellings leave no doubt, and have the same time under all.
type Times [DateOrders]float64

func underEveryOrder(seconds float64) Times { return Times{seconds, seconds, seconds, seconds} }

func (t *Times) anyFits() bool {
	for _, seconds := range t {
		if !math.IsNaN(seconds) {
			return true
		}
	}
	return false
}

var (
	weekdays       = strings.Fields("monday tuesday wednesday thursday friday saturday sunday")
	ordinalEndings = strings.Fields("st nd rd th")
)

const (
	minDateBytes = len("9:30")
	// maxDateBytes has room for a weekday and a month in full, a time and a zone. It keeps long text from being tried.
	maxDateBytes = 48
	// firstShortYear starts the century of two-digit years, as in POSIX: 69 is 1969, and 68 is 2068.
	firstShortYear = 1969
	// firstLongYear is the first that is written with four digits and no leading zero.
	firstLongYear = 1000
)

// ParseDate reads a trimmed cell as a date or a date and time, in seconds since 1970, or as a time of day,
// in seconds since midnight.
func ParseDate(text string) (times Times, ok bool) {
	if len(text) < minDateBytes || len(text) > maxDateBytes {
		return times, false
	}
	if times, ok = parseDateAndTime(text); ok {
		return times, true
	}
	c := cursor{text: text}
	if seconds := c.period(); !math.IsNaN(seconds) {
		return underEveryOrder(seconds), true
	}
	if hasOtherDigits(text) {
		return ParseDate(withASCIIDigits(text))
	}
	if strings.Contains(text, "年") || strings.Contains(text, "년") {
		iso := eastAsianDateSigns.Replace(text)
		if strings.HasSuffix(iso, "-") { // a month stands for its first day
			iso += "1"
		}
		return ParseDate(iso)
	}
	return times, false
}

// eastAsianDateSigns turns the Chinese, Japanese and Korean signs for year, month and day into ISO's separators.
var eastAsianDateSigns = strings.NewReplacer("年", "-", "月", "-", "日", "", "년", "-", "월", "-", "일", "")

// LacksYear reports whether a cell is a month's name and a number that may be a day, such as 24-Jan or "Jan 24".
func LacksYear(text string) bool {
	const leapYear = " 2024"
	hasBoth := strings.ContainsFunc(text, unicode.IsLetter) && strings.ContainsFunc(text, unicode.IsDigit)
	return hasBoth && IsDate(text+leapYear)
}

func parseDateAndTime(text string) (times Times, ok bool) {
	c := cursor{text: text}
	if text[1] == ':' || text[2] == ':' {
		seconds := c.timeOfDay()
		return underEveryOrder(seconds), c.done() && !math.IsNaN(seconds)
	}
	if c.word(weekdays) > 0 {
		c.skip("., ")
	}
	times = c.calendarDate()
	if !c.done() {
		c.skip("T, :_") // SAS and web servers' logs put a colon here
		seconds := c.timeOfDay()
		for order := range times {
			times[order] += seconds
		}
	}
	return times, c.done() && times.anyFits()
}

// IsDate reports whether ParseDate can read a trimmed cell.
func IsDate(text string) bool {
	_, ok := ParseDate(text)
	return ok
}

// datePart is a day, a month or a year. A month's name has no digits.
type datePart struct{ value, digits int }

// writtenDate is a date's parts in the order in which they stand.
type writtenDate struct {
	parts [3]datePart
	count int
	// monthName is the place of the part that is a month's name, or noMonthName.
	monthName int
	// separator stands after the first part, or is 0.
	separator byte
}

const noMonthName = -1

// calendarDate takes a date: three parts, a month and a year, or eight digits that a time follows.
func (c *cursor) calendarDate() Times {
	date := writtenDate{monthName: noMonthName}
	for date.count < len(date.parts) {
		start := c.at
		var separator byte
		if date.count > 0 {
			separator = c.take("-/., '")
			separator = c.skipLinks(separator)
		}
		if !date.takePart(c) {
			c.at = start
			break
		}
		if first := date.parts[0]; first.digits == len("20140624") && !c.done() {
			return underEveryOrder(compactDay(first.value))
		}
		if date.count == 2 {
			date.separator = separator
		}
		if date.count == 3 && date.monthName == noMonthName && separator != date.separator {
			return underEveryOrder(math.NaN())
		}
	}
	return date.times()
}

// skipLinks passes over what may follow a separator: spaces, the "de" of "5 de enero de 2024", and after the full
// stop of an abbreviation, as in janv.-24, the real separator. It returns the one that counts.
func (c *cursor) skipLinks(separator byte) byte {
	if separator == '.' && !isDigit(c.text[c.at-2]) {
		separator = cmp.Or(c.take("-/"), separator)
	}
	c.skip(", '")
	if strings.HasPrefix(c.text[c.at:], "de ") {
		c.at += len("de ")
	}
	return separator
}

// takePart takes a number, or the date's one name of a month, and reports whether there was one.
func (d *writtenDate) takePart(c *cursor) bool {
	value, digits := c.digits()
	if digits > 0 {
		c.word(ordinalEndings)
	} else {
		value = c.month()
		if value == 0 || d.monthName != noMonthName {
			return false
		}
		d.monthName = d.count
	}
	d.parts[d.count] = datePart{value: value, digits: digits}
	d.count++
	return true
}

func (d *writtenDate) times() Times {
	first, second, third := d.parts[0], d.parts[1], d.parts[2]
	isList := d.separator == ' ' || d.separator == ',' || d.separator == '\'' || d.separator == 0
	switch {
	case d.monthName == noMonthName && isList: // 1 2 2024
		return underEveryOrder(math.NaN())
	case d.count == 2:
		return underEveryOrder(d.startOfMonth())
	case d.count < 2 || d.monthName == 2:
		return underEveryOrder(math.NaN())
	case first.digits == 4: // 2024-01-31
		return underEveryOrder(startOfDay(first, second, third))
	case d.monthName == 0: // Jan 31, 2024
		return underEveryOrder(startOfDay(third, first, second))
	case d.monthName == 1: // 31 Jan 2024
		return underEveryOrder(startOfDay(third, second, first))
	}
	return Times{
		DayFirst:   startOfDay(third, second, first),
		MonthFirst: startOfDay(third, first, second),
		YearFirst:  startOfDay(first, second, third),
		DottedTime: d.dottedTime(),
	}
}

// startOfMonth reads two parts such as 2024-03, March 2024 or Mar-24, or gives NaN. With a dot, 2024.03 is a number,
// and with a space, Mar 24 is more likely a day.
func (d *writtenDate) startOfMonth() float64 {
	isMonth := func(place int) bool {
		return d.monthName == place || d.parts[place].digits == 2 && d.separator != '.'
	}
	hasShortYear := d.monthName == 0 && d.parts[1].digits == 2 && strings.IndexByte("-/'", d.separator) >= 0
	firstDay := datePart{value: 1}
	switch {
	case d.parts[0].digits == 4 && isMonth(1):
		return startOfDay(d.parts[0], d.parts[1], firstDay)
	case d.parts[1].digits == 4 && isMonth(0), hasShortYear:
		return startOfDay(d.parts[1], d.parts[0], firstDay)
	}
	return math.NaN()
}

// dottedTime reads three parts such as 18.05.30 as a time of day, or gives NaN.
func (d *writtenDate) dottedTime() float64 {
	hour, minute, second := d.parts[0], d.parts[1], d.parts[2]
	looksLikeTime := d.separator == '.' && minute.digits == 2 && second.digits == 2
	inRange := hour.value < 24 && minute.value < 60 && second.value < 60
	if !looksLikeTime || !inRange {
		return math.NaN()
	}
	return float64(3600*hour.value + 60*minute.value + second.value)
}

// startOfDay gives a day's start in seconds since 1970, or NaN if there is no such day.
func startOfDay(year, month, day datePart) float64 {
	if month.digits > 2 || day.digits > 2 {
		return math.NaN()
	}
	if month.value < 1 || month.value > 12 || day.value < 1 {
		return math.NaN()
	}
	if year.digits == 2 {
		yearsSinceFirst := (year.value + 100 - firstShortYear%100) % 100
		year.value = firstShortYear + yearsSinceFirst
	} else if year.digits != 4 || year.value < firstLongYear {
		return math.NaN()
	}
	date := time.Date(year.value, time.Month(month.value), day.value, 0, 0, 0, 0, time.UTC)
	// time.Date carries a day that the month lacks into the next. Every month has 28.
	if day.value > 28 && date.Day() != day.value {
		return math.NaN()
	}
	return float64(date.Unix())
}
