package problem

import (
	"math"
	"slices"

	"importances/core/chance"
	"importances/core/correlation"
	"importances/core/internal/order"
	"importances/core/table"
)

const (
	// timeDeviations is how surely the target must depend on an order, for that to be taken as time. Of tables with
	// independent rows, about one in ten thousand reaches it.
	timeDeviations = 4
	// A column can be time only if at most one row in rowsPerMissingTime lacks it.
	rowsPerMissingTime = 20
	// leastPeriods is the fewest different times.
	leastPeriods = 3
	// leastCountedPeriods is the same for plain numbers. It is more than a month has days.
	leastCountedPeriods = 32
	// classesChecked is how many of the largest classes are tested for depending on time.
	classesChecked = 3
	// clockCorrelation makes a column time by another name, as an age is beside a year of birth.
	clockCorrelation = 0.999
	secondsPerDay    = 24 * 60 * 60
)

// timeCandidates lists the dates, and the numbers that are named like a time.
func (f *frame) timeCandidates(targetPlace int) []int {
	return firstFew(f.placesWhere(func(place int) bool {
		column, profile := &f.Columns[place], f.profile(place)
		if place == targetPlace || column.Kind == table.Categorical || profile.Missing*rowsPerMissingTime > f.Rows() {
			return false
		}
		if column.Kind == table.Date {
			isTimeOfDay := profile.span.Low >= 0 && profile.span.High < secondsPerDay
			return !isTimeOfDay && !mentions(column.Name, birthWords) && column.Distinct(leastPeriods) == leastPeriods
		}
		// A time with decimals is more often a duration.
		return column.Whole() && namedAs(column.Name, timeWords) && column.Distinct(leastPeriods) == leastPeriods
	}))
}

// findTime gives the order in which the target is most alike from row to row, apart from what its groups explain.
// It returns nil if the target depends on no order, since then the order does not matter.
func (f *frame) findTime(targetPlace int, target *table.Column, groups *Groups, hashes []uint64) *Time {
	if f.Rows() < EnoughRows {
		return nil
	}
	signals := signalsOf(target)
	if groups != nil {
		for _, signal := range signals {
			groups.TakeOffMeans(signal)
		}
	}
	var best *Time
	mostDeviations := math.Inf(-1)
	candidates := f.timeCandidates(targetPlace)
	for _, place := range candidates {
		column := &f.Columns[place]
		time := newTime(column.Name, column.Numbers)
		inOrder := rowsInOrder(time, hashes)
		units := chance.Units{Partition: time.blocks(), Previous: previousInGroup(inOrder, groups)}
		deviations := Round12(mostAlike(signals, units.Alikeness))
		isTime := deviations > timeDeviations && f.mayCountTime(place) || groups != nil && areKey(groups.Partition, column)
		if isTime && deviations > mostDeviations {
			best, mostDeviations = time, deviations
		}
	}
	if best != nil || !f.orderIsTime(targetPlace, signals, groups) {
		return best
	}
	return newTime("", numbersOf(order.Sequence(f.Rows())))
}

// mayCountTime rules out a few whole numbers that are only named like a time, as the term of a loan may be.
func (f *frame) mayCountTime(place int) bool {
	column, span := &f.Columns[place], f.profile(place).span
	mayBeYears := span.Low >= firstYear && span.High <= lastYear
	return column.Kind == table.Date || mayBeYears || column.Distinct(leastCountedPeriods) == leastCountedPeriods
}

// signalsOf gives a target as a few series of numbers: its ranks, or the indicators of its largest classes.
func signalsOf(target *table.Column) [][]float64 {
	if target.Kind != table.Categorical {
		return [][]float64{SideOf(target).Values}
	}
	sizes := target.Counts()
	classes := alphabetical(target.Levels)
	slices.SortStableFunc(classes, func(a, b int32) int { return sizes[b] - sizes[a] })
	var signals [][]float64
	for _, class := range classes[:min(len(classes)-1, classesChecked)] {
		indicator := make([]float64, target.Len())
		for row, code := range target.Codes {
			if code == class {
				indicator[row] = 1
			}
		}
		signals = append(signals, indicator)
	}
	return signals
}

func mostAlike(signals [][]float64, alikeness func(chance.Side) float64) float64 {
	most := 0.0
	for _, signal := range signals {
		most = max(most, alikeness(chance.Side{Values: signal}))
	}
	return most
}

