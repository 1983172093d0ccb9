package explain

import (
	"math"

	"importances/core/chance"
)

// comparison holds what is needed for the mean of a series in each of some parts, and for their differences.
type comparison struct {
	series
	// unadjusted is the series before any groups' levels were taken off.
	unadjusted series
	tallies    []*tally
	// units says how the rows depend on each other.
	units []chance.Units
	// Taking the groups' levels off leaves only the share kept of the parts' variance, and freedom of the rows'.
	kept, freedom float64
}

// tally sums a series over some rows.
type tally struct {
	label              string
	rows, sum, squares float64
	// unitRows and unitSums have chance.MaxUnits places for each kind of unit.
	unitRows, unitSums []float64
}

const (
	// studentWidening over the degrees of freedom is about how much more (t/z)² is than 1, at 95%.
	studentWidening = 3
	// Below leastOwnSpread rows, a part's spread is pooled with one row's worth of that of all rows.
	leastOwnSpread = 10
	// maxAutocorrelation keeps the allowance for slow drift finite. It is a judgement.
	maxAutocorrelation = 0.8
)

// compare tallies the target by some parts of a column. Unless isPlain, it picks the measure that shows most.
func (o *Outcome) compare(viewed Viewed, parts partition, isPlain bool) *comparison {
	c := &comparison{series: o.usual, kept: 1, freedom: 1}
	between := 1.0
	if o.groups != nil && !viewed.BetweenGroups {
		between = o.shareBetweenGroups(parts)
	}
	isWithin := between < mostlyBetween
	if !isPlain && (!isWithin || c.Unit == "share") {
		c.series = o.seriesFor(parts)
	}
	c.unadjusted = c.series
	if isWithin {
		c.WithinGroups = true
		c.values = o.withoutGroupEffects(&c.series, parts)
		c.kept = 1 - between
		c.freedom = 1 - float64(len(o.groups))/float64(len(c.values))
	}
	for _, units := range o.evidence.Law.Units {
		// Whether the target changes over time is the very question about time itself.
		if !units.InTime || viewed.View.Kind != "" || !o.evidence.IsClock(viewed.Column) {
			c.units = append(c.units, units)
		}
	}
	for _, label := range parts.labels {
		c.tallies = append(c.tallies, c.newTally(label))
	}
	c.addUp(parts.codes)
	return c
}

// addUp takes each row's part.
func (c *comparison) addUp(codes []int16) {
	tallies, values := c.tallies, c.values[:len(codes)]
	for row, part := range codes {
		t, value := tallies[part], values[row]
		t.rows++
		t.sum += value
		t.squares += value * value
	}
	for kind, units := range c.units {
		for row, unit := range units.Of[:len(codes)] {
			t, place := tallies[codes[row]], kind*chance.MaxUnits+int(unit)
			t.unitRows[place]++
			t.unitSums[place] += values[row]
		}
	}
}

func (c *comparison) newTally(label string) *tally {
	places := len(c.units) * chance.MaxUnits
	return &tally{label: label, unitRows: make([]float64, places), unitSums: make([]float64, places)}
}

// allBut joins every part but one.
func (c *comparison) allBut(left *tally, label string) *tally {
	rest := c.newTally(label)
	for _, t := range c.tallies {
		if t == left {
			continue
		}
		rest.rows += t.rows
		rest.sum += t.sum
		rest.squares += t.squares
		for unit := range t.unitRows {
			rest.unitRows[unit] += t.unitRows[unit]
			rest.unitSums[unit] += t.unitSums[unit]
		}
	}
	return rest
}

func (t *tally) mean() float64 { return t.sum / max(t.rows, 1) }

// valueOf gives a part's mean in the target's units.
func (c *comparison) valueOf(t *tally) float64 { return c.shifted(t.mean()) }

func (c *comparison) shifted(scaled float64) float64 {
	value := c.inUnits(c.Overall/c.scale + scaled)
	if c.Unit == "share" {
		return min(max(value, 0), 1)
	}
	return value
}

// independentVariance is that of a part's mean, were its rows independent. A rate's is Agresti and Caffo's.
func (c *comparison) independentVariance(t *tally) float64 {
	if t.rows == 0 {
		return 0
	}
	if c.Unit == "share" && !c.WithinGroups {
		rate := (c.valueOf(t)*t.rows + 1) / (t.rows + 2)
		return rate * (1 - rate) / (t.rows + 2)
	}
	squares, freedom := max(t.squares-t.sum*t.mean(), 0), t.rows-1
	if t.rows < leastOwnSpread {
		squares, freedom = squares+c.variance, t.rows
	}
	return squares / freedom / t.rows * (1 + studentWidening/freedom) / (c.kept * c.freedom)
}

