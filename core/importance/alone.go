package importance

import (
	"math"

	"importances/core/chance"
	"importances/core/information"
	"importances/core/internal/order"
	"importances/core/problem"
	"importances/core/table"
)

// Shape is the form that a column's information takes.
type Shape int

// The shapes.
const (
	// Groups is a difference between categories.
	Groups Shape = iota
	// Linear is a trend in the numbers as they are.
	Linear
	// Monotone is a trend that only the ranks show in full.
	Monotone
	// Curved is a relation that is no trend: it turns, or it changes the target's spread.
	Curved
	// Missingness is information in whether the value is missing.
	Missingness
)

// How much of a column's information a simpler story must account for, to be the one that is told.
// These are judgements. They choose words, and change no score.
const (
	// missingnessShare is of the best view's bound.
	missingnessShare = 0.7
	// trendShare is of the same, and is what the trend and the missing values must reach together.
	trendShare = 0.75
	// linearShare is of the r² of the ranks, and is what the r² of the numbers must reach.
	linearShare = 0.8
)

// minRowsPerBin is the fewest rows that a bin may have, in any view but the coarsest.
const minRowsPerBin = 10

// Single is what a column shows by itself.
type Single struct {
	// Best is the view with the highest bound, and P accounts for all views.
	Best Estimate
	P    float64
	// NaiveP is what P would be if the rows were independent.
	NaiveP float64
	Shape  Shape
	// View is set if a derived column is the best view.
	View  problem.View
	Scope Scope
	Clock bool
	// Bitmaps is the column as the search for pairs needs it.
	Bitmaps [len(pairResolutions)]Bitmaps
}

// Column is a feature: either Codes and Levels, or Numbers with their order and ranks.
type Column struct {
	Codes          []int32
	Levels         int
	Numbers, Ranks []float64
	Sorted         *order.Sorted
	// Date is set if the numbers are dates, and Clock if the column is time itself.
	Date, Clock bool
}

// Examiner looks at columns one after another, and remembers what they have in common.
type Examiner struct {
	target *Target
	law    chance.Law
	// within is nil if there is no test within groups and periods.
	within *chance.WithinTest
	// tableLaws holds the law for the target at each resolution.
	tableLaws [len(resolutions)]chance.TableLaw
	// targetSides holds the target at each resolution and then as its trend sees it, once a law has asked.
	targetSides [len(resolutions) + 1]*chance.Side
	// targetCodes, running and counts are memory that one column leaves to the next.
	targetCodes []int16
	running     runningCounts
	counts      []int32
}

// NewExaminer makes an Examiner for use on one goroutine.
func NewExaminer(target *Target, law chance.Law) *Examiner {
	e := &Examiner{target: target, law: law, within: law.Within(target.side)}
	for resolution, grouping := range target.Groupings {
		if target.sameAsCoarser(resolution) {
			e.tableLaws[resolution] = e.tableLaws[resolution-1]
		} else {
			e.tableLaws[resolution] = law.ForTarget(grouping.Sizes)
		}
	}
	return e
}

// Alone looks at a column in bins from coarse to fine, as a trend, and by whether it is missing.
func (e *Examiner) Alone(column *Column) Single {
	seen := e.newViews(column)
	single := Single{Clock: column.Clock}
	var derived []derivedView
	if column.Codes != nil {
		single.Shape = e.examineCategories(column, &seen)
	} else {
		single.Shape = e.examineNumbers(column, &seen)
		derived = e.derivedViews(column)
	}
	single.Best = seen.best
	single.NaiveP = seen.naiveTest.pValue()
	single.Scope = e.scopeOf(column, &seen)
	forPairs := e.addDerived(&single, &seen, column, derived)
	single.P = seen.test.pValue()
	single.Bitmaps = newBitmaps(forPairs, e.target)
	return single
}

func (e *Examiner) newViews(column *Column) views {
	if column.Clock {
		return newViews(e.law.WithoutTime(), e.target)
	}
	return newViews(e.law, e.target)
}

