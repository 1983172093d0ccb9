package importance

import (
	"math"

	"importances/core/information"
	"importances/core/internal/order"
)

// deviations is how many standard deviations of chance an estimate gives up to become an importance.
const deviations = 3

// Estimate is information beyond chance, in nats.
type Estimate struct {
	// Excess is the information less its mean under chance, and Bound is that less chance's spread as well.
	Excess, Bound float64
	// Error is the standard error of Excess from one sample to the next.
	Error float64
}

func estimate(g, spread float64, chance Chance, rows int) Estimate {
	n := float64(rows)
	excess := (g - chance.Mean) / (2 * n)
	return Estimate{Excess: excess, Bound: excess - deviations*math.Sqrt(chance.Variance)/(2*n), Error: math.Sqrt(spread+chance.Variance/4) / n}
}

// evidence gives a table's G, and the sum of squares of its rows' surprises about their mean.
func evidence(j *information.Joint) (g, spread float64) {
	var sum, squares float64
	for _, cell := range j.Cells {
		surprise := j.Surprise(cell)
		sum, squares = sum+float64(cell.Count)*surprise, squares+float64(cell.Count)*surprise*surprise
	}
	return 2 * sum, max(0, squares-sum*sum/float64(max(j.N, 1)))
}

// Shape is the form that a column's information takes.
type Shape int

// The shapes.
const (
	// Groups is a difference between categories.
	Groups Shape = iota
	// Straight is a trend in the numbers as they are, and Steady one that only their ranks show in full.
	Straight
	Steady
	// Curved is a relation that is no trend: it turns, or it changes the target's spread.
	Curved
	// Gaps is information in whether the value is missing.
	Gaps
)

// Single is what a column shows by itself.
type Single struct {
	// Best is the view with the highest bound. P accounts for all views.
	Best  Estimate
	P     float64
	Shape Shape
	// Planes is the column as the search for pairs needs it.
	Planes [len(pairResolutions)]Planes
}

// Column is a feature: either Codes and Levels, or Numbers with their order and ranks.
type Column struct {
	Codes          []int32
	Levels         int
	Numbers, Ranks []float64
	Sorted         *order.Sorted
}

// Examiner looks at columns one after another, and remembers what they have in common.
type Examiner struct {
	target   *Target
	shuffles [len(resolutions)]*Shuffle
	inOrder  []int16
	counts   []int32
}

// NewExaminer makes an Examiner for use on one goroutine.
func NewExaminer(target *Target) *Examiner {
	e := &Examiner{target: target}
	for i, grouping := range target.Coarse {
		if e.shuffles[i] = NewShuffle(grouping.Sizes); i > 0 && len(grouping.Sizes) == len(target.Coarse[i-1].Sizes) {
			e.shuffles[i] = e.shuffles[i-1]
		}
	}
	return e
}

// views gathers the ways in which one column was looked at.
type views struct {
	rows int
	best Estimate
	// raw is the most information that any table showed, before chance is taken off.
	raw float64
	// least is the least p-value over its view's weight, and weights is their sum.
	least, weights float64
}

func (v *views) add(g, spread float64, chance Chance, weight float64) Estimate {
	e := estimate(g, spread, chance, v.rows)
	if v.weights == 0 || e.Bound > v.best.Bound {
		v.best = e
	}
	v.least, v.weights = min(v.least, chance.p(g)/weight), v.weights+weight
	return e
}

func (v *views) addTable(j *information.Joint, shuffle *Shuffle) Estimate {
	g, spread := evidence(j)
	v.raw = max(v.raw, g)
	return v.add(g, spread, shuffle.Of(j.Features), 1)
}

// addTrend counts a trend for two views, since most real relations show one. It cannot tell more than the tables do.
func (v *views) addTrend(t trend) Estimate {
	if !t.sound {
		return Estimate{}
	}
	return v.add(min(t.g(), v.raw), t.rows*t.explained, t.chance(), 2)
}

// Alone looks at a column in bins from coarse to fine, as a trend, and by its gaps.
func (e *Examiner) Alone(c *Column) Single {
	v := &views{rows: len(e.target.Codes), least: 1}
	var single Single
	if c.Codes != nil {
		single.Shape = e.categories(c, v)
	} else {
		single.Shape = e.numbers(c, v)
	}
	single.Best, single.P = v.best, min(1, v.least*v.weights)
	for i := range single.Planes {
		single.Planes[i] = newPlanes(c, &e.target.Grids[i], i)
	}
	return single
}

