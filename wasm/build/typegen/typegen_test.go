package main

import (
	"reflect"
	"testing"
	"testing/fstest"
)

type Finding struct {
	Rate  *float64 `json:"rate"`
	Group any      `json:"group,omitempty" ts:"string | false"`
}

func TestNamesFollowAliasesAndCommentsAreFoundInAnyPackage(t *testing.T) {
	// The made-up module defines Finding in the folder where this test does.
	own := reflect.TypeFor[Finding]().PkgPath()
	module := fstest.MapFS{
		own[len(modulePath+"/"):] + "/types.go": {Data: []byte(`package typegen
			type (
				Other int
				// A finding is
				// one trap.
				Finding struct {
					// Rate is a share.
					Rate *float64
				}
			)`)},
		"core/deep/middle/alias.go": {Data: []byte(`package middle
			import found "` + own + `"
			type Step = found.Finding`)},
		"core/report/alias.go": {Data: []byte(`package report
			import "importances/core/deep/middle"
			type Trap = middle.Step`)},
	}
	source, err := readSource(module, ".")
	if err != nil {
		t.Fatal(err)
	}
	g := newGenerator(source)
	g.typeOf(reflect.TypeFor[Finding]())
	const want = `
/** A finding is one trap. */
export interface Trap {
  /** rate is a share. */
  rate: number | null;
  group?: string | false;
}
`
	if got := g.interfaces(); got != want {
		t.Errorf("got%swant%s", got, want)
	}
}
