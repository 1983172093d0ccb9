package chance

import (
	"math"
	"math/bits"

	"importances/core/internal/order"
)

// scores is a side as a vector for each row, which is 0 but in one place. A level is its indicator over the root of
// its share, and a value is standardised. With the mean taken off, the vectors have no correlation and unit variance.
type scores struct {
	place []int32
	value []float64
	// mean is the mean vector, and meanSquare its squared length.
	mean       []float64
	meanSquare float64
	// freedom counts the directions in which the vectors vary.
	freedom float64
	// ownProducts remembers the results of productsByUnit, by the address of the units.
	ownProducts map[*int32]*unitProducts
}

func (s *scores) dimensions() int { return len(s.mean) }

// standardise gives the scores of a side on some of its rows, or on all if rows is nil.
func standardise(side Side, rows []int32) *scores {
	if side.Codes != nil {
		return indicatorScores(at(side.Codes, rows), side.Levels)
	}
	return standardScores(at(side.Values, rows))
}

func at[T any](values []T, rows []int32) []T {
	if rows == nil {
		return values
	}
	taken := make([]T, len(rows))
	for i, row := range rows {
		taken[i] = values[row]
	}
	return taken
}

func indicatorScores(codes []int32, levels int) *scores {
	s := &scores{place: make([]int32, len(codes)), value: make([]float64, len(codes)), meanSquare: 1, freedom: -1}
	s.mean = make([]float64, levels+1)
	for row, code := range codes {
		s.place[row] = code + 1
		s.mean[code+1]++
	}
	for place, count := range s.mean {
		s.mean[place] = math.Sqrt(count / float64(len(codes)))
		if count > 0 {
			s.freedom++
		}
	}
	for row, place := range s.place {
		s.value[row] = 1 / s.mean[place]
	}
	return s
}

// standardScores gives a missing value the mean.
func standardScores(values []float64) *scores {
	s := &scores{place: make([]int32, len(values)), value: Centred(values), mean: []float64{0}}
	squares := dot(s.value, s.value)
	if squares > 0 {
		s.freedom = 1
		scaleBy(s.value, math.Sqrt(float64(len(values))/squares))
	}
	return s
}

// Centred returns values less their mean, with 0 for a missing one.
func Centred(values []float64) []float64 {
	var sum, present float64
	for _, value := range values {
		if !math.IsNaN(value) {
			sum += value
			present++
		}
	}
	mean := sum / present
	deviations := make([]float64, len(values))
	for row, value := range values {
		if !math.IsNaN(value) {
			deviations[row] = value - mean
		}
	}
	return deviations
}

func dot(x, y []float64) float64 {
	y = y[:len(x)]
	sum := 0.0
	for i, value := range x {
		sum += value * y[i]
	}
	return sum
}

func scaleBy(values []float64, factor float64) {
	for i := range values {
		values[i] *= factor
	}
}

// unitProducts is a Gram matrix. Each unit has a vector, its part of a test's score, and this holds the dot product
// of every two. Only the entries on and above the diagonal are filled.
type unitProducts struct {
	units   int
	entries []float64
}

func newUnitProducts(units int) *unitProducts {
	return &unitProducts{units: units, entries: make([]float64, units*units)}
}

// add adds so many times the products of some units' vectors, which are given by unit, end to end.
func (p *unitProducts) add(vectors []float64, units []int32, weight float64) {
	width := len(vectors) / p.units
	for i, u := range units {
		first := vectors[int(u)*width:][:width]
		for _, v := range units[:i+1] {
			p.entries[int(min(u, v))*p.units+int(max(u, v))] += weight * dot(first, vectors[int(v)*width:])
		}
	}
}

// diagonal sums the products of each unit with itself.
func (p *unitProducts) diagonal() float64 { return p.sumAtLag(0) }

func (p *unitProducts) sumAtLag(lag int) float64 {
	sum := 0.0
	for u := 0; u+lag < p.units; u++ {
		sum += p.entries[u*p.units+u+lag]
	}
	return sum
}

// total is the squared length of the sum of all the vectors: the test's statistic.
func (p *unitProducts) total() float64 {
	sum := 0.0
	for _, entry := range p.entries {
		sum += entry
	}
	return 2*sum - p.diagonal()
}

func (p *unitProducts) autocorrelation(lag int) float64 {
	diagonal := p.diagonal()
	if diagonal <= 0 {
		return 0
	}
	return p.sumAtLag(lag) / diagonal
}

// centred gives the products of the vectors less their mean.
func (p *unitProducts) centred() *unitProducts {
	units := float64(p.units)
	withMean := make([]float64, p.units)
	for u := range p.units {
		for v := range p.units {
			withMean[u] += p.entries[min(u, v)*p.units+max(u, v)] / units
		}
	}
	meanWithItself := p.total() / (units * units)
	centred := newUnitProducts(p.units)
	for u := range p.units {
		for v := u; v < p.units; v++ {
			centred.entries[u*p.units+v] = p.entries[u*p.units+v] - withMean[u] - withMean[v] + meanWithItself
		}
	}
	return centred
}

