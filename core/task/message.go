package task

import (
	"encoding/binary"
	"reflect"
)

// Message is a packed value, in parts that are to be sent end to end. Large slices are parts of their own
// and are not copied, which is why this is not encoding/gob: a batch's input can be hundreds of megabytes.
//
// It can hold numbers, booleans, strings, slices, arrays, and structs whose fields are all exported.
// Numbers are laid out as in memory, so both ends must be the same build.
type Message [][]byte

// Len is the message's size in bytes.
func (m Message) Len() int {
	size := 0
	for _, part := range m {
		size += len(part)
	}
	return size
}

const (
	// wordSize is the alignment of the widest number. Everything in a message starts at a multiple of it.
	wordSize = 8
	// ownPartSize is the number of bytes from which a slice is a part of its own. It is a judgement: each part
	// costs the host a call, and each byte outside one is copied once more.
	ownPartSize = 512
	// nilLength stands for the length of a nil slice, so that nil and empty stay apart.
	nilLength = -1
)

// paddingAfter is the number of bytes from the end of size bytes to the next word.
func paddingAfter(size int) int { return -size & (wordSize - 1) }

// packer builds a Message.
type packer struct {
	parts Message
	// open is the last part, to which small values are still being added.
	open []byte
}

// add packs the value that pointer points to.
func (p *packer) add(c *codec, pointer any) {
	p.addValue(c, reflect.ValueOf(pointer).Elem())
}

func (p *packer) message() Message { return append(p.parts, p.open) }

func (p *packer) addValue(c *codec, value reflect.Value) {
	switch c.form {
	case plainForm:
		p.addBytes(c.bytesOf(value))
	case stringForm:
		p.addString(value.String())
	case sliceForm:
		p.addSlice(c, value)
	case arrayForm:
		p.addItems(c.item, value)
	case structForm:
		for i, field := range c.fields {
			p.addValue(field, value.Field(i))
		}
	}
}

func (p *packer) addSlice(c *codec, slice reflect.Value) {
	if slice.IsNil() {
		p.addLength(nilLength)
		return
	}
	p.addLength(slice.Len())
	if c.isPlainSlice() {
		p.addBytes(c.bytesOf(slice))
	} else {
		p.addItems(c.item, slice)
	}
}

func (p *packer) addItems(item *codec, list reflect.Value) {
	for i := range list.Len() {
		p.addValue(item, list.Index(i))
	}
}

func (p *packer) addLength(length int) {
	p.open = binary.LittleEndian.AppendUint64(p.open, uint64(length))
}

func (p *packer) addString(text string) {
	p.addLength(len(text))
	p.open = append(p.open, text...)
	p.pad(len(text))
}

func (p *packer) addBytes(data []byte) {
	if len(data) < ownPartSize {
		p.open = append(p.open, data...)
	} else {
		p.parts = append(p.parts, p.open, data)
		p.open = p.open[len(p.open):] // the next part goes on in the same buffer
	}
	p.pad(len(data))
}

func (p *packer) pad(size int) {
	p.open = append(p.open, make([]byte, paddingAfter(size))...)
}
