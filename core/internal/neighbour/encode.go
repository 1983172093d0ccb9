package neighbour

import (
	"math"
	"math/bits"
	"slices"

	"importances/core/internal/kernel"
	"importances/core/table"
)

// encoder builds the blocks of a QuantisedRows, and gathers what the bounds on its error need.
type encoder struct {
	space *Space
	// rows gives the row at each position.
	rows []int32
	// byRow and byPosition are buffers for one axis's coordinates.
	byRow, byPosition []float64

	// roundingErrors holds, by position, the sum of a row's errors from rounding to fixed point.
	roundingErrors []float64
	// norms holds, by position, a row's distance from the centre in the blocks of floats.
	norms []float64
	// mostFloatAxes is the size of the largest block of floats.
	mostFloatAxes int
	zoom          zoom
}

func newEncoder(s *Space, rows []int32) *encoder {
	return &encoder{
		space:          s,
		rows:           rows,
		zoom:           s.zoom(),
		byRow:          make([]float64, s.rows),
		byPosition:     make([]float64, len(rows)),
		roundingErrors: make([]float64, len(rows)),
		norms:          make([]float64, len(rows)),
	}
}

// encode makes a block in the preferred encoding, or in a slower one if that is too coarse for these axes.
func (e *encoder) encode(preferred encoding, axes []*axis) block {
	switch preferred {
	case fixed16, fixed32:
		return e.encodeNumbers(preferred, axes)
	case byteCodes:
		return e.encodeBytes(axes)
	}
	return e.encodeFloats(preferred, axes)
}

// coordinates gives an axis's by position, in a buffer that the next call reuses.
// It first reads the column in its own order, which is quicker from memory.
func (e *encoder) coordinates(a *axis) []float64 {
	byRow := a.coordinates(e.byRow, 0, e.space.rows)
	byPosition := e.byPosition[:len(e.rows)]
	for position, row := range e.rows {
		byPosition[position] = byRow[row]
	}
	return byPosition
}

// encodeBytes puts even axes in the low bytes of the columns, and odd ones in the high bytes.
func (e *encoder) encodeBytes(axes []*axis) block {
	columns := kernel.RoundUp((len(axes)+1)/2, kernel.Unroll)
	b := block{Encoding: byteCodes, Columns: columns, Width: columns}
	b.Uint16s = newTiles[uint16](b.Width, len(e.rows))
	for i, a := range axes {
		placeValue := uint16(1) << (8 * (i % 2))
		addToColumn(b.Uint16s, b.Width, i/2, e.coordinates(a), placeValue)
	}
	return b
}

const (
	// minStepsPerAxis is the least number of fixed-point steps by which two rows must usually differ on each axis.
	// A difference errs by up to one step, so this is 2.5% at worst. The value is a judgement: with fewer steps, so
	// many rows are in doubt that a slower encoding is quicker overall.
	minStepsPerAxis = 40
	// sampledPairs is the number of distances from which the usual one is estimated.
	sampledPairs = 64
	// float64Error covers the rounding of the float64 arithmetic in one block.
	float64Error = 1e-12
)

// encodeNumbers takes the first encoding, from the preferred one on, that resolves the usual distance. Outliers can
// squeeze the other rows into a few steps of fixed16, and even of fixed32.
func (e *encoder) encodeNumbers(preferred encoding, axes []*axis) block {
	radius, usualDistance := e.spread(axes)
	columns := kernel.RoundUp(len(axes), kernel.Unroll)
	for fixed := preferred; fixed <= fixed32; fixed++ {
		steps := stepsPerUnit(fixed, len(axes), radius)
		if steps*usualDistance < minStepsPerAxis*float64(len(axes)) {
			continue
		}
		b := block{Encoding: fixed, Columns: columns, Width: columns + 1, Unit: float32(1 / steps)}
		if fixed == fixed16 {
			b.Uint16s = toFixedPoint[uint16](e, &b, axes, steps)
		} else {
			b.Uint32s = toFixedPoint[uint32](e, &b, axes, steps)
		}
		return b
	}
	return e.encodeFloats(cappedFloats, axes)
}

// spread gives two Manhattan distances over some axes: the greatest of any row from the centre, and the usual
// one between two rows, which is the median of those in a sample that are not 0.
func (e *encoder) spread(axes []*axis) (radius, usualDistance float64) {
	fromCentre := make([]float64, e.space.rows)
	// Positions are as good as random, so the distances between the first few are a fair sample.
	sample := make([]float64, min(len(e.rows)-1, sampledPairs))
	for _, a := range axes {
		centre := a.centre
		values := a.coordinates(e.byRow, 0, e.space.rows)[:len(fromCentre)]
		for row, v := range values {
			fromCentre[row] += math.Abs(v - centre)
		}
		for i := range sample {
			sample[i] += math.Abs(values[e.rows[i+1]] - values[e.rows[i]])
		}
	}
	radius = table.SpanOf(fromCentre).High
	slices.Sort(sample)
	for len(sample) > 0 && sample[0] == 0 {
		sample = sample[1:]
	}
	if len(sample) == 0 {
		return radius, 1
	}
	return radius, sample[len(sample)/2]
}

