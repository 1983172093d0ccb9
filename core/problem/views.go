package problem

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"importances/core/table"
)

// ViewKind is a way to look at a column of numbers or dates that equal bins would hide.
type ViewKind string

// The kinds of view. The empty one is the column as it stands.
const (
	Hour       ViewKind = "hour"
	Weekday    ViewKind = "weekday"
	DayOfMonth ViewKind = "day-of-month"
	Month      ViewKind = "month"
	AsLabels   ViewKind = "labels"
	LowTail    ViewKind = "low-tail"
	HighTail   ViewKind = "high-tail"
)

// View is a column derived from another.
type View struct {
	Kind ViewKind
	// Edge is the innermost value of a tail.
	Edge float64
}

// Cycle is a part of a date that comes round again.
type Cycle struct {
	Kind ViewKind
	// Name is for a sentence, and Seconds is about how long one turn takes.
	Name    string
	Seconds float64
	Levels  int
	levelOf func(time.Time) int
	label   func(level int) string
}

// Cycles lists those that a date is tried by.
var Cycles = []Cycle{
	{
		Kind: Hour, Name: "hour of the day", Seconds: secondsPerDay, Levels: 24,
		levelOf: time.Time.Hour,
		label:   func(hour int) string { return fmt.Sprintf("%02d:00", hour) },
	},
	{
		Kind: Weekday, Name: "day of the week", Seconds: 7 * secondsPerDay, Levels: 7,
		// The week starts on Monday.
		levelOf: func(t time.Time) int { return (int(t.Weekday()) + 6) % 7 },
		label:   func(day int) string { return time.Weekday((day + 1) % 7).String() },
	},
	{
		Kind: DayOfMonth, Name: "day of the month", Seconds: 30 * secondsPerDay, Levels: 31,
		levelOf: func(t time.Time) int { return t.Day() - 1 },
		label:   func(day int) string { return strconv.Itoa(day + 1) },
	},
	{
		Kind: Month, Name: "month of the year", Seconds: 365 * secondsPerDay, Levels: 12,
		levelOf: func(t time.Time) int { return int(t.Month()) - 1 },
		label:   func(month int) string { return time.Month(month + 1).String() },
	},
}

// Cycle gives the view's cycle, or nil if it is of another kind.
func (v View) Cycle() *Cycle {
	for i := range Cycles {
		if Cycles[i].Kind == v.Kind {
			return &Cycles[i]
		}
	}
	return nil
}

// Codes gives each date's place in the cycle.
func (c *Cycle) Codes(dates []float64) []int32 {
	codes := make([]int32, len(dates))
	for row, seconds := range dates {
		codes[row] = table.MissingCode
		if !math.IsNaN(seconds) {
			codes[row] = int32(c.levelOf(time.Unix(int64(math.Floor(seconds)), 0).UTC()))
		}
	}
	return codes
}

// Label names a place in the cycle.
func (c *Cycle) Label(level int) string { return c.label(level) }

// IsTail reports whether the view sets a tail against all other rows.
func (v View) IsTail() bool { return v.Kind == LowTail || v.Kind == HighTail }

// InTail reports whether a value lies in the view's tail. A missing one does not.
func (v View) InTail(value float64) bool {
	if v.Kind == LowTail {
		return value <= v.Edge
	}
	return value >= v.Edge
}
