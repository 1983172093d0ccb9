// Package explain works out the numbers and words behind each chart and sentence: what a table holds, why a column
// scores as it does, and how columns relate to each other.
package explain

import (
	"cmp"
	"slices"
	"strconv"

	"importances/core/internal/order"
	"importances/core/problem"
	"importances/core/table"
)

// partition is a column cut into few enough parts to be drawn, each with a label. Missing is a part too.
type partition struct {
	codes  []int16
	labels []string
	// ordered is set for bins, and hasMissing if the last part is the missing rows.
	ordered, hasMissing bool
}

// partitionOf puts numbers into so many bins, or keeps so many of the commonest labels and joins the others.
func partitionOf(column *table.Column, parts int) partition {
	return partitionInView(column, problem.View{}, parts, parts, 0)
}

// withMissing gives the missing rows a last part, if there are any.
func (p partition) withMissing() partition {
	if !slices.Contains(p.codes, table.MissingCode) {
		return p
	}
	for row, code := range p.codes {
		if code == table.MissingCode {
			p.codes[row] = int16(len(p.labels))
		}
	}
	p.labels = append(p.labels, missingLabel)
	p.hasMissing = true
	return p
}

func partitionLabels(column *table.Column, parts int) partition {
	kept := commonestCodes(column, parts)
	others := len(column.Levels) - len(kept)
	if others == 0 {
		sortByLabel(kept, column.Levels)
	}
	p := partition{codes: make([]int16, column.Len())}
	partOf := slices.Repeat([]int16{int16(len(kept))}, len(column.Levels))
	for part, code := range kept {
		partOf[code] = int16(part)
		p.labels = append(p.labels, shorten(column.Levels[code]))
	}
	if others > 0 {
		p.labels = append(p.labels, "("+strconv.Itoa(others)+" others)")
	}
	for row, code := range column.Codes {
		if code == table.MissingCode {
			p.codes[row] = table.MissingCode
		} else {
			p.codes[row] = partOf[code]
		}
	}
	return p
}

// crossedAndLabelled has a part for each pair of parts, with the label of the other's.
func (p partition) crossedAndLabelled(other partition) partition {
	crossed := partition{codes: p.crossedWith(other)}
	for range p.labels {
		crossed.labels = append(crossed.labels, other.labels...)
	}
	return crossed
}

// crossedWith gives a code for each pair of parts.
func (p partition) crossedWith(other partition) []int16 {
	codes := make([]int16, len(p.codes))
	for row, code := range p.codes {
		codes[row] = code*int16(len(other.labels)) + other.codes[row]
	}
	return codes
}

// sortByLabel puts codes in the order of their labels, with numbers by size.
func sortByLabel(codes []int32, labels []string) {
	slices.SortFunc(codes, func(a, b int32) int {
		// A label that is no number counts as 0, and so goes by its text.
		x, _ := strconv.ParseFloat(labels[a], 64)
		y, _ := strconv.ParseFloat(labels[b], 64)
		return cmp.Or(cmp.Compare(x, y), problem.CompareLabels(labels[a], labels[b]))
	})
}

// commonestCodes lists the codes of up to n labels, the commonest first. Equally common ones go by a hash of their
// text, so that the order of rows cannot decide.
func commonestCodes(column *table.Column, n int) []int32 {
	keys := make([]uint64, len(column.Levels))
	for code, count := range column.Counts() {
		otherRows := uint64(column.Len() - count)
		keys[code] = otherRows<<32 | order.HashText(column.Levels[code])>>32
	}
	return order.Argsort(keys)[:min(n, len(keys))]
}

// equalSteps cuts a range into parts of equal width. It works on halves, since the width of a range may be too
// large for a float64.
type equalSteps struct {
	low, high float64
	count     int
}

// stepOf gives a value's part, the nearest if it is outside the range, and -1 for NaN.
func (s equalSteps) stepOf(value float64) int {
	switch {
	case value >= s.high:
		return s.count - 1
	case value > s.low:
		position := (value/2 - s.low/2) / (s.high/2 - s.low/2)
		return min(int(position*float64(s.count)), s.count-1)
	case value <= s.low:
		return 0
	}
	return -1
}

// labels writes the middle of each part, with one decimal fewer than would tell its ends apart.
func (s equalSteps) labels(kind table.Kind) []string {
	width := s.high/float64(s.count) - s.low/float64(s.count)
	labels := make([]string, s.count)
	for i := range labels {
		middle := 2 * (s.low/2 + (float64(i)+0.5)*(width/2))
		labels[i] = formatValue(middle, 10*width, kind)
	}
	return labels
}
