package chance

import (
	"math"
	"slices"

	"importances/core/information"
)

// Permutation is the Law for independent rows: every shuffle of the target is as likely as the order seen.
type Permutation struct{}

// Trend follows from the beta law of r² between normal variables.
func (Permutation) Trend(rows, freedom float64) Moments {
	total := rows - 2
	residual := total - freedom
	return Moments{
		Mean:     rows * math.Log(total/residual),
		Variance: 2 * rows * rows * freedom / (total * residual),
	}
}

// Widen has nothing to add.
func (Permutation) Widen(independent Moments, _ float64, _ func() View) Widened {
	return Unwidened(independent)
}

// Within is nil, since there are no groups or periods.
func (Permutation) Within(func() Side) *WithinTest { return nil }

// WithoutTime is the same law.
func (p Permutation) WithoutTime() Law { return p }

// TableProbability is the chance that a shuffle gives exactly this table, by the hypergeometric law of Fisher's exact
// test. No p-value of the table can be less, though an approximation may say so where a few rows decide.
func TableProbability(joint *information.Joint) float64 {
	logFactorial := func(n int32) float64 {
		value, _ := math.Lgamma(float64(n) + 1)
		return value
	}
	logProbability := -logFactorial(int32(joint.N))
	for _, total := range slices.Concat(joint.Features, joint.Targets) {
		logProbability += logFactorial(total)
	}
	for _, cell := range joint.Cells {
		logProbability -= logFactorial(cell.Count)
	}
	return math.Exp(logProbability)
}

// ForTarget gives the permutation null of tables with these class sizes.
func (Permutation) ForTarget(classSizes []int32) TableLaw {
	null := &permutationNull{levels: map[int32]*levelTerms{}}
	placeOfSize := map[int32]int{}
	for _, size := range classSizes {
		if size == 0 {
			continue
		}
		place, seen := placeOfSize[size]
		if !seen {
			place = len(null.classes)
			placeOfSize[size] = place
			null.classes = append(null.classes, equalClasses{size: float64(size)})
		}
		null.classes[place].count++
		null.rows += float64(size)
	}
	return null
}

// permutationNull works out the moments of G without shuffling anything. Chi-squared would be far off wherever
// cells hold only a few rows, so the mean here is exact, and the variance is built from each cell's own law.
type permutationNull struct {
	rows    float64
	classes []equalClasses
	// levels remembers the terms of each size of level.
	levels map[int32]*levelTerms
}

// equalClasses stands for all the classes of one size, which add the same terms.
type equalClasses struct {
	size, count float64
}

// levelTerms is what one value of a feature adds to the moments.
type levelTerms struct {
	Moments
	// slopes holds, by class, the slope of G on the cell's count, less its mean over the level's rows.
	slopes []float64
}

// Moments adds up the terms of the levels, and then allows for the class totals being fixed.
func (null *permutationNull) Moments(levelSizes []int32) Moments {
	var total Moments
	if len(null.classes) == 0 || null.classes[0].size == null.rows {
		return total // with one class, G is always 0
	}
	slopeSums := make([]float64, len(null.classes))
	for _, size := range levelSizes {
		if size == 0 {
			continue
		}
		level := null.termsOf(size)
		n := float64(size)
		// Fixed class totals take away one level's worth of freedom: the finite population correction.
		total = total.Plus(Moments{Mean: level.Mean, Variance: level.Variance * (1 - n/null.rows)})
		for j, slope := range level.slopes {
			slopeSums[j] += n * slope
			total.Variance += n * slope * slope * null.classes[j].size * null.classes[j].count / null.rows
		}
	}
	// They also cancel the part of the slopes that all levels share.
	for j, class := range null.classes {
		total.Variance -= slopeSums[j] * slopeSums[j] / null.rows * class.size * class.count / null.rows
	}
	total.Variance = max(total.Variance, 0)
	return total
}

func (null *permutationNull) termsOf(size int32) *levelTerms {
	if level, known := null.levels[size]; known {
		return level
	}
	level := &levelTerms{slopes: make([]float64, len(null.classes))}
	var loadingSum, loadingSquares, meanSlope float64
	for j, class := range null.classes {
		share := class.size / null.rows
		cell := cellMomentsOf(float64(size), class.size, null.rows)
		level.Mean += class.count * cell.mean
		level.Variance += class.count * cell.residualVariance
		// The cells of a level compete for its rows. The covariance of two of their residuals is about the
		// product of their loadings.
		loading := share / (1 - share) * math.Sqrt(cell.residualVariance)
		loadingSum += class.count * loading
		loadingSquares += class.count * loading * loading
		level.slopes[j] = cell.slope
		meanSlope += class.count * share * cell.slope
	}
	level.Variance += loadingSum*loadingSum - loadingSquares
	for j := range level.slopes {
		level.slopes[j] -= meanSlope
	}
	null.levels[size] = level
	return level
}
