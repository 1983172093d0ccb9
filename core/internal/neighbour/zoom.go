package neighbour

import (
	"math"

	"importances/core/table"
)

// zoom enlarges the coarse coordinates where a far-out row has squeezed the others into a tiny part of their range.
// Their differences would otherwise underflow float32, and leave every row in doubt.
type zoom struct {
	// factor is a power of two, and so changes no order of distances.
	factor float64
	// ceiling is a power of two at which a coordinate is clipped, so that no distance overflows.
	ceiling float64
}

const (
	// Where the usual coordinate is below leastUsualCoordinate, squared differences come near what float32 cannot hold.
	leastUsualCoordinate = 1e-15
	// mostDistance leaves room below the largest float32 for the sums within a kernel.
	mostDistance = 1e37
)

// zoom lifts the least squeezed of the numeric axes to about leastUsualCoordinate.
func (s *Space) zoom() zoom {
	usual := 0.0
	for c := range s.axes {
		a := &s.axes[c]
		if a.Kind != table.Categorical && !a.differsByZeroOrOne() {
			usual = max(usual, a.centre)
		}
	}
	if usual == 0 || usual > leastUsualCoordinate {
		return zoom{factor: 1, ceiling: 1}
	}
	ceiling := mostDistance / float64(len(s.axes))
	if s.euclidean {
		ceiling = math.Sqrt(ceiling)
	}
	factor := min(leastUsualCoordinate/usual, math.MaxFloat64)
	return zoom{factor: powerOfTwoBelow(factor), ceiling: powerOfTwoBelow(ceiling)}
}

func powerOfTwoBelow(x float64) float64 {
	_, exponent := math.Frexp(x)
	return math.Ldexp(1, exponent-1)
}

func (z zoom) enlarges() bool { return z.factor > 1 }

func (z zoom) apply(coordinate float64) float64 { return min(coordinate*z.factor, z.ceiling) }

// applyToAll keeps the codes of categories apart, since only the cap on their differences may be clipped.
func (z zoom) applyToAll(coordinates []float64, kind table.Kind) {
	if !z.enlarges() {
		return
	}
	step := z.apply(1)
	for i, coordinate := range coordinates {
		if kind == table.Categorical {
			coordinates[i] = coordinate * step
		} else {
			coordinates[i] = z.apply(coordinate)
		}
	}
}

// reliableBelow is a distance below which clipping has had no part in any distance from a row near the centre.
// Such a row is within a quarter of the ceiling from it, and a clipped one is at the ceiling.
func (z zoom) reliableBelow(squared bool) float64 {
	switch {
	case z.factor <= z.ceiling:
		return math.Inf(1)
	case squared:
		return (z.ceiling / 4) * (z.ceiling / 4)
	}
	return z.ceiling / 4
}