func (e *Examiner) categories(c *Column, v *views) Shape {
	t := e.target
	coarse := order.Resize(e.inOrder, len(t.Codes))
	var gaps Estimate
	for i, grouping := range t.Coarse {
		if i > 0 && (e.shuffles[i] == e.shuffles[i-1] || !supports(v.rows, i)) {
			continue
		}
		for row, code := range t.Codes {
			coarse[row] = int16(grouping.Groups[code])
		}
		joint := information.Count(c.Codes, c.Levels, coarse, len(grouping.Sizes))
		v.addTable(joint, e.shuffles[i])
		if i == 0 && joint.Features[0] > 0 && c.Levels > 1 {
			missing := make([]int32, len(grouping.Sizes))
			for _, cell := range joint.Cells {
				if cell.Feature == 0 {
					missing[cell.Target-1] = cell.Count
				}
			}
			gaps = e.gaps(missing, v)
		}
	}
	if e.inOrder = coarse; t.Ranks != nil {
		v.addTrend(groupTrend(t.Ranks, c.Codes, c.Levels))
	}
	if c.Levels == 1 || gaps.explains(v.best) {
		return Gaps
	}
	return Groups
}

// supports reports whether there are rows enough for a resolution.
func supports(rows, resolution int) bool {
	bins := resolutions[resolution]
	return rows >= bins*max(bins, 10)
}

// explains reports whether a view accounts for most of what the best one shows.
func (e Estimate) explains(best Estimate) bool { return e.Bound > 0 && e.Excess >= 0.7*best.Bound }

// gaps adds the view of whether a value is missing, given the missing rows of each coarsest group.
func (e *Examiner) gaps(missing []int32, v *views) Estimate {
	counts := missing
	for group, size := range e.target.Coarse[0].Sizes {
		counts = append(counts, size-missing[group])
	}
	return v.addTable(information.FromCounts(counts, len(missing)), e.shuffles[0])
}

func (e *Examiner) numbers(c *Column, v *views) Shape {
	t, sorted := e.target, c.Sorted
	e.inOrder = order.Resize(e.inOrder, len(sorted.Rows))
	for i, row := range sorted.Rows {
		e.inOrder[i] = t.Codes[row]
	}
	var gaps Estimate
	bins := 0
	for i, resolution := range resolutions {
		if i > 0 && !supports(v.rows, i) {
			break
		}
		cuts := sorted.Cuts(resolution)
		if i > 0 && len(cuts) == bins && e.shuffles[i] == e.shuffles[i-1] {
			continue
		}
		bins = len(cuts)
		width := len(t.Coarse[i].Sizes)
		counts := e.tabulate(cuts, &t.Coarse[i])
		v.addTable(information.FromCounts(counts, width), e.shuffles[i])
		if i == 0 && len(sorted.Rows) < v.rows && bins > 1 {
			gaps = e.gaps(counts[:width:width], v)
		}
	}
	if len(sorted.Ends) <= 1 || gaps.explains(v.best) && len(sorted.Ends) <= 2 {
		return Gaps
	}
	if len(sorted.Ends) == 2 && t.Ranks == nil {
		return Groups // the table has said it all
	}
	ranked := e.trendOf(c.Ranks, t.Ranks)
	steady := v.addTrend(ranked)
	switch {
	case gaps.explains(v.best) && gaps.Bound > steady.Bound:
		return Gaps
	case len(sorted.Ends) == 2:
		return Groups
	case v.best.Bound <= 0 || ranked.g()/float64(2*v.rows)+max(gaps.Excess, 0) < 0.75*v.best.Bound:
		return Curved
	case e.trendOf(c.Numbers, t.Numbers).explained < 0.8*ranked.explained:
		return Steady
	}
	return Straight
}

func (e *Examiner) trendOf(x, y []float64) trend {
	if y == nil {
		return groupTrend(x, e.target.Codes, e.target.Levels)
	}
	return lineTrend(x, y)
}

// tabulate counts the target's groups among the missing rows, and then in each bin.
func (e *Examiner) tabulate(cuts []int32, grouping *Grouping) []int32 {
	width, levels := len(grouping.Sizes), len(grouping.Groups)
	e.counts = order.Resize(e.counts, (len(cuts)+1)*width+levels)
	clear(e.counts)
	counts, byLevel := e.counts[levels:], e.counts[:levels]
	copy(counts, grouping.Sizes)
	start := int32(0)
	for bin, end := range cuts {
		for _, level := range e.inOrder[start:end] {
			byLevel[level]++
		}
		for level, count := range byLevel {
			group := int(grouping.Groups[level])
			counts[(bin+1)*width+group] += count
			counts[group] -= count
			byLevel[level] = 0
		}
		start = end
	}
	return counts
}
