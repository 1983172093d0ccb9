package explain

import (
	"slices"
	"sort"

	"importances/core/internal/order"
	"importances/core/problem"
	"importances/core/table"
)

// partitionInView cuts a column into the parts that show its effect: the places of a cycle, its numbers as labels, or
// a tail beside the bins of the rest. It takes about so many bins, or labels.
func partitionInView(column *table.Column, view problem.View, bins, labels int) partition {
	switch {
	case view.Cycle() != nil:
		return partitionByCycle(column, view.Cycle()).withMissing()
	case view.Kind == problem.AsLabels:
		return partitionOf(new(table.Spell(column.Name, column.Numbers)), labels)
	case view.IsTail():
		return partitionWithTail(column, view, bins).withMissing()
	case column.Kind == table.Categorical:
		return partitionOf(column, labels)
	}
	return partitionOf(column, bins)
}

// partitionByCycle leaves out the places that no row has, such as the weekends of a shop.
func partitionByCycle(dates *table.Column, cycle *problem.Cycle) partition {
	places := table.Column{Codes: cycle.Codes(dates.Numbers), Levels: make([]string, cycle.Levels)}
	var p partition
	// partOf is by the place plus one, which gives table.MissingCode a part.
	partOf := []int16{table.MissingCode}
	for place, rows := range places.Counts() {
		partOf = append(partOf, int16(len(p.labels)))
		if rows > 0 {
			p.labels = append(p.labels, cycle.Label(place))
		}
	}
	for _, place := range places.Codes {
		p.codes = append(p.codes, partOf[place+1])
	}
	return p
}

func partitionWithTail(column *table.Column, view problem.View, bins int) partition {
	sorted := order.Sort(column.Numbers)
	inTail := func(place int) bool { return view.InTail(column.Numbers[sorted.Rows[place]]) }
	border := int32(sort.Search(len(sorted.Rows), func(place int) bool { return inTail(place) != inTail(0) }))
	cuts := []int32{border, int32(len(sorted.Rows))}
	for _, cut := range sorted.QuantileCuts(bins) {
		if !inTail(int(cut) - 1) {
			cuts = append(cuts, cut)
		}
	}
	slices.Sort(cuts)
	return partitionAtCuts(column, sorted, slices.Compact(cuts))
}

// viewName words a view for the title of a chart. It is empty for the column as it stands.
func viewName(view problem.View) string {
	switch {
	case view.Cycle() != nil:
		return "by " + view.Cycle().Name
	case view.Kind == problem.AsLabels:
		return "with its numbers as labels"
	case view.Kind == problem.LowTail:
		return "with its lowest values apart"
	case view.Kind == problem.HighTail:
		return "with its highest values apart"
	}
	return ""
}
