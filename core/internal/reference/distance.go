package reference

import (
	"cmp"
	"math"
	"slices"

	"importances/core/table"
)

// Axis is a column as distances see it: numbers scaled to their range, and unequal categories 1 apart.
type Axis struct {
	// Varies is false for a column without two different values, whose gaps are all 0.
	Varies bool
	// Weight multiplies the column's gaps in distances. It starts at 1.
	Weight float64

	values      []float64
	categorical bool
	meanGap     float64
}

// NewAxis scales a column.
func NewAxis(column table.Column) *Axis {
	a := &Axis{Weight: 1, values: make([]float64, column.Len()), categorical: column.Kind == table.Categorical}
	low, high := math.Inf(1), math.Inf(-1)
	for row := range a.values {
		switch {
		case !column.Has(row):
			a.values[row] = math.NaN()
			continue
		case a.categorical:
			a.values[row] = float64(column.Codes[row])
		default:
			a.values[row] = column.Numbers[row]
		}
		low, high = min(low, a.values[row]), max(high, a.values[row])
	}
	if a.Varies = low < high; a.Varies && !a.categorical {
		for row, v := range a.values {
			a.values[row] = (v - low) / (high - low)
		}
	}
	return a
}

// Gap is the difference between two rows. A missing value differs from anything by the mean gap.
func (a *Axis) Gap(i, j int32) float64 {
	gap := math.Abs(a.values[i] - a.values[j])
	switch {
	case !a.Varies:
		return 0
	case math.IsNaN(gap):
		return a.MeanGap()
	case a.categorical && gap > 0:
		return 1
	}
	return gap
}

// MeanGap averages over all ordered pairs of rows with a value, a row and itself included.
func (a *Axis) MeanGap() float64 {
	if a.meanGap == 0 && a.Varies {
		var present []int32
		for row, v := range a.values {
			if !math.IsNaN(v) {
				present = append(present, int32(row))
			}
		}
		for _, i := range present {
			sum := 0.0
			for _, j := range present {
				sum += a.Gap(i, j)
			}
			a.meanGap += sum / float64(len(present)*len(present))
		}
	}
	return a.meanGap
}

// Axes is a table as distances see it.
type Axes []*Axis

// NewAxes scales each column.
func NewAxes(columns []table.Column) Axes {
	axes := make(Axes, len(columns))
	for i, column := range columns {
		axes[i] = NewAxis(column)
	}
	return axes
}

// ByDistance sorts the others among some rows by Manhattan or Euclidean distance from one row. Sums of gaps,
// or of their squares, that agree to 32 bits after the leading one keep the order of among.
func (axes Axes) ByDistance(row int32, among []int32, euclidean bool) []int32 {
	others := slices.DeleteFunc(slices.Clone(among), func(other int32) bool { return other == row })
	distances := make([]float64, slices.Max(among)+1)
	for _, other := range others {
		sum := 0.0
		for _, a := range axes {
			gap := a.Weight * a.Gap(row, other)
			if euclidean {
				gap *= gap
			}
			sum += gap
		}
		fraction, exponent := math.Frexp(sum)
		distances[other] = math.Ldexp(math.Round(fraction*(1<<33)), exponent)
	}
	slices.SortStableFunc(others, func(a, b int32) int { return cmp.Compare(distances[a], distances[b]) })
	return others
}

// First lists the first k rows that are wanted, or as many as there are.
func First(k int, rows []int32, wanted func(row int32) bool) (first []int32) {
	for _, row := range rows {
		if len(first) < k && wanted(row) {
			first = append(first, row)
		}
	}
	return first
}
