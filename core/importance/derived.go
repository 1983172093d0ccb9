package importance

import (
	"math"

	"importances/core/chance"
	"importances/core/internal/count"
	"importances/core/internal/order"
	"importances/core/problem"
	"importances/core/table"
)

// The weights of derived views in a column's Bonferroni correction, beside the 4 to 9 of its plain views.
// They are small, so that a column which needs none of them loses little.
const (
	cycleWeight  = 0.25
	labelsWeight = 0.5
	tailsWeight  = 0.25
)

// When a derived view is tried, and when it is kept. These are judgements.
const (
	// derivedAlpha is the corrected p-value that it needs, and derivedGain how many times the plain importance.
	// A plain account of a column is the easier to understand, so it wins a near tie.
	derivedAlpha = 0.01
	derivedGain  = 1.1
	// leastTurns is how often a cycle must come round. In one turn, it cannot be told from a drift.
	leastTurns = 2
	// leastCodes is the fewest whole numbers that the coarse bins may mix up.
	leastCodes = 5
	// Tails hold from smallestTail to largestTail of the rows, and at least leastTailRows. Each is tailGrowth times
	// the one before, so that one of them is within an eighth of any true tail.
	smallestTail, largestTail = 0.001, 0.1
	leastTailRows             = 5
	tailGrowth                = 1.25
	// tailDeviations is how far into chi-squared's tail the best of them must be, to be looked at in full.
	tailDeviations = 3
	// tailResolution is the target's, at which tails are compared with each other.
	tailResolution = 2
)

// derivedView is a column of labels made from one of numbers.
type derivedView struct {
	problem.View
	// column is nil if the view was dismissed at a glance. It is still paid for.
	column *Column
	weight float64
	// tries counts the views of which this is the best.
	tries int
}

// derivedViews lists those of a numeric column. It needs targetCodes to be in the column's sorted order.
func (e *Examiner) derivedViews(column *Column) []derivedView {
	sorted := column.Sorted
	if len(sorted.Ends) <= resolutions[0] {
		return nil // each value has had a bin
	}
	var derived []derivedView
	if column.Date {
		derived = cyclesOf(column)
	}
	if column.Clock {
		return derived // its ends and its values are only more ways to say that the target drifts
	}
	derived = append(derived, e.bestTail(column))
	if !column.Date && repeatsWholeNumbers(column) {
		codes := order.AssignBins(make([]int32, len(column.Numbers)), sorted, sorted.Ends)
		labels := &Column{Codes: codes, Levels: len(sorted.Ends)}
		derived = append(derived, derivedView{problem.View{Kind: problem.AsLabels}, labels, labelsWeight, 1})
	}
	return derived
}

func cyclesOf(dates *Column) []derivedView {
	ascending := dates.Sorted.Rows
	span := dates.Numbers[ascending[len(ascending)-1]] - dates.Numbers[ascending[0]]
	var derived []derivedView
	for i := range problem.Cycles {
		cycle := &problem.Cycles[i]
		if span < leastTurns*cycle.Seconds {
			continue
		}
		labels := &Column{Codes: cycle.Codes(dates.Numbers), Levels: cycle.Levels}
		for _, row := range ascending {
			if labels.Codes[row] != labels.Codes[ascending[0]] {
				derived = append(derived, derivedView{problem.View{Kind: cycle.Kind}, labels, cycleWeight, 1})
				break
			}
		}
	}
	return derived
}

// repeatsWholeNumbers reports whether a column may be codes: whole numbers, with two rows each on average. Those that
// are all multiples of a hundred are rounded amounts.
func repeatsWholeNumbers(column *Column) bool {
	sorted := column.Sorted
	if len(sorted.Ends) < leastCodes || 2*len(sorted.Ends) > len(sorted.Rows) {
		return false
	}
	allRound := true
	for _, end := range sorted.Ends {
		value := column.Numbers[sorted.Rows[end-1]]
		if value != math.Trunc(value) {
			return false
		}
		allRound = allRound && math.Mod(value, 100) == 0
	}
	return !allRound
}

