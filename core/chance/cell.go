package chance

import (
	"math"

	"importances/core/internal/count"
)

const (
	// largeCell is the expected count from which a Taylor series gives a cell's moments to five digits.
	largeCell = 20
	// tailReach is how far a sum over a cell's counts goes: so many standard deviations past the expected count,
	// and as many rows again for the long tail of a nearly empty cell.
	tailReach = 8
	// negligibleResidual is rounding error, left where the deviance is a straight line in the count.
	negligibleResidual = 1e-12
)

// cellMoments describes one cell's term of G, its Poisson deviance h(x) = 2(x ln(x/λ) - x + λ), where x is the
// cell's count and λ the expected count.
type cellMoments struct {
	mean float64
	// slope is that of the regression of h on x, and residualVariance what the regression leaves.
	slope, residualVariance float64
}

// cell is one class among the rows of one level.
type cell struct {
	levelSize, classSize, rows float64
	// share is the class's share of all rows.
	share                 float64
	expected, logExpected float64
}

func cellMomentsOf(levelSize, classSize, rows float64) cellMoments {
	c := cell{levelSize: levelSize, classSize: classSize, rows: rows, share: classSize / rows}
	c.expected = levelSize * c.share
	if c.expected >= largeCell {
		return c.taylorMoments()
	}
	c.logExpected = math.Log(c.expected)
	slope, residualVariance := c.binomialRegression()
	return cellMoments{mean: c.hypergeometricMean(), slope: slope, residualVariance: residualVariance}
}

// taylorMoments expands the deviance about the expected count, with the hypergeometric law's central moments.
func (c *cell) taylorMoments() cellMoments {
	p, q := c.share, 1-c.share
	variance := c.expected * q * (c.rows - c.levelSize) / (c.rows - 1)
	thirdMoment := variance * (q - p) * (c.rows - 2*c.levelSize) / (c.rows - 2)
	dispersion := variance / c.expected
	return cellMoments{
		mean:             dispersion + (dispersion*dispersion/2-thirdMoment/(3*c.expected))/c.expected,
		residualVariance: 2 * q * q * (1 + q/(3*c.expected)),
	}
}

func (c *cell) deviance(x float64) float64 {
	return 2 * (count.XLogX(int32(x)) - x*c.logExpected - x + c.expected)
}

// highestCount is the last count whose probability matters.
func (c *cell) highestCount() float64 {
	return min(math.Floor(c.expected+tailReach*math.Sqrt(c.expected)+tailReach), c.levelSize)
}

// hypergeometricMean is the exact mean of the deviance. Each probability follows from the one before.
func (c *cell) hypergeometricMean() float64 {
	lowest := max(0, c.levelSize+c.classSize-c.rows)
	highest := min(c.highestCount(), c.classSize)
	var totalWeight, sum float64
	weight := 1.0
	for x := lowest; x <= highest; x++ {
		totalWeight += weight
		sum += weight * c.deviance(x)
		weight *= (c.levelSize - x) * (c.classSize - x) / ((x + 1) * (c.rows - c.levelSize - c.classSize + x + 1))
	}
	return sum / totalWeight
}

// binomialRegression regresses the deviance on the count. It takes the levels as independent, which makes the
// count binomial.
func (c *cell) binomialRegression() (slope, residualVariance float64) {
	p, q := c.share, 1-c.share
	highest := c.highestCount()
	var totalWeight, sum, squares, products float64
	weight := 1.0
	for x := 0.0; x <= highest; x++ {
		deviance := c.deviance(x)
		totalWeight += weight
		sum += weight * deviance
		squares += weight * deviance * deviance
		products += weight * deviance * (x - c.expected)
		weight *= (c.levelSize - x) / (x + 1) * p / q
	}
	mean := sum / totalWeight
	covariance := products / totalWeight
	slope = covariance / (c.expected * q)
	residualVariance = squares/totalWeight - mean*mean - slope*covariance
	if residualVariance < negligibleResidual {
		residualVariance = 0
	}
	return slope, residualVariance
}