// varianceOf is that of one part's mean less another's, which may have no rows. It is the cluster-robust variance,
// in which the excesses of groups and of time add, and never less than that of independent rows.
func (c *comparison) varianceOf(a, b *tally) float64 {
	independent := c.independentVariance(a) + c.independentVariance(b)
	variance := independent
	for kind, units := range c.units {
		var influences [chance.MaxUnits]float64
		fewest := min(a.addInfluences(&influences, kind, 1), b.addInfluences(&influences, kind, -1))
		var squares, products float64
		for unit, influence := range influences {
			squares += influence * influence
			if unit > 0 && units.InTime {
				products += influence * influences[unit-1]
			}
		}
		if products > 0 {
			r := min(products/squares, maxAutocorrelation)
			squares *= (1 + r) / (1 - r)
		}
		freedom := max(fewest-1, 1)
		clustered := squares * (1 + 1/freedom) * (1 + studentWidening/freedom) / (c.kept * c.kept)
		variance += max(clustered-independent, 0)
	}
	return variance
}

// addInfluences adds what each unit of a kind moves the mean by. It returns Kish's effective number of units.
func (t *tally) addInfluences(influences *[chance.MaxUnits]float64, kind int, sign float64) float64 {
	if t.rows == 0 {
		return chance.MaxUnits
	}
	rows, sums := t.unitRows[kind*chance.MaxUnits:], t.unitSums[kind*chance.MaxUnits:]
	squares := 0.0
	for unit := range influences {
		squares += rows[unit] * rows[unit]
	}
	units, centre := t.rows*t.rows/squares, t.mean()
	if units == 1 {
		centre = 0 // one unit shows no spread, so all of its distance from the overall level may be its own
	}
	for unit := range influences {
		influences[unit] += sign * (sums[unit] - rows[unit]*centre) / t.rows
	}
	return units
}

func (c *comparison) standardError(t *tally) float64 { return math.Sqrt(c.varianceOf(t, new(tally))) }

// level gives a part's mean with its interval, which for a rate is Wilson's on the effective number of rows.
func (c *comparison) level(t *tally) Level {
	level := Level{Label: t.label, Rows: int(t.rows), Value: c.valueOf(t)}
	reach := chance.Z95 * c.standardError(t)
	level.Interval = [2]float64{c.shifted(t.mean() - reach), c.shifted(t.mean() + reach)}
	if c.Unit == "share" && !c.WithinGroups && t.rows > 0 {
		rate, pull := level.Value, reach*reach/c.independentVariance(t)/t.rows
		half := math.Sqrt(pull*rate*(1-rate) + pull*pull/4)
		level.Interval[0] = min(rate, max(c.inUnits((rate+pull/2-half)/(1+pull)), 0))
		level.Interval[1] = max(rate, min(c.inUnits((rate+pull/2+half)/(1+pull)), 1))
	}
	return level
}

func (c *comparison) levels(tallies []*tally) []Level {
	levels := make([]Level, len(tallies))
	for i, t := range tallies {
		levels[i] = c.level(t)
	}
	return levels
}

// deviationsFor widens chance.Z95 for the best of so many tries, about as Bonferroni's correction does.
func deviationsFor(tries int) float64 {
	return math.Sqrt(chance.Z95*chance.Z95 + 2*math.Log(float64(max(tries, 1))))
}

// extremes gives the parts that are most surely high and most surely low, so that a few lucky rows are neither.
// They are nil unless two parts have rows.
func (c *comparison) extremes(tallies []*tally) (high, low *tally) {
	deviations := deviationsFor(len(tallies))
	surest := func(sign float64, taken *tally) (best *tally) {
		bound := math.Inf(-1)
		for _, t := range tallies {
			own := math.Round((sign*t.mean() - deviations*c.standardError(t)) * tieScale)
			if t.rows > 0 && t != taken && own > bound {
				best, bound = t, own
			}
		}
		return best
	}
	high = surest(1, nil)
	if low = surest(-1, high); low == nil {
		return nil, nil
	}
	// A part near the overall level may be the surest at both ends. Then it serves at the end where it shows more.
	otherLow := surest(-1, nil)
	if otherHigh := surest(1, otherLow); c.deviations(otherHigh, otherLow) > c.deviations(high, low) {
		return otherHigh, otherLow
	}
	return high, low
}

// tieScale rounds scaled numbers before they are compared, so that the order of rows cannot decide between equals.
const tieScale = 1e10

// deviations says by how many standard errors one part's mean is above another's.
func (c *comparison) deviations(a, b *tally) float64 {
	return math.Round((a.mean()-b.mean())*tieScale) / max(math.Round(math.Sqrt(c.varianceOf(a, b))*tieScale), 1)
}
