package model

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"importances/core/chance"
	"importances/core/problem"
	"importances/core/table"
)

// Split divides rows into those that a model learns from, and those that it is judged on.
type Split struct{ Train, Test []int32 }

// Splits holds out every row once. The rows must be in a random order.
//
// Independent rows are dealt into so many folds, each class evenly. Groups stay whole, and time is cut into unbroken
// stretches. With both, each fold of groups is tested in each stretch, on a model that saw neither.
func Splits(target *table.Column, structure problem.Structure, folds int) []Split {
	return splitsBy(Units(structure, folds), target, structure, folds)
}

// stretchesPerFold is a judgement: with more, a stretch would be too much like its neighbours.
const stretchesPerFold = 5

// interleavedSplits is Splits with several shorter stretches of time in each fold. A slow drift then weighs less, so
// these are the better for comparing columns, though too kind to say how a model would do in a new period.
func interleavedSplits(target *table.Column, structure problem.Structure, folds int) []Split {
	ways := Units(problem.Structure{Groups: structure.Groups}, folds)
	for _, stretches := range Units(problem.Structure{Time: structure.Time}, folds*stretchesPerFold) {
		dealt := chance.Partition{Count: min(folds, stretches.Count)}
		for _, stretch := range stretches.Of {
			dealt.Of = append(dealt.Of, stretch%int32(folds))
		}
		ways = append(ways, dealt)
	}
	return splitsBy(ways, target, structure, folds)
}

func splitsBy(ways []chance.Partition, target *table.Column, structure problem.Structure, folds int) []Split {
	if len(ways) == 0 {
		ways = []chance.Partition{dealClasses(target, folds)}
	}
	// With one way, the second is the same again.
	first, second := ways[0], ways[len(ways)-1]
	var splits []Split
	for i := range int32(first.Count) {
		for j := range int32(second.Count) {
			var split Split
			for row := range first.Of {
				inFirst, inSecond := first.Of[row] == i, second.Of[row] == j
				if inFirst && inSecond {
					split.Test = append(split.Test, int32(row))
				} else if !inFirst && !inSecond {
					split.Train = append(split.Train, int32(row))
				}
			}
			if len(split.Test) > 0 && len(split.Train) > 0 {
				splits = append(splits, split)
			}
		}
	}
	if len(splits) == 0 && len(ways) > 1 {
		// Each group lies in a stretch of its own, with nothing beside it.
		return Splits(target, problem.Structure{Time: structure.Time}, folds)
	}
	return splits
}

// leastUnits is the fewest groups or periods that can be held out: with two, a model would learn from just one.
const leastUnits = 3

// Units deals dependent rows into at most so many parts that are independent of each other: one way for groups, and
// one for time. It gives none for independent rows.
func Units(structure problem.Structure, most int) []chance.Partition {
	var ways []chance.Partition
	if groups := structure.Groups; groups != nil && groups.Count >= leastUnits {
		ways = append(ways, dealGroups(groups.Partition, most))
	}
	if time := structure.Time; time != nil && time.Count >= leastUnits {
		if stretches := problem.Stretches(time.Partition, most); stretches.Count > 1 {
			ways = append(ways, stretches)
		}
	}
	return ways
}

func dealClasses(target *table.Column, folds int) chance.Partition {
	dealt := chance.Partition{Of: make([]int32, target.Len()), Count: folds}
	seen := make([]int, len(target.Levels)+1)
	for row := range dealt.Of {
		class := problem.ClassOf(target, row)
		// Each class starts at another fold, so that small classes do not all fill the first.
		dealt.Of[row] = int32((class + seen[class]) % folds)
		seen[class]++
	}
	return dealt
}

// dealGroups gives each group, as it first comes up, to the part with the fewest rows so far.
func dealGroups(groups chance.Partition, most int) chance.Partition {
	dealt := chance.Partition{Of: make([]int32, len(groups.Of)), Count: min(most, groups.Count)}
	sizes := groups.Sizes()
	rowsInPart := make([]int, dealt.Count)
	partPlusOne := make([]int32, groups.Count)
	for row, group := range groups.Of {
		if partPlusOne[group] == 0 {
			emptiest := slices.Index(rowsInPart, slices.Min(rowsInPart))
			rowsInPart[emptiest] += sizes[group]
			partPlusOne[group] = int32(emptiest + 1)
		}
		dealt.Of[row] = partPlusOne[group] - 1
	}
	return dealt
}

// jackknifeUnits is a judgement: more would be shorter than a slow drift, and fewer would make the error unsure.
const jackknifeUnits = 12

// JackknifeError is the standard error of a score on dependent rows, from leaving out each unit in turn. It is 0 for
// independent rows. The score is given the rows to use.
func JackknifeError(structure problem.Structure, score func(rows []int32) float64) float64 {
	variance := 0.0
	for _, units := range Units(structure, jackknifeUnits) {
		scores := make([]float64, units.Count)
		for unit := range scores {
			var others []int32
			for row, part := range units.Of {
				if int(part) != unit {
					others = append(others, int32(row))
				}
			}
			scores[unit] = score(others)
		}
		count := float64(units.Count)
		variance = max(variance, (count-1)*stat.PopVariance(scores, nil))
	}
	return math.Sqrt(variance)
}
