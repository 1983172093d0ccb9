// Package selection puts scores to use: choosing columns, weighting them, and sampling them in forests.
package selection

import (
	"context"
	"math"
	"slices"

	"importances/core/internal/count"
	"importances/core/task"
)

// Method is a greedy way to choose columns that do not repeat each other. With S the columns chosen so far,
// each picks the column x with the most:
type Method string

// The methods. All three start with the highest I(x; y).
const (
	// MRMR is I(x; y) less the mean of I(x; s) over S.
	MRMR Method = "mrmr"
	// JMI is the mean of I(x, s; y) over S.
	JMI Method = "jmi"
	// CMIM is the least of I(x; y) and every I(x; y | s). It stops when that is 0 for all that remain.
	CMIM Method = "cmim"
)

// Discrete is a column as codes from 0 up to Levels, with -1 for missing, which is a value of its own.
type Discrete struct {
	Codes  []int16
	Levels int
}

// Pick is a chosen feature, with the value of the method's criterion when it was chosen, in nats.
type Pick struct {
	Feature int
	Gain    float64
}

// Greedy chooses up to top features, all of the target's length. Of equals, the first wins.
// Information is counted as it is, so a column with very many values has an unfair lead.
func Greedy(ctx context.Context, method Method, features []Discrete, target Discrete, top int) ([]Pick, error) {
	g := greedy{method: method, features: features, candidates: make([]candidate, len(features))}
	few, nothing := newBundles(features), Discrete{Codes: slices.Repeat([]int16{-1}, len(target.Codes))}
	c := newCondition(nothing, target)
	g.entropy = c.entropy
	start := func(i int, left float64) {
		g.candidates[i] = candidate{alone: g.entropy - left, least: g.entropy - left}
	}
	for i, f := range features {
		if f.Levels > count.BundleLevels {
			start(i, c.entropyGiven(f, &g.counts))
		}
	}
	for take := start; len(g.picks) < min(top, len(features)); take = g.add {
		if err := few.cross(task.Within(ctx, "Choosing columns", float64(len(g.picks))/float64(top)), c, take); err != nil {
			return nil, err
		}
		best := g.next()
		if method == CMIM && best.Gain <= tie {
			break
		}
		if method == MRMR {
			c = newCondition(nothing, features[best.Feature])
		} else {
			c = newCondition(features[best.Feature], target)
		}
		g.picks, g.conditions, g.candidates[best.Feature].chosen = append(g.picks, best), append(g.conditions, c), true
		if err := task.Step(ctx, "Choosing columns", float64(len(g.picks))/float64(top)); err != nil {
			return nil, err
		}
	}
	return g.picks, nil
}

// tie is the difference within which two values of a criterion are equal.
const tie = 1e-12

type greedy struct {
	method     Method
	features   []Discrete
	entropy    float64
	candidates []candidate
	picks      []Pick
	// conditions holds what each pick's terms are counted against.
	conditions []*condition
	counts     []int32
}

// candidate is a feature's criterion as far as the first few picks.
type candidate struct {
	alone, sum, least float64
	seen              int
	chosen            bool
}

// next finds the best feature. Further terms can only lower the criteria of MRMR and CMIM, so a feature that is
// in no bundle is brought up to date only while it may still win, and the likeliest winner goes first.
func (g *greedy) next() Pick {
	likeliest := -1
	for i := range g.candidates {
		if !g.candidates[i].chosen && (likeliest < 0 || g.bound(i) > g.bound(likeliest)) {
			likeliest = i
		}
	}
	best := Pick{Feature: likeliest, Gain: g.update(likeliest, math.Inf(-1))}
	for i := range g.candidates {
		if g.candidates[i].chosen {
			continue
		}
		if gain := g.update(i, best.Gain-tie); gain > best.Gain+tie || gain >= best.Gain-tie && i < best.Feature {
			best = Pick{Feature: i, Gain: gain}
		}
	}
	return best
}

// bound is the most that a feature's criterion can be, and its value once it has seen every pick.
func (g *greedy) bound(i int) float64 {
	c, n := &g.candidates[i], float64(len(g.picks))
	switch {
	case g.method == CMIM || n == 0:
		return c.least
	case g.method == MRMR:
		return c.alone - c.sum/n
	case c.seen < len(g.picks):
		return math.Inf(1)
	}
	return c.sum / n
}

func (g *greedy) update(i int, floor float64) float64 {
	for c := &g.candidates[i]; c.seen < len(g.picks) && g.bound(i) >= floor; {
		g.add(i, g.conditions[c.seen].entropyGiven(g.features[i], &g.counts))
	}
	return g.bound(i)
}

// add takes the entropy that a feature leaves under the next condition.
func (g *greedy) add(i int, left float64) {
	c := &g.candidates[i]
	if gain := g.conditions[c.seen].entropy - left; g.method == JMI {
		c.sum += g.entropy - left
	} else {
		c.sum, c.least = c.sum+gain, min(c.least, gain)
	}
	c.seen++
}
