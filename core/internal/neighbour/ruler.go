package neighbour

import "importances/core/internal/kernel"

// Ruler is the coarse copy of a Space, with its rows at numbered positions. It can be sent to helpers.
// The true distance of a row from the one at position p is within Slack[p] + Relative*d of the coarse distance d.
// Where both are 0, distances are whole numbers.
type Ruler struct {
	Blocks   []block
	Squared  bool
	Slack    []float32
	Relative float32
}

// form is how a block of columns is packed, and so which kernel measures it.
type form uint8

const (
	// quantised holds complete numbers as 16-bit steps, for Manhattan distance, and fine as 32-bit steps.
	quantised form = iota
	fine
	// products holds complete numbers as float32 around their mean, for Euclidean distance.
	products
	// labels holds complete categories as bytes, two columns to a word.
	labels
	// mixed holds anything else as float32: gaps, weighted categories, many levels.
	mixed
)

// block is some columns of every row, in tiles.
type block struct {
	Form form
	// Columns includes padding; Width also counts the total that some forms keep after the columns.
	Columns, Width int
	Words          []uint16
	Steps          []uint32
	Reals          []float32
	Unit           float32
	Caps, Fills    []float32
}

// Measure fills a panel with the distances from the rows at a position and after it, all in one tile, to those
// at the positions from one to another, in whole tiles.
func (r *Ruler) Measure(out kernel.Panel, position, from, to int) {
	for q := range out.Queries {
		clear(out.Distances[q*out.Stride:][:to-from])
	}
	for i := range r.Blocks {
		b, part := &r.Blocks[i], out
		queries := position/kernel.Tile*kernel.Tile*b.Width + position%kernel.Tile
		for at := from; at < to; at += kernel.Tile {
			switch part.Distances = out.Distances[at-from:]; b.Form {
			case quantised:
				kernel.Manhattan(part, b.Words[at*b.Width:], b.Words[queries:], b.Columns, b.Unit)
			case fine:
				kernel.FineManhattan(part, b.Steps[at*b.Width:], b.Steps[queries:], b.Columns, b.Unit)
			case labels:
				kernel.Mismatches(part, b.Words[at*b.Width:], b.Words[queries:], b.Columns)
			case products:
				kernel.Squares(part, b.Reals[at*b.Width:], b.Reals[queries:], b.Columns)
			case mixed:
				kernel.Mixed(part, b.Reals[at*b.Width:], b.Reals[queries:], b.Caps, b.Fills, r.Squared)
			}
		}
	}
}