// asTrend stands for a resolution, to ask for the target as a trend sees it.
const asTrend = len(resolutions)

func (e *Examiner) targetSide(resolution int) chance.Side {
	if e.targetSides[resolution] == nil {
		if resolution == asTrend {
			e.targetSides[resolution] = new(e.target.side().Remembered())
		} else {
			e.targetSides[resolution] = new(e.target.groupedSide(&e.target.Groupings[resolution]).Remembered())
		}
	}
	return *e.targetSides[resolution]
}

// testsWithin reports whether a column is also looked at within groups and periods.
func (e *Examiner) testsWithin(column *Column) bool { return e.within != nil && !column.Clock }

// enoughRows reports whether a resolution is used: the coarsest always, and a finer one if it leaves each bin
// its minimum and each cell of a square table a row.
func enoughRows(rows, resolution int) bool {
	bins := resolutions[resolution]
	return resolution == 0 || rows >= bins*max(bins, minRowsPerBin)
}

func (e *Examiner) examineCategories(column *Column, seen *views) Shape {
	target := e.target
	e.targetCodes = order.Resize(e.targetCodes, len(target.Codes))
	var missingness Estimate
	for resolution, grouping := range target.Groupings {
		if target.sameAsCoarser(resolution) || !enoughRows(seen.rows, resolution) {
			continue
		}
		for row, code := range target.Codes {
			e.targetCodes[row] = int16(grouping.GroupOf[code])
		}
		joint := information.Count(column.Codes, column.Levels, e.targetCodes, len(grouping.Sizes))
		seen.addTable(joint, e.tableLaws[resolution], func() chance.View {
			return chance.View{Feature: column.side(), Target: e.targetSide(resolution)}
		})
		someMissing := joint.Features[0] > 0
		if resolution == 0 && someMissing && column.Levels > 1 {
			missingness = e.addMissingness(column, missingByGroup(joint), seen)
		}
	}
	if target.Ranks != nil {
		seen.addTrend(oneWayANOVA(target.Ranks, column.Codes, column.Levels), e.trendRows(column))
	}
	if e.testsWithin(column) {
		seen.addWithin(e.within, column.side(), trendWeight)
	}
	if column.Levels == 1 || explainsMost(missingness, seen.naiveBest) {
		return Missingness
	}
	return Groups
}

// missingByGroup gives the row of a table that counts the feature's missing values.
func missingByGroup(joint *information.Joint) []int32 {
	missing := make([]int32, len(joint.Targets)-1)
	for _, cell := range joint.Cells {
		if cell.Feature == 0 {
			missing[cell.Target-1] = cell.Count
		}
	}
	return missing
}

// addMissingness adds the view of whether a value is missing, given the missing rows of each coarsest group.
func (e *Examiner) addMissingness(column *Column, missing []int32, seen *views) Estimate {
	groups := len(missing)
	counts := make([]int32, 2*groups)
	for group, size := range e.target.Groupings[0].Sizes {
		counts[group] = missing[group]
		counts[groups+group] = size - missing[group]
	}
	return seen.addTable(information.FromCounts(counts, groups), e.tableLaws[0], func() chance.View {
		return chance.View{Feature: column.missingness(), Target: e.targetSide(0)}
	})
}

// missingness gives whether each row lacks a value.
func (c *Column) missingness() chance.Side {
	side := chance.Side{Codes: make([]int32, max(len(c.Codes), len(c.Numbers))), Levels: 2}
	for row := range side.Codes {
		if c.Codes != nil && c.Codes[row] == table.MissingCode || c.Codes == nil && math.IsNaN(c.Numbers[row]) {
			side.Codes[row] = 1
		}
	}
	return side
}

// binned gives a numeric column in the bins that end at some cuts.
func (c *Column) binned(cuts []int32) chance.Side {
	return chance.Side{Codes: order.AssignBins(make([]int32, len(c.Numbers)), c.Sorted, cuts), Levels: len(cuts)}
}

