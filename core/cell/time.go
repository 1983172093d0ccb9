package cell

import (
	"math"
	"strings"
)

var (
	halvesOfDay = strings.Fields("am pm")
	namesOfUTC  = strings.Fields("z utc gmt")
)

// timeOfDay takes a time such as 9:30, 09:30:15.25Z, 9:30 PM, 093015 or 09.30.15+02:00.
// It gives seconds in UTC, or NaN.
func (c *cursor) timeOfDay() float64 {
	hour, hourDigits := c.digits()
	if hourDigits == len("093015") {
		return compactTime(hour) + c.fraction() - c.zone()
	}
	if isAfterT := c.at > hourDigits && c.text[c.at-hourDigits-1] == 'T'; isAfterT && hourDigits == len("0930") {
		return compactTime(100*hour) - c.zone()
	}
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
	return seconds + float64(3600*hour+60*minute) - c.zone()
}

// zone takes any time zone, and gives the seconds by which it is ahead of UTC.
func (c *cursor) zone() float64 {
	c.word(namesOfUTC)
	return float64(60 * c.zoneOffset())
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
	return float64(whole) + c.fraction()
}

// fraction takes any fraction of a second, such as .25.
func (c *cursor) fraction() float64 {
	if c.take(".,") == 0 {
		return 0
	}
	fraction, digits := c.digits()
	return float64(fraction) / math.Pow10(digits)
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
