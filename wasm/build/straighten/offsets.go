package main

// lowestAddress is where the data of a Go program starts, at the earliest.
const lowestAddress = 4096

// foldOffsets moves a constant that is added to an address into the vector load that follows, as Go does only
// for other loads:
//
//	i64.const C; i64.add; i32.wrap_i64; v128.load offset=N   →   i32.wrap_i64; v128.load offset=N+C
//
// The two differ only if C is added to a negative number, since a load's offset does not wrap around. With C below
// lowestAddress, that sum would be no address of Go's.
func foldOffsets(code []instruction) []instruction {
	out := make([]instruction, 0, len(code))
	for _, in := range code {
		if in.isVector(vectorLoad) && endsWith(out, opI64Const, opI64Add, opI32WrapI64) {
			start := len(out) - 3
			constant := out[start].operands[0]
			if constant >= 0 && constant < lowestAddress {
				alignment, offset := in.operands[0], in.operands[1]
				out = append(out[:start], newInstruction(opI32WrapI64))
				in = newInstruction(opVector, vectorLoad, alignment, offset+constant)
			}
		}
		out = append(out, in)
	}
	return out
}
