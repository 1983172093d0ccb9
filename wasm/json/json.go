// Package json writes Go values as JSON for the engine's JavaScript side.
//
// It follows encoding/json, which would add a tenth or more to the engine's download, with these differences:
//
//   - NaN is written as null, and infinity as a number so large that JavaScript reads it as infinity.
//   - A nil slice is written as [] and a nil map as {}, so that readers need not test for null.
//   - MarshalJSON and MarshalText are not called, since looking for them would keep much of package time in the engine.
//     A test checks that no result type has them.
//   - Bytes that are not valid UTF-8 pass through, for JavaScript's decoder to replace.
package json

import (
	"reflect"
	"slices"
	"strconv"
	"sync"
)

// Marshal returns a value as JSON. It panics if the type holds anything that it does not support, such as
// a channel or a []byte, whether or not this value uses that part.
func Marshal(value any) []byte {
	var w writer
	w.dynamic(reflect.ValueOf(value))
	return w.out
}

// encoder writes the values of one type. Encoders are built once, so that writing a value looks nothing up.
type encoder struct {
	write writeFunc
}

type writeFunc func(w *writer, value reflect.Value)

// encoders holds the encoder of each type that has been marshalled.
var encoders sync.Map

func encoderFor(typ reflect.Type) *encoder {
	if known, ok := encoders.Load(typ); ok {
		return known.(*encoder)
	}
	built := builder{}.encoder(typ)
	encoders.Store(typ, built)
	return built
}

// builder holds the encoders that have been begun, so that a type may contain itself.
type builder map[reflect.Type]*encoder

func (b builder) encoder(typ reflect.Type) *encoder {
	if b[typ] == nil {
		b[typ] = new(encoder)
		b[typ].write = b.writeFunc(typ)
	}
	return b[typ]
}

func (b builder) writeFunc(typ reflect.Type) writeFunc {
	switch {
	case typ.Kind() == reflect.Pointer:
		return pointerWriter(b.encoder(typ.Elem()))
	case typ.Kind() == reflect.Interface:
		return func(w *writer, value reflect.Value) { w.dynamic(value.Elem()) }
	case hasOtherEncoding(typ):
		panic("json: " + typ.String() + " has an encoding of its own")
	}

	zero := reflect.Zero(typ)
	switch {
	case zero.CanInt():
		return func(w *writer, value reflect.Value) { w.out = strconv.AppendInt(w.out, value.Int(), 10) }
	case zero.CanUint():
		return func(w *writer, value reflect.Value) { w.out = strconv.AppendUint(w.out, value.Uint(), 10) }
	case zero.CanFloat():
		bits := typ.Bits()
		return func(w *writer, value reflect.Value) { w.float(value.Float(), bits) }
	}

	switch typ.Kind() {
	case reflect.Bool:
		return func(w *writer, value reflect.Value) { w.out = strconv.AppendBool(w.out, value.Bool()) }
	case reflect.String:
		return func(w *writer, value reflect.Value) { w.string(value.String()) }
	case reflect.Slice, reflect.Array:
		return listWriter(b.encoder(typ.Elem()))
	case reflect.Map:
		return b.mapWriter(typ)
	case reflect.Struct:
		return b.structWriter(typ)
	}
	panic("json: cannot write " + typ.String())
}

// hasOtherEncoding reports whether encoding/json would write a type as base64.
func hasOtherEncoding(typ reflect.Type) bool {
	return typ.Kind() == reflect.Slice && typ.Elem().Kind() == reflect.Uint8
}

func pointerWriter(target *encoder) writeFunc {
	return func(w *writer, pointer reflect.Value) {
		if pointer.IsNil() {
			w.null()
			return
		}
		target.write(w, pointer.Elem())
	}
}

const (
	// longList is the length from which room is made for a whole list at once, which spares most of the copying
	// that a growing buffer does.
	longList = 256
	// The first of sampleParts equal parts of such a list shows how much room that is.
	sampleParts = 16
)

func listWriter(item *encoder) writeFunc {
	return func(w *writer, list reflect.Value) {
		length := list.Len()
		start := len(w.out)
		w.byte('[')
		for i := range length {
			item.write(w, list.Index(i))
			w.byte(',')
			if length >= longList && i == length/sampleParts {
				sampleSize := len(w.out) - start
				w.out = slices.Grow(w.out, (sampleParts+1)*sampleSize) // with two parts to spare
			}
		}
		w.close(']')
	}
}

// member is a struct's field, ready to be written.
type member struct {
	Field
	// prefix is its quoted key and a colon.
	prefix   []byte
	encoder  *encoder
	optional bool
}

func (b builder) structWriter(typ reflect.Type) writeFunc {
	var members []*member
	for _, field := range Fields(typ) {
		var prefix writer
		prefix.key(field.Key)
		members = append(members, &member{
			Field:    field,
			prefix:   prefix.out,
			encoder:  b.encoder(field.Type),
			optional: field.OmitEmpty || field.OmitZero,
		})
	}
	return func(w *writer, object reflect.Value) {
		w.byte('{')
		for _, m := range members {
			value := object
			for _, i := range m.Index {
				value = value.Field(i)
			}
			if m.optional && m.omits(value) {
				continue
			}
			w.out = append(w.out, m.prefix...)
			m.encoder.write(w, value)
			w.byte(',')
		}
		w.close('}')
	}
}
