//go:build goexperiment.simd && wasm

package kernel

import (
	"math"
	"simd/archsimd"
)

// Distances are not negative, so their bits order as they do. The scans compare them as integers, which is quicker.
// A tile's rows fill eight vectors, numbered 0 to 7.

func loadBits(distances []float32) i32 { return loadF32(distances).ToBits().BitsToInt32() }

// vectors gives the filter's label in every lane, and a mask that has all bits set if a match is to be inverted.
func (f Filter) vectors() (label, invert i32) {
	if f.Others {
		invert = archsimd.BroadcastInt32x4(-1)
	}
	return archsimd.BroadcastInt32x4(f.Label), invert
}

// passes sets all bits in the lanes of those of four labels that pass a filter.
func passes(labels []int32, label, invert i32) i32 {
	return loadI32(labels).Equal(label).ToInt32x4().Xor(invert)
}

// rowBits holds the bit of each row of a tile.
var rowBits = func() (bits [Tile]int32) {
	for row := range Tile {
		bits[row] = 1 << row
	}
	return bits
}()

func allTrue(mask archsimd.Mask32x4) bool {
	halves := mask.ToInt32x4().ToBits().ReshapeToUint64s()
	return halves.GetElem(0)&halves.GetElem(1) == math.MaxUint64
}

// orLanes joins the bits of four lanes.
func orLanes(bits i32) uint32 {
	halves := bits.ToBits().ReshapeToUint64s()
	both := halves.GetElem(0) | halves.GetElem(1)
	return uint32(both | both>>32)
}

// nextWithin reads a tile's labels only if one of its rows is near enough, which is rare.
func nextWithin(distances []float32, labels []int32, filter Filter, limit float32) (at int, rows uint32) {
	limits := archsimd.BroadcastFloat32x4(limit).ToBits().BitsToInt32()
	for ; at < len(distances); at += Tile {
		d := tileAt(distances, at)
		d0, d1, d2, d3 := loadBits(d[0:]), loadBits(d[4:]), loadBits(d[8:]), loadBits(d[12:])
		d4, d5, d6, d7 := loadBits(d[16:]), loadBits(d[20:]), loadBits(d[24:]), loadBits(d[28:])
		least := d0.Min(d1).Min(d2.Min(d3)).Min(d4.Min(d5).Min(d6.Min(d7)))
		if allTrue(least.Greater(limits)) {
			continue
		}
		label, invert := filter.vectors()
		l := tileAt(labels, at)
		bits := passes(l[0:], label, invert).AndNot(d0.Greater(limits).ToInt32x4()).And(loadI32(rowBits[0:]))
		bits = passes(l[4:], label, invert).AndNot(d1.Greater(limits).ToInt32x4()).And(loadI32(rowBits[4:])).Or(bits)
		bits = passes(l[8:], label, invert).AndNot(d2.Greater(limits).ToInt32x4()).And(loadI32(rowBits[8:])).Or(bits)
		bits = passes(l[12:], label, invert).AndNot(d3.Greater(limits).ToInt32x4()).And(loadI32(rowBits[12:])).Or(bits)
		bits = passes(l[16:], label, invert).AndNot(d4.Greater(limits).ToInt32x4()).And(loadI32(rowBits[16:])).Or(bits)
		bits = passes(l[20:], label, invert).AndNot(d5.Greater(limits).ToInt32x4()).And(loadI32(rowBits[20:])).Or(bits)
		bits = passes(l[24:], label, invert).AndNot(d6.Greater(limits).ToInt32x4()).And(loadI32(rowBits[24:])).Or(bits)
		bits = passes(l[28:], label, invert).AndNot(d7.Greater(limits).ToInt32x4()).And(loadI32(rowBits[28:])).Or(bits)
		rows = orLanes(bits)
		if rows != 0 {
			break
		}
	}
	return at, rows
}

func nextWithinEach(distances []float32, labels []int32, filter Filter, limits []float32) (at int, rows uint32) {
	// With equal capacities, one bounds check serves both.
	n := len(distances)
	distances, limits = distances[:n:n], limits[:n:n]
	for ; at < n; at += Tile {
		d := tileAt(distances, at)
		limit := tileAt(limits, at)
		far0 := loadBits(d[0:]).Greater(loadBits(limit[0:]))
		far1 := loadBits(d[4:]).Greater(loadBits(limit[4:]))
		far2 := loadBits(d[8:]).Greater(loadBits(limit[8:]))
		far3 := loadBits(d[12:]).Greater(loadBits(limit[12:]))
		far4 := loadBits(d[16:]).Greater(loadBits(limit[16:]))
		far5 := loadBits(d[20:]).Greater(loadBits(limit[20:]))
		far6 := loadBits(d[24:]).Greater(loadBits(limit[24:]))
		far7 := loadBits(d[28:]).Greater(loadBits(limit[28:]))
		if allTrue(far0.And(far1).And(far2.And(far3)).And(far4.And(far5).And(far6.And(far7)))) {
			continue
		}
		label, invert := filter.vectors()
		l := tileAt(labels, at)
		bits := passes(l[0:], label, invert).AndNot(far0.ToInt32x4()).And(loadI32(rowBits[0:]))
		bits = passes(l[4:], label, invert).AndNot(far1.ToInt32x4()).And(loadI32(rowBits[4:])).Or(bits)
		bits = passes(l[8:], label, invert).AndNot(far2.ToInt32x4()).And(loadI32(rowBits[8:])).Or(bits)
		bits = passes(l[12:], label, invert).AndNot(far3.ToInt32x4()).And(loadI32(rowBits[12:])).Or(bits)
		bits = passes(l[16:], label, invert).AndNot(far4.ToInt32x4()).And(loadI32(rowBits[16:])).Or(bits)
		bits = passes(l[20:], label, invert).AndNot(far5.ToInt32x4()).And(loadI32(rowBits[20:])).Or(bits)
		bits = passes(l[24:], label, invert).AndNot(far6.ToInt32x4()).And(loadI32(rowBits[24:])).Or(bits)
		bits = passes(l[28:], label, invert).AndNot(far7.ToInt32x4()).And(loadI32(rowBits[28:])).Or(bits)
		rows = orLanes(bits)
		if rows != 0 {
			break
		}
	}
	return at, rows
}

