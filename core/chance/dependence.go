package chance

import "math"

// Dependence is the Law for rows that come in groups, in time, or both. With no Units, it is Permutation.
//
// Its one mechanism is that of a cluster-robust test. The rows are dealt into a few dozen units that are independent
// of each other. A view's statistic is a sum over all pairs of rows, and what the pairs within one unit add to it is
// no evidence, so that becomes its mean under chance.
type Dependence struct {
	Permutation
	// Units holds one way of dealing the rows for groups, and one for time, as far as the target depends on those.
	Units []Units
	// Strata says what the test within groups and periods takes out first. It is empty if there is no such test.
	Strata Strata
}

// Units is a partition whose parts are independent: each is some whole groups, or a stretch of time.
type Units struct {
	Partition
	// Previous gives the row before each one in its group, or in time, and -1 for the first.
	Previous []int32
	// InTime is set if the units follow each other in time, so that neighbours among them may still be alike.
	InTime bool
}

// MaxUnits bounds the units, since the work grows with their square. More would gain little: a test on 64 is nearly
// as strong as one on any number.
const MaxUnits = 64

// Side is one side of a view: either Codes below Levels, with -1 as a level of its own, or Values, with NaN for missing.
type Side struct {
	Codes  []int32
	Levels int
	Values []float64

	// memory is set by Remembered.
	memory *scores
}

// Remembered gives a side that keeps what is worked out about it, for one that is used in many views.
// Use it on one goroutine.
func (s Side) Remembered() Side {
	s.memory = s.scores()
	return s
}

func (s Side) scores() *scores {
	if s.memory != nil {
		return s.memory
	}
	return standardise(s, nil)
}

// View is the rows behind a statistic.
type View struct {
	Feature, Target Side
	// Given is unset, or the levels within each of which the two sides are compared.
	Given Partition
}

// AlikeDeviations is how far beyond chance rows must be alike for their units to count. It is low, because to
// miss a dependence costs false alarms, and to imagine one only a little power.
const AlikeDeviations = 2

// WithoutTime is the law for the column that is time itself. Its question is whether the target depends on time at
// all, so that must not be taken as given.
func (d *Dependence) WithoutTime() Law {
	rest := &Dependence{}
	for _, units := range d.Units {
		if !units.InTime {
			rest.Units = append(rest.Units, units)
		}
	}
	return rest
}

// Widen adds, to the moments that a statistic g would have on independent rows, what each set of units adds to them.
// A feature whose rows are no more alike within units than between them is as good as shuffled, and adds nothing.
func (d *Dependence) Widen(independent Moments, g float64, rows func() View) Widened {
	null := Unwidened(independent)
	if len(d.Units) == 0 || independent.Variance < negligibleVariance {
		return null
	}
	view := rows()
	view.Feature = view.Feature.Remembered()
	feature := view.Feature.scores()
	for i := range d.Units {
		units := &d.Units[i]
		if !units.areAlikeIn(feature) {
			continue
		}
		products := view.productsByUnit(&units.Partition)
		scale := 1.0
		// The products add up to Pearson's statistic, which is near g but not the same.
		if pearson := products.total(); pearson > independent.Mean {
			scale = g / pearson
		}
		if units.InTime {
			scale *= bartlettFactor(feature.productsByUnit(units.Of, units.Count), view.Target.scores().productsByUnit(units.Of, units.Count))
		}
		null = null.widenedBy(products, scale, independent)
	}
	return null
}

// widenedBy adds what so many times the products of one set of units show.
func (w Widened) widenedBy(products *unitProducts, scale float64, independent Moments) Widened {
	return Widened{
		Test: w.Test.widenedBy(products.signFlipMoments().Times(scale), independent),
		Size: w.Size.widenedBy(products.centred().signFlipMoments().Times(scale), independent),
	}
}

// Times gives the moments of a multiple of the statistic.
func (m Moments) Times(factor float64) Moments {
	return Moments{Mean: factor * m.Mean, Variance: factor * factor * m.Variance}
}

// widenedBy adds what one set of moments has beyond those of independent rows. Adding the excesses of groups and of
// time is two-way clustering (Cameron, Gelbach and Miller 2011).
func (m Moments) widenedBy(dependent, independent Moments) Moments {
	if dependent.Mean <= independent.Mean && dependent.Variance <= independent.Variance {
		return m
	}
	deviation := math.Sqrt(m.Variance) + max(0, math.Sqrt(dependent.Variance)-math.Sqrt(independent.Variance))
	return Moments{Mean: m.Mean + max(0, dependent.Mean-independent.Mean), Variance: deviation * deviation}
}

// Alikeness says by how many normal deviations a side's rows are more alike than chance would have them: within
// units or from one row to the next, whichever shows more.
func (u *Units) Alikeness(of Side) float64 {
	side := of.scores()
	if !u.canCompare(side) {
		return 0
	}
	return max(u.clustering(side), u.serialCorrelation(side))
}

// areAlikeIn reports whether Alikeness reaches AlikeDeviations. The quicker test comes first.
func (u *Units) areAlikeIn(side *scores) bool {
	return u.canCompare(side) && (u.serialCorrelation(side) >= AlikeDeviations || u.clustering(side) >= AlikeDeviations)
}

// canCompare reports whether a side varies, and there are units to compare it between.
func (u *Units) canCompare(side *scores) bool { return side.freedom > 0 && u.Count >= 2 }

// serialCorrelation tests the product of each row's scores with those of the row before. Its variance is no less
// than the products' own, so that one coincidence between two rare values is no evidence.
func (u *Units) serialCorrelation(side *scores) float64 {
	var sum, squares, pairs float64
	for row, previous := range u.Previous {
		if previous < 0 {
			continue
		}
		// This is 1 for rows in the same dimension and otherwise 0, without a branch, which could not be predicted.
		same := float64(uint32(side.place[row]^side.place[previous]-1) >> 31)
		product := same*side.value[row]*side.value[previous] - side.meanSquare
		pairs++
		sum += product
		squares += product * product
	}
	if pairs == 0 {
		return 0
	}
	return sum / math.Sqrt(max(pairs*side.freedom, squares))
}

// bartlettFactor is how many times the variance of a sum of products grows because both series are autocorrelated
// (Bartlett 1935). It takes the products of each series' units with each other.
func bartlettFactor(x, y *unitProducts) float64 {
	factor := 1.0
	// Autocorrelations beyond a quarter of a series are too unsure to use.
	for lag := 1; lag <= max(1, x.units/4); lag++ {
		factor += 2 * x.autocorrelation(lag) * y.autocorrelation(lag)
	}
	return max(1, factor)
}
