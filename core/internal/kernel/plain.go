package kernel

import (
	"math"
	"slices"
)

func manhattanPlain[T uint16 | uint32](out Panel, tile, queries []T, columns int, unit float32) {
	for q := range out.Queries {
		for r := 0; r < Tile; r += 4 { // as many sums as stay in registers
			var s0, s1, s2, s3 T
			for at := 0; at < columns*Tile; at += Tile {
				a, b := queries[at+q], (*[4]T)(tile[at+r:at+r+4])
				s0, s1, s2, s3 = s0+min(a, b[0]), s1+min(a, b[1]), s2+min(a, b[2]), s3+min(a, b[3])
			}
			for i, sum := range [4]T{s0, s1, s2, s3} {
				out.Distances[q*out.Stride+r+i] += float32(float32(int32(queries[columns*Tile+q]+tile[columns*Tile+r+i]-2*sum)) * unit)
			}
		}
	}
}

func mismatchesPlain(out Panel, tile, queries []uint16, columns int) {
	for q := range out.Queries {
		var sums [Tile]uint32
		for c := range columns {
			a := queries[c*Tile+q]
			for r, b := range (*[Tile]uint16)(tile[c*Tile:]) {
				sums[r] += -uint32(uint8(a^b))>>31 + -uint32((a^b)>>8)>>31
			}
		}
		for r, sum := range sums {
			out.Distances[q*out.Stride+r] += float32(sum)
		}
	}
}

func squaresPlain(out Panel, tile, queries []float32, columns int) {
	for q := range out.Queries {
		for r := 0; r < Tile; r += 4 {
			var s0, s1, s2, s3 float32
			for at := 0; at < columns*Tile; at += Tile {
				a, b := queries[at+q], (*[4]float32)(tile[at+r:at+r+4])
				s0, s1, s2, s3 = s0+float32(a*b[0]), s1+float32(a*b[1]), s2+float32(a*b[2]), s3+float32(a*b[3])
			}
			for i, sum := range [4]float32{s0, s1, s2, s3} {
				out.Distances[q*out.Stride+r+i] += abs32(queries[columns*Tile+q] + tile[columns*Tile+r+i] - (sum + sum))
			}
		}
	}
}

func mixedPlain(out Panel, tile, queries, caps, fills []float32, squared bool) {
	for q := range out.Queries {
		var sums [Tile]float32
		for c := range caps {
			a := queries[c*Tile+q]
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
			out.Distances[q*out.Stride+r] += sum
		}
	}
}

func abs32(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func nextPlain(distances []float32, labels []int32, filter Filter, limit float32) (at int, rows uint32) {
	for ; at < len(distances); at += Tile {
		for r, distance := range distances[at:][:Tile] {
			if distance <= limit && filter.Passes(labels[at+r]) {
				rows |= 1 << r
			}
		}
		if rows != 0 {
			break
		}
	}
	return at, rows
}

func nextOfEachPlain(distances []float32, labels []int32, filter Filter, limits []float32) (at int, rows uint32) {
	for ; at < len(distances); at += Tile {
		for r, limit := range limits[at:][:Tile] {
			if distances[at+r] <= limit && filter.Passes(labels[at+r]) {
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
		if distance < least[i%Tile] && filter.Passes(labels[i]) {
			least[i%Tile] = distance
		}
	}
	slices.Sort(least[:])
	return least[k-1]
}

func insertPlain(sorted []float32, distance float32) {
	at := len(sorted) - 1
	if sorted[at] <= distance {
		return
	}
	for ; sorted[at-1] > distance; at-- {
		sorted[at] = sorted[at-1]
	}
	sorted[at] = distance
}

func (g *Gauge) gap(a, b float64, c int) float64 {
	gap := math.Abs(a - b)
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
		gap := g.gap(a[c], b[c], c)
		if squared {
			gap = float64(gap * gap)
		}
		sums[c%Unroll] += gap
	}
	return (sums[0] + sums[2]) + (sums[1] + sums[3])
}

func (g *Gauge) addGapsPlain(sums, row, rows []float64, others []Other) {
	for c := range sums {
		sum := sums[c]
		for _, other := range others {
			sum += float64(other.Weight * g.gap(row[c], rows[other.At+c], c))
		}
		sums[c] = sum
	}
}

func (g *Gauge) addRatiosPlain(sums, zeros, row, hit, miss, smoothing []float64, weight float64) {
	for c := range sums {
		if below := g.gap(row[c], hit[c], c) + smoothing[c]; below == 0 {
			zeros[c]++
		} else {
			sums[c] += float64(weight * ((g.gap(row[c], miss[c], c) + smoothing[c]) / below))
		}
	}
}
