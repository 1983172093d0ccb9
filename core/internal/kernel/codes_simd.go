//go:build goexperiment.simd && wasm

package kernel

import (
	"math"
	"simd/archsimd"
)

// countCodes counts in bytes, so it takes the rows in batches of 255 and widens each batch's counts.
func countCodes(counts, totals [][Lanes]int32, codes [][Lanes]uint8, rows []int32) {
	totals = totals[:len(counts)]
	var batchCounts [CodesPerPass][Lanes]int8
	// keepMask is zero for the first batch, which clears what counts held before. After that it has all bits set.
	keepMask := int32(0)
	for len(rows) > 0 {
		batch := rows[:min(len(rows), math.MaxUint8)]
		for first := 0; first < len(counts); first += CodesPerPass {
			countPass(&batchCounts, codes, batch, uint8(first))
			keep := archsimd.BroadcastInt32x4(keepMask)
			for i := range batchCounts {
				bytes := archsimd.LoadInt8x16Array(&batchCounts[i]).ToBits()
				low, high := bytes.ExtendLo8ToUint16(), bytes.ExtendHi8ToUint16()
				n0, n1 := low.ExtendLo4ToUint32().BitsToInt32(), low.ExtendHi4ToUint32().BitsToInt32()
				n2, n3 := high.ExtendLo4ToUint32().BitsToInt32(), high.ExtendHi4ToUint32().BitsToInt32()
				count := &counts[first+i]
				storeI32(count[0:], loadI32(count[0:]).And(keep).Add(n0))
				storeI32(count[4:], loadI32(count[4:]).And(keep).Add(n1))
				storeI32(count[8:], loadI32(count[8:]).And(keep).Add(n2))
				storeI32(count[12:], loadI32(count[12:]).And(keep).Add(n3))
				total := &totals[first+i]
				storeI32(total[0:], loadI32(total[0:]).Add(n0))
				storeI32(total[4:], loadI32(total[4:]).Add(n1))
				storeI32(total[8:], loadI32(total[8:]).Add(n2))
				storeI32(total[12:], loadI32(total[12:]).Add(n3))
			}
		}
		rows = rows[len(batch):]
		keepMask = -1
	}
}

// countPass counts CodesPerPass codes, from first on. A true comparison gives -1, so subtracting it counts one.
func countPass(counts *[CodesPerPass][Lanes]int8, codes [][Lanes]uint8, rows []int32, first uint8) {
	code0 := archsimd.BroadcastUint8x16(first)
	code1 := archsimd.BroadcastUint8x16(first + 1)
	code2 := archsimd.BroadcastUint8x16(first + 2)
	code3 := archsimd.BroadcastUint8x16(first + 3)
	code4 := archsimd.BroadcastUint8x16(first + 4)
	var n0, n1, n2, n3, n4 archsimd.Int8x16
	for _, row := range rows {
		x := archsimd.LoadUint8x16Array(&codes[row])
		n0 = n0.Sub(x.Equal(code0).ToInt8x16())
		n1 = n1.Sub(x.Equal(code1).ToInt8x16())
		n2 = n2.Sub(x.Equal(code2).ToInt8x16())
		n3 = n3.Sub(x.Equal(code3).ToInt8x16())
		n4 = n4.Sub(x.Equal(code4).ToInt8x16())
	}
	n0.StoreArray(&counts[0])
	n1.StoreArray(&counts[1])
	n2.StoreArray(&counts[2])
	n3.StoreArray(&counts[3])
	n4.StoreArray(&counts[4])
}
