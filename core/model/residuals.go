package model

import (
	"math"

	"importances/core/chance"
)

// residuals holds what the models got wrong on the rows that they held out. A column can add something only if it is
// related to those, and testing that is far quicker than a trial.
type residuals struct {
	// byContrast has an entry for every row. It is zero for a row that no model held out.
	byContrast [][]residualSum
	// overlap corrects for the classes' residuals adding up to 0.
	overlap float64
}

// residualSum is for one row, or some together.
type residualSum struct {
	slope
	squares float64
}

func (r *residualSum) add(other *residualSum) {
	r.residual += other.residual
	r.weight += other.weight
	r.squares += other.squares
}

// variance is the larger of what the model expects and what the rows show. Either alone can be far too small in a
// bin with few rows of a rare class.
func (r *residualSum) variance() float64 { return max(r.weight, r.squares) }

// residualsOf takes the inputs that the ensemble has.
func (s *study) residualsOf(e *ensemble, known []input) *residuals {
	o := &s.Outcome
	r := &residuals{overlap: 1}
	if o.Width > 2 && o.Width <= maxContrasts {
		r.overlap = float64(o.Width-1) / float64(o.Width)
	}
	slopes := make([]slope, o.rows())
	for number := range o.contrasts() {
		for i, split := range s.Splits {
			o.writeSlopes(slopes, e.Predictions[i], split.Test, o.contrast(number))
		}
		for range backfittingSweeps {
			for i := range known {
				takeOffEffect(slopes, &known[i])
			}
		}
		// The variance of a numeric residual is the loss.
		scale := 1.0
		if o.Kind == amounts {
			scale = e.Loss
		}
		sums := make([]residualSum, len(slopes))
		for row, own := range slopes {
			sums[row] = residualSum{slope{own.residual, scale * own.weight}, own.residual * own.residual}
		}
		r.byContrast = append(r.byContrast, sums)
	}
	return r
}

// backfittingSweeps is how often the inputs take turns, since taking off one brings back a little of another.
const backfittingSweeps = 3

// An input's effect is taken off in a part for every rowsPerPart rows, within these bounds.
const rowsPerPart, fewestEffectParts, mostEffectParts = 150, 3, 16

// takeOffEffect removes from residuals what they still owe to an input: their means in a few parts of it, and then
// their trend. Trees stop short of a column's whole effect, and any echo of the column would seem to add the rest.
func takeOffEffect(slopes []slope, in *input) {
	coarse := in.coarseCodes(min(max(len(slopes)/rowsPerPart, fewestEffectParts), mostEffectParts))
	var byCode, byPart histogram
	for row, code := range in.Codes {
		byCode[code] = byCode[code].plus(slopes[row])
	}
	// centres holds each part's mean code, by weight.
	var centres [maxLevels]float64
	for code, sum := range byCode[:in.Levels] {
		byPart[coarse[code]] = byPart[coarse[code]].plus(sum)
		centres[coarse[code]] += float64(code) * sum.weight
	}
	var trend slope
	var distances [maxLevels]float64
	for code, sum := range byCode[:in.Levels] {
		if part := coarse[code]; in.Ordered && sum.weight > 0 {
			distances[code] = float64(code) - centres[part]/byPart[part].weight
			trend = trend.plus(slope{distances[code] * sum.residual, distances[code] * distances[code] * sum.weight})
		}
	}
	mean := func(s slope) float64 { return s.residual / (s.weight + negligibleWeight) }
	var effects [maxLevels]float64
	for code := range in.Levels {
		effects[code] = mean(byPart[coarse[code]]) + mean(trend)*distances[code]
	}
	for row, code := range in.Codes {
		slopes[row].residual -= effects[code] * slopes[row].weight
	}
}

// relation is how strongly an input is related to the residuals, in its best view.
type relation struct {
	// excess is chi-squared beyond what chance reaches. It is about 2·N times the gain to be had.
	excess float64
	// leastP is the least p-value of the views.
	leastP float64
	views  int
}

func noRelation() relation { return relation{excess: math.Inf(-1), leastP: 1} }

// p pays for all the views, by Bonferroni's correction.
func (r relation) p() float64 { return min(1, r.leastP*float64(r.views)) }

func (r relation) or(other relation) relation {
	return relation{excess: max(r.excess, other.excess), leastP: min(r.leastP, other.leastP), views: r.views + other.views}
}

// scoreTest is Rao's score test, as a chi-squared statistic.
type scoreTest struct {
	statistic, freedom float64
}

func (t scoreTest) relation() relation {
	if t.freedom < 1 {
		return noRelation()
	}
	null := chance.Moments{Mean: t.freedom, Variance: 2 * t.freedom}
	r := relation{excess: t.statistic - null.Mean - math.Sqrt(null.Variance), leastP: 1, views: 1}
	if r.excess > 0 {
		r.leastP = null.PValue(t.statistic)
	}
	return r
}

// addLevels adds the test of whether the residuals differ between some levels.
func (t *scoreTest) addLevels(levels []residualSum, share float64) {
	var statistic, residual, variance float64
	used := 0
	for i := range levels {
		level := &levels[i]
		if own := level.variance(); own > negligibleWeight {
			statistic += level.residual * level.residual / own
			residual += level.residual
			variance += own
			used++
		}
	}
	if used > 1 {
		t.statistic += share * (statistic - residual*residual/variance)
		t.freedom += share * float64(used-1)
	}
}

// addTrend adds the test of whether the residuals rise or fall along some bins.
func (t *scoreTest) addTrend(bins []residualSum, share float64) {
	var weight, centre float64
	for place := range bins {
		weight += bins[place].weight
		centre += bins[place].weight * float64(place)
	}
	if len(bins) < 2 || weight <= negligibleWeight {
		return
	}
	centre /= weight
	var score residualSum
	for place := range bins {
		bin, distance := &bins[place], float64(place)-centre
		score.add(&residualSum{slope{distance * bin.residual, distance * distance * bin.weight}, distance * distance * bin.squares})
	}
	if variance := score.variance(); variance > negligibleWeight {
		t.statistic += share * score.residual * score.residual / variance
		t.freedom += share
	}
}

// maxInflation bounds a factor that grows unsure as a correlation nears 1.
const maxInflation = 5

// coarseParts is the number of bins in which a curved effect shows without many degrees of freedom.
const coarseParts = 6

// relationTo looks at an input by its levels and, if it is a number, also in coarse bins and as a trend.
//
// It takes the input's correlation with a known one. That part of it is gone from the residuals, so its trend varies
// less by chance, by the variance inflation factor.
func (r *residuals) relationTo(in *input, correlation float64) relation {
	var byLevel, byCoarse, trend scoreTest
	var levels [maxLevels]residualSum
	for _, rows := range r.byContrast {
		clear(levels[:in.Levels])
		for row, code := range in.Codes[:len(rows)] {
			levels[code].add(&rows[row])
		}
		byLevel.addLevels(levels[:in.Levels], r.overlap)
		if !in.Ordered {
			continue
		}
		trend.addTrend(levels[1:in.Levels], r.overlap)
		if in.Levels-1 > coarseParts {
			var coarse [coarseParts + 1]residualSum
			for code, part := range in.coarseCodes(coarseParts) {
				if code < in.Levels {
					coarse[part].add(&levels[code])
				}
			}
			byCoarse.addLevels(coarse[:], r.overlap)
		}
	}
	trend.statistic *= min(1/(1-correlation*correlation), maxInflation)
	return byLevel.relation().or(byCoarse.relation()).or(trend.relation())
}
