package diagnose

import (
	"context"
	"math"
	"slices"

	"importances/core/correlation"
	"importances/core/internal/order"
	"importances/core/table"
	"importances/core/task"
)

const (
	// alike is the rank correlation from which two columns are much the same.
	alike = 0.95
	// Pairs are sifted on sketchRows rows, and those that pass are checked on checkedRows.
	sketchRows  = 64
	checkedRows = 2000
	// checks bounds the pairs checked, beyond one for each column.
	checks = 3000
)

// Redundant finds groups of columns that are much the same. Each column joins the first earlier one that
// leads a group and that it is like, so give the best first. Rows lists the rows in a random order.
// It returns the groups as places among the columns, and whether the budget let every likely pair be checked.
func Redundant(ctx context.Context, columns []table.Column, rows []int32, exact bool) (groups [][]int, complete bool, err error) {
	if len(rows) < fewestUnique {
		return nil, true, nil
	}
	if !exact {
		rows = rows[:min(len(rows), checkedRows)]
	}
	type leader struct {
		members []int
		values  []float64
		sketch  [sketchRows]float32
	}
	var leaders []*leader
	recodings, budget := map[uint64]*leader{}, checks+len(columns)
	for i := range columns {
		if err := task.Step(ctx, "Comparing columns", float64(i)/float64(len(columns))); err != nil {
			return nil, false, err
		}
		values := gather(&columns[i], rows)
		own, joined := &leader{members: []int{i}}, false
		pattern, patterned := patternOf(values, columns[i].Kind)
		if other := recodings[pattern]; patterned && other != nil {
			other.members = append(other.members, i)
			continue
		}
		if columns[i].Kind != table.Categorical || len(columns[i].Levels) == 2 {
			own.values, own.sketch = values, sketch(values)
		}
		for _, other := range leaders {
			if own.values == nil || other.values == nil || !resembles(&own.sketch, &other.sketch) {
				continue
			}
			if budget--; (budget >= 0 || exact) && muchTheSame(values, other.values) {
				other.members, joined = append(other.members, i), true
				break
			}
		}
		if !joined {
			if leaders = append(leaders, own); patterned {
				recodings[pattern] = own
			}
		}
	}
	for _, l := range leaders {
		if len(l.members) > 1 {
			groups = append(groups, l.members)
		}
	}
	return groups, budget >= 0 || exact, nil
}

func gather(column *table.Column, rows []int32) []float64 {
	if column.Kind != table.Categorical {
		return table.Gather(column.Numbers, rows)
	}
	return column.CodesAt(make([]float64, len(rows)), rows)
}

// patternOf hashes which rows share a value, which is the same for any one-to-one recoding.
// That means something only if values repeat, and if more than a few rows differ from the commonest.
func patternOf(values []float64, kind table.Kind) (pattern uint64, telling bool) {
	limit := len(values) / 4
	if kind != table.Categorical {
		limit = min(limit, 30) // more numbers than that are measurements, not codes
	}
	seen, counts := order.NewIndex(limit+1), make([]int, limit+1)
	for _, v := range values {
		id := seen.ID(order.HashNumber(v))
		if int(id) == limit {
			return 0, false
		}
		counts[id]++
		pattern = order.Mix(pattern + uint64(id) + 1)
	}
	return pattern, len(values)-slices.Max(counts) >= fewestUnique/2
}

// sketch gives the first rows' ranks, centred and of unit length, with 0 for gaps.
func sketch(values []float64) (s [sketchRows]float32) {
	var ranks [sketchRows]float64
	sorted := order.Sort(values[:min(len(values), sketchRows)])
	sorted.Ranks(ranks[:])
	middle, squares := float64(len(sorted.Rows)+1)/2, 0.0
	for _, row := range sorted.Rows {
		squares += (ranks[row] - middle) * (ranks[row] - middle)
	}
	for _, row := range sorted.Rows {
		s[row] = float32((ranks[row] - middle) / math.Sqrt(max(squares, 1)))
	}
	return s
}

// resembles reports whether two sketches correlate well enough that their columns may be alike.
func resembles(a, b *[sketchRows]float32) bool {
	var sum float32
	for i := 0; i < sketchRows; i += 8 {
		x, y := (*[8]float32)(a[i:]), (*[8]float32)(b[i:])
		sum += (x[0]*y[0] + x[1]*y[1] + (x[2]*y[2] + x[3]*y[3])) + (x[4]*y[4] + x[5]*y[5] + (x[6]*y[6] + x[7]*y[7]))
	}
	return sum*sum >= 0.78*0.78
}

// muchTheSame asks for a high rank correlation that is not due to one value that most rows share, such as
// the 0 of two measures of a swimming pool.
func muchTheSame(x, y []float64) bool {
	both, either := 0, 0
	for i := range x {
		if !math.IsNaN(x[i]) || !math.IsNaN(y[i]) {
			either++
		}
		if !math.IsNaN(x[i] + y[i]) {
			both++
		}
	}
	if r, err := correlation.Spearman(x, y); err != nil || math.Abs(r) < alike || both < fewestUnique || 3*both < 2*either {
		return false
	}
	commonX, shareX := commonest(x)
	commonY, shareY := commonest(y)
	if min(shareX, shareY) < 0.3 {
		return true
	}
	var restX, restY []float64
	for i := range x {
		if x[i] != commonX || y[i] != commonY {
			restX, restY = append(restX, x[i]), append(restY, y[i])
		}
	}
	if a, b := table.Numbers("", x), table.Numbers("", y); a.Distinct(3) == 2 && b.Distinct(3) == 2 {
		return len(restX) >= fewestUnique/2 // two values have no order left to compare
	}
	r, err := correlation.Spearman(restX, restY)
	return err == nil && math.Abs(r) >= alike && len(restX) >= fewestUnique/2
}

func commonest(values []float64) (value, share float64) {
	sorted, start, most := order.Sort(values), int32(0), int32(0)
	for _, end := range sorted.Ends {
		if end-start > most {
			value, most = values[sorted.Rows[start]], end-start
		}
		start = end
	}
	return value, float64(most) / float64(len(sorted.Rows))
}
