package neighbour

import (
	"math"
	"slices"

	"importances/core/internal/kernel"
	"importances/core/table"
)

// form is how a block of columns is packed, and so which kernel measures it.
type form uint8

const (
	// quantised holds complete numbers as 16-bit steps, for Manhattan distance.
	quantised form = iota
	// products holds complete numbers as float32 around their mean, for Euclidean distance.
	products
	// labels holds complete categories as 16-bit codes.
	labels
	// mixed holds anything else as float32: gaps, weighted categories, very many levels.
	mixed
)

// block is some columns of every row, in tiles.
type block struct {
	Form form
	// Columns includes padding; Width also counts the total that some forms keep after the columns.
	Columns, Width int
	Words          []uint16
	Reals          []float32
	Unit           float32
	Caps, Fills    []float32
}

// packed is the coarse copy of a Space. The true distance of a row from the one at position p is within
// Slack[p] + Relative*d of the coarse distance d.
type packed struct {
	Blocks   []block
	Squared  bool
	Slack    []float32
	Relative float32
}

// blockColumns keeps a tile of a block in the fastest cache, and its 16-bit sums finely stepped.
const blockColumns = 128

func (s *Space) formOf(a *axis) form {
	switch {
	case !a.complete:
		return mixed
	case a.Kind == table.Categorical && (a.weight != 1 || len(a.Levels) > math.MaxUint16):
		return mixed
	case a.Kind == table.Categorical || a.twoValued && a.weight == 1:
		return labels
	case !s.euclidean:
		return quantised
	}
	return products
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
	// scratch holds one column's coordinates.
	scratch []float64
	// rounding is each row's total error from quantising, and size its distance from the centre in float32 blocks.
	rounding, size []float64
}

func (s *Space) pack(positions []int32) packed {
	n := len(positions)
	p := packer{Space: s, positions: positions, scratch: make([]float64, n), rounding: make([]float64, n), size: make([]float64, n)}
	var groups [mixed + 1][]*axis
	for c := range s.axes {
		f := s.formOf(&s.axes[c])
		groups[f] = append(groups[f], &s.axes[c])
	}
	// With so few columns, neighbours are nearer than a difference of products can resolve.
	if len(groups[products]) <= 2 {
		groups[mixed], groups[products] = append(groups[mixed], groups[products]...), nil
	}
	out := packed{Squared: s.euclidean, Slack: make([]float32, n)}
	for f, axes := range groups {
		size := blockColumns
		if form(f) == quantised && len(axes) > 8*blockColumns {
			size /= 2 // rounding errors add up faster than distances spread out
		}
		for some := range slices.Chunk(axes, size) {
			out.Blocks = append(out.Blocks, p.block(form(f), some))
		}
	}
	if len(groups[labels]) == len(s.axes) {
		return out // whole numbers, so exact
	}
	// Each float32 operation errs by at most 2^-24 of its result. A row's size is bounded by the query's
	// size and their distance, which leaves a bound in terms of those two.
	epsilon := float64(min(len(s.axes), blockColumns)+len(out.Blocks)+16) * 0x1p-23
	worst := slices.Max(p.rounding)
	for i := range out.Slack {
		out.Slack[i] = float32(p.rounding[i] + worst + 3*epsilon*p.size[i] + 1e-30)
	}
	out.Relative = float32(2 * epsilon)
	return out
}

func (p *packer) block(f form, axes []*axis) block {
	b := block{Form: f, Columns: roundUp(len(axes), kernel.Unroll)}
	switch f {
	case quantised:
		steps, fine := p.steps(axes)
		if !fine {
			return p.block(mixed, axes)
		}
		p.quantise(&b, axes, steps)
	case labels:
		b.Width = b.Columns
		b.Words = tiles[uint16](&b, len(p.positions))
		for c, a := range axes {
			put(b.Words, b.Width, c, a.coordinates(p.scratch, p.positions))
		}
	case products, mixed:
		p.centre(&b, axes)
	}
	return b
}

func tiles[T any](b *block, rows int) []T { return make([]T, roundUp(rows, kernel.Tile)*b.Width) }

