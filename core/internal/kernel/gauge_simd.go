//go:build goexperiment.simd && wasm

package kernel

import (
	"simd/archsimd"
	"unsafe"
)

type (
	f64 = archsimd.Float64x2
	// quad is Unroll columns of a row.
	quad = [2][2]float64
)

func pair(p *[2]float64) f64 { return archsimd.LoadFloat64x2Array(p) }

func addPair(sum *[2]float64, x f64) { pair(sum).Add(x).StoreArray(sum) }

// gaps gives |a-b| for four columns.
func gaps(a, b *quad) (low, high f64) {
	return pair(&a[0]).Sub(pair(&b[0])).Abs(), pair(&a[1]).Sub(pair(&b[1])).Abs()
}

// bounded applies the caps and fills of two columns.
func bounded(gap f64, limit, fill *[2]float64) f64 {
	return pair(limit).IfElse(gap.Greater(pair(limit)), gap.IfElse(gap.Equal(gap), pair(fill))) //nolint:gocritic // false only for NaN
}

// octet is two quads, which the loops for plain columns take at a time.
type octet = [4][2]float64

func distance(g *Gauge, a, b []float64, squared bool) float64 {
	var s0, s1 f64
	x, y, fast := view[octet](a, 0), view[octet](b, 0), g.Plain/8
	for range fast {
		d0 := archsimd.LoadFloat64x2Array(&x[0]).Sub(archsimd.LoadFloat64x2Array(&y[0])).Abs()
		d1 := archsimd.LoadFloat64x2Array(&x[1]).Sub(archsimd.LoadFloat64x2Array(&y[1])).Abs()
		d2 := archsimd.LoadFloat64x2Array(&x[2]).Sub(archsimd.LoadFloat64x2Array(&y[2])).Abs()
		d3 := archsimd.LoadFloat64x2Array(&x[3]).Sub(archsimd.LoadFloat64x2Array(&y[3])).Abs()
		if squared {
			d0, d1, d2, d3 = d0.Mul(d0), d1.Mul(d1), d2.Mul(d2), d3.Mul(d3)
		}
		s0, s1 = s0.Add(d0).Add(d2), s1.Add(d1).Add(d3)
		x, y = after(x), after(y)
	}
	for c := 8 * fast; c < len(a); c += Unroll {
		caps, fills := view[quad](g.Caps, c), view[quad](g.Fills, c)
		d0, d1 := gaps(view[quad](a, c), view[quad](b, c))
		d0, d1 = bounded(d0, &caps[0], &fills[0]), bounded(d1, &caps[1], &fills[1])
		if squared {
			d0, d1 = d0.Mul(d0), d1.Mul(d1)
		}
		s0, s1 = s0.Add(d0), s1.Add(d1)
	}
	return total(s0.Add(s1))
}

func total(x f64) float64 { return x.GetElem(0) + x.GetElem(1) }

// addGaps takes a few columns at a time through all the rows, so that their sums stay in registers.
func addGaps(g *Gauge, sums, row, rows []float64, others []Other) {
	plain, complete := min(g.Plain, len(sums)), min(g.Complete, len(sums))
	for c := 0; c < len(sums); c += 2 * Unroll {
		switch first := unsafe.Pointer(&rows[c]); {
		case c+2*Unroll <= plain:
			addPlainGaps(view[octet](sums, c), view[octet](row, c), first, others)
		case c >= plain && c+2*Unroll <= complete:
			addLabelGaps(view[octet](sums, c), view[octet](row, c), first, others)
		default:
			addAnyGaps(view[quad](sums, c), view[quad](row, c), view[quad](g.Caps, c), view[quad](g.Fills, c), first, others)
			c -= Unroll
		}
	}
}

