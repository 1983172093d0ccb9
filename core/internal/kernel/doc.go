// Package kernel holds the vector loops and nothing else. Each has a plain twin, which builds anywhere and
// is the definition of what the loop computes; tests compare the two.
//
// Search kernels work on a tile: Tile rows stored column by column, so that one vector holds one column of
// several rows. They take an even number of queries, stored row by row, and add each query's distances to
// out[query*stride:][:Tile].
//
// Go compiles every branch to a jump through one table in WebAssembly, so the vector loops are unrolled,
// and use pointers to spare the branches of bounds checks.
package kernel

const (
	// Tile is the number of rows in a tile.
	Tile = 32
	// Unroll must divide the number of columns given to a kernel. Pad with zeros.
	Unroll = 4
)

// Filter picks the rows whose label is Label or, with Others, those whose label is not.
type Filter struct {
	Label  int32
	Others bool
}

// Gauge says how the float64 values of two rows differ, column by column.
// The first Plain columns differ by |a-b|, which never exceeds their caps; the rest by min(|a-b|, Caps[c]), or by Fills[c] if either is NaN.
type Gauge struct {
	Plain       int
	Caps, Fills []float64
}
