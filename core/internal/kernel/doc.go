// Package kernel holds the vector (SIMD) loops and nothing else.
//
// Each loop has a plain twin, which builds anywhere and defines what the loop computes. A file such as scan.go
// documents some kernels and holds their twins, scan_simd.go holds their WebAssembly vector forms, and the tests
// require the two to agree to the bit. That is why the twins convert each product to its own type: the conversion
// stops the compiler from fusing it with an addition, which rounds differently.
//
// The vector loops are unrolled by hand, because calls and branches are slow in Go's WebAssembly. All their memory
// accesses are bounds-checked.
package kernel

const (
	// Tile is the number of rows in a tile. A tile stores its rows column by column, so that one vector holds one
	// column of several rows. With 32 rows, a uint32 has a bit for each.
	Tile = 32
	// Unroll is the number of columns, and of queries, that a loop takes at a time. Pad them with zeros to a
	// multiple of it.
	Unroll = 4
)

// RoundUp gives a count with its padding: the least multiple of step that is n or more.
func RoundUp(n, step int) int { return (n + step - 1) / step * step }
