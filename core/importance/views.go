package importance

import (
	"importances/core/chance"
	"importances/core/information"
)

// The weights of views in the Bonferroni correction. A trend counts double, since most real relations show one.
const (
	tableWeight = 1
	trendWeight = 2
)

// views gathers the ways in which one column is looked at. It keeps the best, and pays for all in its p-value.
type views struct {
	rows int
	best Estimate
	// largestG is the most that any table showed, before chance was taken off.
	largestG float64
	// leastWeightedP is the least of the views' p-values, each divided by its weight.
	leastWeightedP float64
	totalWeight    float64
}

func newViews(rows int) *views { return &views{rows: rows, leastWeightedP: 1} }

// pValue is that of the weighted Bonferroni test over all the views.
func (v *views) pValue() float64 { return min(1, v.leastWeightedP*v.totalWeight) }

func (v *views) add(seen statistic, null chance.Moments, weight float64) Estimate {
	estimate := seen.beyond(null, v.rows)
	if v.totalWeight == 0 || estimate.Bound > v.best.Bound {
		v.best = estimate
	}
	v.leastWeightedP = min(v.leastWeightedP, null.PValue(seen.g)/weight)
	v.totalWeight += weight
	return estimate
}

// addTable adds a table of counts.
func (v *views) addTable(joint *information.Joint, law chance.TableLaw) Estimate {
	seen := statisticOf(joint)
	v.largestG = max(v.largestG, seen.g)
	return v.add(seen, law.Moments(joint.Features), tableWeight)
}

// addTrend adds a trend, unless it cannot be tested. It is not allowed to tell more than the tables do.
func (v *views) addTrend(t trend, law chance.Law) Estimate {
	if !t.testable {
		return Estimate{}
	}
	seen := statistic{g: min(t.g(), v.largestG), sumOfSquares: t.rows * t.rSquared}
	return v.add(seen, law.Trend(t.rows, t.freedom), trendWeight)
}
