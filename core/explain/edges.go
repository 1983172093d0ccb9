package explain

import (
	"math"
	"strconv"

	"importances/core/internal/order"
	"importances/core/table"
)

// An edge is the number at which a bin starts. The first bin has none.

// edgesAt gives a round edge for each cut but the last. Each may move by a share, slack, of the rows of a bin beside it.
func edgesAt(column *table.Column, sorted *order.Sorted, cuts []int32, slack float64) []float64 {
	valueAt := func(place int32) float64 { return column.Numbers[sorted.Rows[place]] }
	var edges []float64
	start := int32(0)
	for i := 0; i+1 < len(cuts); i++ {
		cut := cuts[i]
		reach := int32(slack * float64(min(cut-start, cuts[i+1]-cut)))
		edge := roundestBetween(valueAt(cut-1-reach), valueAt(cut+reach), column.Kind)
		if len(edges) == 0 || edge > edges[len(edges)-1] {
			edges = append(edges, edge)
		}
		start = cut
	}
	return edges
}

// exactDigits is the number of significant digits that survive in a float64.
const exactDigits = 15

// roundestBetween gives the number with the fewest digits that is above low and at most high.
func roundestBetween(low, high float64, kind table.Kind) float64 {
	if kind == table.Date {
		for _, step := range [...]float64{secondsPerDay, 3600, 60} {
			if edge := math.Floor(high/step) * step; edge > low {
				return edge
			}
		}
		return high
	}
	if low < 0 && high >= 0 {
		return 0
	}
	power := math.Pow10(int(math.Floor(math.Log10(max(-low, high)))))
	for range exactDigits {
		for _, step := range [...]float64{power, power / 2} {
			// Going through text turns 0.30000000000000004 into 0.3.
			edge, err := strconv.ParseFloat(strconv.FormatFloat(math.Floor(high/step)*step, 'g', exactDigits, 64), 64)
			if err == nil && edge > low && edge <= high {
				return edge
			}
		}
		power /= 10
	}
	return high
}

// partitionAtEdges puts numbers into bins, whose labels do not overlap.
func partitionAtEdges(column *table.Column, edges []float64) partition {
	p := partition{codes: order.BinsAtEdges(make([]int16, len(column.Numbers)), column.Numbers, edges), ordered: true}
	values, seen := onlyValues(column.Numbers, p.codes, len(edges)+1)
	whole := column.Kind != table.Date && column.Whole()
	for bin, value := range values {
		if seen[bin] && !math.IsNaN(value) {
			p.labels = append(p.labels, formatEdge(value, column.Kind))
		} else if seen[bin] || len(edges) > 0 {
			p.labels = append(p.labels, binLabel(edges, bin, column.Kind, whole))
		}
	}
	return p
}

// onlyValues gives the one value of each bin, or NaN if it has several, and whether it has any.
func onlyValues(numbers []float64, codes []int16, bins int) (values []float64, seen []bool) {
	values, seen = make([]float64, bins), make([]bool, bins)
	withSeveral := 0
	for row := 0; row < len(codes) && withSeveral < bins; row++ {
		switch bin := codes[row]; {
		case bin == table.MissingCode:
		case !seen[bin]:
			values[bin], seen[bin] = numbers[row], true
		case numbers[row] != values[bin] && !math.IsNaN(values[bin]):
			values[bin] = math.NaN()
			withSeveral++
		}
	}
	return values, seen
}

func binLabel(edges []float64, bin int, kind table.Kind, whole bool) string {
	under, orMore := "under ", " or more"
	if kind == table.Date {
		under, orMore = "before ", " or later"
	}
	switch {
	case len(edges) == 0:
		return presentLabel
	case bin == 0:
		return under + formatEdge(edges[0], kind)
	case bin == len(edges):
		return formatEdge(edges[bin-1], kind) + orMore
	case whole && math.Abs(edges[bin]) < hugeNumber:
		return formatEdge(math.Ceil(edges[bin-1]), kind) + " to " + formatEdge(math.Ceil(edges[bin])-1, kind)
	}
	return formatEdge(edges[bin-1], kind) + " to " + under + formatEdge(edges[bin], kind)
}

// leastGrouped is the size from which an edge has thousands separators. Below it, a number may be a year.
const leastGrouped = 10_000

// formatEdge writes a number in full.
func formatEdge(value float64, kind table.Kind) string {
	size := math.Abs(value)
	switch {
	case kind == table.Date:
		return formatDate(value, 0)
	case size >= hugeNumber || size > 0 && size < tinyNumber:
		return strconv.FormatFloat(value, 'g', -1, 64)
	case size >= leastGrouped:
		return withSeparators(strconv.FormatFloat(value, 'f', -1, 64))
	}
	return strconv.FormatFloat(value+0, 'f', -1, 64)
}
