package main

import (
	"cmp"
	"fmt"
	"log"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"importances/core/table"
	"importances/wasm/json"
)

// generator writes TypeScript for Go types.
type generator struct {
	source *source
	// named holds each struct met so far by its TypeScript name, and unwritten those that still need an interface.
	named     map[string]reflect.Type
	unwritten []reflect.Type
}

func newGenerator(source *source) *generator {
	return &generator{source: source, named: map[string]reflect.Type{}}
}

// typeOf writes a type, and notes that the structs in it need interfaces.
func (g *generator) typeOf(typ reflect.Type) string {
	if typ == reflect.TypeFor[table.Kind]() {
		return "Kind"
	}
	switch typ.Kind() {
	case reflect.Pointer:
		return g.typeOf(typ.Elem()) + " | null"
	case reflect.Array:
		items := slices.Repeat([]string{g.typeOf(typ.Elem())}, typ.Len())
		return "[" + strings.Join(items, ", ") + "]"
	case reflect.Slice:
		return "Array<" + g.typeOf(typ.Elem()) + ">"
	case reflect.Map:
		return "Record<string, " + g.typeOf(typ.Elem()) + ">"
	case reflect.Struct:
		return g.interfaceName(typ)
	case reflect.Interface:
		return "unknown"
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		return "string"
	}
	return "number"
}

func fullName(typ reflect.Type) string { return typ.PkgPath() + "." + typ.Name() }

func (g *generator) interfaceName(typ reflect.Type) string {
	name := cmp.Or(renamed[fullName(typ)], g.source.publicName(fullName(typ)), typ.Name())
	earlier, met := g.named[name]
	if !met {
		g.named[name] = typ
		g.unwritten = append(g.unwritten, typ)
	} else if earlier != typ {
		log.Fatalf("%s and %s would both be called %s; add one to the list renamed", earlier, typ, name)
	}
	return name
}

// interfaces writes one for each struct met so far, and for each that is met meanwhile.
func (g *generator) interfaces() string {
	var out strings.Builder
	for len(g.unwritten) > 0 {
		typ := g.unwritten[0]
		g.unwritten = g.unwritten[1:]
		out.WriteString(g.interfaceOf(typ))
	}
	return out.String()
}

func (g *generator) interfaceOf(typ reflect.Type) string {
	var parents []string
	for field := range typ.Fields() {
		if json.IsInlined(field) {
			parents = append(parents, g.typeOf(field.Type))
		}
	}
	heading := g.typeOf(typ)
	if parents != nil {
		heading += " extends " + strings.Join(parents, ", ")
	}

	var body strings.Builder
	for _, field := range json.Fields(typ) {
		inherited := len(field.Index) > 1
		if !inherited {
			comment := g.source.comments[fullName(typ)+"."+field.Name]
			// A field's comment starts with its name, which is in lower case in JSON.
			body.WriteString(docComment("  ", lowerFirst(comment)))
			body.WriteString("  " + g.property(field) + ";\n")
		}
	}
	comment := docComment("", g.source.typeComment(fullName(typ)))
	return fmt.Sprintf("\n%sexport interface %s {\n%s}\n", comment, heading, &body)
}

func (g *generator) property(field json.Field) string {
	typ := field.Tag.Get("ts")
	if typ == "" {
		typ = g.typeOf(field.Type)
	}
	if field.OmitEmpty || field.OmitZero {
		return field.Key + "?: " + strings.TrimSuffix(typ, " | null")
	}
	return field.Key + ": " + typ
}

func docComment(indent, text string) string {
	if text == "" {
		return ""
	}
	return indent + "/** " + strings.Join(strings.Fields(text), " ") + " */\n"
}

func lowerFirst(text string) string {
	letters := []rune(text)
	if len(letters) > 0 {
		letters[0] = unicode.ToLower(letters[0])
	}
	return string(letters)
}
