//go:build js && wasm

package main

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// toJSON writes what encoding/json would, for the types that reports use. That package would take a tenth
// of the engine's size budget. Unlike it, this writes NaN as null, and infinity as a number too large for JavaScript.
func toJSON(value any) []byte { return appendJSON(nil, reflect.ValueOf(value)) }

func appendJSON(out []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Bool:
		return strconv.AppendBool(out, v.Bool())
	case reflect.String:
		return appendString(out, v.String())
	case reflect.Float64:
		if math.IsNaN(v.Float()) {
			return append(out, "null"...)
		}
		if math.IsInf(v.Float(), 1) {
			return append(out, "1e999"...)
		}
		return strconv.AppendFloat(out, v.Float(), 'g', -1, 64)
	case reflect.Pointer:
		if v.IsNil() {
			return append(out, "null"...)
		}
		return appendJSON(out, v.Elem())
	case reflect.Slice, reflect.Array:
		out = append(out, '[')
		for i := range v.Len() {
			out = append(appendJSON(out, v.Index(i)), ',')
		}
		return closeWith(out, ']')
	case reflect.Map:
		return appendScores(out, v.Interface().(map[string]*float64))
	case reflect.Struct:
		out = append(out, '{')
		for _, m := range membersOf(v.Type()) {
			if field := v.FieldByIndex(m.index); !m.omitEmpty || !empty(field) {
				out = append(appendJSON(append(out, m.key...), field), ',')
			}
		}
		return closeWith(out, '}')
	}
	return strconv.AppendInt(out, v.Int(), 10)
}

func empty(v reflect.Value) bool {
	if v.Kind() == reflect.Slice {
		return v.Len() == 0
	}
	return v.IsZero()
}

// closeWith ends a list in place of its last comma.
func closeWith(out []byte, bracket byte) []byte {
	if out[len(out)-1] == ',' {
		out = out[:len(out)-1]
	}
	return append(out, bracket)
}

func appendScores(out []byte, scores map[string]*float64) []byte {
	ids := make([]string, 0, 16)
	for id := range scores {
		ids = append(ids, id)
	}
	slices.Sort(ids)
	out = append(out, '{')
	for _, id := range ids {
		out = append(appendJSON(append(appendString(out, id), ':'), reflect.ValueOf(scores[id])), ',')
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

// member is a struct's field as JSON has it.
type member struct {
	name, key string
	index     []int
	omitEmpty bool
}

var members = map[reflect.Type][]member{}

func membersOf(t reflect.Type) []member {
	list, known := members[t]
	if known {
		return list
	}
	for _, field := range reflect.VisibleFields(t) {
		if name, option, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			list = append(list, member{name: name, key: `"` + name + `":`, index: field.Index, omitEmpty: option != ""})
		}
	}
	members[t] = list
	return list
}
