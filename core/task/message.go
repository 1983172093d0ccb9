package task

import (
	"encoding/binary"
	"reflect"
	"slices"
	"sync"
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
		p.value(reflect.ValueOf(pointer).Elem())
	}
	return append(p.parts, p.small)
}

func (p *packer) value(v reflect.Value) {
	shape := shapeOf(v.Type())
	switch {
	case shape.flat:
		p.bytes(v.Addr().UnsafePointer(), int(v.Type().Size()))
	case v.Kind() == reflect.Struct:
		for _, field := range shape.fields {
			p.value(v.Field(field))
		}
	default:
		p.small = binary.LittleEndian.AppendUint64(p.small, uint64(v.Len()))
		if shape.itemSize > 0 {
			p.bytes(v.UnsafePointer(), v.Len()*shape.itemSize)
			return
		}
		for i := range v.Len() {
			p.value(v.Index(i))
		}
	}
}

func (p *packer) bytes(start unsafe.Pointer, size int) {
	data := unsafe.Slice((*byte)(start), size)
	if size < 2048 {
		p.small = append(p.small, data...)
	} else {
		p.parts, p.small = append(p.parts, p.small, data), nil
	}
	p.small = append(p.small, make([]byte, -size&7)...)
}

type unpacker struct {
	data []byte
	// own makes slices copies, so that keeping a small one does not keep the whole message.
	own bool
}

func (u *unpacker) into(pointer any) { u.value(reflect.ValueOf(pointer).Elem()) }

func (u *unpacker) value(v reflect.Value) {
	shape := shapeOf(v.Type())
	if shape.flat {
		size := int(v.Type().Size())
		copy(unsafe.Slice((*byte)(v.Addr().UnsafePointer()), size), u.take(size))
		return
	}
	if v.Kind() == reflect.Struct {
		for _, field := range shape.fields {
			u.value(v.Field(field))
		}
		return
	}
	n := int(binary.LittleEndian.Uint64(u.take(8)))
	switch {
	case n == 0:
	case v.Kind() == reflect.String:
		v.SetString(string(u.take(n)))
	case shape.itemSize > 0:
		data := u.take(n * shape.itemSize)
		if u.own {
			data = slices.Clone(data[:len(data)+-len(data)&7]) // padded, so that the copy is aligned too
		}
		v.Set(reflect.SliceAt(v.Type().Elem(), unsafe.Pointer(&data[0]), n))
	default:
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), n, n))
		}
		for i := range n {
			u.value(v.Index(i))
		}
	}
}

func (u *unpacker) take(size int) []byte {
	data := u.data[:size]
	u.data = u.data[size+-size&7:]
	return data
}

// shape is what packing needs to know of a type.
type shape struct {
	flat     bool  // holds no pointers
	itemSize int   // of a string, or of a slice of flat items
	fields   []int // the exported fields of a struct
}

var shapes sync.Map

func shapeOf(t reflect.Type) *shape {
	if known, ok := shapes.Load(t); ok {
		return known.(*shape)
	}
	s := new(shape)
	switch t.Kind() {
	case reflect.String:
		s.itemSize = 1
	case reflect.Slice:
		if shapeOf(t.Elem()).flat {
			s.itemSize = int(t.Elem().Size())
		}
	case reflect.Array:
		s.flat = shapeOf(t.Elem()).flat
	case reflect.Struct:
		s.flat = true
		for i := range t.NumField() {
			field := t.Field(i)
			s.flat = s.flat && field.IsExported() && shapeOf(field.Type).flat
			if field.IsExported() {
				s.fields = append(s.fields, i)
			}
		}
	default:
		if t.Kind() > reflect.Complex128 {
			panic("task: cannot pack " + t.String())
		}
		s.flat = true
	}
	shapes.Store(t, s)
	return s
}
