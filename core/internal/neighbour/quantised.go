package neighbour

import "importances/core/internal/kernel"

// QuantisedRows is a compact copy of a Space's rows, by position, on which coarse distances are measured.
// It can be sent to helpers.
//
// If a row's coarse distance from the one at position p is d, its true distance is within
// AbsoluteError[p] + RelativeError*d of that. Where both are 0, distances are whole numbers.
type QuantisedRows struct {
	Blocks []block
	// Squared is set for squared Euclidean distances.
	Squared       bool
	AbsoluteError []float32
	// A distance of ReliableBelow or more may be far too small. It is infinite unless a zoom has clipped some rows.
	ReliableBelow float32
	RelativeError float32
}

// encoding is how a block of columns is stored, and so which kernel measures it.
// Blocks are added up in this order.
type encoding uint8

const (
	// fixed16 and fixed32 hold complete numbers in fixed point, for Manhattan distance.
	fixed16 encoding = iota
	fixed32
	// centredFloats holds complete numbers as float32 less their centre, for Euclidean distance.
	centredFloats
	// byteCodes holds complete categories as bytes, two to a uint16.
	byteCodes
	// cappedFloats holds anything else as float32: missing values, weighted categories, many levels.
	cappedFloats

	encodingCount
)

// block is some columns of every row, in the kernels' tiles.
type block struct {
	Encoding encoding
	// Columns includes padding. Width also counts the column of totals that some kernels need.
	Columns, Width int
	// One of these holds the tiles.
	Uint16s []uint16
	Uint32s []uint32
	Floats  []float32
	// Unit is the size of one step in fixed point.
	Unit float32
	// Caps and IfMissing are those of kernel.CappedDifferences.
	Caps, IfMissing []float32
}

// Measure fills a panel with coarse distances. Its queries are the rows from a position on, all in one tile.
// They are measured against the rows at the positions from one up to another, which are whole tiles.
func (r *QuantisedRows) Measure(out kernel.Panel, position, from, to int) {
	for query := range out.Queries {
		clear(out.Distances[query*out.Stride:][:to-from])
	}
	placeInTile := position % kernel.Tile
	part := out
	for i := range r.Blocks {
		b := &r.Blocks[i]
		queries := (position-placeInTile)*b.Width + placeInTile
		for first := from; first < to; first += kernel.Tile {
			part.Distances = out.Distances[first-from:]
			tile := first * b.Width
			switch b.Encoding {
			case fixed16:
				kernel.Manhattan16(part, b.Uint16s[tile:], b.Uint16s[queries:], b.Columns, b.Unit)
			case fixed32:
				kernel.Manhattan32(part, b.Uint32s[tile:], b.Uint32s[queries:], b.Columns, b.Unit)
			case byteCodes:
				kernel.Hamming(part, b.Uint16s[tile:], b.Uint16s[queries:], b.Columns)
			case centredFloats:
				kernel.SquaredEuclidean(part, b.Floats[tile:], b.Floats[queries:], b.Columns)
			case cappedFloats:
				kernel.CappedDifferences(part, b.Floats[tile:], b.Floats[queries:], b.Caps, b.IfMissing, r.Squared)
			}
		}
	}
}
