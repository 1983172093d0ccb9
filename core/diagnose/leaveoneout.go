package diagnose

import (
	"slices"

	"importances/core/internal/order"
	"importances/core/problem"
	"importances/core/table"
)

// These are judgements: honest columns seldom come so near, and a few errors are too few to judge by.
const (
	// leakErrorRatio is how many times smaller than the baseline's a leak's error is: it removes 98%.
	leakErrorRatio = 50
	// leastBaselineError is the error that there must be to remove.
	leastBaselineError = 10
)

// predictsAlmostPerfectly compares a column's leave-one-out error with that of always guessing the commonest class
// or the mean rank. A row is predicted from the other rows with its value or, for a number that no other row has,
// from the next values on either side. The target has no missing values.
func predictsAlmostPerfectly(column, target *table.Column) bool {
	if target.Len() < problem.EnoughRows {
		return false
	}
	groups := groupByValue(column)
	var remaining, baseline float64
	if target.Kind == table.Categorical {
		remaining, baseline = groups.misclassifications(target)
	} else {
		remaining, baseline = groups.squaredRankErrors(target.Numbers)
	}
	return baseline >= leastBaselineError && remaining <= baseline/leakErrorRatio
}

// valueGroups lists the rows with each value of a column.
type valueGroups struct {
	rows [][]int32
	// ordered counts the first groups, which are numbers in ascending order. Labels and missing have no order.
	ordered int
}

func groupByValue(column *table.Column) *valueGroups {
	values := column.Numbers
	if column.Kind == table.Categorical {
		// The code for missing makes a group like any other.
		values = make([]float64, len(column.Codes))
		for row, code := range column.Codes {
			values[row] = float64(code)
		}
	}
	groups := new(valueGroups)
	sorted := order.Sort(values)
	start := int32(0)
	for _, end := range sorted.Ends {
		groups.rows = append(groups.rows, sorted.Rows[start:end])
		start = end
	}
	if column.Kind == table.Categorical {
		return groups
	}
	groups.ordered = len(groups.rows)
	var missing []int32
	for row := range values {
		if !column.Has(row) {
			missing = append(missing, int32(row))
		}
	}
	groups.rows = append(groups.rows, missing)
	return groups
}

// neighbours gives the rows of the groups on either side of one.
func (g *valueGroups) neighbours(group int) (below, above []int32) {
	if group > 0 && group < g.ordered {
		below = g.rows[group-1]
	}
	if group+1 < g.ordered {
		above = g.rows[group+1]
	}
	return below, above
}

// misclassifications counts the rows that a vote gets wrong, and those that the commonest class does.
func (g *valueGroups) misclassifications(target *table.Column) (remaining, baseline float64) {
	classSizes := target.Counts()
	largestClass := slices.Max(classSizes)
	equallyLarge := 0
	for _, size := range classSizes {
		if size == largestClass {
			equallyLarge++
		}
	}
	votes := make([]int, len(classSizes))
	for group, rows := range g.rows {
		if len(rows) != 1 {
			remaining += float64(wrongByMajority(rows, target.Codes, votes))
			continue
		}
		class := target.Codes[rows[0]]
		below, above := g.neighbours(group)
		if voters := len(below) + len(above); voters > 0 {
			wrong := countOtherClasses(below, target.Codes, class) + countOtherClasses(above, target.Codes, class)
			remaining += float64(wrong) / float64(voters)
		} else if classSizes[class] < largestClass {
			remaining++
		} else {
			remaining += 1 - 1/float64(equallyLarge) // the guess is one of the commonest classes
		}
	}
	if g.ordered > len(classSizes) {
		remaining -= float64(len(classSizes) - 1) // even a perfect split errs once at each boundary
	}
	return remaining, float64(target.Len() - largestClass)
}

func countOtherClasses(rows, classes []int32, class int32) int {
	others := 0
	for _, row := range rows {
		if classes[row] != class {
			others++
		}
	}
	return others
}

// wrongByMajority counts the rows that the majority of the others gets wrong, a tie being wrong.
// votes has a place for each class. It is all zeros before and after.
func wrongByMajority(rows, classes []int32, votes []int) int {
	for _, row := range rows {
		votes[classes[row]]++
	}
	most, second := 0, 0
	for _, row := range rows {
		count := votes[classes[row]]
		votes[classes[row]] = 0 // so that each class is seen once
		second = max(second, min(most, count))
		most = max(most, count)
	}
	// A row of the commonest class is right only if that class still leads without it.
	if most-1 > second {
		return len(rows) - most
	}
	return len(rows)
}

// squaredRankErrors sums the squared errors of guessing a row's rank from its group, and from the mean of all.
func (g *valueGroups) squaredRankErrors(target []float64) (remaining, baseline float64) {
	ranks := order.Sort(target).Ranks(make([]float64, len(target)))
	meanRank := float64(len(target)+1) / 2
	sumOfRanks := func(rows []int32) float64 {
		sum := 0.0
		for _, row := range rows {
			sum += ranks[row]
		}
		return sum
	}
	for group, rows := range g.rows {
		groupSum := sumOfRanks(rows)
		below, above := g.neighbours(group)
		for _, row := range rows {
			guess := meanRank
			if len(rows) > 1 {
				guess = (groupSum - ranks[row]) / float64(len(rows)-1)
			} else if len(below)+len(above) > 0 {
				guess = (sumOfRanks(below) + sumOfRanks(above)) / float64(len(below)+len(above))
			}
			remaining += (ranks[row] - guess) * (ranks[row] - guess)
			baseline += (ranks[row] - meanRank) * (ranks[row] - meanRank)
		}
	}
	return remaining, baseline
}
