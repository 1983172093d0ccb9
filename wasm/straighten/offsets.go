package main

import "encoding/binary"

// nearOffset bounds the constants that are folded. Go has nothing at a lower address, so what is added to
// one of these is a pointer, and cannot be negative.
const nearOffset = 4096

// foldOffsets moves a small constant that is added to a vector's address into the load, as Go does for other loads.
func foldOffsets(steps []step) []step {
	folded := steps[:0]
	for _, s := range steps {
		n := len(folded)
		if s.op == opVector && s.raw[1] == vectorLoad && n >= 3 && folded[n-1].op == opI32Wrap && folded[n-2].op == opI64Add && folded[n-3].op == opI64Const {
			constant := folded[n-3]
			if offset := constant.operands[0]; len(constant.raw) <= 3 && offset < nearOffset && constant.raw[len(constant.raw)-1]&signBit == 0 {
				s.raw = binary.AppendUvarint([]byte{opVector, vectorLoad, byte(s.operands[0])}, uint64(s.operands[1]+offset))
				folded = append(folded[:n-3], folded[n-1])
			}
		}
		folded = append(folded, s)
	}
	return folded
}