// orderIsTime reports whether the target is alike from row to row of the file, for a reason other than sorting.
//
// A sort by the target, or by a column of many values, explains the whole order. One by the group, or by a few labels,
// leaves long runs of ties, so it looks again within those. It changes the signals.
func (f *frame) orderIsTime(targetPlace int, signals [][]float64, groups *Groups) bool {
	times := f.timeCandidates(targetPlace)
	ties := chance.Partition{Of: make([]int32, f.Rows()), Count: 1}
	for mostAlike(signals, unitsWithin(ties).Alikeness) > timeDeviations {
		sortedBy := f.placesWhere(func(place int) bool {
			column := &f.Columns[place]
			countsRows := f.profile(place).Aside == Identifier || slices.Contains(times, place)
			return !countsRows && isSortedWithin(column, ties) && !hasEqualSteps(column.Numbers)
		})
		if sortedBy == nil {
			return true
		}
		column := &f.Columns[sortedBy[0]]
		isGroup := groups != nil && slices.ContainsFunc(sortedBy, func(place int) bool {
			return f.Columns[place].Name == groups.Column
		})
		if slices.Contains(sortedBy, targetPlace) || !isGroup && column.Distinct(manyGroups) == manyGroups {
			return false
		}
		ties = splitWhereChanging(ties, column)
		for _, signal := range signals {
			ties.TakeOffMeans(signal)
		}
	}
	return false
}

// unitsWithin cuts the file into blocks, and links each row to the one before it if they tie.
func unitsWithin(ties chance.Partition) *chance.Units {
	rows := len(ties.Of)
	units := &chance.Units{Partition: chance.Partition{Of: make([]int32, rows)}, Previous: make([]int32, rows)}
	units.Count = min(chance.MaxUnits, rows/longestRun)
	for row := range rows {
		units.Of[row] = int32(row * units.Count / rows)
		units.Previous[row] = -1
		if row > 0 && ties.Of[row-1] == ties.Of[row] {
			units.Previous[row] = int32(row - 1)
		}
	}
	return units
}

// isSortedWithin reports whether a column changes within some runs of rows, and only as a sort would have it:
// numbers in one direction, and labels without coming back.
func isSortedWithin(column *table.Column, ties chance.Partition) bool {
	var rises, falls bool
	// lastRun holds the run, counted from 1, in which each label was last left.
	lastRun := make([]int32, len(column.Levels)+1)
	for row := int32(1); int(row) < len(ties.Of); row++ {
		run := ties.Of[row]
		if ties.Of[row-1] != run || agree(column, row-1, row) {
			continue
		}
		if column.Kind == table.Categorical {
			if lastRun[column.Codes[row]+1] == run+1 {
				return false
			}
			lastRun[column.Codes[row-1]+1] = run + 1
			rises = true
			continue
		}
		// A missing number counts as the highest.
		if column.Numbers[row] > column.Numbers[row-1] || math.IsNaN(column.Numbers[row]) {
			rises = true
		} else {
			falls = true
		}
		if rises && falls {
			return false
		}
	}
	return rises || falls
}

// hasEqualSteps reports whether numbers move by the same amount from each row to the next, as a clock does.
func hasEqualSteps(values []float64) bool {
	if len(values) < 2 {
		return false
	}
	const tolerance = 0.01 // of a step, for rounding
	step := values[1] - values[0]
	for row := 1; row < len(values); row++ {
		if !(math.Abs(values[row]-values[row-1]-step) < tolerance*math.Abs(step)) {
			return false
		}
	}
	return true
}

func splitWhereChanging(ties chance.Partition, column *table.Column) chance.Partition {
	split := chance.Partition{Of: make([]int32, len(ties.Of)), Count: 1}
	for row := int32(1); int(row) < len(ties.Of); row++ {
		if ties.Of[row] != ties.Of[row-1] || !agree(column, row-1, row) {
			split.Count++
		}
		split.Of[row] = int32(split.Count - 1)
	}
	return split
}

// IsClock reports whether a column is time itself, a straight-line function of it, or sorted in its order.
func (e *Evidence) IsClock(column *table.Column) bool {
	time := e.Structure.Time
	if time == nil {
		return false
	}
	// What the file is sorted by made the order, so that order cannot be held against it.
	if time.Column == "" && isSortedWithin(e.Column(column), chance.Partition{Of: make([]int32, len(time.Of)), Count: 1}) {
		return true
	}
	if column.Kind == table.Categorical {
		return column.Name == time.Column
	}
	r, err := correlation.Pearson(e.Column(column).Numbers, time.Values)
	return err == nil && math.Abs(r) >= clockCorrelation
}

// Drifts reports whether a column's side is alike from one time to the next.
func (e *Evidence) Drifts(side chance.Side) bool {
	return slices.ContainsFunc(e.Law.Units, func(units chance.Units) bool {
		return units.InTime && units.Alikeness(side) > timeDeviations
	})
}
