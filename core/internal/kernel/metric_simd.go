//go:build goexperiment.simd && wasm

package kernel

import "simd/archsimd"

// A vector holds two columns. The loops take eight columns at a time where Metric allows a shortcut, and otherwise four.

// absoluteDifferences gives |a-b| for four columns.
func absoluteDifferences(a, b *[4]float64) (first, second f64) {
	return loadF64(a[0:]).Sub(loadF64(b[0:])).Abs(), loadF64(a[2:]).Sub(loadF64(b[2:])).Abs()
}

// capped turns two columns' |a-b| into the Metric's differences.
func capped(absolute, caps, ifMissing f64) f64 {
	filled := absolute.IfElse(absolute.Equal(absolute), ifMissing) //nolint:gocritic // tests for NaN
	return caps.IfElse(absolute.Greater(caps), filled)
}

func distance(m *Metric, a, b []float64, squared bool) float64 {
	// With equal capacities, one bounds check serves both.
	n := len(a)
	a, b = a[:n:n], b[:n:n]
	var s0, s1 f64
	numbersEnd := m.NumbersEnd / 8 * 8
	for c := 0; c < numbersEnd; c += 8 {
		x, y := eightAt(a, c), eightAt(b, c)
		x0 := archsimd.LoadFloat64x2Array((*[2]float64)(x[0:]))
		d0 := x0.Sub(archsimd.LoadFloat64x2Array((*[2]float64)(y[0:]))).Abs()
		x1 := archsimd.LoadFloat64x2Array((*[2]float64)(x[2:]))
		d1 := x1.Sub(archsimd.LoadFloat64x2Array((*[2]float64)(y[2:]))).Abs()
		x2 := archsimd.LoadFloat64x2Array((*[2]float64)(x[4:]))
		d2 := x2.Sub(archsimd.LoadFloat64x2Array((*[2]float64)(y[4:]))).Abs()
		x3 := archsimd.LoadFloat64x2Array((*[2]float64)(x[6:]))
		d3 := x3.Sub(archsimd.LoadFloat64x2Array((*[2]float64)(y[6:]))).Abs()
		if squared {
			d0, d1, d2, d3 = d0.Mul(d0), d1.Mul(d1), d2.Mul(d2), d3.Mul(d3)
		}
		s0, s1 = s0.Add(d0).Add(d2), s1.Add(d1).Add(d3)
	}
	allCaps, allIfMissing := m.Caps[:n:n], m.IfMissing[:n:n]
	for c := numbersEnd; c < n; c += 4 {
		caps, ifMissing := fourAt(allCaps, c), fourAt(allIfMissing, c)
		d0, d1 := absoluteDifferences(fourAt(a, c), fourAt(b, c))
		d0 = capped(d0, loadF64(caps[0:]), loadF64(ifMissing[0:]))
		d1 = capped(d1, loadF64(caps[2:]), loadF64(ifMissing[2:]))
		if squared {
			d0, d1 = d0.Mul(d0), d1.Mul(d1)
		}
		s0, s1 = s0.Add(d0), s1.Add(d1)
	}
	sums := s0.Add(s1)
	return sums.GetElem(0) + sums.GetElem(1)
}

// addDifferences takes a few columns at a time through all the other rows, so that their sums stay in registers.
func addDifferences(m *Metric, sums, row, matrix []float64, others []WeightedRow) {
	n := len(sums)
	// With equal capacities, one bounds check serves both.
	sums, row = sums[:n:n], row[:n:n]
	numbersEnd := min(m.NumbersEnd, n)
	labelsEnd := min(m.LabelsEnd, n)
	for c := 0; c < n; {
		switch {
		case c+8 <= numbersEnd:
			addNumberDifferences(eightAt(sums, c), eightAt(row, c), matrix[c:], others)
			c += 8
		case c >= numbersEnd && c+8 <= labelsEnd:
			addLabelDifferences(eightAt(sums, c), eightAt(row, c), matrix[c:], others)
			c += 8
		default:
			caps, ifMissing := fourAt(m.Caps, c), fourAt(m.IfMissing, c)
			addAnyDifferences(fourAt(sums, c), fourAt(row, c), caps, ifMissing, matrix[c:], others)
			c += 4
		}
	}
}

// addNumberDifferences adds weight * |a-b| for eight columns.
func addNumberDifferences(sums, row *[8]float64, matrix []float64, others []WeightedRow) {
	a0, a1, a2, a3 := loadF64(row[0:]), loadF64(row[2:]), loadF64(row[4:]), loadF64(row[6:])
	s0, s1, s2, s3 := loadF64(sums[0:]), loadF64(sums[2:]), loadF64(sums[4:]), loadF64(sums[6:])
	for i := range others {
		x := eightAt(matrix, others[i].Offset)
		weight := archsimd.BroadcastFloat64x2(others[i].Weight)
		s0 = s0.Add(archsimd.LoadFloat64x2Array((*[2]float64)(x[0:])).Sub(a0).Abs().Mul(weight))
		s1 = s1.Add(archsimd.LoadFloat64x2Array((*[2]float64)(x[2:])).Sub(a1).Abs().Mul(weight))
		s2 = s2.Add(archsimd.LoadFloat64x2Array((*[2]float64)(x[4:])).Sub(a2).Abs().Mul(weight))
		s3 = s3.Add(archsimd.LoadFloat64x2Array((*[2]float64)(x[6:])).Sub(a3).Abs().Mul(weight))
	}
	storeF64(sums[0:], s0)
	storeF64(sums[2:], s1)
	storeF64(sums[4:], s2)
	storeF64(sums[6:], s3)
}

