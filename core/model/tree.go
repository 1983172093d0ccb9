package model

import (
	"slices"

	"importances/core/internal/order"
)

// The shape of a tree. These are judgements, set on generated tables.
const (
	maxDepth = 4
	// Sorting labels by their residuals fits noise, by about labelPenalty for each label.
	labelPenalty = 0.5
	// A leaf has at least one training row in rowsPerLeafRow, within these bounds. It is taken by weight.
	rowsPerLeafRow, fewestLeafRows, enoughLeafRows = 40, 3, 10
)

// histogram sums the slopes of some rows by their code.
type histogram [maxLevels]slope

// grower fits one regression tree after another to the slopes of some rows. It keeps no tree: each leaf moves its
// rows' predictions as soon as it is found.
type grower struct {
	outcome *outcome
	pace    pace
	// slopes is by row.
	slopes []slope
	// histograms has, for each depth and side, one for each input.
	histograms [maxDepth][2][]histogram

	// These are for the tree that is being grown.
	inputs      []*input
	predictions []float64
	// dispersion is the residuals' mean square over their mean weight, which turns a gain into chi-squared.
	dispersion  float64
	leastWeight float64
}

func newGrower(o *outcome, pace pace, mostInputs int) *grower {
	g := &grower{outcome: o, pace: pace, slopes: make([]slope, o.rows())}
	for depth := range g.histograms {
		for side := range g.histograms[depth] {
			g.histograms[depth][side] = make([]histogram, mostInputs)
		}
	}
	return g
}

// addTree fits a tree to the training rows, and moves the predictions of those and of the others. It reorders both.
func (g *grower) addTree(predictions []float64, inputs []*input, contrast []float64, train, others []int32) {
	g.inputs = inputs
	g.predictions = predictions
	g.outcome.writeSlopes(g.slopes, predictions, train, contrast)
	var total slope
	squares := 0.0
	for _, row := range train {
		s := g.slopes[row]
		total = total.plus(s)
		squares += s.residual * s.residual
	}
	if total.weight <= 0 {
		return
	}
	g.dispersion = squares / total.weight
	leafRows := min(max(len(train)/rowsPerLeafRow, fewestLeafRows), enoughLeafRows)
	g.leastWeight = float64(leafRows) * total.weight / float64(len(train))

	root := g.histograms[0][0]
	g.count(root, train)
	g.grow(0, root, total, train, others)
}

// count fills a histogram for each input.
func (g *grower) count(histograms []histogram, rows []int32) {
	slopes := g.slopes
	for i, in := range g.inputs {
		sums := &histograms[i]
		clear(sums[:in.Levels])
		codes := in.Codes[:len(slopes)]
		for _, row := range rows {
			sum, s := &sums[codes[row]], &slopes[row]
			sum.residual += s.residual
			sum.weight += s.weight
		}
	}
}

func (g *grower) grow(depth int, histograms []histogram, total slope, train, others []int32) {
	var best split
	if depth < maxDepth {
		best = g.bestSplit(histograms, total)
	}
	if best.input == nil {
		g.outcome.step(g.predictions, g.pace.LearningRate, total, train, others)
		return
	}
	trainLeft, trainRight := best.divide(train)
	othersLeft, othersRight := best.divide(others)
	var left, right []histogram
	if depth+1 < maxDepth {
		// The smaller side is counted, and the larger is what remains.
		left, right = g.histograms[depth+1][0], g.histograms[depth+1][1]
		if len(trainLeft) < len(trainRight) {
			g.count(left, trainLeft)
			g.subtract(right, histograms, left)
		} else {
			g.count(right, trainRight)
			g.subtract(left, histograms, right)
		}
	}
	g.grow(depth+1, left, best.left, trainLeft, othersLeft)
	g.grow(depth+1, right, total.minus(best.left), trainRight, othersRight)
}

func (g *grower) subtract(rest, whole, part []histogram) {
	for i, in := range g.inputs {
		for code := range in.Levels {
			rest[i][code] = whole[i][code].minus(part[i][code])
		}
	}
}

// split sends each row to one side by its code.
type split struct {
	input *input
	// goesLeft has 1 for each code that does, and left sums those.
	goesLeft [maxLevels]uint8
	left     slope
	gain     float64
}

// divide reorders rows so that those of the left side come first. It has no branch, since none could be predicted.
func (s *split) divide(rows []int32) (left, right []int32) {
	codes := s.input.Codes
	border := 0
	for i, row := range rows {
		rows[i] = rows[border]
		rows[border] = row
		border += int(s.goesLeft[codes[row]])
	}
	return rows[:border], rows[border:]
}

// bestSplit gives one without an input if none is worth its penalty.
func (g *grower) bestSplit(histograms []histogram, total slope) split {
	var best split
	if total.weight < 2*g.leastWeight {
		return best
	}
	var memory [maxLevels]uint8
	for i, in := range g.inputs {
		sums := &histograms[i]
		codes := memory[:0]
		for code := range in.Levels {
			if sums[code].weight > negligibleWeight {
				codes = append(codes, uint8(code))
			}
		}
		if !in.Ordered {
			g.sortByMean(codes, sums)
			g.scan(&best, in, sums, total, codes, g.pace.SplitPenalty+labelPenalty*float64(len(codes)-2))
			continue
		}
		g.scan(&best, in, sums, total, codes, g.pace.SplitPenalty)
		if len(codes) > 2 && codes[0] == 0 {
			// Missing has been tried as the lowest value. Now it is the highest.
			copy(codes, codes[1:])
			codes[len(codes)-1] = 0
			g.scan(&best, in, sums, total, codes, g.pace.SplitPenalty)
		}
	}
	return best
}

// sortByMean puts labels in the order of their means, which the best division of them keeps (Fisher 1958).
func (g *grower) sortByMean(codes []uint8, sums *histogram) {
	// A key is a mean with the code in place of its last byte, so that plain numbers can be sorted.
	const codeMask = maxLevels - 1
	var memory [maxLevels]uint64
	keys := memory[:len(codes)]
	for i, code := range codes {
		mean := sums[code].residual / (sums[code].weight + g.leastWeight)
		keys[i] = order.SortKey(mean)&^codeMask | uint64(code)
	}
	slices.Sort(keys)
	for i, key := range keys {
		codes[i] = uint8(key)
	}
}

// negligibleWeight is what subtracting histograms may leave in an empty bin.
const negligibleWeight = 1e-9

// scan tries each cut of some codes in their order, and replaces the best split if one gains more.
func (g *grower) scan(best *split, in *input, sums *histogram, total slope, codes []uint8, penalty float64) {
	fit := func(s slope) float64 { return s.residual * s.residual / (s.weight + ridge) }
	baseline := fit(total) + penalty*g.dispersion
	bestFit, bestCut := baseline+best.gain, -1
	var left, bestLeft slope
	for i, code := range codes {
		left = left.plus(sums[code])
		right := total.minus(left)
		if left.weight < g.leastWeight || right.weight < g.leastWeight {
			continue
		}
		if both := fit(left) + fit(right); both > bestFit {
			bestFit, bestCut, bestLeft = both, i, left
		}
	}
	if bestCut < 0 {
		return
	}
	*best = split{input: in, left: bestLeft, gain: bestFit - baseline}
	for _, code := range codes[:bestCut+1] {
		best.goesLeft[code] = 1
	}
	if in.Ordered {
		// A bin that no training row has goes with its neighbours.
		for code := uint8(1); code < codes[bestCut]; code++ {
			best.goesLeft[code] = 1
		}
	}
}
