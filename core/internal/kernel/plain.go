package kernel

import (
	"math"
	"slices"
)

func manhattanPlain(out []float32, stride int, tile, queries []uint16, columns int, unit float32) {
	for q := 0; len(queries) > 0; q, queries = q+1, queries[columns+1:] {
		var sums [Tile]uint16
		for c, a := range queries[:columns] {
			for r, b := range (*[Tile]uint16)(tile[c*Tile:]) {
				sums[r] += min(a, b)
			}
		}
		for r, total := range tile[columns*Tile:][:Tile] {
			out[q*stride+r] += float32(float32(queries[columns]+total-2*sums[r]) * unit)
		}
	}
}

func mismatchesPlain(out []float32, stride int, tile, queries []uint16, columns int) {
	for q := 0; len(queries) > 0; q, queries = q+1, queries[columns:] {
		var sums [Tile]uint32
		for c, a := range queries[:columns] {
			for r, b := range (*[Tile]uint16)(tile[c*Tile:]) {
				sums[r] += -uint32(a^b) >> 31
			}
		}
		for r, sum := range sums {
			out[q*stride+r] += float32(sum)
		}
	}
}

func squaresPlain(out []float32, stride int, tile, queries []float32, columns int) {
	for q := 0; len(queries) > 0; q, queries = q+1, queries[columns+1:] {
		var sums [Tile]float32
		for c, a := range queries[:columns] {
			for r, b := range (*[Tile]float32)(tile[c*Tile:]) {
				sums[r] += float32(a * b)
			}
		}
		for r, norm := range tile[columns*Tile:][:Tile] {
			out[q*stride+r] += abs32(queries[columns] + norm - (sums[r] + sums[r]))
		}
	}
}

func mixedPlain(out []float32, stride int, tile, queries, caps, fills []float32, squared bool) {
	for q := 0; len(queries) > 0; q, queries = q+1, queries[len(caps):] {
		var sums [Tile]float32
		for c, a := range queries[:len(caps)] {
			for r, b := range (*[Tile]float32)(tile[c*Tile:]) {
				gap := abs32(a - b)
				if gap > caps[c] {
					gap = caps[c]
				} else if !(gap <= caps[c]) {
					gap = fills[c]
				}
				if squared {
					gap = float32(gap * gap)
				}
				sums[r] += gap
			}
		}
		for r, sum := range sums {
			out[q*stride+r] += sum
		}
	}
}

func abs32(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func nextPlain(distances []float32, labels []int32, filter Filter, limit float32) (at int, rows uint32) {
	for ; at < len(distances); at += Tile {
		for r, distance := range distances[at:][:Tile] {
			if distance <= limit && (labels[at+r] == filter.Label) != filter.Others {
				rows |= 1 << r
			}
		}
		if rows != 0 {
			break
		}
	}
	return at, rows
}

func boundPlain(distances []float32, labels []int32, filter Filter, k int) float32 {
	var least [Tile]float32
	for r := range least {
		least[r] = float32(math.Inf(1))
	}
	for i, distance := range distances {
		if distance < least[i%Tile] && (labels[i] == filter.Label) != filter.Others {
			least[i%Tile] = distance
		}
	}
	slices.Sort(least[:])
	return least[k-1]
}

func (g *Gauge) gap(a, b []float64, c int) float64 {
	gap := math.Abs(a[c] - b[c])
	switch {
	case c < g.Plain || gap <= g.Caps[c]:
		return gap
	case gap > g.Caps[c]:
		return g.Caps[c]
	}
	return g.Fills[c]
}

func (g *Gauge) distancePlain(a, b []float64, squared bool) float64 {
	var sums [Unroll]float64
	for c := range a {
		gap := g.gap(a, b, c)
		if squared {
			gap = float64(gap * gap)
		}
		sums[c%Unroll] += gap
	}
	return (sums[0] + sums[2]) + (sums[1] + sums[3])
}

func (g *Gauge) distancesPlain(out [][4]float64, four, many []float64) {
	width := len(g.Caps)
	for row := range out {
		for q := range 4 {
			out[row][q] = distance(g, four[q*width:][:width], many[row*width:][:width], false)
		}
	}
}

func (g *Gauge) addGapsPlain(sums, a, b []float64, weight float64) {
	for c := range sums {
		sums[c] += float64(weight * g.gap(a, b, c))
	}
}

func (g *Gauge) addRatiosPlain(sums, zeros, row, hit, miss, smoothing []float64, weight float64) {
	for c := range sums {
		if below := g.gap(row, hit, c) + smoothing[c]; below == 0 {
			zeros[c]++
		} else {
			sums[c] += float64(weight * ((g.gap(row, miss, c) + smoothing[c]) / below))
		}
	}
}
