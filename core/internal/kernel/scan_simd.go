//go:build goexperiment.simd && wasm

package kernel

import (
	"math"
	"simd/archsimd"
	"unsafe"
)

// Distances are not negative, so the scans read them as integers, which order the same way.

func ints(p *[4]int32) i32 { return archsimd.LoadInt32x4Array(p) }

// vectors gives the filter's label, and a mask that flips a match into a pass.
func (f Filter) vectors() (label, flip i32) {
	if f.Others {
		flip = archsimd.BroadcastInt32x4(-1)
	}
	return archsimd.BroadcastInt32x4(f.Label), flip
}

func passes(labels *[4]int32, label, flip i32) i32 {
	return ints(labels).Equal(label).ToInt32x4().Xor(flip)
}

// rowBits holds the bit of each row of a tile.
var rowBits = func() (bits [8][4]int32) {
	for r := range Tile {
		bits[r/4][r%4] = 1 << r
	}
	return bits
}()

// tileInts is a tile of labels, or of distances.
type tileInts = [8][4]int32

func allSet(mask archsimd.Mask32x4) bool {
	halves := mask.ToInt32x4().ToBits().ReshapeToUint64s()
	return halves.GetElem(0)&halves.GetElem(1) == math.MaxUint64
}

func next(distances []float32, labels []int32, filter Filter, limit float32) (at int, rows uint32) {
	most := real32(limit).ToBits().BitsToInt32()
	for ; at < len(distances); at += Tile {
		d := view[tileInts](distances, at)
		d0, d1, d2, d3, d4, d5, d6, d7 := ints(&d[0]), ints(&d[1]), ints(&d[2]), ints(&d[3]), ints(&d[4]), ints(&d[5]), ints(&d[6]), ints(&d[7])
		if allSet(d0.Min(d1).Min(d2.Min(d3)).Min(d4.Min(d5).Min(d6.Min(d7))).Greater(most)) {
			continue
		}
		label, flip := filter.vectors()
		l := view[tileInts](labels, at)
		d0 = passes(&l[0], label, flip).AndNot(d0.Greater(most).ToInt32x4()).And(ints(&rowBits[0]))
		d1 = passes(&l[1], label, flip).AndNot(d1.Greater(most).ToInt32x4()).And(ints(&rowBits[1]))
		d2 = passes(&l[2], label, flip).AndNot(d2.Greater(most).ToInt32x4()).And(ints(&rowBits[2]))
		d3 = passes(&l[3], label, flip).AndNot(d3.Greater(most).ToInt32x4()).And(ints(&rowBits[3]))
		d4 = passes(&l[4], label, flip).AndNot(d4.Greater(most).ToInt32x4()).And(ints(&rowBits[4]))
		d5 = passes(&l[5], label, flip).AndNot(d5.Greater(most).ToInt32x4()).And(ints(&rowBits[5]))
		d6 = passes(&l[6], label, flip).AndNot(d6.Greater(most).ToInt32x4()).And(ints(&rowBits[6]))
		d7 = passes(&l[7], label, flip).AndNot(d7.Greater(most).ToInt32x4()).And(ints(&rowBits[7]))
		if rows = gather(d0.Or(d1).Or(d2.Or(d3)).Or(d4.Or(d5).Or(d6.Or(d7)))); rows != 0 {
			break
		}
	}
	return at, rows
}

func nextOfEach(distances []float32, labels []int32, filter Filter, limits []float32) (at int, rows uint32) {
	for limits = limits[:len(distances)]; at < len(distances); at += Tile {
		d, m := view[tileInts](distances, at), view[tileInts](limits, at)
		d0, d1 := ints(&d[0]).Greater(ints(&m[0])), ints(&d[1]).Greater(ints(&m[1]))
		d2, d3 := ints(&d[2]).Greater(ints(&m[2])), ints(&d[3]).Greater(ints(&m[3]))
		d4, d5 := ints(&d[4]).Greater(ints(&m[4])), ints(&d[5]).Greater(ints(&m[5]))
		d6, d7 := ints(&d[6]).Greater(ints(&m[6])), ints(&d[7]).Greater(ints(&m[7]))
		if allSet(d0.And(d1).And(d2.And(d3)).And(d4.And(d5).And(d6.And(d7)))) {
			continue
		}
		label, flip := filter.vectors()
		l := view[tileInts](labels, at)
		bits := passes(&l[0], label, flip).AndNot(d0.ToInt32x4()).And(ints(&rowBits[0]))
		bits = passes(&l[1], label, flip).AndNot(d1.ToInt32x4()).And(ints(&rowBits[1])).Or(bits)
		bits = passes(&l[2], label, flip).AndNot(d2.ToInt32x4()).And(ints(&rowBits[2])).Or(bits)
		bits = passes(&l[3], label, flip).AndNot(d3.ToInt32x4()).And(ints(&rowBits[3])).Or(bits)
		bits = passes(&l[4], label, flip).AndNot(d4.ToInt32x4()).And(ints(&rowBits[4])).Or(bits)
		bits = passes(&l[5], label, flip).AndNot(d5.ToInt32x4()).And(ints(&rowBits[5])).Or(bits)
		bits = passes(&l[6], label, flip).AndNot(d6.ToInt32x4()).And(ints(&rowBits[6])).Or(bits)
		bits = passes(&l[7], label, flip).AndNot(d7.ToInt32x4()).And(ints(&rowBits[7])).Or(bits)
		if rows = gather(bits); rows != 0 {
			break
		}
	}
	return at, rows
}