func addPlainGaps(sums, row *octet, rows unsafe.Pointer, others []Other) {
	a0, a1, a2, a3 := pair(&row[0]), pair(&row[1]), pair(&row[2]), pair(&row[3])
	s0, s1, s2, s3 := pair(&sums[0]), pair(&sums[1]), pair(&sums[2]), pair(&sums[3])
	for i := range others {
		x, w := (*octet)(unsafe.Add(rows, 8*others[i].At)), archsimd.BroadcastFloat64x2(others[i].Weight)
		s0 = s0.Add(archsimd.LoadFloat64x2Array(&x[0]).Sub(a0).Abs().Mul(w))
		s1 = s1.Add(archsimd.LoadFloat64x2Array(&x[1]).Sub(a1).Abs().Mul(w))
		s2 = s2.Add(archsimd.LoadFloat64x2Array(&x[2]).Sub(a2).Abs().Mul(w))
		s3 = s3.Add(archsimd.LoadFloat64x2Array(&x[3]).Sub(a3).Abs().Mul(w))
	}
	s0.StoreArray(&sums[0])
	s1.StoreArray(&sums[1])
	s2.StoreArray(&sums[2])
	s3.StoreArray(&sums[3])
}

func addLabelGaps(sums, row *octet, rows unsafe.Pointer, others []Other) {
	a0, a1, a2, a3 := pair(&row[0]), pair(&row[1]), pair(&row[2]), pair(&row[3])
	s0, s1, s2, s3 := pair(&sums[0]), pair(&sums[1]), pair(&sums[2]), pair(&sums[3])
	for i := range others {
		x, w := (*octet)(unsafe.Add(rows, 8*others[i].At)), archsimd.BroadcastFloat64x2(others[i].Weight)
		s0 = s0.Add(w.Masked(archsimd.LoadFloat64x2Array(&x[0]).NotEqual(a0)))
		s1 = s1.Add(w.Masked(archsimd.LoadFloat64x2Array(&x[1]).NotEqual(a1)))
		s2 = s2.Add(w.Masked(archsimd.LoadFloat64x2Array(&x[2]).NotEqual(a2)))
		s3 = s3.Add(w.Masked(archsimd.LoadFloat64x2Array(&x[3]).NotEqual(a3)))
	}
	s0.StoreArray(&sums[0])
	s1.StoreArray(&sums[1])
	s2.StoreArray(&sums[2])
	s3.StoreArray(&sums[3])
}

func addAnyGaps(sums, row, caps, fills *quad, rows unsafe.Pointer, others []Other) {
	s0, s1 := pair(&sums[0]), pair(&sums[1])
	for i := range others {
		d0, d1 := gaps(row, (*quad)(unsafe.Add(rows, 8*others[i].At)))
		w := archsimd.BroadcastFloat64x2(others[i].Weight)
		s0, s1 = s0.Add(w.Mul(bounded(d0, &caps[0], &fills[0]))), s1.Add(w.Mul(bounded(d1, &caps[1], &fills[1])))
	}
	s0.StoreArray(&sums[0])
	s1.StoreArray(&sums[1])
}

func addRatios(g *Gauge, sums, zeros, row, hit, miss, smoothing []float64, weight float64) {
	var zero f64
	w, one := archsimd.BroadcastFloat64x2(weight), archsimd.BroadcastFloat64x2(1)
	s, z, pad := view[quad](sums, 0), view[quad](zeros, 0), view[quad](smoothing, 0)
	x, h, m := view[quad](row, 0), view[quad](hit, 0), view[quad](miss, 0)
	for c, plain := 0, g.Plain; c < len(sums); c += Unroll {
		h0, h1 := gaps(x, h)
		m0, m1 := gaps(x, m)
		if c+Unroll > plain {
			caps, fills := view[quad](g.Caps, c), view[quad](g.Fills, c)
			h0, h1 = bounded(h0, &caps[0], &fills[0]), bounded(h1, &caps[1], &fills[1])
			m0, m1 = bounded(m0, &caps[0], &fills[0]), bounded(m1, &caps[1], &fills[1])
		}
		h0, h1, m0, m1 = h0.Add(pair(&pad[0])), h1.Add(pair(&pad[1])), m0.Add(pair(&pad[0])), m1.Add(pair(&pad[1]))
		addPair(&s[0], w.Mul(m0.Div(h0)).Masked(h0.NotEqual(zero)))
		addPair(&s[1], w.Mul(m1.Div(h1)).Masked(h1.NotEqual(zero)))
		addPair(&z[0], one.Masked(h0.Equal(zero)))
		addPair(&z[1], one.Masked(h1.Equal(zero)))
		s, z, pad, x, h, m = after(s), after(z), after(pad), after(x), after(h), after(m)
	}
}
