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
		if len(measures) == mostMeasures {
			break
		}
		if m, ok := measureOf(&f.Columns[place], sample); ok {
			measures = append(measures, m)
			names = append(names, f.Columns[place].Name)
		}
	}
	if len(measures) < leastMeasures {
		return nil
	}

	// Rows that tie in the first measure stay in their shuffled order, so that the file's order cannot decide.
	inOrder := table.Gather(shuffled, order.Sort(table.Gather(measures[0].values, shuffled)).Rows)
	points := table.Gather(pointsOf(measures), inOrder)
	var pairsWithin [len(radii)]float64
	forNearPairs(points, radii[len(radii)-1], func(a, b int) {
		for i := len(radii) - 1; i >= 0 && points[a].isWithin(&points[b], radii[i]); i-- {
			pairsWithin[i]++
		}
	})
	for i := len(radii) - 2; i >= 0; i-- {
		common := pairsWithin[i] >= max(EnoughRows, float64(rows)/rowsPerNearPair)
		if common && pairsWithin[i+1] <= isolatedGrowth*pairsWithin[i] {
			groups := &Groups{Partition: clumps(points, radii[i+1], inOrder), Alike: names}
			if groups.Count >= manyGroups {
				return groups
			}
		}
	}
	return nil
}

// measure is a column of measurements, with the scale on which its differences are taken.
type measure struct {
	values                     []float64
	median, interquartileRange float64
}

// measureOf reports false unless most values in the sample are different.
func measureOf(column *table.Column, sample []int32) (measure, bool) {
	values := table.Gather(column.Numbers, sample)
	sorted := order.Sort(values)
	quarter := len(values) / 4
	spread := values[sorted.Rows[len(values)-1-quarter]] - values[sorted.Rows[quarter]]
	varied := 2*len(sorted.Ends) > len(values) && spread > 0 && !math.IsInf(spread, 0)
	median := values[sorted.Rows[len(values)/2]]
	return measure{values: column.Numbers, median: median, interquartileRange: spread}, varied
}

// point is a row's measures, each as so many interquartile ranges from its median.
type point [mostMeasures]float32

func pointsOf(measures []measure) []point {
	points := make([]point, len(measures[0].values))
	for i, m := range measures {
		for row, value := range m.values {
			scaled := (value - m.median) / m.interquartileRange
			if math.Abs(scaled) > math.MaxFloat32 {
				scaled = math.MaxFloat32 // since the difference of two infinities has no definite sign
			}
			points[row][i] = float32(scaled)
		}
	}
	return points
}

// isWithin reports whether no difference is above a radius. It takes four at a time, without a branch for each.
func (p *point) isWithin(other *point, radius float64) bool {
	room := func(i int) uint64 { return math.Float64bits(radius - math.Abs(float64(p[i]-other[i]))) }
	return int64(room(1)|room(2)|room(3)|room(4)) >= 0 && int64(room(0)|room(5)|room(6)|room(7)) >= 0
}

// forNearPairs compares each row with the next few. The rows are sorted by the first measure, so that near ones follow.
func forNearPairs(points []point, radius float64, visit func(a, b int)) {
	window := max(leastWindow, comparisonBudget/len(points))
	for a := range points {
		for b := a + 1; b < min(len(points), a+1+window); b++ {
			if points[a].isWithin(&points[b], radius) {
				visit(a, b)
			}
		}
	}
}

// clumps joins each row to the first one that is near it.
func clumps(points []point, radius float64, inOrder []int32) chance.Partition {
	leaders := order.Sequence(len(inOrder))
	forNearPairs(points, radius, func(a, b int) { leaders[b] = min(leaders[b], leaders[a]) })
	keys := make([]uint64, len(inOrder))
	for place, row := range inOrder {
		keys[row] = order.Mix(uint64(leaders[place]))
	}
	return partitionByKey(keys)
}
