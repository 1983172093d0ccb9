package table

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// ISODate writes a date's value as a day, such as 2024-01-31, and a time of day to the microsecond, such as 09:05:00.5.
// Package time could too, but its layouts would add 15 kB to the engine.
func ISODate(seconds float64) (day, clock string) {
	moment := time.UnixMicro(int64(math.Round(seconds * 1e6))).UTC()
	day = fmt.Sprintf("%04d-%02d-%02d", moment.Year(), int(moment.Month()), moment.Day())
	clock = fmt.Sprintf("%02d:%02d:%02d", moment.Hour(), moment.Minute(), moment.Second())
	fraction := fmt.Sprintf(".%06d", moment.Nanosecond()/1000)
	return day, clock + strings.TrimRight(strings.TrimRight(fraction, "0"), ".")
}
