package kernel

// Manhattan adds unit times the sum of |a-b|, which must be below 65536.
// After its columns, each row holds their sum (modulo 65536), because
// |a-b| = a + b - 2 min(a,b) leaves one minimum and one addition for each gap.
func Manhattan(out Panel, tile, queries []uint16, columns int, unit float32) {
	manhattan(out, tile, queries, columns, unit)
}

// FineManhattan is Manhattan on 32 bits, for sums below 2^31.
func FineManhattan(out Panel, tile, queries []uint32, columns int, unit float32) {
	fineManhattan(out, tile, queries, columns, unit)
}

// Mismatches adds the number of bytes that differ, in fewer than 256 columns.
func Mismatches(out Panel, tile, queries []uint16, columns int) {
	mismatches(out, tile, queries, columns)
}

// Squares adds the sum of (a-b)², as |a|² + |b|² - 2 a·b.
// After its columns, each row holds the sum of their squares.
func Squares(out Panel, tile, queries []float32, columns int) {
	squares(out, tile, queries, columns)
}

// Mixed adds the sum of min(|a-b|, caps[c]), with fills[c] where either is NaN, or the sum of their squares.
// No fill may exceed its cap. It takes any number of columns.
func Mixed(out Panel, tile, queries, caps, fills []float32, squared bool) {
	mixed(out, tile, queries, caps, fills, squared)
}

// Next finds the first tile with a row that passes the filter and is within limit. It returns the tile's
// offset and a bit for each such row, or no bits at the end. Distances are whole tiles, and not negative.
func Next(distances []float32, labels []int32, filter Filter, limit float32) (at int, rows uint32) {
	return next(distances, labels, filter, limit)
}

// NextOfEach is Next with a limit for each row.
func NextOfEach(distances []float32, labels []int32, filter Filter, limits []float32) (at int, rows uint32) {
	return nextOfEach(distances, labels, filter, limits)
}

// Bound is at least the k-th least distance of the rows that pass the filter, and for k well below Tile
// seldom much more: it is the k-th least of the minima at each place in a tile. It may be infinite.
func Bound(distances []float32, labels []int32, filter Filter, k int) float32 {
	return bound(distances, labels, filter, k)
}

// Insert puts a distance among some that are in order, and drops the greatest. The slice holds a zero and then
// the distances, in whole multiples of Unroll.
func Insert(sorted []float32, distance float32) { insert(sorted, distance) }

// Distance is the sum of the gaps between two rows, or of their squares.
func (g *Gauge) Distance(a, b []float64, squared bool) float64 { return distance(g, a, b, squared) }

// AddGaps adds to sums each column's weighted gaps from one row to some others, which lie in rows.
// It takes as many columns as there are sums.
func (g *Gauge) AddGaps(sums, row, rows []float64, others []Other) {
	addGaps(g, sums, row, rows, others)
}

// AddRatios adds weight times (gap to miss + smoothing) / (gap to hit + smoothing) to sums.
// Where the denominator is zero it adds one to zeros instead.
func (g *Gauge) AddRatios(sums, zeros, row, hit, miss, smoothing []float64, weight float64) {
	addRatios(g, sums, zeros, row, hit, miss, smoothing, weight)
}
