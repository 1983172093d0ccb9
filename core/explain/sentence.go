package explain

import (
	"math"
	"strconv"
	"strings"

	"importances/core/table"
)

// The labels of rows that have no value, of those that have one, and of those outside a tail.
const (
	missingLabel = "(missing)"
	presentLabel = "(not missing)"
	restLabel    = "(all other rows)"
)

// describe gives a contrast's numbers and its sentence.
func (o *Outcome) describe(c contrast, viewed Viewed) *Effect {
	// The rows that stand out come first in the sentence, and otherwise the higher ones.
	standsOut := c.low.label == presentLabel || c.low.label == restLabel
	first, second := c.high, c.low
	if c.deviations(c.high, c.low) < 0 {
		c.high, c.low = c.low, c.high
	}
	if !standsOut {
		first, second = c.high, c.low
	}
	e := &Effect{Measure: c.Measure, Direction: c.direction, High: c.level(c.high), Low: c.level(c.low)}
	e.Levels = c.levels(c.shown)
	difference := max(e.High.Value/c.scale-e.Low.Value/c.scale, 0)
	standardError := math.Sqrt(c.varianceOf(c.high, c.low))
	reach := deviationsFor(c.tries) * standardError
	e.Difference = c.inUnits(difference)
	e.Interval = [2]float64{c.inUnits(difference - reach), c.inUnits(difference + reach)}
	if c.Unit == "share" {
		e.Interval = [2]float64{max(e.Interval[0], -1), min(e.Interval[1], 1)}
	}

	// Digits finer than half a standard error would be noise.
	write := o.writerFor(e, c.inUnits(max(difference, standardError/2)))
	target := o.target.Name
	text := shorten(target) + " averages " + write(c.valueOf(first))
	if c.Unit == "share" {
		text = write(c.valueOf(first)) + " have " + shorten(target) + " = " + c.Class
		if o.target.Kind != table.Categorical {
			text = write(c.valueOf(first)) + " have " + shorten(target) + " " + c.Class
		}
	}
	text += " where " + condition(subjectOf(viewed), first.label) + ", against " + write(c.valueOf(second))
	if standsOut {
		text += " elsewhere"
	} else {
		text += " where " + condition("it", second.label)
	}
	if c.Unit == "target" && c.isAmount && o.target.Kind == table.Numeric && !standsOut {
		text += percentMore(e.High.Value, e.Low.Value)
	}
	e.Text = c.opening() + text + e.doubt()
	return e
}

func (c *contrast) opening() string {
	switch {
	case c.WithinGroups && c.among != "":
		return "Within groups, and among rows where " + c.among + ", "
	case c.WithinGroups:
		return "Within groups, "
	case c.among != "":
		return "Among rows where " + c.among + ", "
	}
	return ""
}

func (e *Effect) doubt() string {
	switch {
	case e.Direction == noDirection:
		return "; that may be chance"
	case e.Interval[0] <= 0:
		return "; that difference alone may be chance"
	}
	return ""
}

// percentMore words a difference of under a half, which is hard to judge from two long numbers.
func percentMore(high, low float64) string {
	if percent := math.Round(100 * (high/low - 1)); percent >= 1 && percent < 50 {
		return " (" + strconv.Itoa(int(percent)) + "% more)"
	}
	return ""
}

func subjectOf(viewed Viewed) string {
	if cycle := viewed.View.Cycle(); cycle != nil {
		return "the " + cycle.Name + " in " + shorten(viewed.Column.Name)
	}
	return shorten(viewed.Column.Name)
}

func condition(subject, label string) string {
	if label == missingLabel || label == presentLabel {
		label = strings.Trim(label, "()")
	}
	if strings.HasSuffix(label, " others)") {
		label = "one of " + strings.Trim(label, "()")
	}
	return subject + " is " + label
}

// A difference is written to at least so many steps of the last digit.
const shareSteps, meanSteps = 5, 10

// writerFor gives the function that writes an effect's values, with enough digits to show a difference.
func (o *Outcome) writerFor(e *Effect, difference float64) func(float64) string {
	if e.Unit == "share" {
		for _, distance := range [...]float64{e.Low.Value, 1 - e.High.Value} {
			if distance > 0 {
				difference = min(difference, 10*distance) // so that a few is not written as none
			}
		}
		decimals := decimalsFor(100 * difference / shareSteps)
		return func(share float64) string { return strconv.FormatFloat(100*share, 'f', decimals, 64) + "%" }
	}
	return func(mean float64) string {
		switch {
		case o.target.Kind == table.Date:
			return formatDate(mean, difference)
		case math.Abs(mean) >= hugeNumber || difference > 0 && difference < tinyNumber && math.Abs(mean) < tinySpan:
			return strconv.FormatFloat(mean, 'g', exponentDigits, 64)
		}
		return withSeparators(strconv.FormatFloat(mean, 'f', decimalsFor(difference/meanSteps), 64))
	}
}

// decimalsFor gives the decimals whose last digit is no more than a step.
func decimalsFor(step float64) int {
	if step <= 0 {
		return 0
	}
	return int(min(max(math.Ceil(-math.Log10(step)), 0), maxDecimals))
}

// withSeparators groups the thousands of a plainly written number, and drops the sign of a zero.
func withSeparators(number string) string {
	if strings.Trim(number, "-0.") == "" {
		return strings.TrimPrefix(number, "-")
	}
	whole, _, _ := strings.Cut(number, ".")
	for at := len(whole) - 3; at > 0 && number[at-1] != '-'; at -= 3 {
		number = number[:at] + "," + number[at:]
	}
	return number
}