// bestTail sets the lowest few rows against all others, then a few more, and likewise the highest.
func (e *Examiner) bestTail(column *Column) derivedView {
	grouping := &e.target.Groupings[0]
	if enoughRows(len(e.target.Codes), tailResolution) {
		grouping = &e.target.Groupings[tailResolution]
	}
	best := derivedView{weight: tailsWeight}
	largestG := chance.ChiSquaredQuantile(max(1, len(grouping.Sizes)-1), tailDeviations)
	ascending := column.Sorted.Rows
	for _, kind := range [...]problem.ViewKind{problem.LowTail, problem.HighTail} {
		// placeOf counts from the tail's end of the order.
		placeOf := func(i int) int {
			if kind == problem.HighTail {
				return len(ascending) - 1 - i
			}
			return i
		}
		e.counts = order.Resize(e.counts, len(grouping.Sizes))
		inTail := e.counts
		clear(inTail)
		wanted := max(leastTailRows, smallestTail*float64(len(ascending)))
		for size := 1; float64(size) <= largestTail*float64(len(ascending)); size++ {
			inTail[grouping.GroupOf[e.targetCodes[placeOf(size-1)]]]++
			if float64(size) < wanted {
				continue
			}
			edge := column.Numbers[ascending[placeOf(size-1)]]
			if edge == column.Numbers[ascending[placeOf(size)]] {
				continue // equal values stay together
			}
			wanted = tailGrowth * float64(size)
			best.tries++
			if g := splitG(inTail, grouping.Sizes); g > largestG+roundingError {
				largestG = g
				best.View = problem.View{Kind: kind, Edge: edge}
			}
		}
	}
	if best.IsTail() {
		best.column = &Column{Codes: make([]int32, len(column.Numbers)), Levels: 2}
		for row, value := range column.Numbers {
			if best.InTail(value) {
				best.column.Codes[row] = 1
			}
		}
	}
	return best
}

// splitG is G for some rows against all others, given the counts of each group among those and among all.
func splitG(some, all []int32) float64 {
	var sum float64
	var someRows, allRows int32
	for group, size := range all {
		sum += count.XLogX(some[group]) + count.XLogX(size-some[group]) - count.XLogX(size)
		someRows += some[group]
		allRows += size
	}
	return 2 * (sum - count.XLogX(someRows) - count.XLogX(allRows-someRows) + count.XLogX(allRows))
}

// addDerived pays for the derived views in a column's p-value, and takes the best if it beats the plain views.
// It returns the column that the search for pairs should use.
func (e *Examiner) addDerived(single *Single, seen *views, column *Column, derived []derivedView) *Column {
	totalWeight := seen.test.totalWeight
	for _, view := range derived {
		totalWeight += view.weight
	}
	forPairs := column
	plainP := seen.test.pValue()
	needed := derivedGain * max(seen.best.Bound, 0)
	for _, view := range derived {
		if view.column == nil {
			seen.test.add(1, view.weight)
			continue
		}
		own := e.newViews(view.column)
		e.examineCategories(view.column, &own)
		p := own.test.pValue() * float64(view.tries)
		seen.test.add(p, view.weight)
		// A column that has evidence anyway need not pay again for choosing among its views.
		isShown := p*totalWeight/view.weight <= derivedAlpha || own.test.pValue() <= derivedAlpha && plainP <= derivedAlpha
		// A view must not win just because dependent rows cost it less.
		tellsMore := own.best.Bound > needed && own.naiveBest.Bound > derivedGain*seen.naiveBest.Bound
		if !isShown || !tellsMore {
			continue
		}
		needed = own.best.Bound
		single.Best = own.best
		single.View = view.View
		single.Scope = e.scopeOf(view.column, &own)
		forPairs = view.forPairs(column)
	}
	return forPairs
}

// forPairs gives a cycle in its order, so that it can be put into a few bins. A tail has too few rows to be crossed.
func (v *derivedView) forPairs(plain *Column) *Column {
	switch {
	case v.IsTail():
		return plain
	case v.Cycle() == nil:
		return v.column
	}
	places := make([]float64, len(v.column.Codes))
	for row, code := range v.column.Codes {
		places[row] = table.CodeAsNumber(code)
	}
	return &Column{Numbers: places, Sorted: order.Sort(places)}
}
