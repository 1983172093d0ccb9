//go:build js && wasm

package main

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// toJSON writes what encoding/json would, for the types that reports use. That package would take a tenth
// of the engine's size budget. Unlike it, this writes NaN as null, and infinity as a number too large for JavaScript.
func toJSON(value any) []byte {
	holder := reflect.New(reflect.TypeOf(value))
	holder.Elem().Set(reflect.ValueOf(value))
	return layoutOf(holder.Type().Elem()).append(nil, holder.UnsafePointer())
}

// layout says how to write a type from its memory. Reflecting on each value would take longer than scoring a column.
type layout struct {
	kind         reflect.Kind
	size, length int
	element      *layout
	members      []member
}

// member is a struct's field as JSON has it.
type member struct {
	name, key string
	index     []int
	offset    int
	omitEmpty bool
	*layout
}

var layouts = map[reflect.Type]*layout{}

func layoutOf(t reflect.Type) *layout {
	if known := layouts[t]; known != nil {
		return known
	}
	l := &layout{kind: t.Kind(), size: int(t.Size())}
	layouts[t] = l
	switch l.kind {
	case reflect.Array:
		l.length, l.element = t.Len(), layoutOf(t.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Map:
		l.element = layoutOf(t.Elem())
	case reflect.Struct:
		for _, field := range reflect.VisibleFields(t) {
			if name, option, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
				m := member{name: name, key: `"` + name + `":`, index: field.Index, omitEmpty: option != "", layout: layoutOf(field.Type)}
				for depth := range field.Index {
					m.offset += int(t.FieldByIndex(field.Index[:depth+1]).Offset)
				}
				l.members = append(l.members, m)
			}
		}
	}
	return l
}

func (l *layout) append(out []byte, at unsafe.Pointer) []byte {
	switch l.kind {
	case reflect.Bool:
		return strconv.AppendBool(out, *(*bool)(at))
	case reflect.String:
		return appendString(out, *(*string)(at))
	case reflect.Float64:
		return appendNumber(out, *(*float64)(at))
	case reflect.Int, reflect.Int32:
		return strconv.AppendInt(out, l.whole(at), 10)
	case reflect.Pointer:
		if target := *(*unsafe.Pointer)(at); target != nil {
			return l.element.append(out, target)
		}
		return append(out, "null"...)
	case reflect.Slice:
		items := *(*[]byte)(at) // every slice has the same layout, and counts its items
		return l.element.appendList(out, unsafe.Pointer(unsafe.SliceData(items)), len(items))
	case reflect.Array:
		return l.element.appendList(out, at, l.length)
	case reflect.Map:
		return l.element.appendScores(out, *(*map[string]unsafe.Pointer)(at))
	case reflect.Struct:
		out = append(out, '{')
		for i := range l.members {
			m := &l.members[i]
			if field := unsafe.Add(at, m.offset); !m.omitEmpty || !m.empty(field) {
				out = append(m.append(append(out, m.key...), field), ',')
			}
		}
		return closeWith(out, '}')
	}
	panic("no JSON for " + l.kind.String())
}

func (l *layout) whole(at unsafe.Pointer) int64 {
	if l.size == 4 {
		return int64(*(*int32)(at))
	}
	return *(*int64)(at)
}

func (l *layout) empty(at unsafe.Pointer) bool {
	if l.kind == reflect.Slice || l.kind == reflect.String { // which begin alike
		return *(*string)(at) == ""
	}
	return !slices.ContainsFunc(unsafe.Slice((*byte)(at), l.size), func(b byte) bool { return b != 0 })
}

func (l *layout) appendList(out []byte, first unsafe.Pointer, length int) []byte {
	out = append(out, '[')
	start := len(out)
	for i := range length {
		if out = append(l.append(out, unsafe.Add(first, i*l.size)), ','); i > 16 && i == length/16 {
			out = slices.Grow(out, 17*(len(out)-start)) // which spares most of the copying
		}
	}
	return closeWith(out, ']')
}

func appendNumber(out []byte, value float64) []byte {
	switch {
	case math.IsNaN(value):
		return append(out, "null"...)
	case math.IsInf(value, 1):
		return append(out, "1e999"...)
	}
	return strconv.AppendFloat(out, value, 'g', -1, 64)
}

// closeWith ends a list in place of its last comma.
func closeWith(out []byte, bracket byte) []byte {
	if out[len(out)-1] == ',' {
		out = out[:len(out)-1]
	}
	return append(out, bracket)
}

// appendScores writes the only sort of map that reports have: pointers by name.
func (l *layout) appendScores(out []byte, scores map[string]unsafe.Pointer) []byte {
	ids := make([]string, 0, 16)
	for id := range scores {
		ids = append(ids, id)
	}
	slices.Sort(ids)
	out = append(out, '{')
	for _, id := range ids {
		score := scores[id]
		out = append(l.append(append(appendString(out, id), ':'), unsafe.Pointer(&score)), ',')
	}
	return closeWith(out, '}')
}

func appendString(out []byte, text string) []byte {
	const hex = "0123456789abcdef"
	out = append(out, '"')
	for i := range len(text) {
		if b := text[i]; b < ' ' || b == '"' || b == '\\' {
			out = append(out, '\\', 'u', '0', '0', hex[b>>4], hex[b&15])
		} else {
			out = append(out, b)
		}
	}
	return append(out, '"')
}
