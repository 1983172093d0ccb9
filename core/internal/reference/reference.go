// Package reference supports tests. It holds what outside tools compute from some small tables (written by
// testdata/make.py), random tables, and distances worked out slowly from their definition.
package reference

import (
	_ "embed" // for the recorded values
	"encoding/json"
	"fmt"
	"math"
	"testing"

	"importances/core/table"
)

//go:embed testdata/reference.json
var recorded []byte

// Case is a table for which an outside tool has scored each feature.
type Case struct {
	Features []table.Column
	Target   table.Column
	// K is the number of neighbours, for the metrics that have one.
	K int
}

// Compare fails unless score is within tolerance of the outside tool on every case recorded for a metric.
// It logs the largest difference.
func Compare(t *testing.T, metric string, tolerance float64, score func(Case) ([]float64, error)) {
	t.Helper()
	var file struct {
		Tables map[string][]struct {
			Name    string
			Numbers []float64
			Labels  []string
		}
		Metrics map[string][]struct {
			Table, Tool string
			K           int
			Values      []float64
		}
	}
	if err := json.Unmarshal(recorded, &file); err != nil || len(file.Metrics[metric]) == 0 {
		t.Fatalf("no cases of %s (error: %v)", metric, err)
	}
	largest := 0.0
	for _, want := range file.Metrics[metric] {
		var columns []table.Column
		for _, column := range file.Tables[want.Table] {
			if column.Labels != nil {
				columns = append(columns, table.Categories(column.Name, column.Labels))
			} else {
				columns = append(columns, table.Numbers(column.Name, column.Numbers))
			}
		}
		name, last := fmt.Sprintf("%s of %s (K = %d)", metric, want.Table, want.K), len(columns)-1
		got, err := score(Case{Features: columns[:last], Target: columns[last], K: want.K})
		if err != nil || len(got) != len(want.Values) {
			t.Fatalf("%s: got %v (error: %v), want %v", name, got, err, want.Values)
		}
		for i, value := range want.Values {
			difference := math.Abs(got[i] - value)
			if largest = max(largest, difference); !(difference <= tolerance) {
				t.Errorf("%s, column %s: got %v where %s has %v", name, columns[i].Name, got[i], want.Tool, value)
			}
		}
	}
	t.Logf("%s: largest difference %.2g", metric, largest)
}

// Each makes a score for Compare from one that takes a feature at a time.
func Each(score func(feature, target table.Column) (float64, error)) func(Case) ([]float64, error) {
	return func(c Case) (scores []float64, err error) {
		scores = make([]float64, len(c.Features))
		for i := 0; i < len(scores) && err == nil; i++ {
			scores[i], err = score(c.Features[i], c.Target)
		}
		return scores, err
	}
}
