//go:build !js

package core_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// layers lists every package under core/ and wasm/, from the bottom up.
// A package may import only those of the layers before its own. Tests are free of the rule.
var layers = [][]string{
	// The machinery, with the table among it, since the search for neighbours reads columns.
	{"core/fault", "core/text", "core/internal/kernel"},
	{"core/task", "core/internal/order"},
	{"core/table", "core/internal/count"},
	{"core/internal/neighbour"},
	// The reader.
	{"core/cell"},
	{"core/scan"},
	{"core/ingest"},
	{"core/csv"},
	// The textbook metrics.
	{"core/information"},
	{"core/correlation", "core/relief"},
	// The stages of a report.
	{"core/chance"},
	{"core/problem"},
	{"core/importance"},
	{"core/score"},
	{"core/diagnose"},
	{"core/model"},
	{"core/selection", "core/clean"},
	{"core/explain"},
	{"core/lesson"},
	{"core/report"},
	// The bridge and the build.
	{"wasm/json"},
	{"wasm", "wasm/build/straighten", "wasm/build/typegen"},
	// What only tests may import.
	{"core/internal/reference", "core/internal/shown"},
}

func layerOf(folder string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, folder) })
}

func TestImportsPointOneWay(t *testing.T) {
	for _, file := range slices.Concat(sourceFiles(t, "core"), sourceFiles(t, "wasm")) {
		own := layerOf(path.Dir(file))
		if own < 0 {
			t.Errorf("%s: its package is in no layer; add it to the list in core/imports_test.go", file)
			continue
		}
		for _, imported := range moduleImports(t, file) {
			other := layerOf(imported)
			if other < 0 || other >= own {
				t.Errorf("%s imports %s, which is not in a layer before its own", file, imported)
			}
		}
	}
}

// sourceFiles lists the Go files under a folder of the module, whatever their build tags, but no tests.
func sourceFiles(t *testing.T, folder string) (files []string) {
	err := fs.WalkDir(os.DirFS(".."), folder, func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") {
			files = append(files, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// moduleImports lists the folders of this module that a file imports.
func moduleImports(t *testing.T, file string) (folders []string) {
	parsed, err := parser.ParseFile(token.NewFileSet(), path.Join("..", file), nil, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	for _, spec := range parsed.Imports {
		if folder, ok := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "importances/"); ok {
			folders = append(folders, folder)
		}
	}
	return folders
}
