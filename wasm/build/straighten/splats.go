package main

// splatForms lists the ways in which Go loads a number and copies it to every lane of a vector (a "splat"), each
// with the one instruction that does the same.
var splatForms = []struct {
	load  []byte
	splat int
	fused int
}{
	{load: []byte{opI64Load16U, opI32WrapI64}, splat: vectorSplatI16, fused: vectorLoad16Splat},
	{load: []byte{opI64Load32U, opI32WrapI64}, splat: vectorSplatI32, fused: vectorLoad32Splat},
	{load: []byte{opF32Load}, splat: vectorSplatF32, fused: vectorLoad32Splat},
	{load: []byte{opF64Load}, splat: vectorSplatF64, fused: vectorLoad64Splat},
}

// fuseSplats replaces each of the splatForms with its one instruction.
func fuseSplats(code []instruction) []instruction {
	out := make([]instruction, 0, len(code))
	for _, in := range code {
		for _, form := range splatForms {
			if in.isVector(form.splat) && endsWith(out, form.load...) {
				start := len(out) - len(form.load)
				alignment, offset := out[start].operands[0], out[start].operands[1]
				out = out[:start]
				in = newInstruction(opVector, form.fused, alignment, offset)
			}
		}
		out = append(out, in)
	}
	return out
}
