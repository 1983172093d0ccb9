//go:build goexperiment.simd && wasm

package kernel

import "simd/archsimd"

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

func distances(g *Gauge, out [][4]float64, four, many []float64) {
	width := len(g.Caps)
	if g.Plain < width {
		g.distancesPlain(out, four, many)
		return
	}
	x := view[quad](many, 0)
	for row := range out {
		var a0, a1, b0, b1, c0, c1, d0, d1 f64
		a, b, c, d := view[quad](four, 0), view[quad](four, width), view[quad](four, 2*width), view[quad](four, 3*width)
		for range width / Unroll {
			x0, x1 := archsimd.LoadFloat64x2Array(&x[0]), archsimd.LoadFloat64x2Array(&x[1])
			a0 = a0.Add(archsimd.LoadFloat64x2Array(&a[0]).Sub(x0).Abs())
			a1 = a1.Add(archsimd.LoadFloat64x2Array(&a[1]).Sub(x1).Abs())
			b0 = b0.Add(archsimd.LoadFloat64x2Array(&b[0]).Sub(x0).Abs())
			b1 = b1.Add(archsimd.LoadFloat64x2Array(&b[1]).Sub(x1).Abs())
			c0 = c0.Add(archsimd.LoadFloat64x2Array(&c[0]).Sub(x0).Abs())
			c1 = c1.Add(archsimd.LoadFloat64x2Array(&c[1]).Sub(x1).Abs())
			d0 = d0.Add(archsimd.LoadFloat64x2Array(&d[0]).Sub(x0).Abs())
			d1 = d1.Add(archsimd.LoadFloat64x2Array(&d[1]).Sub(x1).Abs())
			x, a, b, c, d = after(x), after(a), after(b), after(c), after(d)
		}
		out[row] = [4]float64{total(a0.Add(a1)), total(b0.Add(b1)), total(c0.Add(c1)), total(d0.Add(d1))}
	}
}

func total(x f64) float64 { return x.GetElem(0) + x.GetElem(1) }

func addGaps(g *Gauge, sums, a, b []float64, weight float64) {
	w, fast := archsimd.BroadcastFloat64x2(weight), g.Plain/8
	s, x, y := view[octet](sums, 0), view[octet](a, 0), view[octet](b, 0)
	for range fast {
		archsimd.LoadFloat64x2Array(&x[0]).Sub(archsimd.LoadFloat64x2Array(&y[0])).Abs().Mul(w).Add(archsimd.LoadFloat64x2Array(&s[0])).StoreArray(&s[0])
		archsimd.LoadFloat64x2Array(&x[1]).Sub(archsimd.LoadFloat64x2Array(&y[1])).Abs().Mul(w).Add(archsimd.LoadFloat64x2Array(&s[1])).StoreArray(&s[1])
		archsimd.LoadFloat64x2Array(&x[2]).Sub(archsimd.LoadFloat64x2Array(&y[2])).Abs().Mul(w).Add(archsimd.LoadFloat64x2Array(&s[2])).StoreArray(&s[2])
		archsimd.LoadFloat64x2Array(&x[3]).Sub(archsimd.LoadFloat64x2Array(&y[3])).Abs().Mul(w).Add(archsimd.LoadFloat64x2Array(&s[3])).StoreArray(&s[3])
		s, x, y = after(s), after(x), after(y)
	}
	if 8*fast == len(sums) {
		return
	}
	t, u, v := view[quad](sums, 8*fast), view[quad](a, 8*fast), view[quad](b, 8*fast)
	caps, fills := view[quad](g.Caps, 8*fast), view[quad](g.Fills, 8*fast)
	for range (len(sums) - 8*fast) / Unroll {
		d0, d1 := gaps(u, v)
		addPair(&t[0], w.Mul(bounded(d0, &caps[0], &fills[0])))
		addPair(&t[1], w.Mul(bounded(d1, &caps[1], &fills[1])))
		t, u, v, caps, fills = after(t), after(u), after(v), after(caps), after(fills)
	}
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
