// Package problem is the stage that prepares an analysis. From a table and some options it makes what every later
// stage reads: the target, the features, and the rows that count as evidence.
package problem

import (
	"math"
	"slices"
	"strings"

	"importances/core/internal/order"
	"importances/core/table"
)

// Options say which problem to make of a table.
type Options struct {
	// Target names the column to be explained.
	Target string
	// NumericTarget keeps a target of a few whole numbers from being taken as classes.
	NumericTarget bool
	// Exclude lists columns to leave out, and Include identifiers and constants not to set aside.
	Exclude, Include []string
	// Bins is the number of bins for numbers.
	Bins int
	// Group and Time say how the rows depend on each other.
	Group, Time Role
	// FDR is the false discovery rate below which a column counts as beating chance.
	FDR float64
	// Exact tells later stages not to sample or screen.
	Exact bool
}

// Problem is a target and the features that may explain it, on the rows that have a target. It is read-only.
// A feature's number is its place in Features.
type Problem struct {
	Options  Options
	Target   Target
	Features []Feature
	// Active lists the features that are not set aside.
	Active []int
	// Rows counts the rows with a target, and RowsLeftOut those without.
	Rows, RowsLeftOut int
	Notes             []table.Note

	frame *frame
	// These are places among the frame's columns. The last two are -1 if there is no such column, or none was named.
	targetPlace, groupPlace, timePlace int
}

// Feature is a column to be scored.
type Feature struct {
	Column   *table.Column
	Variable Variable
	// Missing counts the rows without a value.
	Missing int
	// Aside says why the feature takes no part in the ranking, or is empty.
	Aside Aside

	// place is the column's position in the table.
	place int
}

// ActiveColumns gives the columns of the features that are not set aside.
func (p *Problem) ActiveColumns() []table.Column { return p.ColumnsOf(p.Active) }

// ColumnsOf gives the columns of some features.
func (p *Problem) ColumnsOf(features []int) []table.Column {
	columns := make([]table.Column, len(features))
	for i, feature := range features {
		columns[i] = *p.Features[feature].Column
	}
	return columns
}

// NamesOf gives the names of some features.
func (p *Problem) NamesOf(features []int) []string {
	names := make([]string, len(features))
	for i, feature := range features {
		names[i] = p.Features[feature].Column.Name
	}
	return names
}

// Lookup gives any named columns of the table, on the problem's rows.
func (p *Problem) Lookup(names []string) ([]table.Column, error) {
	places, err := table.Locate(p.frame.Names(), names...)
	if err != nil {
		return nil, err
	}
	columns := make([]table.Column, len(places))
	for i, place := range places {
		columns[i] = p.frame.Columns[place]
	}
	return columns, nil
}

// Round12 rounds to 12 decimal places. Sums taken in another order of rows differ only beyond those.
func Round12(value float64) float64 { return math.Round(value*1e12) / 1e12 }

// Order lists all features, the strongest first. Those with a strength of NaN follow, and then those set aside.
// Strengths that agree to 12 places are equal and go by name, so that the order of rows and columns cannot decide.
func (p *Problem) Order(strengths []float64) []int {
	keys := make([]float64, len(p.Features))
	for i, strength := range strengths {
		aside := p.Features[i].Aside
		if aside == "" && !math.IsNaN(strength) {
			keys[i] = -Round12(strength)
		} else {
			keys[i] = lastKeys[aside]
		}
	}
	sorted := order.Sort(keys)
	features := make([]int, len(sorted.Rows))
	for place, feature := range sorted.Rows {
		features[place] = int(feature)
	}
	byName := func(a, b int) int { return strings.Compare(p.Features[a].Column.Name, p.Features[b].Column.Name) }
	start := int32(0)
	for _, end := range sorted.Ends {
		slices.SortFunc(features[start:end], byName)
		start = end
	}
	return features
}

// lastKeys sort after any score: an active feature without one first, and an empty column last of all.
var lastKeys = map[Aside]float64{
	"":         math.MaxFloat64 / 8,
	GroupID:    math.MaxFloat64 / 6,
	FreeText:   math.MaxFloat64 / 5,
	Identifier: math.MaxFloat64 / 4,
	Constant:   math.MaxFloat64 / 2,
	Empty:      math.MaxFloat64,
}

// OrderActive is Order without the features that are set aside.
func (p *Problem) OrderActive(strengths []float64) []int { return p.Order(strengths)[:len(p.Active)] }
