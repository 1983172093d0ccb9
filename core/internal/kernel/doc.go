// Package kernel holds the vector loops and nothing else. Each has a plain twin, which builds anywhere and
// is the definition of what the loop computes; tests compare the two.
//
// Search kernels work on a tile: Tile rows stored column by column, so that one vector holds one column of
// several rows. They measure it from some queries, which are rows of another tile: the slice starts at the first.
//
// The vector loops are unrolled, and use pointers to spare the branches of bounds checks.
package kernel

const (
	// Tile is the number of rows in a tile.
	Tile = 32
	// Unroll must divide the numbers of columns and of queries given to a kernel. Pad with zeros.
	Unroll = 4
)

// RoundUp gives a count with its padding: the least multiple of step that is n or more.
func RoundUp(n, step int) int { return (n + step - 1) / step * step }

// Panel is where a search kernel adds the distances from each query: Distances[query*Stride:][:Tile].
type Panel struct {
	Distances       []float32
	Stride, Queries int
}

// Filter picks the rows whose label is Label or, with Others, those whose label is not.
type Filter struct {
	Label  int32
	Others bool
}

// Passes reports whether the filter picks a row with this label.
func (f Filter) Passes(label int32) bool { return (label == f.Label) != f.Others }

// Gauge says how the float64 values of two rows differ, column by column.
// They differ by min(|a-b|, Caps[c]), or by Fills[c] if either is NaN.
type Gauge struct {
	// The first Plain columns never reach past their caps, and those from there up to Complete hold whole
	// numbers with a cap of 1. None of these holds NaN.
	Plain, Complete int
	Caps, Fills     []float64
}

// Other is a row, by the place of its first column, and the weight of the gaps to it.
type Other struct {
	At     int
	Weight float64
}
