package neighbour

import (
	"math"
	"math/bits"
	"slices"

	"importances/core/internal/kernel"
	"importances/core/table"
)

// blockColumns keeps a tile of a block in the fastest cache, and its 16-bit sums finely stepped.
const blockColumns = 128

func (s *Space) formOf(a *axis) form {
	switch {
	case a.counted() && len(a.Levels) <= 1<<8:
		return labels
	case !a.complete || a.Kind == table.Categorical:
		return mixed
	case !s.euclidean:
		return quantised
	}
	return products
}

// counted reports whether every gap is 0 or 1.
func (a *axis) counted() bool {
	return a.complete && a.weight == 1 && (a.Kind == table.Categorical || a.twoValued)
}

// Cost is the work of one distance, in units of about a 25th of a nanosecond.
func (s *Space) Cost() int {
	cost := 12
	for c := range s.axes {
		cost += [...]int{quantised: 1, labels: 1, products: 2, mixed: 6}[s.formOf(&s.axes[c])]
	}
	return cost
}

// packer builds the blocks of the rows at some positions.
type packer struct {
	*Space
	positions []int32
	// byRow and scratch hold one column's coordinates.
	byRow, scratch []float64
	// rounding is each row's total error from quantising, and size its distance from the centre in float32 blocks.
	rounding, size []float64
}

// NewRuler packs the given rows, in that order. A fine one takes twice as long to measure numbers by Manhattan
// distance, and errs about as little as float32 does.
func (s *Space) NewRuler(rows []int32, finely bool) Ruler {
	n := len(rows)
	p := packer{Space: s, positions: rows, byRow: make([]float64, s.rows), scratch: make([]float64, n), rounding: make([]float64, n), size: make([]float64, n)}
	var groups [mixed + 1][]*axis
	whole := true
	for c := range s.axes {
		f := s.formOf(&s.axes[c])
		if f == quantised && finely {
			f = fine
		}
		groups[f], whole = append(groups[f], &s.axes[c]), whole && s.axes[c].counted()
	}
	// With so few columns, neighbours are nearer than a difference of products can resolve.
	if len(groups[products]) <= 2 {
		groups[mixed], groups[products] = append(groups[mixed], groups[products]...), nil
	}
	out, floats, roundings := Ruler{Squared: s.euclidean, Slack: make([]float32, n)}, 0, 1
	for f, axes := range groups {
		size := blockColumns
		switch {
		case form(f) == labels:
			size *= 2
		case form(f) == fine:
			size *= 4 // adding up the blocks is then the main error
		case form(f) == quantised && len(axes) > 8*blockColumns:
			size /= 2 // rounding errors add up faster than distances spread out
		}
		for some := range slices.Chunk(axes, size) {
			b := p.block(form(f), some)
			if out.Blocks = append(out.Blocks, b); b.Reals != nil {
				floats = max(floats, len(some)+16)
			} else if b.Form == quantised {
				roundings = 2 // of the unit, and of the product
			}
		}
	}
	if whole {
		return out
	}
	// Each float32 operation errs by at most 2^-24 of its result. A row's size is bounded by the query's
	// size and their distance, which leaves a bound in terms of those two.
	epsilon, worst := float64(floats)*0x1p-23, slices.Max(p.rounding)
	for i := range out.Slack {
		out.Slack[i] = float32(p.rounding[i] + worst + 3*epsilon*p.size[i] + 1e-30)
	}
	out.Relative = float32(2*epsilon + float64(len(out.Blocks)-1+roundings)*0x1.1p-24)
	return out
}

func (p *packer) block(f form, axes []*axis) block {
	b := block{Form: f, Columns: kernel.RoundUp(len(axes), kernel.Unroll)}
	switch f {
	case quantised, fine:
		p.quantise(&b, axes)
	case labels:
		b.Columns = kernel.RoundUp((len(axes)+1)/2, kernel.Unroll)
		b.Width = b.Columns
		b.Words = tiles[uint16](&b, len(p.positions))
		for c, a := range axes {
			put(b.Words, b.Width, c/2, p.coordinates(a), uint16(1+c%2*255))
		}
	case products, mixed:
		p.centre(&b, axes)
	}
	return b
}

// coordinates gives a column's by position. It reads the column in order, which is quicker from memory.
func (p *packer) coordinates(a *axis) []float64 {
	byRow, values := a.stretch(p.byRow, 0, p.rows), p.scratch[:len(p.positions)]
	for i, row := range p.positions {
		values[i] = byRow[row]
	}
	return values
}

