package explain

import (
	"slices"

	"importances/core/information"
	"importances/core/internal/order"
	"importances/core/table"
)

// Grid is a heat map.
type Grid struct {
	// Measure says what the values are.
	Measure string `json:"measure"`
	// Unit is "rows" for counts, "share" for shares from 0 to 1, and "target" for the target's own unit.
	Unit string `json:"unit"`
	// Across labels the columns from the left, and Up the rows from the bottom.
	Across []string `json:"across"`
	Up     []string `json:"up"`
	// Values is by row and then column, and null where there is nothing to show.
	Values [][]*float64 `json:"values"`
}

// The sizes of the heat maps.
const (
	densityAcross, densityUp = 28, 16
	pairParts                = 5
	// One row in rowsPerOutlier at each end goes into a density chart's edge cells, so that outliers leave room.
	rowsPerOutlier = 200
)

// newGrid makes a heat map with nothing to show.
func newGrid(measure, unit string, across, up []string) *Grid {
	values := make([][]*float64, len(up))
	for y := range values {
		values[y] = make([]*float64, len(across))
	}
	return &Grid{Measure: measure, Unit: unit, Across: across, Up: up, Values: values}
}

// add adds to a cell, and starts it if it had nothing to show.
func (g *Grid) add(x, y int, amount float64) {
	if g.Values[y][x] == nil {
		g.Values[y][x] = new(float64)
	}
	*g.Values[y][x] += amount
}

// densityGrid counts rows in equal steps of two numeric columns.
func densityGrid(x, y *table.Column) *Grid {
	across := stepsWithoutOutliers(x.Numbers, densityAcross)
	up := stepsWithoutOutliers(y.Numbers, densityUp)
	grid := newGrid("rows", "rows", across.labels(x.Kind), up.labels(y.Kind))
	for row := range x.Numbers {
		if x.Has(row) && y.Has(row) {
			grid.add(across.stepOf(x.Numbers[row]), up.stepOf(y.Numbers[row]), 1)
		}
	}
	return grid
}

func stepsWithoutOutliers(values []float64, count int) equalSteps {
	ascending := order.Sort(values).Rows
	outliers := len(ascending) / rowsPerOutlier
	return equalSteps{low: values[ascending[outliers]], high: values[ascending[len(ascending)-1-outliers]], count: count}
}

// pairGrid shows a numeric target's mean by two columns, or else the share of one of its parts.
func pairGrid(first, second Viewed, target *table.Column, targets partition) *Grid {
	across := partitionInView(first.Column, first.View, pairParts, pairParts, 0)
	up := partitionInView(second.Column, second.View, pairParts, pairParts, 0)
	if target.Kind == table.Numeric {
		return meanGrid("mean "+target.Name, "target", across, up, target.Numbers)
	}
	class := mostTellingClass(across.crossedWith(up), targets)
	inClass := make([]float64, len(targets.codes))
	for row, code := range targets.codes {
		if int(code) == class {
			inClass[row] = 1
		}
	}
	return meanGrid("share of "+target.Name+" = "+targets.labels[class], "share", across, up, inClass)
}

// mostTellingClass is the later of two classes. Of more, it is the one whose share differs most from cell to cell:
// that with the largest part of the mutual information.
func mostTellingClass(cells []int16, targets partition) int {
	if len(targets.labels) <= 2 {
		return len(targets.labels) - 1
	}
	joint := information.Tabulate(cells, targets.codes)
	told := make([]float64, len(targets.labels))
	for _, cell := range joint.Cells {
		told[cell.Target-1] += float64(cell.Count) * joint.Surprise(cell)
	}
	return slices.Index(told, slices.Max(told))
}

// meanGrid shows the mean of some values in each cell.
func meanGrid(measure, unit string, across, up partition, values []float64) *Grid {
	grid := newGrid(measure, unit, across.labels, up.labels)
	width, rows := len(across.labels), float64(len(values))
	counts := make([]float64, width*len(up.labels))
	for row, value := range values {
		x, y := int(across.codes[row]), int(up.codes[row])
		counts[y*width+x]++
		grid.add(x, y, value/rows) // divided first, so that the sum cannot overflow
	}
	for cell, count := range counts {
		if count > 0 {
			*grid.Values[cell/width][cell%width] *= rows / count
		}
	}
	return grid
}
