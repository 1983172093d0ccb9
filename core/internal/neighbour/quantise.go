package neighbour

import (
	"slices"

	"importances/core/table"
)

// Precision is the least number of bits to which numbers are quantised for Manhattan distance.
type Precision int

const (
	// Bits16 is quickest. A block whose outliers would make it too coarse gets more bits.
	Bits16 Precision = iota
	// Bits32 takes twice as long to measure, and errs about as little as float32 does.
	Bits32
)

const (
	// byteLevels is the number of categories that a byte tells apart.
	byteLevels = 1 << 8
	// blockColumns keeps one tile of a block in the first-level cache, and leaves 16-bit sums with fine steps.
	blockColumns = 128
	// Past manyColumns, rounding errors add up faster than distances spread out, so fixed16 takes smaller blocks.
	// The value is a judgement: smaller blocks are slower to measure, but leave fewer rows in doubt.
	manyColumns = 8 * blockColumns
	// With up to fewEuclideanColumns, neighbours are too near for |a|² + |b|² - 2 a·b to resolve in float32.
	fewEuclideanColumns = 2
)

// preferredEncoding is the quickest that suits an axis.
func (s *Space) preferredEncoding(a *axis) encoding {
	switch {
	case a.differsByZeroOrOne() && len(a.Levels) <= byteLevels:
		return byteCodes
	case !a.complete || a.Kind == table.Categorical:
		return cappedFloats
	case s.euclidean:
		return centredFloats
	}
	return fixed16
}

// Costs are the rough relative times of the vector kernels, in units of one fixed16 column of one distance.
// They are constants, so that a sample whose size they set is the same on every machine.
const (
	// costPerNanosecond turns a cost into a rough time.
	costPerNanosecond = 25
	// distanceOverhead is the cost of storing and scanning a distance, whatever its columns.
	distanceOverhead = 12
)

var columnCosts = [encodingCount]int{fixed16: 1, byteCodes: 1, centredFloats: 2, cappedFloats: 6}

// DistanceCost is the work of one coarse distance, in units of about a 25th of a nanosecond.
func DistanceCost(columns []table.Column, geometry Geometry) int {
	s := Space{axes: newAxes(columns, geometry.Weights), euclidean: geometry.Euclidean}
	return s.distanceCost()
}

func (s *Space) distanceCost() int {
	cost := distanceOverhead
	for c := range s.axes {
		cost += columnCosts[s.preferredEncoding(&s.axes[c])]
	}
	return cost
}

// Quantise copies the given rows, in that order.
func (s *Space) Quantise(rows []int32, precision Precision) QuantisedRows {
	e := newEncoder(s, rows)
	out := QuantisedRows{Squared: s.euclidean, AbsoluteError: make([]float32, len(rows))}
	out.ReliableBelow = float32(e.zoom.reliableBelow(s.euclidean))
	for preferred, axes := range s.axesByEncoding(precision, e.zoom) {
		for some := range slices.Chunk(axes, blockSize(encoding(preferred), len(axes))) {
			out.Blocks = append(out.Blocks, e.encode(encoding(preferred), some))
		}
	}
	if !s.hasWholeDistances() {
		out.boundErrors(e)
	}
	return out
}

func (s *Space) axesByEncoding(precision Precision, z zoom) (axes [encodingCount][]*axis) {
	for c := range s.axes {
		a := &s.axes[c]
		preferred := s.preferredEncoding(a)
		if preferred == fixed16 && precision == Bits32 {
			preferred = fixed32
		}
		if z.enlarges() && preferred != centredFloats {
			preferred = cappedFloats // only floats can be enlarged
		}
		axes[preferred] = append(axes[preferred], a)
	}
	if len(axes[centredFloats]) <= fewEuclideanColumns {
		axes[cappedFloats] = append(axes[cappedFloats], axes[centredFloats]...)
		axes[centredFloats] = nil
	}
	return axes
}

// blockSize is the number of axes in a block, when so many have its encoding.
func blockSize(e encoding, axes int) int {
	switch {
	case e == byteCodes:
		return 2 * blockColumns // two axes share a column
	case e == fixed32:
		return 4 * blockColumns // the steps are so fine that adding up the blocks is the main error
	case e == fixed16 && axes > manyColumns:
		return blockColumns / 2
	}
	return blockColumns
}

// hasWholeDistances reports whether a distance only counts columns, and so is exact in float32.
func (s *Space) hasWholeDistances() bool {
	for c := range s.axes {
		if !s.axes[c].differsByZeroOrOne() {
			return false
		}
	}
	return true
}

const (
	// unitRoundoff is the most that a float32 operation errs by, as a share of its result.
	unitRoundoff = 0x1p-24
	// roundoffWithMargin is a sixteenth more, which covers the products of such errors.
	roundoffWithMargin = unitRoundoff * 17 / 16
	// extraFloatOperations is a generous count of those that a block of floats takes besides one for each column.
	extraFloatOperations = 16
	// underflowError covers float32 results too small to keep their relative precision. It also keeps an
	// AbsoluteError above 0, which would say that distances are exact.
	underflowError = 1e-39
)

// boundErrors sets the error bounds, by the usual forward analysis: n operations err by about n unit roundoffs.
//
// Fixed point errs by the rounding of the two rows, of which the other's is at most the worst of all rows.
// A block of floats errs by up to floatError times the two rows' norms. The other row's norm is at most twice the
// query's plus twice their distance, which gives the factors 3 and 2.
func (r *QuantisedRows) boundErrors(e *encoder) {
	floatOperations := 0
	if e.mostFloatAxes > 0 {
		floatOperations = e.mostFloatAxes + extraFloatOperations
	}
	blockRoundings := 1 // of turning a block's sum into a float32
	if slices.ContainsFunc(r.Blocks, func(b block) bool { return b.Encoding == fixed16 }) {
		blockRoundings = 2 // of the unit, and of the product with it
	}
	floatError := float64(floatOperations) * (2 * unitRoundoff)
	worstRounding := slices.Max(e.roundingErrors)
	for i := range r.AbsoluteError {
		r.AbsoluteError[i] = float32(e.roundingErrors[i] + worstRounding + 3*floatError*e.norms[i] + underflowError)
		if e.norms[i] >= float64(r.ReliableBelow) {
			r.AbsoluteError[i] = r.ReliableBelow // the row may itself be clipped, so that all its neighbours are in doubt
		}
	}
	additions := len(r.Blocks) - 1
	r.RelativeError = float32(2*floatError + float64(additions+blockRoundings)*roundoffWithMargin)
}
