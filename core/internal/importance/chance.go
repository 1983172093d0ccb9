// Package importance measures what a column tells about the target beyond chance, alone or with a partner.
// docs/importance.md explains the method.
//
// Throughout, evidence is the statistic G = 2·N·I, where I is mutual information in nats over N rows.
package importance

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"importances/core/internal/count"
)

// Chance is the mean and variance of G when the target is shuffled.
type Chance struct{ Mean, Variance float64 }

func (c Chance) plus(other Chance) Chance {
	return Chance{c.Mean + other.Mean, c.Variance + other.Variance}
}

// p is the probability of g or more. It fits a shifted chi-squared law to the two moments, with a tail no
// lighter than the plain law's, since sparse tables have a small variance but not a light tail.
func (c Chance) p(g float64) float64 {
	if c.Variance < 1e-9 {
		return 1 // every shuffle gives the same table
	}
	scale := max(1, c.Variance/(2*c.Mean))
	freedom := max(c.Variance/(2*scale*scale), 1)
	x := (g-c.Mean)/scale + freedom
	if x <= 0 {
		return 1
	}
	return max(mathext.GammaIncRegComp(freedom/2, x/2), 1e-300)
}

// Shuffle works out Chance for tables with one target. Chi-squared would be far off wherever cells hold only
// a few rows, so the mean here is exact, and the variance is built from each cell's own distribution.
type Shuffle struct {
	rows float64
	// classes holds each size of class once.
	classes []class
	known   map[int32]*level
}

type class struct{ size, copies float64 }

// level is what one value of a feature, of a given size, adds to Chance.
type level struct {
	Chance
	// slopes holds, by class, how G leans on the cell's count, less the mean of that over the level's rows.
	slopes []float64
}

// NewShuffle takes the number of rows in each class.
func NewShuffle(targets []int32) *Shuffle {
	s := &Shuffle{known: map[int32]*level{}}
	places := map[int32]int{}
	for _, size := range targets {
		if size == 0 {
			continue
		}
		if _, seen := places[size]; !seen {
			places[size], s.classes = len(s.classes), append(s.classes, class{size: float64(size)})
		}
		s.classes[places[size]].copies++
		s.rows += float64(size)
	}
	return s
}

// Of takes the number of rows with each value of the feature.
func (s *Shuffle) Of(features []int32) Chance {
	var chance Chance
	if len(s.classes) == 0 || s.classes[0].size == s.rows {
		return chance
	}
	leaning := make([]float64, len(s.classes))
	for _, size := range features {
		if size == 0 {
			continue
		}
		l, n := s.level(size), float64(size)
		// The classes' totals are fixed, which takes one level's worth of freedom away...
		chance = chance.plus(Chance{l.Mean, l.Variance * (1 - n/s.rows)})
		for j, slope := range l.slopes {
			leaning[j] += n * slope
			chance.Variance += n * slope * slope * s.classes[j].size * s.classes[j].copies / s.rows
		}
	}
	// ...and so does the part of the leaning that all levels share.
	for j, c := range s.classes {
		chance.Variance -= leaning[j] * leaning[j] / s.rows * c.size * c.copies / s.rows
	}
	chance.Variance = max(chance.Variance, 0)
	return chance
}

func (s *Shuffle) level(size int32) *level {
	if l, ok := s.known[size]; ok {
		return l
	}
	l, n := &level{slopes: make([]float64, len(s.classes))}, float64(size)
	var linked, own, common float64
	for j, c := range s.classes {
		p := c.size / s.rows
		mean, slope, rest := cellMoments(n, c.size, s.rows)
		l.Mean += c.copies * mean
		l.Variance += c.copies * rest
		// Cells of one level compete for its rows, which ties their curvatures together by their odds.
		tie := p / (1 - p) * math.Sqrt(rest)
		linked, own = linked+c.copies*tie, own+c.copies*tie*tie
		l.slopes[j], common = slope, common+c.copies*p*slope
	}
	l.Variance += linked*linked - own
	for j := range l.slopes {
		l.slopes[j] -= common
	}
	s.known[size] = l
	return l
}

// cellMoments describes a cell's term of G, h(x) = 2(x ln(x/λ) - x + λ), where x counts a class among the n
// rows of a level. It gives the mean of h, its slope on x, and the variance that the slope leaves.
func cellMoments(n, class, rows float64) (mean, slope, rest float64) {
	p := class / rows
	q, expected := 1-p, n*p
	if expected >= 20 { // a Taylor series is good to five digits here
		variance := expected * q * (rows - n) / (rows - 1)
		third := variance * (q - p) * (rows - 2*n) / (rows - 2)
		ratio := variance / expected
		return ratio + (ratio*ratio/2-third/(3*expected))/expected, 0, 2 * q * q * (1 + q/(3*expected))
	}
	logExpected := math.Log(expected)
	h := func(x float64) float64 { return 2 * (count.XLogX(int32(x)) - x*logExpected - x + expected) }
	top := math.Floor(expected + 8*math.Sqrt(expected) + 8)

	// The exact law of x is hypergeometric. Each probability follows from the last.
	weight, total := 1.0, 0.0
	for x := max(0, n+class-rows); x <= min(top, n, class); x++ {
		total, mean = total+weight, mean+weight*h(x)
		weight *= (n - x) * (class - x) / ((x + 1) * (rows - n - class + x + 1))
	}
	mean /= total

	// For the variance, levels are taken as independent, which makes the law binomial.
	var first, second, cross float64
	weight, total = 1, 0
	for x := 0.0; x <= min(top, n); x++ {
		term := h(x)
		total, first, second, cross = total+weight, first+weight*term, second+weight*term*term, cross+weight*term*(x-expected)
		weight *= (n - x) / (x + 1) * p / q
	}
	first, second, cross = first/total, second/total, cross/total
	slope = cross / (expected * q)
	if rest = second - first*first - slope*cross; rest < 1e-12 {
		rest = 0
	}
	return mean, slope, rest
}
