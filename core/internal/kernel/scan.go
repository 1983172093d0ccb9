package kernel

import (
	"math"
	"slices"
)

// The kernels of this file pick the near rows out of a list of distances. The distances are in whole tiles and none
// is negative. Each row has a label.

// Filter picks the rows whose label is Label or, with Others, those whose label is not.
type Filter struct {
	Label  int32
	Others bool
}

// Passes reports whether the filter picks a row with this label.
func (f Filter) Passes(label int32) bool { return (label == f.Label) != f.Others }

// NextWithin finds the first tile with a row that passes the filter and is no further than limit. It returns the
// tile's offset and a bit for each such row of the tile. If there is none, it returns len(distances) and no bits.
func NextWithin(distances []float32, labels []int32, filter Filter, limit float32) (at int, rows uint32) {
	return nextWithin(distances, labels, filter, limit)
}

// NextWithinEach is NextWithin with a limit for each row.
func NextWithinEach(distances []float32, labels []int32, filter Filter, limits []float32) (at int, rows uint32) {
	return nextWithinEach(distances, labels, filter, limits)
}

// KthUpperBound is at least the k-th least distance among the rows that pass the filter, for k up to Tile.
// It takes the minimum at each of the Tile places in a tile, and then the k-th least of those minima. For k well
// below Tile that is seldom much too high. It may be infinite.
func KthUpperBound(distances []float32, labels []int32, filter Filter, k int) float32 {
	return kthUpperBound(distances, labels, filter, k)
}

// InsertSorted puts a distance among some that are in ascending order, and drops the greatest.
// The slice holds a zero as a sentinel, and then the distances, whose number is a multiple of Unroll.
func InsertSorted(sorted []float32, distance float32) { insertSorted(sorted, distance) }

func nextWithinPlain(distances []float32, labels []int32, filter Filter, limit float32) (at int, rows uint32) {
	for ; at < len(distances); at += Tile {
		for row, distance := range distances[at:][:Tile] {
			if distance <= limit && filter.Passes(labels[at+row]) {
				rows |= 1 << row
			}
		}
		if rows != 0 {
			break
		}
	}
	return at, rows
}

func nextWithinEachPlain(distances []float32, labels []int32, filter Filter, limits []float32) (at int, rows uint32) {
	for ; at < len(distances); at += Tile {
		for row, limit := range limits[at:][:Tile] {
			if distances[at+row] <= limit && filter.Passes(labels[at+row]) {
				rows |= 1 << row
			}
		}
		if rows != 0 {
			break
		}
	}
	return at, rows
}

func kthUpperBoundPlain(distances []float32, labels []int32, filter Filter, k int) float32 {
	var minima [Tile]float32
	for place := range minima {
		minima[place] = float32(math.Inf(1))
	}
	for row, distance := range distances {
		if distance < minima[row%Tile] && filter.Passes(labels[row]) {
			minima[row%Tile] = distance
		}
	}
	slices.Sort(minima[:])
	return minima[k-1]
}

func insertSortedPlain(sorted []float32, distance float32) {
	at := len(sorted) - 1
	if sorted[at] <= distance {
		return
	}
	for ; sorted[at-1] > distance; at-- {
		sorted[at] = sorted[at-1]
	}
	sorted[at] = distance
}
