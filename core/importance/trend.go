package importance

import (
	"math"

	"importances/core/information"
)

// trend is the share of one side's variance that a line, or the means of groups, explain.
// On ranks, these are Spearman's correlation and the Kruskal–Wallis test.
type trend struct {
	rSquared, rows, freedom float64
	// testable is set if the null law is near enough to that of normal variables for a p-value.
	testable bool
}

// leastUnexplained keeps G finite for a perfect fit.
const leastUnexplained = 1e-12

// g is the statistic that normal variables with this trend would give.
func (t trend) g() float64 { return -t.rows * math.Log(max(1-t.rSquared, leastUnexplained)) }

// Under shuffling, a covariance has about the product of the two sides' skewnesses over √N as its own skewness, and
// the product of their excess kurtoses over N as its own. It counts as normal within these limits, which are
// judgements that `make calibrate` checks.
const (
	maxSquaredSkewness = 0.02
	maxExcessKurtosis  = 0.15
	// A trend also needs two rows for each degree of freedom, and spareRows more.
	spareRows = 6
)

func newTrend(rSquared, rows, freedom float64, x, y moments) trend {
	skewness := x.skewness * y.skewness
	kurtosis := x.excessKurtosis * y.excessKurtosis
	// Each comparison fails for NaN, which a constant side gives.
	defined := rSquared >= 0 && freedom >= 1 && rows >= 2*freedom+spareRows
	nearNormal := skewness*skewness <= maxSquaredSkewness*rows && kurtosis <= maxExcessKurtosis*rows
	return trend{rSquared: rSquared, rows: rows, freedom: freedom, testable: defined && nearNormal}
}

// moments describe how values lie about their mean.
type moments struct {
	sumOfSquares, skewness, excessKurtosis float64
}

// momentsOf takes the number of values, and the sums of their first four powers.
func momentsOf(n, sum1, sum2, sum3, sum4 float64) moments {
	mean := sum1 / n
	second := sum2/n - mean*mean
	third := sum3/n - 3*mean*sum2/n + 2*mean*mean*mean
	fourth := sum4/n - 4*mean*sum3/n + 6*mean*mean*sum2/n - 3*mean*mean*mean*mean
	return moments{
		sumOfSquares:   second * n,
		skewness:       third / (second * math.Sqrt(second)),
		excessKurtosis: fourth/(second*second) - 3,
	}
}

// firstPresent is the first value that is not missing. Sums are taken around it, so that they keep their digits.
func firstPresent(values []float64) float64 {
	for _, value := range values {
		if !math.IsNaN(value) {
			return value
		}
	}
	return 0
}

// linearRegression fits a line to the rows where x is not missing. No y is.
func linearRegression(x, y []float64) trend {
	var rows, sumXY float64
	var sumX, sumX2, sumX3, sumX4 float64
	var sumY, sumY2, sumY3, sumY4 float64
	originX, originY := firstPresent(x), y[0]
	y = y[:len(x)]
	for row, value := range x {
		if math.IsNaN(value) {
			continue
		}
		dx, dy := value-originX, y[row]-originY
		dx2, dy2 := dx*dx, dy*dy
		rows++
		sumXY += dx * dy
		sumX += dx
		sumX2 += dx2
		sumX3 += dx2 * dx
		sumX4 += dx2 * dx2
		sumY += dy
		sumY2 += dy2
		sumY3 += dy2 * dy
		sumY4 += dy2 * dy2
	}
	ofX := momentsOf(rows, sumX, sumX2, sumX3, sumX4)
	ofY := momentsOf(rows, sumY, sumY2, sumY3, sumY4)
	products := sumXY - sumX*sumY/rows
	return newTrend(products*products/(ofX.sumOfSquares*ofY.sumOfSquares), rows, 1, ofX, ofY)
}

// oneWayANOVA fits a mean to each group. Missing codes are a group, and missing values are left out.
func oneWayANOVA[C information.Code](values []float64, codes []C, levels int) trend {
	groups := make([]struct{ rows, sum float64 }, levels+1)
	var sum2, sum3, sum4 float64
	origin := firstPresent(values)
	codes = codes[:len(values)]
	for row, value := range values {
		if math.IsNaN(value) {
			continue
		}
		d := value - origin
		group := &groups[codes[row]+1]
		group.rows++
		group.sum += d
		sum2 += d * d
		sum3 += d * d * d
		sum4 += d * d * d * d
	}

	var rows, sum, groupsSeen, squaresOfMeans float64
	smallest := math.Inf(1)
	for _, group := range groups {
		if group.rows == 0 {
			continue
		}
		groupsSeen++
		rows += group.rows
		sum += group.sum
		squaresOfMeans += group.sum * group.sum / group.rows
		smallest = min(smallest, group.rows)
	}
	ofValues := momentsOf(rows, sum, sum2, sum3, sum4)
	betweenGroups := squaresOfMeans - sum*sum/rows
	// The groups are at worst as lopsided as being in the smallest one or not.
	return newTrend(betweenGroups/ofValues.sumOfSquares, rows, groupsSeen-1, ofValues, bernoulliMoments(smallest/rows))
}

// bernoulliMoments gives the shape of a variable that is 1 with probability p, and otherwise 0.
func bernoulliMoments(p float64) moments {
	variance := p * (1 - p)
	return moments{skewness: (1 - 2*p) / math.Sqrt(variance), excessKurtosis: 1/variance - 6}
}
