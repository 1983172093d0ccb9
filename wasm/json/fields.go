package json

import (
	"reflect"
	"slices"
	"strings"
)

// Field is a struct's field as JSON has it.
type Field struct {
	// StructField is the Go field. Its Index leads through any embedded structs.
	reflect.StructField
	// Key is its name in JSON.
	Key string
	// OmitEmpty and OmitZero are the options of its tag, which mean what they do in encoding/json.
	OmitEmpty, OmitZero bool
}

// Fields lists the fields of a struct that JSON has, with those of embedded structs in their places.
// It panics at what it does not support: an unknown option, an embedded pointer, or two fields with one key.
func Fields(typ reflect.Type) []Field {
	var fields []Field
	for goField := range typ.Fields() {
		switch {
		case goField.Tag.Get("json") == "-":
		case IsInlined(goField):
			for _, inner := range Fields(goField.Type) {
				inner.Index = slices.Concat(goField.Index, inner.Index)
				fields = append(fields, inner)
			}
		case goField.Anonymous && goField.Type.Kind() == reflect.Pointer:
			panic("json: " + typ.String() + " embeds a pointer")
		case goField.IsExported():
			fields = append(fields, parseTag(goField))
		}
	}

	seen := map[string]bool{}
	for _, field := range fields {
		if seen[field.Key] {
			panic("json: " + typ.String() + " has two fields called " + field.Key)
		}
		seen[field.Key] = true
	}
	return fields
}

// IsInlined reports whether a field is an embedded struct, whose own fields count as its owner's.
func IsInlined(field reflect.StructField) bool {
	return field.Anonymous && field.Type.Kind() == reflect.Struct && field.Tag.Get("json") == ""
}

func parseTag(goField reflect.StructField) Field {
	parts := strings.Split(goField.Tag.Get("json"), ",")
	field := Field{StructField: goField, Key: parts[0]}
	if field.Key == "" {
		field.Key = goField.Name
	}
	for _, option := range parts[1:] {
		switch option {
		case "omitempty":
			field.OmitEmpty = true
		case "omitzero":
			field.OmitZero = true
		default:
			panic("json: the field " + goField.Name + " has the unknown option " + option)
		}
	}
	return field
}

// omits reports whether the field is left out when it has this value.
func (f *Field) omits(value reflect.Value) bool {
	return f.OmitEmpty && isEmpty(value) || f.OmitZero && value.IsZero()
}

func isEmpty(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.String, reflect.Slice, reflect.Array, reflect.Map:
		return value.Len() == 0
	case reflect.Struct:
		return false
	}
	return value.IsZero()
}