// gather joins the bits of four lanes.
func gather(bits i32) uint32 {
	halves := bits.ToBits().ReshapeToUint64s()
	both := halves.GetElem(0) | halves.GetElem(1)
	return uint32(both | both>>32)
}

func bound(distances []float32, labels []int32, filter Filter, k int) float32 {
	filter.Others = !filter.Others // a row that fails gets all bits set, which as a float loses to infinity
	label, flip := filter.vectors()
	none := real32(float32(math.Inf(1)))
	a0, a1, a2, a3, a4, a5, a6, a7 := none, none, none, none, none, none, none, none
	for at := 0; at < len(distances); at += Tile {
		d, l := view[tileInts](distances, at), view[tileInts](labels, at)
		a0 = lesser(a0, ints(&d[0]).Or(passes(&l[0], label, flip)).ToBits().BitsToFloat32())
		a1 = lesser(a1, ints(&d[1]).Or(passes(&l[1], label, flip)).ToBits().BitsToFloat32())
		a2 = lesser(a2, ints(&d[2]).Or(passes(&l[2], label, flip)).ToBits().BitsToFloat32())
		a3 = lesser(a3, ints(&d[3]).Or(passes(&l[3], label, flip)).ToBits().BitsToFloat32())
		a4 = lesser(a4, ints(&d[4]).Or(passes(&l[4], label, flip)).ToBits().BitsToFloat32())
		a5 = lesser(a5, ints(&d[5]).Or(passes(&l[5], label, flip)).ToBits().BitsToFloat32())
		a6 = lesser(a6, ints(&d[6]).Or(passes(&l[6], label, flip)).ToBits().BitsToFloat32())
		a7 = lesser(a7, ints(&d[7]).Or(passes(&l[7], label, flip)).ToBits().BitsToFloat32())
	}
	var least [Tile]float32
	out := view[[8][4]float32](least[:], 0)
	a0.StoreArray(&out[0])
	a1.StoreArray(&out[1])
	a2.StoreArray(&out[2])
	a3.StoreArray(&out[3])
	a4.StoreArray(&out[4])
	a5.StoreArray(&out[5])
	a6.StoreArray(&out[6])
	a7.StoreArray(&out[7])
	// Count, for each minimum, those below it. The k-th least is the greatest with fewer than k.
	var n0, n1, n2, n3, n4, n5, n6, n7 i32
	for _, value := range least {
		v := real32(value)
		n0, n1 = n0.Sub(v.Less(a0).ToInt32x4()), n1.Sub(v.Less(a1).ToInt32x4())
		n2, n3 = n2.Sub(v.Less(a2).ToInt32x4()), n3.Sub(v.Less(a3).ToInt32x4())
		n4, n5 = n4.Sub(v.Less(a4).ToInt32x4()), n5.Sub(v.Less(a5).ToInt32x4())
		n6, n7 = n6.Sub(v.Less(a6).ToInt32x4()), n7.Sub(v.Less(a7).ToInt32x4())
	}
	var kth i32
	wanted := archsimd.BroadcastInt32x4(int32(k))
	kth = kth.Max(a0.ToBits().BitsToInt32().Masked(wanted.Greater(n0)))
	kth = kth.Max(a1.ToBits().BitsToInt32().Masked(wanted.Greater(n1)))
	kth = kth.Max(a2.ToBits().BitsToInt32().Masked(wanted.Greater(n2)))
	kth = kth.Max(a3.ToBits().BitsToInt32().Masked(wanted.Greater(n3)))
	kth = kth.Max(a4.ToBits().BitsToInt32().Masked(wanted.Greater(n4)))
	kth = kth.Max(a5.ToBits().BitsToInt32().Masked(wanted.Greater(n5)))
	kth = kth.Max(a6.ToBits().BitsToInt32().Masked(wanted.Greater(n6)))
	kth = kth.Max(a7.ToBits().BitsToInt32().Masked(wanted.Greater(n7)))
	return math.Float32frombits(uint32(max(kth.GetElem(0), kth.GetElem(1), kth.GetElem(2), kth.GetElem(3))))
}

func insert(sorted []float32, distance float32) {
	x, first := real32(distance).ToBits().BitsToInt32(), unsafe.Pointer(unsafe.SliceData(sorted))
	for at := 4 * (len(sorted) - Unroll); at > 0; at -= 4 * Unroll {
		own := (*[4]int32)(unsafe.Add(first, at))
		ints((*[4]int32)(unsafe.Add(first, at-4))).Max(x).Min(ints(own)).StoreArray(own)
	}
}
