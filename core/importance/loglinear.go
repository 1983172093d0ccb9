package importance

import (
	"math"
	"slices"

	"importances/core/information"
)

// fittingCycles is how often each margin is fitted. Tables this small settle well within it.
const fittingCycles = 20

// threeWayTable is a contingency table, in which the last side varies fastest.
type threeWayTable struct {
	counts []int32
	sides  [3]int
}

// associationOfFirstTwo is G for the independence of the first two sides.
func (t *threeWayTable) associationOfFirstTwo() float64 {
	margin := make([]int32, t.sides[0]*t.sides[1])
	for cell, count := range t.counts {
		margin[cell/t.sides[2]] += count
	}
	return statisticOf(information.FromCounts(margin, t.sides[1])).g
}

// interaction is G for the three-way interaction: the deviance of the log-linear model with all two-way terms.
func (t *threeWayTable) interaction() float64 {
	fitted := t.fitTwoWayMargins()
	deviance := 0.0
	for cell, count := range t.counts {
		if count > 0 {
			deviance += 2 * float64(count) * math.Log(float64(count)/fitted[cell])
		}
	}
	return deviance
}

// fitTwoWayMargins is iterative proportional fitting (Deming and Stephan 1940): it scales a flat table to each
// margin in turn.
func (t *threeWayTable) fitTwoWayMargins() []float64 {
	var observed [3][]float64
	for side := range observed {
		observed[side] = make([]float64, len(t.counts))
		for cell, count := range t.counts {
			observed[side][t.marginCell(cell, side)] += float64(count)
		}
	}
	fitted := slices.Repeat([]float64{1}, len(t.counts))
	margin := make([]float64, len(t.counts))
	for range fittingCycles {
		for side := range observed {
			clear(margin)
			for cell, value := range fitted {
				margin[t.marginCell(cell, side)] += value
			}
			for cell := range fitted {
				at := t.marginCell(cell, side)
				if margin[at] > 0 {
					fitted[cell] *= observed[side][at] / margin[at]
				}
			}
		}
	}
	return fitted
}

// marginCell is a cell's place in the margin that sums over one side: that of the cell with level 0 on that side.
func (t *threeWayTable) marginCell(cell, side int) int {
	strides := [3]int{t.sides[1] * t.sides[2], t.sides[2], 1}
	level := cell / strides[side] % t.sides[side]
	return cell - level*strides[side]
}
