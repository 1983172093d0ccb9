package relief

import (
	"math"
	"slices"

	"importances/core/internal/neighbour"
	"importances/core/table"
)

// The work of a score grows with the square of the rows, so a large table is scored on a sample, whose rows are also
// the only neighbours. For the same work, that scores far more rows than a search among all would, and the noise of
// a score depends on the rows scored.

// Work is counted in the units of neighbour.DistanceCost, about 25 to a nanosecond. Counting work and not time
// gives the same sample on every machine.
const (
	// A table is scored whole if that takes up to wholeBudget, about 3 seconds of one core. A sample gets sampleBudget.
	wholeBudget, sampleBudget = 80e9, 32e9
	// fewestScored rows are scored however long that takes. It is a judgement: fewer leave the scores too noisy.
	fewestScored = 500
	// The few rows of a rare class are the misses of all others, and so set the noise of a score. A class is therefore
	// topped up to an even share of the sample, divided by rareBelowEvenShare.
	rareBelowEvenShare = 4
	// These are the rough work of finding one neighbour, and of adding up each column's difference from it.
	costPerNeighbour       = 3000
	costPerNeighbourColumn = 25
)

// cost is the work of a score, for each pair of rows and for each row.
type cost struct{ perPair, perRow float64 }

// costOfSearch is for a search for so many neighbours of each row.
func costOfSearch(features []table.Column, geometry neighbour.Geometry, neighbours int) cost {
	return cost{
		perPair: float64(neighbour.DistanceCost(features, geometry)),
		perRow:  float64(neighbours * (costPerNeighbour + costPerNeighbourColumn*len(features))),
	}
}

// rowsWithin solves perPair·n² + perRow·n = budget.
func (c cost) rowsWithin(budget float64) int {
	rows := (math.Sqrt(c.perRow*c.perRow+4*c.perPair*budget) - c.perRow) / (2 * c.perPair)
	return max(fewestScored, int(rows))
}

// drawSample lists the rows to score, or gives nil for all. They are the first in a random order, and then more of
// each rare class.
func drawSample(features []table.Column, target *table.Column, options Options, work cost) []int32 {
	rows := target.Len()
	if options.Exact || rows <= work.rowsWithin(wholeBudget) {
		return nil
	}
	shuffled := options.Shuffled
	if len(shuffled) != rows {
		shuffled = table.Shuffled(table.RowHashes(append(slices.Clip(features), *target), rows))
	}
	size := work.rowsWithin(sampleBudget)
	var sample []int32
	classOf := classesForSampling(target, shuffled[0])
	wanted := leastOfEachClass(target, size, options.K)
	inSample := make([]int, max(len(target.Levels), 2))
	for place, row := range shuffled {
		if class := classOf(row); place < size || inSample[class] < wanted {
			sample = append(sample, row)
			inSample[class]++
		}
	}
	return sample
}

// leastOfEachClass is enough for a row's k hits, unless that would more than double a sample of the given size.
func leastOfEachClass(target *table.Column, size, k int) int {
	if target.Kind != table.Categorical {
		return k + 1
	}
	evenShare := max(size/len(target.Levels), 1)
	return max(min(k+1, evenShare), evenShare/rareBelowEvenShare)
}

// classesForSampling takes a number as two classes, by whether it equals that of one row, so that a sample of a target
// that is nearly constant still varies.
func classesForSampling(target *table.Column, first int32) func(row int32) int32 {
	return func(row int32) int32 {
		switch {
		case target.Kind == table.Categorical:
			return target.Codes[row]
		case target.Numbers[row] == target.Numbers[first]:
			return 0
		}
		return 1
	}
}
