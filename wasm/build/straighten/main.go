// Command straighten speeds up a WebAssembly module that Go built, without changing what it computes.
//
//	straighten [-skip PASS,...] IN OUT
//
// The passes are below, each with what a row of the benchmark loses without it.
//
//	splats    makes one instruction of a load and its spreading over a vector (splats.go).
//	          ReliefF on square takes 16% longer.
//	branches  gives a function its own loops and branches back (branches.go, flow.go, loops.go, emit.go).
//	          Spearman on tall takes 60% longer.
//	rotation  as part of branches, puts the test of a loop at its top (rotation.go).
//	          Spearman on tall takes 24% longer.
//	data      joins the data into one segment, and touches no code (data.go).
//	          The engine is 90 kB larger, gzipped.
//	lines     as part of data, drops the line numbers, inlined calls and our names from stack traces, and touches
//	          no code (lines.go, inlined.go).
//	          The engine is 180 kB larger.
//
// `make test` runs the Go tests through it, and compares the engine with and without it.
package main

import (
	"flag"
	"log"
	"os"
	"slices"
	"strings"
)

var passNames = []string{"splats", "branches", "rotation", "data", "lines"}

// passes holds the names of those that are to run.
type passes map[string]bool

// apply rewrites the instructions of one function.
func (enabled passes) apply(code []instruction) []instruction {
	if enabled["splats"] {
		code = fuseSplats(code)
	}
	if enabled["branches"] {
		code = restoreBranches(code, enabled)
	}
	return code
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("straighten: ")
	skip := flag.String("skip", "", "the passes to leave out, with commas between: "+strings.Join(passNames, ","))
	flag.Parse()
	if flag.NArg() != 2 {
		log.Fatal("usage: straighten [-skip PASS,...] IN OUT")
	}
	enabled := passesWithout(*skip)

	module, err := os.ReadFile(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	module = rewriteModule(module, enabled)
	if err := os.WriteFile(flag.Arg(1), module, 0o644); err != nil {
		log.Fatal(err)
	}
}

func passesWithout(list string) passes {
	enabled := passes{}
	for _, name := range passNames {
		enabled[name] = true
	}
	for name := range strings.SplitSeq(list, ",") {
		if name != "" && !slices.Contains(passNames, name) {
			log.Fatalf("there is no pass %q; choose from %s", name, strings.Join(passNames, ", "))
		}
		delete(enabled, name)
	}
	return enabled
}
