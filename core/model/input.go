package model

import (
	"cmp"
	"math"
	"slices"

	"importances/core/internal/order"
	"importances/core/problem"
	"importances/core/table"
)

// input is a column as a tree sees it: a byte for each row, with 0 for missing, which is a value like any other.
type input struct {
	Codes []uint8
	// Levels is above every code.
	Levels int
	// Ordered is set if the codes from 1 up are bins of a number, and not labels.
	Ordered bool
}

const (
	// maxLevels is what a byte holds.
	maxLevels = 256
	// A number gets a bin for every rowsPerBin rows, from leastBins to mostBins. More bins than that fit noise.
	rowsPerBin, leastBins, mostBins = 20, 32, 63
	// The bins are placed on edgeRows rows, which gives each about 30.
	edgeRows = 2000
	// Labels with fewer than leastLabelRows rows count as one.
	leastLabelRows = 3
)

// inputsOf gives a column's inputs. The first is the view in which it tells most.
func inputsOf(column *table.Column, view problem.View) []input {
	if column.Kind == table.Categorical {
		return []input{labelInput(column.Codes, len(column.Levels))}
	}
	inputs := []input{orderedInput(column.Numbers, edgesOf(column.Numbers, view))}
	switch {
	case view.Kind == problem.AsLabels:
		sorted := order.Sort(column.Numbers)
		labels := order.AssignBins(make([]int32, column.Len()), sorted, sorted.Ends)
		inputs = slices.Insert(inputs, 0, labelInput(labels, len(sorted.Ends)))
	case view.Cycle() != nil:
		// Where one cycle matters, others often do: traffic follows the hour, and the weekday too.
		for i := range problem.Cycles {
			cycle := &problem.Cycles[i]
			place := len(inputs)
			if cycle.Kind == view.Kind {
				place = 0
			}
			inputs = slices.Insert(inputs, place, labelInput(cycle.Codes(column.Numbers), cycle.Levels))
		}
	}
	return inputs
}

// edgesOf gives the values at which bins of about equal count start, and a tail if the view is one. The values are in
// a random order, so the first are a fair sample.
func edgesOf(values []float64, view problem.View) []float64 {
	sample := values[:min(len(values), edgeRows)]
	sorted := order.Sort(sample)
	bins := min(max(len(values)/rowsPerBin, leastBins), mostBins)
	cuts := sorted.QuantileCuts(bins)
	if len(cuts) < bins && len(sample) < len(values) {
		// With so few different values, those that are rare matter.
		sample, sorted = values, order.Sort(values)
		cuts = sorted.QuantileCuts(bins)
	}
	var edges []float64
	for _, cut := range cuts[:max(len(cuts)-1, 0)] {
		edges = append(edges, sample[sorted.Rows[cut]])
	}
	switch view.Kind {
	case problem.HighTail:
		edges = append(edges, view.Edge)
	case problem.LowTail:
		edges = append(edges, math.Nextafter(view.Edge, math.Inf(1)))
	default:
		return edges
	}
	slices.Sort(edges)
	return slices.Compact(edges)
}

func orderedInput(values, edges []float64) input {
	in := input{Codes: make([]uint8, len(values)), Levels: len(edges) + 2, Ordered: true}
	for row, bin := range order.BinsAtEdges(make([]int16, len(values)), values, edges) {
		in.Codes[row] = uint8(bin + 1)
	}
	return in
}

// labelInput numbers the labels from the commonest down, and joins the rare ones into the last.
func labelInput(labels []int32, count int) input {
	// These are by the label plus one, which gives table.MissingCode a place.
	sizes := make([]int, count+1)
	codeOf := make([]uint8, count+1)
	for _, label := range labels {
		sizes[label+1]++
	}
	commonestFirst := order.Sequence(count + 1)[1:]
	slices.SortStableFunc(commonestFirst, func(a, b int32) int { return cmp.Compare(sizes[b], sizes[a]) })
	code := 0
	joinsTheRest := false
	for _, place := range commonestFirst {
		if !joinsTheRest {
			code++
			joinsTheRest = code == maxLevels-1 || sizes[place] < leastLabelRows
		}
		codeOf[place] = uint8(code)
	}
	in := input{Codes: make([]uint8, len(labels)), Levels: code + 1}
	for row, label := range labels {
		in.Codes[row] = codeOf[label+1]
	}
	return in
}

// coarseCodes gives, by code, one of a few levels: neighbouring bins, or the commonest labels and the rest.
// Missing stays 0, and the others go up to parts.
func (in *input) coarseCodes(parts int) (coarse [maxLevels]uint8) {
	for code := 1; code < in.Levels; code++ {
		if in.Ordered && in.Levels-1 > parts {
			coarse[code] = uint8(1 + (code-1)*parts/(in.Levels-1))
		} else {
			coarse[code] = uint8(min(code, parts))
		}
	}
	return coarse
}

// crossed has a label for each pair of coarse levels of two inputs. Through it a tree sees at once what two columns
// tell only together, where no first split of either would gain anything.
func crossed(a, b *input, parts int) input {
	first, second := a.coarseCodes(parts), b.coarseCodes(parts)
	in := input{Codes: make([]uint8, len(a.Codes)), Levels: (parts + 1) * (parts + 1)}
	for row, code := range a.Codes {
		in.Codes[row] = first[code]*uint8(parts+1) + second[b.Codes[row]]
	}
	return in
}
