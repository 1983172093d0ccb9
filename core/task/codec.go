package task

import (
	"fmt"
	"reflect"
)

// form is one of the ways in which a value is packed.
type form int

const (
	// plainForm is a number, a boolean, or an array or struct made only of those. It is packed as its bytes.
	plainForm form = iota + 1
	// stringForm is packed as its length and its bytes.
	stringForm
	// sliceForm is packed as its length and its items.
	sliceForm
	// arrayForm is packed item by item.
	arrayForm
	// structForm is packed field by field.
	structForm
)

// codec says how the values of one type are packed. It is worked out once, when a job is defined.
type codec struct {
	typ  reflect.Type
	form form
	// size is that of one value in memory, in bytes.
	size int
	// item is set for a slice or an array, and fields for a struct.
	item   *codec
	fields []*codec
}

// newCodec describes a type. It panics, and names the field, if any part of a value could not be packed.
func newCodec(typ reflect.Type) *codec {
	return codecs{}.of(typ, typ.String())
}

// codecs holds the types met so far, so that a type may contain itself.
type codecs map[reflect.Type]*codec

// of describes the type that is found at path, such as "question.Target.Codes".
func (known codecs) of(typ reflect.Type, path string) *codec {
	if c, ok := known[typ]; ok {
		return c
	}
	c := &codec{typ: typ, size: int(typ.Size())}
	known[typ] = c

	switch typ.Kind() {
	case reflect.Bool, reflect.Float32, reflect.Float64,
		reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64,
		reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		c.form = plainForm
	case reflect.String:
		c.form = stringForm
	case reflect.Slice:
		c.form = sliceForm
		c.item = known.of(typ.Elem(), path+"[]")
	case reflect.Array:
		c.form = arrayForm
		c.item = known.of(typ.Elem(), path+"[]")
		if c.item.form == plainForm || typ.Len() == 0 {
			c.form = plainForm
		}
	case reflect.Struct:
		known.describeFields(c, path)
	default:
		panic(fmt.Sprintf("task: %s cannot travel to a helper, since it is of kind %s", path, typ.Kind()))
	}
	return c
}

func (known codecs) describeFields(c *codec, path string) {
	allPlain := true
	for field := range c.typ.Fields() {
		fieldPath := path + "." + field.Name
		// An embedded struct can be filled through its own fields, whatever its type is called.
		embeddedStruct := field.Anonymous && field.Type.Kind() == reflect.Struct
		if !field.IsExported() && !embeddedStruct {
			panic(fmt.Sprintf("task: %s cannot travel to a helper, since it is not exported", fieldPath))
		}
		fieldCodec := known.of(field.Type, fieldPath)
		c.fields = append(c.fields, fieldCodec)
		allPlain = allPlain && fieldCodec.form == plainForm
	}
	c.form = structForm
	if allPlain {
		c.form = plainForm
	}
}
