package diagnose

import (
	"math"
	"slices"

	"importances/core/fault"
	"importances/core/internal/order"
	"importances/core/table"
)

const leakAdvice = " If it is worked out from the target, or known only afterwards, exclude it."

// Leak gives a note if a column removes 98% of the error of always guessing the commonest class or the mean
// rank. Each row is predicted without itself: from the other rows with its value or, for a number that no
// other row has, from the next values on either side. The target has no gaps.
func Leak(column, target *table.Column) *table.Note {
	if target.Len() < fewestUnique {
		return nil
	}
	groups, ordered := groupsOf(column)
	var left, total float64
	if target.Kind == table.Categorical {
		left, total = classErrors(groups, ordered, target)
	} else {
		left, total = rankErrors(groups, ordered, target.Numbers)
	}
	if total < 10 || left > total/50 {
		return nil
	}
	return new(table.Notef("leak", []string{column.Name}, "%s predicts %s almost perfectly by itself."+leakAdvice, fault.Quote(column.Name), fault.Quote(target.Name)))
}

// groupsOf lists the rows with each value, and says how many of the first groups are in order of size.
func groupsOf(column *table.Column) (groups [][]int32, ordered int) {
	values := column.Numbers
	if column.Kind == table.Categorical {
		values = make([]float64, len(column.Codes))
		for row, code := range column.Codes {
			values[row] = float64(code)
		}
	}
	sorted, start := order.Sort(values), int32(0)
	for _, end := range sorted.Ends {
		groups, start = append(groups, sorted.Rows[start:end]), end
	}
	if column.Kind == table.Categorical {
		return groups, 0
	}
	var gaps []int32
	for row, v := range values {
		if math.IsNaN(v) {
			gaps = append(gaps, int32(row))
		}
	}
	return append(groups, gaps), len(groups)
}

// beside gives the rows of the groups on either side of one.
func beside(groups [][]int32, i, ordered int) (before, after []int32) {
	if i > 0 && i < ordered {
		before = groups[i-1]
	}
	if i+1 < ordered {
		after = groups[i+1]
	}
	return before, after
}

func classErrors(groups [][]int32, ordered int, target *table.Column) (left, total float64) {
	sizes := target.Counts()
	largest := slices.Max(sizes)
	counts := make([]int, len(sizes))
	for i, rows := range groups {
		if len(rows) == 1 {
			own, others, unlike := target.Codes[rows[0]], 0, 0
			before, after := beside(groups, i, ordered)
			for _, side := range [][]int32{before, after} {
				for _, row := range side {
					if others++; target.Codes[row] != own {
						unlike++
					}
				}
			}
			if others > 0 {
				left += float64(unlike) / float64(others)
			} else if sizes[own] < largest {
				left++
			}
			continue
		}
		most := 0
		for _, row := range rows {
			counts[target.Codes[row]]++
			most = max(most, counts[target.Codes[row]])
		}
		// Without itself, a row of the commonest class is still right only if that class has a clear lead.
		second := 0
		leaders := 0
		for _, row := range rows {
			if count := &counts[target.Codes[row]]; *count == most {
				leaders, *count = leaders+1, 0
			} else {
				second, *count = max(second, *count), 0
			}
		}
		if left += float64(len(rows)); leaders == 1 && most-1 > second {
			left -= float64(most)
		}
	}
	if ordered > len(sizes) {
		left -= float64(len(sizes) - 1) // even a perfect split errs once at each boundary
	}
	return left, float64(len(target.Codes) - largest)
}

func rankErrors(groups [][]int32, ordered int, y []float64) (left, total float64) {
	ranks, middle := order.Sort(y).Ranks(make([]float64, len(y))), float64(len(y)+1)/2
	sum := func(rows []int32) (s float64) {
		for _, row := range rows {
			s += ranks[row]
		}
		return s
	}
	for i, rows := range groups {
		all := sum(rows)
		for _, row := range rows {
			guess := middle
			if before, after := beside(groups, i, ordered); len(rows) > 1 {
				guess = (all - ranks[row]) / float64(len(rows)-1)
			} else if before != nil || after != nil {
				guess = (sum(before) + sum(after)) / float64(len(before)+len(after))
			}
			left += (ranks[row] - guess) * (ranks[row] - guess)
			total += (ranks[row] - middle) * (ranks[row] - middle)
		}
	}
	return left, total
}

// Sums gives a note for each pair of numeric columns, up to ten, whose sum or difference is the target.
// Rows lists the rows in a random order, so that most pairs fail on their first.
func Sums(columns []table.Column, target *table.Column, rows []int32) []table.Note {
	y := target.Numbers
	if y == nil {
		return nil
	}
	// Rows where the target is 0 come last: in a sparse table nearly every pair passes them.
	rows = slices.Concat(slices.DeleteFunc(slices.Clone(rows), func(row int32) bool { return y[row] == 0 }),
		slices.DeleteFunc(slices.Clone(rows), func(row int32) bool { return y[row] != 0 }))
	var notes []table.Note
	slack := rounding(y)
	for i, a := range columns {
		for j := 0; j < len(columns) && a.Numbers != nil && len(notes) < 10; j++ {
			b, sign := &columns[j], ""
			switch {
			case b.Numbers == nil || i == j:
			case i < j && adds(a.Numbers, b.Numbers, y, 1, slack, rows):
				sign = "+"
			case adds(a.Numbers, b.Numbers, y, -1, slack, rows):
				sign = "-"
			}
			if sign != "" {
				notes = append(notes, table.Notef("leak", []string{a.Name, b.Name}, "%s %s %s = %s in every row. Unless both are known before the target is, exclude them.",
					fault.Quote(a.Name), sign, fault.Quote(b.Name), fault.Quote(target.Name)))
			}
		}
	}
	return notes
}

// rounding is the unit of the last decimal that values are written to, if that is small beside their range.
func rounding(values []float64) float64 {
	span := table.SpanOf(values)
	for _, unit := range []float64{1, 0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6} {
		if span.High-span.Low > 200*unit && !slices.ContainsFunc(values, func(v float64) bool { return math.Abs(v/unit-math.Round(v/unit)) > 1e-4 }) {
			return unit
		}
	}
	return 0
}

// adds reports whether a + sign·b = y, within slack, in every complete row. In enough of them both terms
// must be large beside the worst miss.
func adds(a, b, y []float64, sign, slack float64, rows []int32) bool {
	worst, telling := 0.0, 0
	for _, row := range rows {
		miss := math.Abs(a[row]+sign*b[row]-y[row]) - 1e-9*(math.Abs(a[row])+math.Abs(b[row]))
		if miss > 1.01*slack {
			return false
		} else if miss > worst {
			worst = miss
		}
	}
	for _, row := range rows {
		if min(math.Abs(a[row]), math.Abs(b[row])) > 20*worst {
			telling++
		}
	}
	return telling >= fewestUnique/2
}
