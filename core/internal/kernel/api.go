package kernel

// Manhattan adds unit times the sum of |a-b|, which must be below 65536.
// After its columns, each row and each query holds their sum (modulo 65536), because
// |a-b| = a + b - 2 min(a,b) leaves one minimum and one addition for each gap.
func Manhattan(out []float32, stride int, tile, queries []uint16, columns int, unit float32) {
	manhattan(out, stride, tile, queries, columns, unit)
}

// Mismatches adds the number of columns that differ.
func Mismatches(out []float32, stride int, tile, queries []uint16, columns int) {
	mismatches(out, stride, tile, queries, columns)
}

// Squares adds the sum of (a-b)², as |a|² + |b|² - 2 a·b.
// After its columns, each row and each query holds the sum of their squares.
func Squares(out []float32, stride int, tile, queries []float32, columns int) {
	squares(out, stride, tile, queries, columns)
}

// Mixed adds the sum of min(|a-b|, caps[c]), with fills[c] where either is NaN, or the sum of their squares.
// No fill may exceed its cap. It takes any number of columns.
func Mixed(out []float32, stride int, tile, queries, caps, fills []float32, squared bool) {
	mixed(out, stride, tile, queries, caps, fills, squared)
}

// Next finds the first tile with a row that passes the filter and is within limit. It returns the tile's
// offset and a bit for each such row, or no bits at the end. Distances are whole tiles, and not negative.
func Next(distances []float32, labels []int32, filter Filter, limit float32) (at int, rows uint32) {
	return next(distances, labels, filter, limit)
}

// Bound is at least the k-th least distance of the rows that pass the filter, and for k well below Tile
// seldom much more: it is the k-th least of the minima at each place in a tile. It may be infinite.
func Bound(distances []float32, labels []int32, filter Filter, k int) float32 {
	return bound(distances, labels, filter, k)
}

// Distance is the sum of the gaps between two rows, or of their squares.
func (g *Gauge) Distance(a, b []float64, squared bool) float64 { return distance(g, a, b, squared) }

// Distances writes the Manhattan Distance from each of four rows, given end to end, to each of many.
func (g *Gauge) Distances(out [][4]float64, four, many []float64) { distances(g, out, four, many) }

// AddGaps adds weight times each column's gap to sums.
func (g *Gauge) AddGaps(sums, a, b []float64, weight float64) { addGaps(g, sums, a, b, weight) }

// AddRatios adds weight times (gap to miss + smoothing) / (gap to hit + smoothing) to sums.
// Where the denominator is zero it adds one to zeros instead.
func (g *Gauge) AddRatios(sums, zeros, row, hit, miss, smoothing []float64, weight float64) {
	addRatios(g, sums, zeros, row, hit, miss, smoothing, weight)
}
