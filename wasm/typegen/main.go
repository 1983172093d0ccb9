// Command typegen prints the TypeScript types of the JSON that the engine takes and gives, with their comments.
// Run it from the root of the module.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"importances/core/lesson"
	"importances/core/relief"
	"importances/core/report"
	"importances/core/table"
)

var roots = []any{
	report.Report{}, report.Description{}, report.Shape{}, report.Curve{}, report.Explanation{}, report.Relation{},
	report.Scatter{}, lesson.Counts{}, lesson.Direction{}, lesson.Vote{}, relief.Step{},
}

// renamed holds the types whose Go name is only clear beside their package's.
var renamed = map[string]string{"ingest.Options": "ReadOptions"}

func main() {
	g := generator{comments: readComments(), seen: map[reflect.Type]bool{}}
	fmt.Print("// Generated from the Go types by wasm/typegen. Do not edit.\n\n")
	fmt.Printf("export type Kind = %q | %q | %q;\n", table.Numeric, table.Categorical, table.Date)
	for _, root := range roots {
		g.name(reflect.TypeOf(root))
	}
	for i := 0; i < len(g.queue); i++ { //nolint:intrange // the queue grows
		g.print(g.queue[i])
	}
}

type generator struct {
	// comments is by "package.Type" and "package.Type.Field".
	comments map[string]string
	seen     map[reflect.Type]bool
	queue    []reflect.Type
}

// name writes a type, and queues the structs in it.
func (g *generator) name(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return g.name(t.Elem()) + " | null"
	case reflect.Array:
		return "[" + strings.Join(slices.Repeat([]string{g.name(t.Elem())}, t.Len()), ", ") + "]"
	case reflect.Slice:
		return "Array<" + g.name(t.Elem()) + ">"
	case reflect.Map:
		return "Record<string, " + g.name(t.Elem()) + ">"
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		if t == reflect.TypeFor[table.Kind]() {
			return "Kind"
		}
		return "string"
	case reflect.Struct:
		if !g.seen[t] {
			g.seen[t], g.queue = true, append(g.queue, t)
		}
		if name, ok := renamed[t.String()]; ok {
			return name
		}
		return t.Name()
	}
	return "number"
}

func (g *generator) print(t reflect.Type) {
	var parents []string
	var body strings.Builder
	for field := range t.Fields() {
		name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous {
			parents = append(parents, g.name(field.Type))
		}
		if name == "" || name == "-" {
			continue
		}
		kind := g.name(field.Type)
		if option != "" {
			name, kind = name+"?", strings.TrimSuffix(kind, " | null")
		}
		fmt.Fprintf(&body, "%s  %s: %s;\n", g.comment("  ", t.String()+"."+field.Name), name, kind)
	}
	extends := ""
	if parents != nil {
		extends = " extends " + strings.Join(parents, ", ")
	}
	fmt.Printf("\n%sexport interface %s%s {\n%s}\n", g.comment("", t.String()), g.name(t), extends, &body)
}

func (g *generator) comment(indent, key string) string {
	text := []rune(strings.Join(strings.Fields(g.comments[key]), " "))
	if len(text) == 0 {
		return ""
	}
	if indent != "" {
		text[0] = unicode.ToLower(text[0]) // it starts with the field's name
	}
	return indent + "/** " + string(text) + " */\n"
}

func readComments() map[string]string {
	comments := map[string]string{}
	paths, _ := filepath.Glob("core/*/*.go")
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			log.Fatal(err)
		}
		owner := ""
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				return false
			case *ast.GenDecl:
				if len(node.Specs) == 0 {
					return false
				}
				spec, isType := node.Specs[0].(*ast.TypeSpec)
				if isType {
					owner = file.Name.Name + "." + spec.Name.Name
					comments[owner] = node.Doc.Text()
				}
				return isType
			case *ast.Field:
				for _, name := range node.Names {
					comments[owner+"."+name.Name] = node.Doc.Text()
				}
			}
			return true
		})
	}
	return comments
}