// stepsPerUnit is as many as the kernel's sums have room for. No distance exceeds twice the radius, and rounding
// adds at most one step for each axis.
func stepsPerUnit(fixed encoding, axes int, radius float64) float64 {
	greatestSum := float64(math.MaxUint16)
	if fixed == fixed32 {
		greatestSum = math.MaxInt32
	}
	steps := math.Floor(min((greatestSum-float64(axes+1))/(2*radius), greatestSum))
	if fixed == fixed32 {
		// Round down to a power of two, so that multiplying by the unit is exact.
		return float64(int64(1) << (bits.Len64(uint64(steps)) - 1))
	}
	return steps
}

// toFixedPoint gives a block's tiles, with each coordinate rounded to the nearest step, and each row's total last.
func toFixedPoint[T uint16 | uint32](e *encoder, b *block, axes []*axis, steps float64) []T {
	tiles := newTiles[T](b.Width, len(e.rows))
	totals := make([]float64, len(e.rows))
	stepErrors := make([]float64, len(e.rows))
	for c, a := range axes {
		values := e.coordinates(a)[:len(totals)]
		for i, v := range values {
			rounded := math.Floor(v*steps + 0.5)
			values[i] = rounded
			totals[i] += rounded
			stepErrors[i] += math.Abs(v*steps - rounded)
		}
		addToColumn(tiles, b.Width, c, values, 1)
	}
	addToColumn(tiles, b.Width, b.Columns, totals, 1)
	for i, sum := range stepErrors {
		e.roundingErrors[i] += sum/steps + float64Error
	}
	return tiles
}

// encodeFloats makes a block of centredFloats or cappedFloats.
func (e *encoder) encodeFloats(floats encoding, axes []*axis) block {
	b := block{Encoding: floats, Columns: len(axes), Width: len(axes)}
	if floats == centredFloats {
		b.Columns = kernel.RoundUp(len(axes), kernel.Unroll)
		b.Width = b.Columns + 1
	}
	b.Floats = newTiles[float32](b.Width, len(e.rows))
	norms := make([]float64, len(e.rows))
	for c, a := range axes {
		values := e.coordinates(a)
		e.zoom.applyToAll(values, a.Kind)
		if a.Kind != table.Categorical {
			centre(values, norms, e.zoom.apply(a.centre), e.space.euclidean)
		}
		setColumn(b.Floats, b.Width, c, values)
		if floats == cappedFloats {
			b.Caps = append(b.Caps, float32(e.zoom.apply(a.weight)))
			b.IfMissing = append(b.IfMissing, float32(e.zoom.apply(a.ifMissing)))
		}
	}
	if floats == centredFloats {
		setColumn(b.Floats, b.Width, b.Columns, norms)
	}
	for i, norm := range norms {
		e.norms[i] += norm
	}
	e.mostFloatAxes = max(e.mostFloatAxes, len(axes))
	return b
}

// centre subtracts a usual value from some values, since float32 is finest near zero, and rounds them to float32.
// It adds each one's magnitude, or its square, to its row's norm.
func centre(values, norms []float64, usual float64, squared bool) {
	norms = norms[:len(values)]
	for i, v := range values {
		v = float64(float32(v - usual))
		values[i] = v
		if squared {
			v *= v
		}
		if !math.IsNaN(v) {
			norms[i] += math.Abs(v)
		}
	}
}

func newTiles[T any](width, rows int) []T {
	return make([]T, kernel.RoundUp(rows, kernel.Tile)*width)
}

// addToColumn adds a multiple of some whole numbers, one for each position, to one column of the tiles.
// The sums wrap around, as the kernels expect.
func addToColumn[T uint16 | uint32](tiles []T, width, column int, values []float64, multiple T) {
	for at := column * kernel.Tile; len(values) > 0; at += width * kernel.Tile {
		some := values[:min(kernel.Tile, len(values))]
		cells := tiles[at:][:len(some)]
		for i, v := range some {
			cells[i] += T(int64(v)) * multiple
		}
		values = values[len(some):]
	}
}

// setColumn writes some values, one for each position, to one column of the tiles.
func setColumn(tiles []float32, width, column int, values []float64) {
	for at := column * kernel.Tile; len(values) > 0; at += width * kernel.Tile {
		some := values[:min(kernel.Tile, len(values))]
		cells := tiles[at:][:len(some)]
		for i, v := range some {
			cells[i] = float32(v)
		}
		values = values[len(some):]
	}
}
