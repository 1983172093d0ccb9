package cell

import (
	"math"
	"strings"
)

var (
	halvesOfDay = strings.Fields("am pm")
	namesOfUTC  = strings.Fields("z utc gmt")
)

// timeOfDay takes a time such as 9:30, 09:30:15.25Z, 9:30 PM or 09.30.15+02:00, and gives seconds in UTC, or NaN.
func (c *cursor) timeOfDay() float64 {
	hour, hourDigits := c.digits()
	separator := c.take(":.")
	minute, minuteDigits := c.digits()
	validHour := hourDigits > 0 && hour <= 24
	validMinute := minuteDigits == 2 && minute < 60
	if separator == 0 || !validHour || !validMinute {
		return math.NaN()
	}
	seconds := c.seconds()

	c.skip(" \u202f\u00a0") // browsers put a no-break space before AM and PM
	half := c.word(halvesOfDay)
	if half > 0 {
		hour = hour%12 + 12*(half-1)
		c.skip(" ")
	}
	c.word(namesOfUTC)
	minute -= c.zoneOffset()
	return seconds + float64(3600*hour+60*minute)
}

// seconds takes an ending such as :15 or :15.25. It gives 0 if there is none, and NaN if it is wrong.
func (c *cursor) seconds() float64 {
	if c.take(":.") == 0 {
		return 0
	}
	whole, digits := c.digits()
	if digits != 2 || whole > 60 { // 60 is a leap second
		return math.NaN()
	}
	if c.take(".,") == 0 {
		return float64(whole)
	}
	fraction, digits := c.digits()
	return float64(whole) + float64(fraction)/math.Pow10(digits)
}

// zoneOffset takes a time zone such as +02:00, -0500 or +02, and gives its minutes.
func (c *cursor) zoneOffset() int {
	sign := c.take("+-")
	if sign == 0 {
		return 0
	}
	hours, digits := c.digits()
	minutes := 0
	if digits == len("0500") {
		minutes = hours % 100
		hours /= 100
	} else if c.take(":") != 0 {
		minutes, _ = c.digits()
	}
	if sign == '-' {
		return -(60*hours + minutes)
	}
	return 60*hours + minutes
}
