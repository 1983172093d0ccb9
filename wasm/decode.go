//go:build js && wasm

package main

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"syscall/js"

	"importances/core/fault"
	"importances/wasm/json"
)

// javaScriptOptions are the options that JavaScript handles itself. They are here to be suggested.
var javaScriptOptions = []string{"signal", "onProgress", "onPartial", "workers"}

// largestWhole bounds a whole number. It is a round figure below 2^53, past which JavaScript's are not exact.
const largestWhole = 1e15

// decode fills a struct from the call's arguments, by its JSON names. An error names the option at fault.
//
// It fills what encoding/json would. So an option that takes several forms can be of type any, which gets nil,
// a bool, a float64, a string, a []any or a map[string]any.
func (h host) decode(into any) error {
	return decoder{host: h, option: "options"}.value(h.Call("request"), reflect.ValueOf(into).Elem())
}

// decoder reads the value of one option.
type decoder struct {
	host   host
	option string
}

// value fills into, which must be addressable. A null leaves it as it is.
func (d decoder) value(from js.Value, into reflect.Value) error {
	if from.IsNull() {
		return nil
	}
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return d.value(from, into.Elem())
	case reflect.Interface:
		return d.anything(from, into)
	case reflect.Struct:
		return d.fields(from, into)
	case reflect.Map:
		return d.entries(from, into)
	case reflect.Slice:
		return d.list(from, into)
	case reflect.String:
		return d.text(from, into)
	case reflect.Bool:
		return d.boolean(from, into)
	}
	if !isNumber(into) {
		panic("an option cannot be of type " + into.Type().String())
	}
	return d.number(from, into)
}

func (d decoder) fields(from js.Value, into reflect.Value) error {
	if !isObject(from) {
		return d.refuse(from, "an object")
	}
	fields := json.Fields(into.Type())
	known := make([]string, len(fields))
	for i, field := range fields {
		known[i] = field.Key
	}
	for _, key := range keysOf(from) {
		i := slices.Index(known, key)
		if i < 0 {
			return fault.Unknown("option", key, slices.Concat(known, javaScriptOptions))
		}
		d.option = key
		if err := d.field(from.Get(key), into.FieldByIndex(fields[i].Index)); err != nil {
			return err
		}
	}
	return nil
}

// field refuses a zero, which to Go means the default, and that is not what someone who writes it means.
// Options that can be 0 are pointers.
func (d decoder) field(from js.Value, into reflect.Value) error {
	if isNumber(into) && from.Equal(js.ValueOf(0)) {
		return d.refuse(from, "left out, or more than 0")
	}
	return d.value(from, into)
}

func (d decoder) entries(from js.Value, into reflect.Value) error {
	if !isObject(from) {
		return d.refuse(from, "an object")
	}
	into.Set(reflect.MakeMap(into.Type()))
	for _, key := range keysOf(from) {
		typedKey := reflect.New(into.Type().Key()).Elem()
		typedKey.SetString(key)
		item := reflect.New(into.Type().Elem()).Elem()
		if err := d.value(from.Get(key), item); err != nil {
			return err
		}
		into.SetMapIndex(typedKey, item)
	}
	return nil
}

func (d decoder) list(from js.Value, into reflect.Value) error {
	if !isArray(from) {
		return d.refuse(from, "a list")
	}
	// Names come all at once, since there may be thousands and each call to JavaScript is slow.
	if names, ok := into.Addr().Interface().(*[]string); ok {
		joined := d.host.Call("join", from)
		if !joined.IsNull() {
			*names = splitJoined(joined.String())
			return nil
		}
	}
	length := from.Length()
	into.Set(reflect.MakeSlice(into.Type(), length, length))
	for i := range length {
		read := d.value
		if isNumber(into.Index(i)) {
			read = d.number // which refuses null, as NaN has become on its way here
		}
		if err := read(from.Index(i), into.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

// anything fills an interface with the Go type that matches the value.
func (d decoder) anything(from js.Value, into reflect.Value) error {
	var pointer any
	switch {
	case from.Type() == js.TypeBoolean:
		pointer = new(bool)
	case from.Type() == js.TypeNumber:
		pointer = new(float64)
	case from.Type() == js.TypeString:
		pointer = new(string)
	case isArray(from):
		pointer = new([]any)
	default:
		pointer = new(map[string]any)
	}
	typed := reflect.ValueOf(pointer).Elem()
	if err := d.value(from, typed); err != nil {
		return err
	}
	into.Set(typed)
	return nil
}

// text takes a number too, since a column's name or a cell may look like one.
func (d decoder) text(from js.Value, into reflect.Value) error {
	if from.Type() == js.TypeNumber {
		from = js.Global().Call("String", from)
	}
	if from.Type() != js.TypeString {
		return d.refuse(from, "text")
	}
	into.SetString(from.String())
	return nil
}

func (d decoder) boolean(from js.Value, into reflect.Value) error {
	if from.Type() != js.TypeBoolean {
		return d.refuse(from, "true or false")
	}
	into.SetBool(from.Bool())
	return nil
}

func (d decoder) number(from js.Value, into reflect.Value) error {
	if from.Type() != js.TypeNumber {
		return d.refuse(from, "a number")
	}
	number := from.Float()
	if into.CanFloat() {
		into.SetFloat(number)
		return nil
	}
	isWhole := number == math.Trunc(number) && math.Abs(number) <= largestWhole
	if !isWhole || into.OverflowInt(int64(number)) {
		return d.refuse(from, "a whole number")
	}
	into.SetInt(int64(number))
	return nil
}

func (d decoder) refuse(given js.Value, wanted string) error {
	return fault.Option(d.option, verbatim(stringify(given)), wanted)
}

// verbatim is text that goes into a message without more quotes.
type verbatim string

func isNumber(value reflect.Value) bool { return value.CanInt() || value.CanFloat() }

func isArray(value js.Value) bool { return js.Global().Get("Array").Call("isArray", value).Bool() }

func isObject(value js.Value) bool { return value.Type() == js.TypeObject && !isArray(value) }

func stringify(value js.Value) string {
	return js.Global().Get("JSON").Call("stringify", value).String()
}

func keysOf(object js.Value) []string {
	list := js.Global().Get("Object").Call("keys", object)
	keys := make([]string, list.Length())
	for i := range keys {
		keys[i] = list.Index(i).String()
	}
	return keys
}

// splitJoined undoes the host's way of sending many strings as one, which is to put a NUL before each.
func splitJoined(joined string) []string { return strings.Split(joined, "\x00")[1:] }
