package main

import (
	"encoding/binary"
	"slices"
)

// nearOffset bounds the constants that are folded. Go has nothing at a lower address, so what is added to
// one of these is a pointer, and cannot be negative.
const nearOffset = 4096

// splatLoads gives, for a splat and the instructions before it, the vector load that does all of them.
var splatLoads = []struct {
	before      []byte
	splat, load byte
}{
	{[]byte{opI64Load16, opI32Wrap}, 16, 8},
	{[]byte{opI64Load32, opI32Wrap}, 17, 9},
	{[]byte{opF32Load}, 19, 9},
	{[]byte{opF64Load}, 20, 10},
}

// foldLoads joins a vector's load with the step before or after it, as Go does only for other loads.
func foldLoads(steps []step) []step {
	folded := steps[:0]
	// after gives the last steps so far, if they are these.
	after := func(ops ...byte) []step {
		last := folded[max(len(folded)-len(ops), 0):]
		if slices.EqualFunc(last, ops, func(s step, op byte) bool { return s.op == op }) {
			return last
		}
		return nil
	}
	for _, s := range steps {
		if s.op != opVector {
			folded = append(folded, s)
			continue
		}
		if last := after(opI64Const, opI64Add, opI32Wrap); last != nil && s.raw[1] == vectorLoad {
			constant := last[0].raw
			if offset := last[0].operands[0]; len(constant) <= 3 && offset < nearOffset && constant[len(constant)-1]&signBit == 0 {
				s.raw = binary.AppendUvarint([]byte{opVector, vectorLoad, byte(s.operands[0])}, uint64(s.operands[1]+offset))
				folded = append(folded[:len(folded)-3], last[2])
			}
		}
		for _, form := range splatLoads {
			if last := after(form.before...); last != nil && s.raw[1] == form.splat {
				s.raw, folded = append([]byte{opVector, form.load}, last[0].raw[1:]...), folded[:len(folded)-len(last)]
			}
		}
		folded = append(folded, s)
	}
	return folded
}
