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

// Normal makes columns without ties, and HeavyTailed ones in which a few rows take up nearly all the range.
var (
	Normal      = Numbers((*rand.Rand).NormFloat64)
	HeavyTailed = Numbers(func(r *rand.Rand) float64 { return math.Exp(6 * r.NormFloat64()) })
)

// Tenths makes columns of 0, 0.1, 0.2, ..., whose gaps tie but for rounding.
func Tenths(values int) Maker {
	return Numbers(func(r *rand.Rand) float64 { return float64(r.IntN(values)) / 10 })
}

// Categories makes columns with up to the given number of levels, the later ones rarer.
func Categories(levels int) Maker {
	return func(r *rand.Rand, rows int) table.Column {
		labels := make([]string, rows)
		for i := range labels {
			labels[i] = strconv.Itoa(min(r.IntN(levels), r.IntN(levels)))
		}
		return table.Categories("", labels)
	}
}

// WithGaps blanks about one value in five.
func (m Maker) WithGaps() Maker {
	return func(r *rand.Rand, rows int) table.Column {
		column := m(r, rows)
		for row := range rows {
			switch {
			case r.IntN(5) > 0:
			case column.Kind == table.Categorical:
				column.Codes[row] = table.MissingCode
			default:
				column.Numbers[row] = math.NaN()
			}
		}
		return column
	}
}

// Columns makes count named columns, using the makers in turn.
func Columns(r *rand.Rand, rows, count int, makers ...Maker) []table.Column {
	columns := make([]table.Column, count)
	for i := range columns {
		columns[i] = makers[i%len(makers)](r, rows)
		columns[i].Name = fmt.Sprint("x", i)
	}
	return columns
}

// Features draws up to 8 columns of any sort, constant ones included. Half the tables have many duplicate rows.
func Features(t *rapid.T, rows int) []table.Column {
	all := []Maker{
		Tenths(2), Tenths(4), Tenths(11), Normal, Categories(2), Categories(5), Tenths(1), Categories(1),
		Tenths(4).WithGaps(), Normal.WithGaps(), Categories(3).WithGaps(),
	}
	var makers []Maker
	for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(all)-1), 1, 8).Draw(t, "sorts of column") {
		makers = append(makers, all[i])
	}
	r := Source(t)
	columns := Columns(r, rows, len(makers), makers...)
	if !rapid.Bool().Draw(t, "duplicates") {
		return columns
	}
	copies := make([]int32, rows)
	for i := range copies {
		copies[i] = r.Int32N(int32(rows/6 + 2))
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
