// Package selection puts scores to use: choosing columns, weighting them, and sampling them in forests.
package selection

import (
	"context"
	"math"

	"importances/core/information"
	"importances/core/internal/count"
	"importances/core/internal/order"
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
	g := greedy{method: method, features: features, target: target, candidates: make([]candidate, len(features))}
	nothing := Discrete{Codes: make([]int16, len(target.Codes)), Levels: 1}
	blank := g.given(nothing, target)
	g.entropy = g.entropyGiven(nothing, &blank)
	for i, f := range features {
		alone := g.entropy - g.entropyGiven(f, &blank)
		g.candidates[i] = candidate{alone: alone, least: alone}
	}
	for len(g.picks) < min(top, len(features)) {
		if err := task.Step(ctx, "Choosing columns", float64(len(g.picks))/float64(top)); err != nil {
			return nil, err
		}
		best := g.next()
		if method == CMIM && best.Gain <= tie {
			break
		}
		g.choose(best, nothing)
	}
	return g.picks, nil
}

// tie is the difference within which two values of a criterion are equal.
const tie = 1e-12

type greedy struct {
	method     Method
	features   []Discrete
	target     Discrete
	entropy    float64
	candidates []candidate
	picks      []Pick
	// conditions holds what each pick's terms are counted against.
	conditions []condition
	counts     []int32
}

// candidate is a feature's criterion as far as the first few picks.
type candidate struct {
	alone, sum, least float64
	seen              int
	chosen            bool
}

// condition is a column whose entropy is wanted, and another that is known, as one code for each row.
type condition struct {
	known, wanted Discrete
	cells         []int32
	// entropy is H(wanted | known).
	entropy float64
}

func (g *greedy) given(known, wanted Discrete) condition {
	c := condition{known: known, wanted: wanted, cells: make([]int32, len(known.Codes))}
	for row, code := range known.Codes {
		c.cells[row] = (int32(code)+1)*int32(wanted.Levels+1) + int32(wanted.Codes[row]) + 1
	}
	return c
}

// entropyGiven is H(wanted | known, x).
func (g *greedy) entropyGiven(x Discrete, c *condition) float64 {
	rows, width := len(x.Codes), (c.known.Levels+1)*(c.wanted.Levels+1)
	if size := (x.Levels + 1) * width; size <= 16*rows+1024 {
		g.counts = order.Resize(g.counts, size)
		clear(g.counts)
		count.Tally(g.counts, x.Codes, c.cells, width, width)
		return -count.Fit(g.counts, c.wanted.Levels+1) / float64(rows)
	}
	seen, both := order.NewIndex(rows), make([]int32, rows)
	for row, code := range x.Codes {
		both[row] = seen.ID(uint64(uint16(code))<<16 | uint64(uint16(c.known.Codes[row])))
	}
	return information.Count(both, seen.Len(), c.wanted.Codes, c.wanted.Levels).ConditionalEntropy()
}

func (g *greedy) choose(best Pick, nothing Discrete) {
	c := g.given(g.features[best.Feature], g.target)
	if g.method == MRMR {
		c = g.given(nothing, g.features[best.Feature])
	}
	c.entropy = g.entropyGiven(nothing, &c)
	g.picks, g.conditions, g.candidates[best.Feature].chosen = append(g.picks, best), append(g.conditions, c), true
}

// next finds the best feature. Further terms can only lower the criteria of MRMR and CMIM, so a feature is
// brought up to date only while it may still win, and the likeliest winner goes first.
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
	for c := &g.candidates[i]; c.seen < len(g.picks) && g.bound(i) >= floor; c.seen++ {
		condition := &g.conditions[c.seen]
		left := g.entropyGiven(g.features[i], condition)
		if g.method == JMI {
			c.sum += g.entropy - left
		} else {
			c.sum, c.least = c.sum+condition.entropy-left, min(c.least, condition.entropy-left)
		}
	}
	return g.bound(i)
}
