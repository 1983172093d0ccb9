package diagnose

import (
	"math"
	"slices"

	"importances/core/table"
)

const (
	// maxSums bounds the sums reported.
	maxSums = 10
	// floatError is the part of its terms by which a sum may be off through floating point alone.
	floatError = 1e-9
	// roundingMargin lets a sum be off by a whole unit of rounding, which floating point may overshoot.
	roundingMargin = 1.01
	// A sum means something only if, in leastTellingRows rows, both terms are tellingFactor times its worst error.
	// Otherwise one term may be the target, and the other too small to matter.
	leastTellingRows = 10
	tellingFactor    = 20
	// A unit of rounding is allowed for only if the target's range is over leastUnitsInRange of them.
	leastUnitsInRange = 200
	// multipleTolerance is how near a whole number of units a value must be.
	multipleTolerance = 1e-4
)

// roundingUnits are the last decimals that a value may have been written to.
var roundingUnits = []float64{1, 0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6}

// sum says that one column plus or minus another is the target.
type sum struct {
	first, second int
	operator      string
}

// findSums tries every pair of numeric columns. The rows come in a random order, so that most pairs fail on their
// first.
func findSums(columns []table.Column, target []float64, rows []int32) []sum {
	if target == nil {
		return nil
	}
	check := sumCheck{target: target, rows: zerosLast(rows, target), tolerance: roundingMargin * roundingUnit(target)}
	var sums []sum
	for i := range columns {
		a := columns[i].Numbers
		if a == nil {
			continue
		}
		for j := range columns {
			b := columns[j].Numbers
			if b == nil || i == j {
				continue
			}
			if i < j && check.holds(a, b, +1) {
				sums = append(sums, sum{first: i, second: j, operator: "+"})
			} else if check.holds(a, b, -1) {
				sums = append(sums, sum{first: i, second: j, operator: "-"})
			}
			if len(sums) == maxSums {
				return sums
			}
		}
	}
	return sums
}

// zerosLast moves the rows where the target is 0 to the end, since in a sparse table nearly every pair passes them.
func zerosLast(rows []int32, target []float64) []int32 {
	others := make([]int32, 0, len(rows))
	var zeros []int32
	for _, row := range rows {
		if target[row] == 0 {
			zeros = append(zeros, row)
		} else {
			others = append(others, row)
		}
	}
	return append(others, zeros...)
}

// roundingUnit is the unit of the last decimal that values are written to, or 0 if that is large beside their range.
func roundingUnit(values []float64) float64 {
	span := table.SpanOf(values)
	for _, unit := range roundingUnits {
		isFiner := func(value float64) bool { return math.Abs(value/unit-math.Round(value/unit)) > multipleTolerance }
		if span.High-span.Low > leastUnitsInRange*unit && !slices.ContainsFunc(values, isFiner) {
			return unit
		}
	}
	return 0
}

type sumCheck struct {
	target    []float64
	rows      []int32
	tolerance float64
}

// holds reports whether a + sign·b is the target in every row that has both. Any comparison with NaN is false,
// which skips the other rows.
func (c *sumCheck) holds(a, b []float64, sign float64) bool {
	worstError := 0.0
	for _, row := range c.rows {
		rowError := math.Abs(a[row]+sign*b[row]-c.target[row]) - floatError*(math.Abs(a[row])+math.Abs(b[row]))
		if rowError > c.tolerance {
			return false
		}
		if rowError > worstError {
			worstError = rowError
		}
	}
	tellingRows := 0
	for _, row := range c.rows {
		if min(math.Abs(a[row]), math.Abs(b[row])) > tellingFactor*worstError {
			tellingRows++
		}
	}
	return tellingRows >= leastTellingRows
}
