package importance

import (
	"math"

	"importances/core/information"
)

// trend is the share of one side's variance that a line, or the means of groups, explain.
type trend struct {
	explained, rows, freedom float64
	// sound is set if chance is near enough to normal for a p-value: it is not when both sides are lopsided.
	sound bool
}

// g is the evidence that normal variables with this trend would give.
func (t trend) g() float64 { return -t.rows * math.Log(max(1-t.explained, 1e-12)) }

// chance follows from the beta law of the share explained.
func (t trend) chance() Chance {
	all, left := t.rows-2, t.rows-2-t.freedom
	return Chance{Mean: t.rows * math.Log(all/left), Variance: 2 * t.rows * t.rows * t.freedom / (all * left)}
}

// powers holds the sums of the first four powers of some values.
type powers struct{ n, s1, s2, s3, s4 float64 }

// shape gives the sum of squares about the mean, the skewness and the excess kurtosis.
func (p powers) shape() (squares, skew, kurtosis float64) {
	m := p.s1 / p.n
	m2 := p.s2/p.n - m*m
	m3 := p.s3/p.n - 3*m*p.s2/p.n + 2*m*m*m
	m4 := p.s4/p.n - 4*m*p.s3/p.n + 6*m*m*p.s2/p.n - 3*m*m*m*m
	return m2 * p.n, m3 / (m2 * math.Sqrt(m2)), m4/(m2*m2) - 3
}

// judge sets whether a shuffle of two sides with these shapes leaves their covariance nearly normal.
func (t trend) judge(skews, kurtoses float64) trend {
	t.sound = t.explained >= 0 && t.freedom >= 1 && t.rows >= 2*t.freedom+6 && skews*skews <= 0.02*t.rows && kurtoses <= 0.15*t.rows
	return t
}

// first is the first value that is not missing. Sums are taken around it, so that they keep their digits.
func first(values []float64) float64 {
	for _, v := range values {
		if !math.IsNaN(v) {
			return v
		}
	}
	return 0
}

func lineTrend(x, y []float64) trend {
	var n, a1, a2, a3, a4, b1, b2, b3, b4, ab float64
	x0, y0 := first(x), y[0]
	y = y[:len(x)]
	for i, v := range x {
		if math.IsNaN(v) {
			continue
		}
		a, b := v-x0, y[i]-y0
		aa, bb := a*a, b*b
		n, ab = n+1, ab+a*b
		a1, a2, a3, a4 = a1+a, a2+aa, a3+aa*a, a4+aa*aa
		b1, b2, b3, b4 = b1+b, b2+bb, b3+bb*b, b4+bb*bb
	}
	xx, xSkew, xKurtosis := powers{n, a1, a2, a3, a4}.shape()
	yy, ySkew, yKurtosis := powers{n, b1, b2, b3, b4}.shape()
	xy := ab - a1*b1/n
	return trend{explained: xy * xy / (xx * yy), rows: n, freedom: 1}.judge(xSkew*ySkew, xKurtosis*yKurtosis)
}

// groupTrend takes missing codes as a group, and leaves out missing values.
func groupTrend[C information.Code](values []float64, codes []C, levels int) trend {
	groups := make([]struct{ n, sum float64 }, levels+1)
	var all powers
	x0 := first(values)
	codes = codes[:len(values)]
	for i, v := range values {
		if math.IsNaN(v) {
			continue
		}
		a, group := v-x0, &groups[codes[i]+1]
		group.n, group.sum = group.n+1, group.sum+a
		all.s2, all.s3, all.s4 = all.s2+a*a, all.s3+a*a*a, all.s4+a*a*a*a
	}
	t, between, smallest := trend{freedom: -1}, 0.0, math.Inf(1)
	for _, group := range groups {
		if group.n > 0 {
			all.n, all.s1 = all.n+group.n, all.s1+group.sum
			between, smallest, t.freedom = between+group.sum*group.sum/group.n, min(smallest, group.n), t.freedom+1
		}
	}
	squares, skew, kurtosis := all.shape()
	t.explained, t.rows = (between-all.s1*all.s1/all.n)/squares, all.n
	// The other side is as lopsided as being in the smallest group.
	variance := smallest / all.n * (1 - smallest/all.n)
	return t.judge(skew*(1-2*smallest/all.n)/math.Sqrt(variance), kurtosis*(1/variance-6))
}
