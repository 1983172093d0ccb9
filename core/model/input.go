package model

import (
	"cmp"
	"slices"
	"sort"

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
	// Labels with fewer than leastLabelRows rows count as one.
	leastLabelRows = 3
)

// inputsOf gives a column's inputs. The first is the view in which it tells most.
func inputsOf(column *table.Column, view problem.View) []input {
	if column.Kind == table.Categorical {
		return []input{labelInput(column.Codes, len(column.Levels))}
	}
	sorted := order.Sort(column.Numbers)
	cuts := sorted.QuantileCuts(min(max(column.Len()/rowsPerBin, leastBins), mostBins))
	if view.IsTail() {
		cuts = withTail(cuts, column.Numbers, sorted, view)
	}
	inputs := []input{orderedInput(order.AssignBins(make([]int32, column.Len()), sorted, cuts), len(cuts))}
	switch {
	case view.Kind == problem.AsLabels:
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

// withTail adds a cut at the edge of a tail.
func withTail(cuts []int32, values []float64, sorted *order.Sorted, view problem.View) []int32 {
	isAboveEdge := func(place int) bool {
		return view.InTail(values[sorted.Rows[place]]) == (view.Kind == problem.HighTail)
	}
	edge := int32(sort.Search(len(sorted.Rows), isAboveEdge))
	if place, found := slices.BinarySearch(cuts, edge); !found && edge > 0 {
		return slices.Insert(slices.Clone(cuts), place, edge)
	}
	return cuts
}

func orderedInput(bins []int32, count int) input {
	in := input{Codes: make([]uint8, len(bins)), Levels: count + 1, Ordered: true}
	for row, bin := range bins {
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
