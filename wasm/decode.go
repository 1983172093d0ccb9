//go:build js && wasm

package main

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"syscall/js"

	"importances/core/fault"
)

// controls are the options that JavaScript handles itself. They are here to be suggested.
var controls = []string{"signal", "onProgress", "onPartial", "workers"}

// decode fills a struct from the call's arguments, by its JSON names. An error names the option at fault.
func (h host) decode(into any) error {
	return h.decodeValue("", h.Call("request"), reflect.ValueOf(into).Elem())
}

func (h host) decodeValue(name string, from js.Value, into reflect.Value) error {
	kind, wanted := from.Type(), ""
	if kind == js.TypeNull {
		return nil
	}
	// To Go a zero is the default, which is not what someone who writes it means; options that can be 0 are pointers.
	optional := into.Kind() == reflect.Pointer
	if optional {
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	switch into.Kind() {
	case reflect.Struct:
		return h.decodeStruct(from, into)
	case reflect.Slice:
		if wanted = "a list"; js.Global().Get("Array").Call("isArray", from).Bool() {
			return h.decodeList(name, from, into)
		}
	case reflect.String:
		if wanted = "text"; kind == js.TypeString || kind == js.TypeNumber {
			if kind == js.TypeNumber {
				from = js.Global().Call("String", from)
			}
			into.SetString(from.String())
			return nil
		}
	case reflect.Bool:
		if wanted = "true or false"; kind == js.TypeBoolean {
			into.SetBool(from.Bool())
			return nil
		}
	default:
		if wanted = "a number"; kind == js.TypeNumber {
			if wanted = decodeNumber(from.Float(), into, optional); wanted == "" {
				return nil
			}
		}
	}
	return fault.Option(name, verbatim(js.Global().Get("JSON").Call("stringify", from).String()), wanted)
}

// verbatim is text that goes into a message without more quotes.
type verbatim string

// decodeNumber sets a number, or says what is wanted instead.
func decodeNumber(n float64, into reflect.Value, optional bool) (wanted string) {
	switch {
	case n == 0 && !optional:
		return "left out, or more than 0"
	case into.CanFloat():
		into.SetFloat(n)
	case n != math.Trunc(n) || math.Abs(n) > 1e15:
		return "a whole number"
	default:
		into.SetInt(int64(n))
	}
	return ""
}

func (h host) decodeList(name string, from js.Value, into reflect.Value) error {
	// Names come all at once, since there may be thousands and each crossing is slow.
	if names, ok := into.Addr().Interface().(*[]string); ok {
		if joined := h.Call("join", from); !joined.IsNull() {
			*names = strings.Split(joined.String(), "\x00")[1:]
			return nil
		}
	}
	into.Set(reflect.MakeSlice(into.Type(), from.Length(), from.Length()))
	for i := range into.Len() {
		if into.Index(i).CanFloat() {
			into.Index(i).SetFloat(from.Index(i).Float())
		} else if err := h.decodeValue(name, from.Index(i), into.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (h host) decodeStruct(from js.Value, into reflect.Value) error {
	members, keys := layoutOf(into.Type()).members, js.Global().Get("Object").Call("keys", from)
	var names []string
	for _, m := range members {
		names = append(names, m.name)
	}
	for i := range keys.Length() {
		name := keys.Index(i).String()
		at := slices.Index(names, name)
		if at < 0 {
			return fault.Unknown("option", name, append(names, controls...))
		}
		if err := h.decodeValue(name, from.Get(name), into.FieldByIndex(members[at].index)); err != nil {
			return err
		}
	}
	return nil
}
