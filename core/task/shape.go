package task

import (
	"reflect"
	"sync"
	"unsafe"
)

// shape is what packing needs to know of a type. Reflecting on each value would take longer than many tasks do.
type shape struct {
	of   reflect.Type
	size int
	// flat is set if the type holds no pointers. Otherwise it has fields, or is a string or slice of items.
	flat   bool
	fields []field
	item   *shape
}

// field is an exported field of a struct, or an element of an array.
type field struct {
	offset int
	shape  *shape
}

// list is how both a string and a slice begin.
type list struct {
	start  unsafe.Pointer
	length int
}

var shapes sync.Map

func pointee(pointer any) (unsafe.Pointer, *shape) {
	v := reflect.ValueOf(pointer)
	return v.UnsafePointer(), shapeOf(v.Type().Elem())
}

func shapeOf(t reflect.Type) *shape {
	if known, ok := shapes.Load(t); ok {
		return known.(*shape)
	}
	s := &shape{of: t, size: int(t.Size())}
	switch t.Kind() {
	case reflect.String:
		s.item = shapeOf(reflect.TypeFor[byte]())
	case reflect.Slice:
		s.item = shapeOf(t.Elem())
	case reflect.Array:
		element := shapeOf(t.Elem())
		s.flat = element.flat
		for i := 0; i < t.Len() && !s.flat; i++ {
			s.fields = append(s.fields, field{i * element.size, element})
		}
	case reflect.Struct:
		s.flat = true
		for i := range t.NumField() {
			f := t.Field(i)
			s.flat = s.flat && f.IsExported() && shapeOf(f.Type).flat
			if f.IsExported() {
				s.fields = append(s.fields, field{int(f.Offset), shapeOf(f.Type)})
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
