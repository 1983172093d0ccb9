package main

import (
	"encoding/binary"
	"slices"
)

// A module is a header and a list of sections. See "Binary Format" in the WebAssembly specification.
const (
	headerSize    = 8
	codeSectionID = 10
	dataSectionID = 11
)

// rewriter changes the instructions of one function.
type rewriter func(code []instruction) []instruction

func rewriteModule(module []byte, enabled passes) []byte {
	r := &reader{data: module}
	out := slices.Clone(r.bytes(headerSize))
	for !r.done() {
		id := r.byte()
		section := r.sized()
		if id == codeSectionID {
			section = rewriteCodeSection(section, enabled.apply)
		}
		if id == dataSectionID && enabled["data"] {
			section = joinData(section, enabled)
		}
		out = append(out, id)
		out = appendSized(out, section)
	}
	return out
}

func rewriteCodeSection(section []byte, rewrite rewriter) []byte {
	r := &reader{data: section}
	count := r.number()
	out := appendNumber(nil, count)
	for range count {
		out = appendSized(out, rewriteBody(r.sized(), rewrite))
	}
	return out
}

// rewriteBody rewrites a function's body, which is the declarations of its locals and then its instructions.
func rewriteBody(body []byte, rewrite rewriter) []byte {
	r := &reader{data: body}
	for range r.number() {
		r.number() // how many locals
		r.byte()   // their type
	}
	out := slices.Clone(body[:r.at])

	var code []instruction
	for !r.done() {
		code = append(code, r.instruction())
	}
	for _, in := range rewrite(code) {
		out = append(out, in.encoded...)
	}
	return out
}

// reader goes through bytes in the binary format. It panics at their end, which stops the build.
type reader struct {
	data []byte
	at   int
}

func (r *reader) done() bool { return r.at == len(r.data) }

func (r *reader) byte() byte { return r.bytes(1)[0] }

func (r *reader) bytes(n int) []byte {
	start := r.at
	r.at += n
	return r.data[start:r.at]
}

// sized reads a length and so many bytes.
func (r *reader) sized() []byte { return r.bytes(r.number()) }

// Numbers are written in LEB128: seven bits to a byte, the lowest first.
const (
	// moreBit is set in every byte but the last.
	moreBit = 0x80
	// signBit is set in the last byte of a signed number that is negative.
	signBit = 0x40
)

// number reads a number without a sign.
func (r *reader) number() int {
	value, _ := r.digits()
	return value
}

// signedNumber reads a number in two's complement.
func (r *reader) signedNumber() int {
	value, bits := r.digits()
	if r.data[r.at-1]&signBit != 0 {
		value |= -1 << bits
	}
	return value
}

// digits reads the bytes of one number, and returns their bits and how many those are.
func (r *reader) digits() (value, bits int) {
	for {
		b := r.byte()
		value |= int(b&^moreBit) << bits
		bits += 7
		if b&moreBit == 0 {
			return value, bits
		}
	}
}

func appendNumber(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) }

func appendSized(out, content []byte) []byte {
	return append(appendNumber(out, len(content)), content...)
}