// addLabelDifferences adds the weight where a and b are unequal, for eight columns.
func addLabelDifferences(sums, row *[8]float64, matrix []float64, others []WeightedRow) {
	a0, a1, a2, a3 := loadF64(row[0:]), loadF64(row[2:]), loadF64(row[4:]), loadF64(row[6:])
	s0, s1, s2, s3 := loadF64(sums[0:]), loadF64(sums[2:]), loadF64(sums[4:]), loadF64(sums[6:])
	for i := range others {
		x := eightAt(matrix, others[i].Offset)
		weight := archsimd.BroadcastFloat64x2(others[i].Weight)
		s0 = s0.Add(weight.Masked(archsimd.LoadFloat64x2Array((*[2]float64)(x[0:])).NotEqual(a0)))
		s1 = s1.Add(weight.Masked(archsimd.LoadFloat64x2Array((*[2]float64)(x[2:])).NotEqual(a1)))
		s2 = s2.Add(weight.Masked(archsimd.LoadFloat64x2Array((*[2]float64)(x[4:])).NotEqual(a2)))
		s3 = s3.Add(weight.Masked(archsimd.LoadFloat64x2Array((*[2]float64)(x[6:])).NotEqual(a3)))
	}
	storeF64(sums[0:], s0)
	storeF64(sums[2:], s1)
	storeF64(sums[4:], s2)
	storeF64(sums[6:], s3)
}

// addAnyDifferences adds the weighted differences of four columns of any sort.
func addAnyDifferences(sums, row, caps, ifMissing *[4]float64, matrix []float64, others []WeightedRow) {
	cap0, cap1 := loadF64(caps[0:]), loadF64(caps[2:])
	missing0, missing1 := loadF64(ifMissing[0:]), loadF64(ifMissing[2:])
	s0, s1 := loadF64(sums[0:]), loadF64(sums[2:])
	for i := range others {
		d0, d1 := absoluteDifferences(row, fourAt(matrix, others[i].Offset))
		weight := archsimd.BroadcastFloat64x2(others[i].Weight)
		s0 = s0.Add(weight.Mul(capped(d0, cap0, missing0)))
		s1 = s1.Add(weight.Mul(capped(d1, cap1, missing1)))
	}
	storeF64(sums[0:], s0)
	storeF64(sums[2:], s1)
}

func addRatios(m *Metric, sums, dropped, row, hit, miss, smoothing []float64, weight float64) {
	// With equal capacities, one bounds check serves them all.
	n := len(sums)
	sums, dropped, smoothing = sums[:n:n], dropped[:n:n], smoothing[:n:n]
	row, hit, miss = row[:n:n], hit[:n:n], miss[:n:n]

	var zero f64
	one := archsimd.BroadcastFloat64x2(1)
	weights := archsimd.BroadcastFloat64x2(weight)
	numbersEnd := m.NumbersEnd
	for c := 0; c < n; c += 4 {
		x := fourAt(row, c)
		hit0, hit1 := absoluteDifferences(x, fourAt(hit, c))
		miss0, miss1 := absoluteDifferences(x, fourAt(miss, c))
		if c+4 > numbersEnd {
			caps, ifMissing := fourAt(m.Caps, c), fourAt(m.IfMissing, c)
			cap0, cap1 := loadF64(caps[0:]), loadF64(caps[2:])
			missing0, missing1 := loadF64(ifMissing[0:]), loadF64(ifMissing[2:])
			hit0, hit1 = capped(hit0, cap0, missing0), capped(hit1, cap1, missing1)
			miss0, miss1 = capped(miss0, cap0, missing0), capped(miss1, cap1, missing1)
		}
		added := fourAt(smoothing, c)
		added0, added1 := loadF64(added[0:]), loadF64(added[2:])
		hit0, hit1 = hit0.Add(added0), hit1.Add(added1)
		miss0, miss1 = miss0.Add(added0), miss1.Add(added1)

		sum := fourAt(sums, c)
		addToF64(sum[0:], weights.Mul(miss0.Div(hit0)).Masked(hit0.NotEqual(zero)))
		addToF64(sum[2:], weights.Mul(miss1.Div(hit1)).Masked(hit1.NotEqual(zero)))
		count := fourAt(dropped, c)
		addToF64(count[0:], one.Masked(hit0.Equal(zero)))
		addToF64(count[2:], one.Masked(hit1.Equal(zero)))
	}
}
