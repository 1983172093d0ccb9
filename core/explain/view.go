package explain

import (
	"sort"

	"importances/core/internal/order"
	"importances/core/problem"
	"importances/core/table"
)

// partitionInView cuts a column into the parts that show its effect: the places of a cycle, its numbers as labels, or
// a tail beside the bins of the rest. It takes about so many bins, or labels. Slack is that of edgesAt.
func partitionInView(column *table.Column, view problem.View, bins, labels int, slack float64) partition {
	switch {
	case view.Cycle() != nil:
		return partitionByCycle(column, view.Cycle()).withMissing()
	case view.Kind == problem.AsLabels:
		return partitionOf(new(table.Spell(column.Name, column.Numbers)), labels)
	case view.IsTail():
		return partitionWithTail(column, view, bins, slack).withMissing()
	case column.Kind == table.Categorical:
		return partitionLabels(column, labels).withMissing()
	}
	sorted := order.Sort(column.Numbers)
	return partitionAtEdges(column, edgesAt(column, sorted, sorted.QuantileCuts(bins), slack)).withMissing()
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

func partitionWithTail(column *table.Column, view problem.View, bins int, slack float64) partition {
	sorted := order.Sort(column.Numbers)
	inTail := func(place int) bool { return view.InTail(column.Numbers[sorted.Rows[place]]) }
	border := int32(sort.Search(len(sorted.Rows), func(place int) bool { return inTail(place) != inTail(0) }))
	edges := edgesAt(column, sorted, []int32{border, int32(len(sorted.Rows))}, 0)
	tailEdge := edges[0]
	for _, edge := range edgesAt(column, sorted, sorted.QuantileCuts(bins), slack) {
		// An edge must leave some rows between itself and the tail.
		if view.Kind == problem.LowTail && edge > column.Numbers[sorted.Rows[border]] {
			edges = append(edges, edge)
		} else if view.Kind == problem.HighTail && edge <= column.Numbers[sorted.Rows[border-1]] {
			edges = append(edges[:len(edges)-1], edge, tailEdge)
		}
	}
	return partitionAtEdges(column, edges)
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