// trendRows gives the rows behind a trend.
func (e *Examiner) trendRows(column *Column) func() chance.View {
	return func() chance.View { return chance.View{Feature: column.side(), Target: e.targetSide(asTrend)} }
}

func explainsMost(missingness, best Estimate) bool {
	return missingness.Bound > 0 && missingness.Excess >= missingnessShare*best.Bound
}

// withinBins is the number in which a column is tried for a curved effect within groups and periods.
const withinBins = 4

// examineNumbers leaves targetCodes in the column's sorted order.
func (e *Examiner) examineNumbers(column *Column, seen *views) Shape {
	shape := e.examineOverall(column, seen)
	if !e.testsWithin(column) {
		return shape
	}
	// Where only the comparison within shows an effect, the shape on all rows is that of something else.
	shownOverall := seen.best.Bound > 0
	distinct := len(column.Sorted.Ends)
	if seen.addWithin(e.within, column.side(), trendWeight) && !shownOverall && distinct > 2 {
		shape = Linear
	}
	bins := column.binned(column.Sorted.QuantileCuts(withinBins))
	if seen.addWithin(e.within, bins, tableWeight) && !shownOverall && distinct > 2 {
		shape = Curved
	}
	return shape
}

func (e *Examiner) examineOverall(column *Column, seen *views) Shape {
	missingness := e.addBinnedViews(column, seen)
	distinct := len(column.Sorted.Ends)
	if distinct <= 1 || distinct == 2 && explainsMost(missingness, seen.naiveBest) {
		return Missingness
	}
	if distinct == 2 && e.target.Ranks == nil {
		return Groups // between two values and classes, a trend would only repeat the table
	}

	rankTrend := e.trendOf(column.Ranks, e.target.Ranks)
	monotone := seen.addTrend(rankTrend, e.trendRows(column))
	trendAndMissingness := rankTrend.g()/float64(2*seen.rows) + max(missingness.Excess, 0)
	switch {
	case explainsMost(missingness, seen.naiveBest) && missingness.Bound > monotone.Bound:
		return Missingness
	case distinct == 2:
		return Groups
	case seen.naiveBest.Bound <= 0 || trendAndMissingness < trendShare*seen.naiveBest.Bound:
		return Curved
	case e.trendOf(column.Numbers, e.target.Numbers).rSquared < linearShare*rankTrend.rSquared:
		return Monotone
	}
	return Linear
}

// addBinnedViews adds a table for each resolution, and returns what the missing values show.
func (e *Examiner) addBinnedViews(column *Column, seen *views) (missingness Estimate) {
	target, sorted := e.target, column.Sorted
	e.targetCodes = order.Resize(e.targetCodes, len(sorted.Rows))
	for place, row := range sorted.Rows {
		e.targetCodes[place] = target.Codes[row]
	}
	var cutsAt [][]int32
	for resolution, bins := range resolutions {
		if enoughRows(seen.rows, resolution) {
			cutsAt = append(cutsAt, sorted.QuantileCuts(bins))
		}
	}
	e.running.count(e.targetCodes, target.Levels, cutsAt)
	for resolution, cuts := range cutsAt {
		if target.sameAsCoarser(resolution) && len(cuts) == len(cutsAt[resolution-1]) {
			continue
		}
		grouping := &target.Groupings[resolution]
		groups := len(grouping.Sizes)
		counts := e.running.byBin(cuts, grouping)
		seen.addTable(information.FromCounts(counts, groups), e.tableLaws[resolution], func() chance.View {
			return chance.View{Feature: column.binned(cuts), Target: e.targetSide(resolution)}
		})
		someMissing := len(sorted.Rows) < seen.rows
		if resolution == 0 && someMissing && len(cuts) > 1 {
			missingness = e.addMissingness(column, counts[:groups], seen)
		}
	}
	return missingness
}

// trendOf relates x to the target's numbers y or, if it has none, to its classes.
func (e *Examiner) trendOf(x, y []float64) trend {
	if y == nil {
		return oneWayANOVA(x, e.target.Codes, e.target.Levels)
	}
	return linearRegression(x, y)
}
