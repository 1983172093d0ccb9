package reference

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

	"pgregory.net/rapid"

	"importances/core/table"
)

// Source draws a seeded generator, which fills large tables much faster than drawing each cell.
func Source(t *rapid.T) *rand.Rand {
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
}

// Maker makes a random column.
type Maker func(r *rand.Rand, rows int) table.Column

// Numbers makes columns of values from draw.
func Numbers(draw func(*rand.Rand) float64) Maker {
	return func(r *rand.Rand, rows int) table.Column {
		values := make([]float64, rows)
		for i := range values {
			values[i] = draw(r)
		}
		return table.Numbers("", values)
	}
}

var (
	// Normal makes standard normal columns, which have no ties.
	Normal = Numbers((*rand.Rand).NormFloat64)
	// HeavyTailed makes log-normal columns with σ = 6, in which a few rows take up nearly all the range.
	HeavyTailed = Numbers(func(r *rand.Rand) float64 { return math.Exp(6 * r.NormFloat64()) })
)

// Tenths makes columns with the given number of values from 0, 0.1, 0.2, ... Many of their differences are equal
// on paper, but not in floating point.
func Tenths(values int) Maker {
	return Numbers(func(r *rand.Rand) float64 { return float64(r.IntN(values)) / 10 })
}

// Categories makes columns with up to the given number of levels, the later ones rarer.
func Categories(levels int) Maker {
	return func(r *rand.Rand, rows int) table.Column {
		labels := make([]string, rows)
		for i := range labels {
			level := min(r.IntN(levels), r.IntN(levels))
			labels[i] = strconv.Itoa(level)
		}
		return table.Categories("", labels)
	}
}

// WithMissing makes the same columns with about one value in five missing.
func (m Maker) WithMissing() Maker {
	const rowsPerMissing = 5
	return func(r *rand.Rand, rows int) table.Column {
		column := m(r, rows)
		for row := range rows {
			if r.IntN(rowsPerMissing) > 0 {
				continue
			}
			if column.Kind == table.Categorical {
				column.Codes[row] = table.MissingCode
			} else {
				column.Numbers[row] = math.NaN()
			}
		}
		return column
	}
}

// Columns makes count columns named x0, x1, ..., using the makers in turn.
func Columns(r *rand.Rand, rows, count int, makers ...Maker) []table.Column {
	columns := make([]table.Column, count)
	for i := range columns {
		maker := makers[i%len(makers)]
		columns[i] = maker(r, rows)
		columns[i].Name = fmt.Sprint("x", i)
	}
	return columns
}

// Features draws up to 8 columns of any sort, constant ones included, for at least 2 rows.
// Half the tables have many duplicate rows.
func Features(t *rapid.T, rows int) []table.Column {
	const (
		maxColumns   = 8
		copiesPerRow = 6
	)
	all := []Maker{
		Tenths(2), Tenths(4), Tenths(11), Normal, Categories(2), Categories(5),
		Tenths(1), Categories(1),
		Tenths(4).WithMissing(), Normal.WithMissing(), Categories(3).WithMissing(),
	}
	choices := rapid.SliceOfN(rapid.IntRange(0, len(all)-1), 1, maxColumns).Draw(t, "sorts of column")
	makers := make([]Maker, len(choices))
	for i, choice := range choices {
		makers[i] = all[choice]
	}
	r := Source(t)
	columns := Columns(r, rows, len(makers), makers...)
	if !rapid.Bool().Draw(t, "duplicates") {
		return columns
	}
	// Every row becomes a copy of one of the first few, of which there are at least two.
	originals := int32(rows/copiesPerRow + 2)
	copies := make([]int32, rows)
	for i := range copies {
		copies[i] = r.Int32N(originals)
	}
	return table.Take(columns, copies)
}

// Permutation lists 0 to n-1 in a random order.
func Permutation(r *rand.Rand, n int) []int32 {
	rows := make([]int32, n)
	for i, row := range r.Perm(n) {
		rows[i] = int32(row)
	}
	return rows
}