// put writes one column of every tile.
func put[T uint16 | float32](tiles []T, width, column int, values []float64) {
	for at := column * kernel.Tile; len(values) > 0; at += width * kernel.Tile {
		some := values[:min(kernel.Tile, len(values))]
		cells := tiles[at:][:len(some)]
		for r, v := range some {
			cells[r] = T(v)
		}
		values = values[len(some):]
	}
}

// steps gives the most steps to a unit at which no two rows are 65536 steps apart. They are not fine
// enough if outliers squeeze the other rows into a few steps.
func (p *packer) steps(axes []*axis) (steps float64, fine bool) {
	reach := make([]float64, len(p.positions))
	for _, a := range axes {
		centre := a.centre
		for i, v := range a.coordinates(p.scratch, p.positions)[:len(reach)] {
			reach[i] += math.Abs(v - centre)
		}
	}
	span := table.SpanOf(reach)
	steps = math.Floor(min(float64(math.MaxUint16-len(axes)-1)/(2*span.High), math.MaxUint16))
	return steps, steps*span.Mean >= 24*float64(len(axes))
}

func (p *packer) quantise(b *block, axes []*axis, steps float64) {
	b.Width, b.Unit = b.Columns+1, float32(1/steps)
	b.Words = tiles[uint16](b, len(p.positions))
	totals, errors := make([]float64, len(p.positions)), make([]float64, len(p.positions))
	for c, a := range axes {
		values := a.coordinates(p.scratch, p.positions)[:len(totals)]
		for i, v := range values {
			whole := math.Floor(v*steps + 0.5)
			values[i] = whole
			totals[i] += whole
			errors[i] += math.Abs(v*steps - whole)
		}
		put(b.Words, b.Width, c, values)
	}
	for i, total := range totals {
		totals[i] = float64(int(total) & math.MaxUint16)
		p.rounding[i] += errors[i]/steps + 1e-12
	}
	put(b.Words, b.Width, b.Columns, totals)
}

// centre packs float32 values. Numbers are taken around their mean, where float32 is finest.
func (p *packer) centre(b *block, axes []*axis) {
	if b.Width = b.Columns + 1; b.Form == mixed {
		b.Columns, b.Width = len(axes), len(axes)
	}
	b.Reals = tiles[float32](b, len(p.positions))
	sizes := make([]float64, len(p.positions))
	for c, a := range axes {
		values := a.coordinates(p.scratch, p.positions)[:len(sizes)]
		if a.Kind != table.Categorical {
			p.shift(values, sizes, a)
		}
		put(b.Reals, b.Width, c, values)
		if b.Form == mixed {
			b.Caps, b.Fills = append(b.Caps, float32(a.weight)), append(b.Fills, float32(a.fill))
		}
	}
	if b.Form == products {
		put(b.Reals, b.Width, b.Columns, sizes)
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

// measure adds the block's part of the distances from some queries to the rows of one tile.
func (b *block) measure(out []float32, stride, tile int, queries *block, squared bool) {
	from, to := tile*b.Width*kernel.Tile, (tile+1)*b.Width*kernel.Tile
	switch b.Form {
	case quantised:
		kernel.Manhattan(out, stride, b.Words[from:to], queries.Words, b.Columns, b.Unit)
	case labels:
		kernel.Mismatches(out, stride, b.Words[from:to], queries.Words, b.Columns)
	case products:
		kernel.Squares(out, stride, b.Reals[from:to], queries.Reals, b.Columns)
	case mixed:
		kernel.Mixed(out, stride, b.Reals[from:to], queries.Reals, b.Caps, b.Fills, squared)
	}
}

// extract copies the rows at some positions out of their tiles, one after another.
func extract[T any](dst, tiles []T, width int, positions []int32) []T {
	if tiles == nil {
		return nil
	}
	dst = slices.Grow(dst[:0], width*len(positions))[:width*len(positions)]
	for q, position := range positions {
		cells := tiles[int(position)/kernel.Tile*width*kernel.Tile+int(position)%kernel.Tile:]
		row := dst[q*width:][:width]
		for c := range row {
			row[c] = cells[c*kernel.Tile]
		}
	}
	return dst
}
