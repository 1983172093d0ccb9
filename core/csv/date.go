package csv

import (
	"math"
	"strings"
	"time"
)

// The ways to read three short numbers such as 01.02.03. The last is a time of day written with dots.
const (
	dayFirst = iota
	monthFirst
	yearFirst
	dottedTime
	dateReadings
)

var dateOrders = [...]string{dayFirst: "dmy", monthFirst: "mdy", yearFirst: "ymd"}

// readings holds a cell's time in seconds under each reading, or NaN. Most spellings have one, repeated.
type readings [dateReadings]float64

func every(seconds float64) readings { return readings{seconds, seconds, seconds, seconds} }

// dateText is what remains of a cell as it is read from left to right.
type dateText string

// digits takes a run of at most 9 digits.
func (t *dateText) digits() (value, length int) {
	for ; length < min(len(*t), 9) && isDigit((*t)[length]); length++ {
		value = 10*value + int((*t)[length]-'0')
	}
	*t = (*t)[length:]
	return value, length
}

// take takes one of the given bytes and returns it, or returns 0.
func (t *dateText) take(set string) byte {
	for i := 0; i < len(set) && *t != ""; i++ {
		if (*t)[0] == set[i] {
			*t = (*t)[1:]
			return set[i]
		}
	}
	return 0
}

// word takes one of the names, in full or cut to three or more letters, and returns its place from 1.
func (t *dateText) word(names []string) int {
	length := 0
	for length < len(*t) && isLetter((*t)[length]) {
		length++
	}
	for i := 0; i < len(names) && length > 0; i++ {
		if name := names[i]; length >= min(3, len(name)) && length <= len(name) && strings.EqualFold(string((*t)[:length]), name[:length]) {
			*t = (*t)[length:]
			return i + 1
		}
	}
	return 0
}

func (t *dateText) skip(set string) {
	for t.take(set) != 0 { //nolint:revive // taking is the work
	}
}

var (
	months   = strings.Fields("january february march april may june july august september october november december")
	weekdays = strings.Fields("monday tuesday wednesday thursday friday saturday sunday")
	ordinals = strings.Fields("st nd rd th")
	meridian = strings.Fields("am pm")
	utc      = strings.Fields("z utc gmt")
)

// parseDate reads a trimmed cell as a date, a date and time, or a time of day.
func parseDate(cell string) (r readings, ok bool) {
	if len(cell) < 4 || len(cell) > 48 {
		return r, false
	}
	text := dateText(cell)
	if cell[1] == ':' || cell[2] == ':' {
		seconds := text.clock()
		return every(seconds), text == "" && !math.IsNaN(seconds)
	}
	if text.word(weekdays) > 0 {
		text.skip(".,  ")
	}
	r = text.calendar()
	if text != "" {
		text.skip("T, ")
		seconds := text.clock()
		for i := range r {
			r[i] += seconds
		}
	}
	for _, seconds := range r {
		ok = ok || !math.IsNaN(seconds)
	}
	return r, ok && text == ""
}

// calendar takes a date: three parts, or a month and a year.
func (t *dateText) calendar() readings {
	var value, length [3]int // a month's name has no length
	var separator byte
	parts, named := 0, -1
	for parts < 3 {
		before, mark := *t, byte(0)
		if parts > 0 {
			mark = t.take("-/., ")
			t.skip(", ")
		}
		if value[parts], length[parts] = t.digits(); length[parts] > 0 {
			t.word(ordinals)
		} else if value[parts] = t.word(months); value[parts] > 0 && named < 0 {
			named = parts
		} else {
			*t = before
			break
		}
		if parts == 1 {
			separator = mark
		} else if parts == 2 && named < 0 && mark != separator {
			return every(math.NaN())
		}
		parts++
	}
	day := func(y, m, d int) float64 {
		if length[m] > 2 || d >= 0 && length[d] > 2 {
			return math.NaN()
		}
		if d < 0 {
			return civil(value[y], length[y], value[m], 1)
		}
		return civil(value[y], length[y], value[m], value[d])
	}
	switch {
	case named < 0 && (separator == ' ' || separator == ',' || separator == 0):
	case parts == 2 && length[0] == 4 && (named == 1 || length[1] == 2 && separator != '.'):
		return every(day(0, 1, -1))
	case parts == 2 && length[1] == 4 && (named == 0 || length[0] == 2 && separator != '.'):
		return every(day(1, 0, -1))
	case parts < 3 || named == 2:
	case length[0] == 4:
		return every(day(0, 1, 2))
	case named == 0:
		return every(day(2, 0, 1))
	case named == 1:
		return every(day(2, 1, 0))
	default:
		r := readings{day(2, 1, 0), day(2, 0, 1), day(0, 1, 2), math.NaN()}
		if separator == '.' && length[1] == 2 && length[2] == 2 && value[0] < 24 && value[1] < 60 && value[2] < 60 {
			r[dottedTime] = float64(3600*value[0] + 60*value[1] + value[2])
		}
		return r
	}
	return every(math.NaN())
}

// civil gives a day's start in seconds since 1970. Two-digit years run from 1969 to 2068, as in POSIX.
func civil(year, yearDigits, month, day int) float64 {
	if yearDigits == 2 {
		year = 1969 + (year+31)%100
	} else if yearDigits != 4 || year < 1000 {
		return math.NaN()
	}
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if month < 1 || month > 12 || day < 1 || day > 28 && date.Day() != day {
		return math.NaN()
	}
	return float64(date.Unix())
}

// clock takes a time such as 9:30, 09:30:15.25Z, 9:30 PM or 09.30.15+02:00, and gives seconds in UTC.
func (t *dateText) clock() float64 {
	hour, hourDigits := t.digits()
	mark := t.take(":.")
	minute, minuteDigits := t.digits()
	seconds := 0.0
	if t.take(":.") != 0 {
		whole, length := t.digits()
		if length != 2 || whole > 60 {
			return math.NaN()
		}
		seconds = float64(whole)
		if t.take(".,") != 0 {
			fraction, length := t.digits()
			seconds += float64(fraction) / powers[length]
		}
	}
	if mark == 0 || hourDigits == 0 || hour > 24 || minuteDigits != 2 || minute > 59 {
		return math.NaN()
	}
	t.skip(" \u202f\u00a0")
	if half := t.word(meridian); half > 0 {
		hour = hour%12 + 12*(half-1)
		t.skip(" ")
	}
	t.word(utc)
	return seconds + float64(3600*hour+60*(minute-t.offset()))
}

// offset takes a time zone such as +02:00, -0500 or +02, and gives its minutes.
func (t *dateText) offset() int {
	sign := t.take("+-")
	if sign == 0 {
		return 0
	}
	minutes, length := t.digits()
	if length == 4 {
		minutes = minutes/100*60 + minutes%100
	} else if minutes *= 60; t.take(":") != 0 {
		more, _ := t.digits()
		minutes += more
	}
	if sign == '-' {
		return -minutes
	}
	return minutes
}
