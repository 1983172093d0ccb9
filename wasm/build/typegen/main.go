// Command typegen prints the TypeScript types of the JSON that the engine takes and gives, with their comments.
// Run it from the root of the module.
//
// A field whose Go type does not say enough, such as any, gives its TypeScript type in a tag: `ts:"string | false"`.
package main

import (
	"fmt"
	"log"
	"os"
	"reflect"

	"importances/core/lesson"
	"importances/core/relief"
	"importances/core/report"
	"importances/core/table"
)

// roots are the results of the engine's operations. Every struct that they hold is printed too.
var roots = []any{
	report.Report{}, report.Description{}, report.Shape{}, report.Curve{}, report.Explanation{}, report.Relation{},
	report.Scatter{}, lesson.Counts{}, lesson.Direction{}, lesson.Vote{}, relief.Step{},
}

// frontPackage is the one whose aliases give types their public names.
const frontPackage = "importances/core/report"

// renamed holds the types whose Go name is only clear beside their package's.
var renamed = map[string]string{"importances/core/ingest.Options": "ReadOptions"}

func main() {
	log.SetFlags(0)
	log.SetPrefix("typegen: ")
	source, err := readSource(os.DirFS("."), "core")
	if err != nil {
		log.Fatal(err)
	}
	g := newGenerator(source)
	for _, root := range roots {
		g.typeOf(reflect.TypeOf(root))
	}
	fmt.Print("// Generated from the Go types by wasm/build/typegen. Do not edit.\n\n")
	fmt.Printf("export type Kind = %q | %q | %q;\n", table.Numeric, table.Categorical, table.Date)
	fmt.Print(g.interfaces())
}