// signFlipMoments are those of the total when each unit's vector is as likely to have the opposite sign, as in the
// wild cluster bootstrap. They allow for the one degree of freedom that taking off the means has used.
func (p *unitProducts) signFlipMoments() Moments {
	squares := 0.0
	for u := range p.units {
		offDiagonal := p.entries[u*p.units+u+1 : (u+1)*p.units]
		squares += dot(offDiagonal, offDiagonal)
	}
	// Each pair stands in the total twice, with the same sign.
	return Moments{Mean: p.diagonal(), Variance: 4 * squares}.Times(float64(p.units) / float64(p.units-1))
}

// productsByUnit gives the products of the units' parts of Pearson's statistic for the view.
func (v *View) productsByUnit(units *Partition) *unitProducts {
	products := newUnitProducts(units.Count)
	if v.Given.Count == 0 {
		products.addCrossed(v.Feature.scores(), v.Target.scores(), units.Of)
		return products
	}
	for _, rows := range v.Given.RowsByPart() {
		if len(rows) > 0 {
			products.addCrossed(standardise(v.Feature, rows), standardise(v.Target, rows), at(units.Of, rows))
		}
	}
	return products
}

// productsByUnit gives the products of the units' sums of one side.
func (s *scores) productsByUnit(unitOf []int32, units int) *unitProducts {
	if known := s.ownProducts[&unitOf[0]]; known != nil {
		return known
	}
	products := newUnitProducts(units)
	sums := newUnitSums(units, s, unitOf)
	sums.add(order.Sequence(len(unitOf)), nil)
	sums.moveInto(products, 1/float64(len(unitOf)))
	if s.ownProducts == nil {
		s.ownProducts = map[*int32]*unitProducts{}
	}
	s.ownProducts[&unitOf[0]] = products
	return products
}

// addCrossed takes as a unit's vector the sum, over its rows, of the outer product of the centred scores of x and y.
//
// It goes through the dimensions of x one at a time, and touches only the units that have rows there, so that a
// feature of very many levels stays cheap. The mean of x is taken off at the end: for indicators, that comes to
// subtracting the products of the units' sums of y.
func (p *unitProducts) addCrossed(x, y *scores, unitOf []int32) {
	perRow := 1 / float64(len(unitOf))
	sums := newUnitSums(p.units, y, unitOf)
	byDimension := Partition{Of: x.place, Count: x.dimensions()}
	for _, rows := range byDimension.RowsByPart() {
		sums.add(rows, x.value)
		sums.moveInto(p, perRow)
	}
	if x.meanSquare == 0 {
		return
	}
	for i, product := range y.productsByUnit(unitOf, p.units).entries {
		p.entries[i] -= x.meanSquare * product
	}
}

// unitSums adds up weighted scores by unit, and remembers which units it has touched.
type unitSums struct {
	scores  *scores
	unitOf  []int32
	vectors []float64
	weights []float64
	// touched has a bit for each of up to MaxUnits.
	touched uint64
}

func newUnitSums(units int, of *scores, unitOf []int32) *unitSums {
	return &unitSums{
		scores:  of,
		unitOf:  unitOf,
		vectors: make([]float64, units*of.dimensions()),
		weights: make([]float64, units),
	}
}

// add takes some rows, and weights by row, or nil for weights of 1.
func (s *unitSums) add(rows []int32, weights []float64) {
	unitOf, width := s.unitOf, s.scores.dimensions()
	places, values := s.scores.place[:len(unitOf)], s.scores.value[:len(unitOf)]
	touched := s.touched
	for _, row := range rows {
		unit, weight := int(unitOf[row]), 1.0
		if weights != nil {
			weight = weights[row]
		}
		touched |= 1 << (uint(unit) % MaxUnits)
		s.vectors[unit*width+int(places[row])] += weight * values[row]
		s.weights[unit] += weight
	}
	s.touched = touched
}

// moveInto centres the sums, adds their products, and starts afresh.
func (s *unitSums) moveInto(products *unitProducts, weight float64) {
	width := s.scores.dimensions()
	var memory [MaxUnits]int32
	units := memory[:0]
	for ; s.touched != 0; s.touched &= s.touched - 1 {
		unit := bits.TrailingZeros64(s.touched)
		units = append(units, int32(unit))
		vector := s.vectors[unit*width:][:width]
		for i, mean := range s.scores.mean {
			vector[i] -= s.weights[unit] * mean
		}
	}
	products.add(s.vectors, units, weight)
	for _, unit := range units {
		clear(s.vectors[int(unit)*width:][:width])
		s.weights[unit] = 0
	}
}