func kthUpperBound(distances []float32, labels []int32, filter Filter, k int) float32 {
	// A row that passes the opposite filter gets all its bits set. That is a NaN, which is never the minimum.
	opposite := Filter{Label: filter.Label, Others: !filter.Others}
	label, invert := opposite.vectors()
	inf := archsimd.BroadcastFloat32x4(float32(math.Inf(1)))
	m0, m1, m2, m3, m4, m5, m6, m7 := inf, inf, inf, inf, inf, inf, inf, inf
	for at := 0; at < len(distances); at += Tile {
		d := tileAt(distances, at)
		l := tileAt(labels, at)
		m0 = minByBits(m0, loadBits(d[0:]).Or(passes(l[0:], label, invert)).ToBits().BitsToFloat32())
		m1 = minByBits(m1, loadBits(d[4:]).Or(passes(l[4:], label, invert)).ToBits().BitsToFloat32())
		m2 = minByBits(m2, loadBits(d[8:]).Or(passes(l[8:], label, invert)).ToBits().BitsToFloat32())
		m3 = minByBits(m3, loadBits(d[12:]).Or(passes(l[12:], label, invert)).ToBits().BitsToFloat32())
		m4 = minByBits(m4, loadBits(d[16:]).Or(passes(l[16:], label, invert)).ToBits().BitsToFloat32())
		m5 = minByBits(m5, loadBits(d[20:]).Or(passes(l[20:], label, invert)).ToBits().BitsToFloat32())
		m6 = minByBits(m6, loadBits(d[24:]).Or(passes(l[24:], label, invert)).ToBits().BitsToFloat32())
		m7 = minByBits(m7, loadBits(d[28:]).Or(passes(l[28:], label, invert)).ToBits().BitsToFloat32())
	}
	var minima [Tile]float32
	storeF32(minima[0:], m0)
	storeF32(minima[4:], m1)
	storeF32(minima[8:], m2)
	storeF32(minima[12:], m3)
	storeF32(minima[16:], m4)
	storeF32(minima[20:], m5)
	storeF32(minima[24:], m6)
	storeF32(minima[28:], m7)

	// Rank the minima, by counting for each those below it. A true comparison gives -1.
	var n0, n1, n2, n3, n4, n5, n6, n7 i32
	for _, minimum := range minima {
		v := archsimd.BroadcastFloat32x4(minimum)
		n0, n1 = n0.Sub(v.Less(m0).ToInt32x4()), n1.Sub(v.Less(m1).ToInt32x4())
		n2, n3 = n2.Sub(v.Less(m2).ToInt32x4()), n3.Sub(v.Less(m3).ToInt32x4())
		n4, n5 = n4.Sub(v.Less(m4).ToInt32x4()), n5.Sub(v.Less(m5).ToInt32x4())
		n6, n7 = n6.Sub(v.Less(m6).ToInt32x4()), n7.Sub(v.Less(m7).ToInt32x4())
	}

	// The k-th least is the greatest with fewer than k below it.
	var kth i32
	wanted := archsimd.BroadcastInt32x4(int32(k))
	kth = kth.Max(m0.ToBits().BitsToInt32().Masked(wanted.Greater(n0)))
	kth = kth.Max(m1.ToBits().BitsToInt32().Masked(wanted.Greater(n1)))
	kth = kth.Max(m2.ToBits().BitsToInt32().Masked(wanted.Greater(n2)))
	kth = kth.Max(m3.ToBits().BitsToInt32().Masked(wanted.Greater(n3)))
	kth = kth.Max(m4.ToBits().BitsToInt32().Masked(wanted.Greater(n4)))
	kth = kth.Max(m5.ToBits().BitsToInt32().Masked(wanted.Greater(n5)))
	kth = kth.Max(m6.ToBits().BitsToInt32().Masked(wanted.Greater(n6)))
	kth = kth.Max(m7.ToBits().BitsToInt32().Masked(wanted.Greater(n7)))
	return math.Float32frombits(uint32(max(kth.GetElem(0), kth.GetElem(1), kth.GetElem(2), kth.GetElem(3))))
}

// insertSorted sets sorted[i] to min(sorted[i], max(sorted[i-1], distance)), from the end backwards. That is an
// insertion with no branch on the values. It is called for every admission, so it must stay small enough to inline.
func insertSorted(sorted []float32, distance float32) {
	x := archsimd.BroadcastFloat32x4(distance).ToBits()
	for end := len(sorted); end > Unroll; end -= Unroll {
		own := (*[4]float32)(sorted[end-4 : end])
		previous := archsimd.LoadFloat32x4Array((*[4]float32)(sorted[end-5 : end-1])).ToBits()
		previous.Max(x).Min(archsimd.LoadFloat32x4Array(own).ToBits()).BitsToFloat32().StoreArray(own)
	}
}
