package task

import (
	"encoding/binary"
	"reflect"
	"slices"
	"unsafe"
)

// Message is a packed value, in parts that are to be sent end to end. Large slices are parts of their own
// and are not copied, which is why this is not encoding/gob: a batch's input can be hundreds of megabytes.
//
// It can hold numbers, booleans, strings, slices, arrays and structs, whose unexported fields stay behind.
// The layout is that of memory, so both ends must be the same build.
type Message [][]byte

// Len is the message's size in bytes.
func (m Message) Len() int {
	size := 0
	for _, part := range m {
		size += len(part)
	}
	return size
}

type packer struct {
	parts Message
	small []byte
}

// pack packs what each of the pointers points to.
func pack(pointers ...any) Message {
	var p packer
	for _, pointer := range pointers {
		p.value(pointee(pointer))
	}
	return append(p.parts, p.small)
}

func (p *packer) value(at unsafe.Pointer, s *shape) {
	if s.flat {
		p.bytes(at, s.size)
		return
	}
	for _, f := range s.fields {
		p.value(unsafe.Add(at, f.offset), f.shape)
	}
	if s.item == nil {
		return
	}
	items := (*list)(at)
	p.small = binary.LittleEndian.AppendUint64(p.small, uint64(items.length))
	if s.item.flat {
		p.bytes(items.start, items.length*s.item.size)
		return
	}
	for i := range items.length {
		p.value(unsafe.Add(items.start, i*s.item.size), s.item)
	}
}

func (p *packer) bytes(start unsafe.Pointer, size int) {
	data := unsafe.Slice((*byte)(start), size)
	if size < 512 {
		p.small = append(p.small, data...)
	} else {
		p.parts, p.small = append(p.parts, p.small, data), p.small[len(p.small):]
	}
	p.small = append(p.small, make([]byte, -size&7)...)
}

type unpacker struct {
	data []byte
	// own makes slices copies, so that keeping a small one does not keep the whole message.
	own bool
}

func (u *unpacker) into(pointer any) { u.value(pointee(pointer)) }

func (u *unpacker) value(at unsafe.Pointer, s *shape) {
	if s.flat {
		copy(unsafe.Slice((*byte)(at), s.size), u.take(s.size))
		return
	}
	for _, f := range s.fields {
		u.value(unsafe.Add(at, f.offset), f.shape)
	}
	if s.item == nil {
		return
	}
	n := int(binary.LittleEndian.Uint64(u.take(8)))
	switch {
	case n == 0:
	case s.of.Kind() == reflect.String:
		*(*string)(at) = string(u.take(n))
	case s.item.flat && s.item.size > 0:
		data := u.take(n * s.item.size)
		if u.own {
			data = slices.Clone(data[:len(data)+-len(data)&7]) // padded, so that the copy is aligned too
		}
		*(*[]byte)(at) = data[:n:n] // every slice has the same layout, and counts its items
	default:
		items := reflect.MakeSlice(s.of, n, n)
		reflect.NewAt(s.of, at).Elem().Set(items)
		for i := range n {
			u.value(unsafe.Add(items.UnsafePointer(), i*s.item.size), s.item)
		}
	}
}

func (u *unpacker) take(size int) []byte {
	data := u.data[:size]
	u.data = u.data[size+-size&7:]
	return data
}
