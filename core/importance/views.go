package importance

import (
	"math"

	"importances/core/chance"
	"importances/core/information"
)

// The weights of views in the Bonferroni correction. A trend counts double, since most real relations show one.
const (
	tableWeight = 1
	trendWeight = 2
)

const (
	// widenedAlpha is the p-value that a view needs to count for anything, where dependent rows have widened its law.
	// That law has a long tail, and three standard deviations would leave much of a lucky result standing.
	widenedAlpha = 0.005
	// hopelessP is the p-value from which a view shows nothing even on independent rows, so that its law can stay.
	hopelessP = 0.25
	// exactAlpha is the p-value below which a table's is checked against its exact probability.
	exactAlpha = 0.01
)

// bonferroni is the weighted Bonferroni test: it takes the least of several p-values, and pays for them all.
type bonferroni struct {
	// mostEvidence is the greatest of the weights, each over its p-value.
	mostEvidence float64
	totalWeight  float64
}

func (b *bonferroni) add(p, weight float64) {
	b.mostEvidence = max(b.mostEvidence, weight/p)
	b.totalWeight += weight
}

func (b *bonferroni) pValue() float64 {
	if b.totalWeight == 0 {
		return 1
	}
	return min(1, b.totalWeight/b.mostEvidence)
}

// views gathers the ways in which one column is looked at. It keeps the best, and pays for all in its p-value.
type views struct {
	law  chance.Law
	rows int
	// entropy is the target's.
	entropy float64
	best    Estimate
	test    bonferroni
	// naiveBest and naiveTest are what the views would give if the rows were independent.
	naiveBest Estimate
	naiveTest bonferroni
	// overallTest is of the views of all rows at once, and withinTest of those within groups and periods.
	overallTest, withinTest bonferroni
	// largestG is the most that any table showed, before chance was taken off.
	largestG float64
}

func newViews(law chance.Law, target *Target) views {
	nothing := Estimate{Bound: math.Inf(-1)}
	return views{law: law, rows: len(target.Codes), entropy: target.Entropy, best: nothing, naiveBest: nothing}
}

// keep counts a view, and reports whether it is the best so far.
func (v *views) keep(estimate Estimate, p, weight float64) bool {
	if estimate.Widened && p > widenedAlpha {
		estimate.Bound = min(estimate.Bound, 0)
	}
	v.test.add(p, weight)
	if estimate.Bound <= v.best.Bound {
		return false
	}
	v.best = estimate
	return true
}

// addOverall adds a view of all rows, whose p-value is at least leastP. It returns the estimate for independent rows,
// which is the one that tells a column's shape.
func (v *views) addOverall(seen statistic, independent chance.Moments, leastP, weight float64, rows func() chance.View) Estimate {
	naive := seen.beyond(independent, independent, v.rows)
	naiveP := max(independent.PValue(seen.g), leastP)
	v.naiveTest.add(naiveP, weight)
	if naive.Bound > v.naiveBest.Bound {
		v.naiveBest = naive
	}

	estimate, p := naive, naiveP
	if naiveP < hopelessP {
		if null := v.law.Widen(independent, seen.g, rows); null.Test != independent {
			estimate = seen.beyond(null.Size, independent, v.rows)
			estimate.Widened = true
			p = max(null.Test.PValue(seen.g), naiveP)
		}
	}
	v.overallTest.add(p, weight)
	v.keep(estimate, p, weight)
	return naive
}

// addTable adds a table of counts.
func (v *views) addTable(joint *information.Joint, law chance.TableLaw, rows func() chance.View) Estimate {
	seen := statisticOf(joint)
	v.largestG = max(v.largestG, seen.g)
	independent := law.Moments(joint.Features)
	leastP := 0.0
	// The first test is quick, and spares most tables the second.
	if seen.g > independent.Mean+Deviations*math.Sqrt(independent.Variance) && independent.PValue(seen.g) < exactAlpha {
		leastP = chance.TableProbability(joint)
	}
	return v.addOverall(seen, independent, leastP, tableWeight, rows)
}

// addTrend adds a trend, unless it cannot be tested. It is not allowed to tell more than the tables do.
func (v *views) addTrend(t trend, rows func() chance.View) Estimate {
	if !t.testable {
		return Estimate{}
	}
	seen := statistic{g: min(t.g(), v.largestG), sumOfSquares: t.rows * t.rSquared}
	return v.addOverall(seen, v.law.Trend(t.rows, t.freedom), 0, trendWeight, rows)
}

// addWithin adds a view within groups and periods, and reports whether it is the best so far.
//
// An effect that holds within them is taken to hold over the column's whole range, as a fixed-effects model has it,
// but never beyond what the tables of all rows show.
func (v *views) addWithin(test *chance.WithinTest, feature chance.Side, weight float64) bool {
	result, varies := test.Test(feature)
	if !varies || result.Statistic <= 0 {
		return false
	}
	wholeRange := trend{rSquared: min(1, result.RSquared/result.FeatureShare), rows: float64(v.rows)}
	// A small effect has G = N·r², and no effect tells more than that share of the target's entropy.
	shownWithin := float64(v.rows) * result.RSquared * min(1, 2*v.entropy)
	g := max(shownWithin, min(wholeRange.g(), v.largestG))
	scale := g / result.Statistic
	seen := statistic{g: g, sumOfSquares: g * scale}
	estimate := seen.beyond(result.Null.Size.Times(scale), result.Independent.Times(scale), v.rows)
	estimate.Widened = true
	p := result.Null.Test.PValue(result.Statistic)
	v.withinTest.add(p, weight)
	return v.keep(estimate, p, weight)
}
