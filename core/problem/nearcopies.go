package problem

import (
	"math"

	"importances/core/chance"
	"importances/core/internal/order"
	"importances/core/table"
)

// The search for rows that were copied with a little noise added. These are judgements.
const (
	// Rows are compared in leastMeasures to mostMeasures columns of measurements. In fewer, near rows are common.
	leastMeasures, mostMeasures = 3, 8
	// comparisonBudget bounds the pairs of rows compared, though each row is compared with leastWindow others.
	comparisonBudget = 5e5
	leastWindow      = 4
	// Each radius is three times the one before. Among rows that are merely close, it holds at least three times the
	// pairs. Around copies there is empty space, so it holds at most isolatedGrowth times as many.
	isolatedGrowth = 1.5
	// There must be a near pair for every rowsPerNearPair rows.
	rowsPerNearPair = 20
)

// radii are distances in the column where two rows differ most, as shares of its interquartile range.
var radii = [...]float64{0.003, 0.009, 0.027, 0.081, 0.243, 0.729}

// findNearCopies makes a group of each clump of rows that lie far closer to each other than to any other row.
// It returns nil if there are few such clumps.
func (f *frame) findNearCopies(targetPlace int, shuffled []int32) *Groups {
	rows := f.Rows()
	var names []string
	var measures []measure
	sample := shuffled[:min(rows, leastSample)]
	for _, place := range firstFew(f.placesWhere(func(place int) bool {
		profile := f.profile(place)
		return place != targetPlace && f.Columns[place].Kind == table.Numeric && profile.Aside == "" && profile.Missing == 0
	})) {
		if m, ok := measureOf(&f.Columns[place], sample); ok && len(measures) < mostMeasures {
			measures = append(measures, m)
			names = append(names, f.Columns[place].Name)
		}
	}
	if len(measures) < leastMeasures {
		return nil
	}

	// Rows that tie in the first measure stay in their shuffled order, so that the file's order cannot decide.
	inOrder := table.Gather(shuffled, order.Sort(table.Gather(measures[0].values, shuffled)).Rows)
	for i := range measures {
		measures[i].values = table.Gather(measures[i].values, inOrder)
	}
	var pairsWithin [len(radii)]float64
	forNearPairs(measures, radii[len(radii)-1], func(_, _ int, distance float64) {
		for i, radius := range radii {
			if distance <= radius {
				pairsWithin[i]++
			}
		}
	})
	for i := len(radii) - 2; i >= 0; i-- {
		common := pairsWithin[i] >= max(EnoughRows, float64(rows)/rowsPerNearPair)
		if common && pairsWithin[i+1] <= isolatedGrowth*pairsWithin[i] {
			groups := &Groups{Partition: clumps(measures, radii[i+1], inOrder), Alike: names}
			if groups.Count >= manyGroups {
				return groups
			}
		}
	}
	return nil
}

// measure is a column of measurements, with the scale on which its differences are taken.
type measure struct {
	values             []float64
	interquartileRange float64
}

// measureOf reports false unless most values in the sample are different.
func measureOf(column *table.Column, sample []int32) (measure, bool) {
	values := table.Gather(column.Numbers, sample)
	sorted := order.Sort(values)
	quarter := len(values) / 4
	spread := values[sorted.Rows[len(values)-1-quarter]] - values[sorted.Rows[quarter]]
	varied := 2*len(sorted.Ends) > len(values) && spread > 0 && !math.IsInf(spread, 0)
	return measure{values: column.Numbers, interquartileRange: spread}, varied
}

// forNearPairs compares each row with the next few. The rows are sorted by the first measure, so that near ones follow.
func forNearPairs(measures []measure, radius float64, visit func(a, b int, distance float64)) {
	rows := len(measures[0].values)
	window := max(leastWindow, comparisonBudget/rows)
	for a := range rows {
		for b := a + 1; b < min(rows, a+1+window); b++ {
			distance := 0.0
			for i := len(measures) - 1; i >= 0 && distance <= radius; i-- {
				m := &measures[i]
				distance = max(distance, math.Abs(m.values[a]-m.values[b])/m.interquartileRange)
			}
			if distance <= radius {
				visit(a, b, distance)
			}
		}
	}
}

// clumps joins each row to the first one that is near it.
func clumps(measures []measure, radius float64, inOrder []int32) chance.Partition {
	leaders := order.Sequence(len(inOrder))
	forNearPairs(measures, radius, func(a, b int, _ float64) { leaders[b] = min(leaders[b], leaders[a]) })
	keys := make([]uint64, len(inOrder))
	for place, row := range inOrder {
		keys[row] = order.Mix(uint64(leaders[place]))
	}
	return partitionByKey(keys)
}
