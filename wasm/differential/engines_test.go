// Package differential tests that the build changes no result. It ranks odd tables with the engine as it ships,
// with the same engine before straighten and wasm-opt, and with native Go, which has no vector kernels.
// `make test-engines` builds the engines and runs it.
package differential

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"testing"

	"importances/core/csv"
	"importances/core/fault"
	"importances/core/report"
)

var (
	shipped   = flag.String("shipped", "", "the path of the engine as it ships")
	untouched = flag.String("untouched", "", "the path of the engine as Go built it")
	seed      = flag.Uint64("seed", 1, "the seed of the tables")
)

// nativeTolerance allows for rounding: native Go has its own logarithm and exponential, may fuse a multiplication
// with an addition, and sums in another order than a vector kernel. It is relative, or absolute below 1.
const nativeTolerance = 1e-9

type testCase struct {
	name    string
	Text    string          `json:"text"`
	Options report.Analysis `json:"options"`
}

// testCases ranks each table by every metric, and once with each greedy selector.
func testCases() []testCase {
	var everyMetric []string
	for _, metric := range report.Metrics() {
		everyMetric = append(everyMetric, metric.ID)
	}
	var cases []testCase
	for _, r := range recipes {
		text := r.draw(*seed)
		cases = append(cases, testCase{r.name, text, report.Analysis{Target: "y", Metrics: everyMetric}})
		for _, selector := range []string{"mrmr", "jmi", "cmim"} {
			options := report.Analysis{Target: "y", Metrics: []string{"mi"}, Select: selector, Top: 4}
			cases = append(cases, testCase{r.name + " by " + selector, text, options})
		}
	}
	return cases
}

func TestTheEnginesAgree(t *testing.T) {
	if *shipped == "" {
		t.Skip("it needs the built engines: run `make test-engines`")
	}
	cases := testCases()
	fromShipped := rankInNode(t, *shipped, cases)
	fromUntouched := rankInNode(t, *untouched, cases)
	for i, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			answer := fromShipped[i].(map[string]any)
			if answer["features"] == nil {
				t.Errorf("got no report, but %v", answer)
			}
			comparison{t, 0}.check("untouched", answer, fromUntouched[i])
			comparison{t, nativeTolerance}.check("native", answer, rankNatively(t, c))
		})
	}
}

func rankInNode(t *testing.T, engine string, cases []testCase) (answers []any) {
	node := exec.Command("node", "rank.js", engine)
	node.Stdin = bytes.NewReader(marshal(t, cases))
	node.Stderr = os.Stderr
	output, err := node.Output()
	if err != nil {
		t.Fatal(err)
	}
	unmarshal(t, output, &answers)
	return answers
}

func rankNatively(t *testing.T, c testCase) (answer any) {
	var result any
	data, err := report.Open(t.Context(), csv.Bytes([]byte(c.Text)), csv.Options{})
	if err == nil {
		result, err = data.Rank(t.Context(), c.Options)
	}
	if err != nil {
		result = fault.From(err)
	}
	unmarshal(t, marshal(t, result), &answer)
	return answer
}

func marshal(t *testing.T, value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func unmarshal(t *testing.T, text []byte, into any) {
	if err := json.Unmarshal(text, into); err != nil {
		t.Fatal(err)
	}
}

// comparison reports each place at which another engine's answer differs from the shipped engine's.
type comparison struct {
	t         *testing.T
	tolerance float64
}

func (c comparison) check(path string, shipped, other any) {
	if !c.matches(path, shipped, other) {
		c.t.Errorf("%s is %v, but %v in the shipped engine", path, other, shipped)
	}
}

// matches compares two values, and checks what is inside them.
// It takes null for an empty list or object, as encoding/json writes those that are nil.
func (c comparison) matches(path string, shipped, other any) bool {
	switch shipped := shipped.(type) {
	case map[string]any:
		object, ok := other.(map[string]any)
		keys := maps.Clone(shipped)
		maps.Copy(keys, object)
		for key := range keys {
			c.check(path+"."+key, shipped[key], object[key])
		}
		return ok || other == nil
	case []any:
		list, ok := other.([]any)
		for i := range min(len(shipped), len(list)) {
			c.check(fmt.Sprintf("%s[%d]", path, i), shipped[i], list[i])
		}
		return (ok || other == nil) && len(list) == len(shipped)
	case float64:
		number, ok := other.(float64)
		return ok && math.Abs(number-shipped) <= c.tolerance*max(1, math.Abs(shipped))
	}
	return shipped == other
}