func tiles[T any](b *block, rows int) []T {
	return make([]T, kernel.RoundUp(rows, kernel.Tile)*b.Width)
}

// put adds multiples of some whole numbers to one column of every tile.
func put[T uint16 | uint32](tiles []T, width, column int, values []float64, times T) {
	for at := column * kernel.Tile; len(values) > 0; at += width * kernel.Tile {
		some := values[:min(kernel.Tile, len(values))]
		cells := tiles[at:][:len(some)]
		for r, v := range some {
			cells[r] += T(int64(v)) * times
		}
		values = values[len(some):]
	}
}

// setReals writes one column of every tile.
func (b *block) setReals(column int, values []float64) {
	for at := column * kernel.Tile; len(values) > 0; at += b.Width * kernel.Tile {
		some := values[:min(kernel.Tile, len(values))]
		cells := b.Reals[at:][:len(some)]
		for r, v := range some {
			cells[r] = float32(v)
		}
		values = values[len(some):]
	}
}

// quantise takes as many steps to a unit as the sums allow. If outliers squeeze the other rows into a few steps,
// it takes the next finer form.
func (p *packer) quantise(b *block, axes []*axis) {
	// Positions are as good as random, so the distances between the first few are typical.
	reach, typical := make([]float64, p.rows), make([]float64, min(len(p.positions)-1, 64))
	for _, a := range axes {
		centre, values := a.centre, a.stretch(p.byRow, 0, p.rows)[:len(reach)]
		for row, v := range values {
			reach[row] += math.Abs(v - centre)
		}
		for i := range typical {
			typical[i] += math.Abs(values[p.positions[i+1]] - values[p.positions[i]])
		}
	}
	slices.Sort(typical)
	span, usual := table.SpanOf(reach), append(typical, 1)[len(typical)*3/4]
	for _, form := range []form{quantised, fine}[b.Form:] {
		most := [...]float64{quantised: math.MaxUint16, fine: math.MaxInt32}[form]
		steps := math.Floor(min((most-float64(len(axes)+1))/(2*span.High), most))
		if form == fine {
			steps = float64(int64(1) << (bits.Len64(uint64(steps)) - 1)) // so that the unit adds no rounding
		}
		if steps*usual >= 40*float64(len(axes)) {
			b.Form, b.Width, b.Unit = form, b.Columns+1, float32(1/steps)
			if form == fine {
				b.Steps = inSteps[uint32](p, b, axes, steps)
			} else {
				b.Words = inSteps[uint16](p, b, axes, steps)
			}
			return
		}
	}
	b.Form = mixed
	p.centre(b, axes)
}

func inSteps[T uint16 | uint32](p *packer, b *block, axes []*axis, steps float64) []T {
	cells, totals, errors := tiles[T](b, len(p.positions)), make([]float64, len(p.positions)), make([]float64, len(p.positions))
	for c, a := range axes {
		values := p.coordinates(a)[:len(totals)]
		for i, v := range values {
			whole := math.Floor(v*steps + 0.5)
			values[i] = whole
			totals[i] += whole
			errors[i] += math.Abs(v*steps - whole)
		}
		put(cells, b.Width, c, values, 1)
	}
	for i, sum := range errors {
		p.rounding[i] += sum/steps + 1e-12
	}
	put(cells, b.Width, b.Columns, totals, 1)
	return cells
}

// centre packs float32 values. Numbers are taken around their mean, where float32 is finest.
func (p *packer) centre(b *block, axes []*axis) {
	if b.Width = b.Columns + 1; b.Form == mixed {
		b.Columns, b.Width = len(axes), len(axes)
	}
	b.Reals = tiles[float32](b, len(p.positions))
	sizes := make([]float64, len(p.positions))
	for c, a := range axes {
		values := p.coordinates(a)[:len(sizes)]
		if a.Kind != table.Categorical {
			p.shift(values, sizes, a)
		}
		b.setReals(c, values)
		if b.Form == mixed {
			b.Caps, b.Fills = append(b.Caps, float32(a.weight)), append(b.Fills, float32(a.fill))
		}
	}
	if b.Form == products {
		b.setReals(b.Columns, sizes)
	}
	for i, size := range sizes {
		p.size[i] += size
	}
}

// shift centres a column and adds its part to each row's size.
func (p *packer) shift(values, sizes []float64, a *axis) {
	centre := a.centre
	for i, v := range values {
		v = float64(float32(v - centre))
		values[i] = v
		if p.euclidean {
			v *= v
		}
		if !math.IsNaN(v) {
			sizes[i] += math.Abs(v)
		}
	}
}
