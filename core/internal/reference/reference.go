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
var recordedJSON []byte

// recorded is the content of reference.json.
type recorded struct {
	// Tables holds each table's columns, with the target last.
	Tables  map[string][]recordedColumn
	Metrics map[string][]recordedScores
}

// recordedColumn has either Numbers or Labels.
type recordedColumn struct {
	Name    string
	Numbers []float64
	Labels  []string
}

// recordedScores is one tool's value for each feature of one table.
type recordedScores struct {
	Table, Tool string
	K           int
	Values      []float64
}

// Case is a table for which an outside tool has scored each feature.
type Case struct {
	Features []table.Column
	Target   table.Column
	// K is the number of neighbours, or of features to choose, for the metrics that take one.
	K int
}

// caseOf builds the input from which some scores were computed.
func (r *recorded) caseOf(scores recordedScores) Case {
	var columns []table.Column
	for _, column := range r.Tables[scores.Table] {
		if column.Labels != nil {
			columns = append(columns, table.Categories(column.Name, column.Labels))
		} else {
			columns = append(columns, table.Numbers(column.Name, column.Numbers))
		}
	}
	last := len(columns) - 1
	return Case{Features: columns[:last], Target: columns[last], K: scores.K}
}

// Compare fails the test unless score is within an absolute tolerance of the outside tool, on every case recorded
// for a metric. It logs the largest difference.
func Compare(t *testing.T, metric string, tolerance float64, score func(Case) ([]float64, error)) {
	t.Helper()
	var file recorded
	if err := json.Unmarshal(recordedJSON, &file); err != nil {
		t.Fatal(err)
	}
	if len(file.Metrics[metric]) == 0 {
		t.Fatalf("no cases of %s are recorded", metric)
	}
	largest := 0.0
	for _, want := range file.Metrics[metric] {
		name := fmt.Sprintf("%s of %s (K = %d)", metric, want.Table, want.K)
		input := file.caseOf(want)
		got, err := score(input)
		if err != nil || len(got) != len(want.Values) {
			t.Fatalf("%s: got %v (error: %v), want %v", name, got, err, want.Values)
		}
		for i, value := range want.Values {
			difference := math.Abs(got[i] - value)
			largest = max(largest, difference)
			if difference > tolerance || math.IsNaN(difference) {
				t.Errorf("%s, column %s: got %v where %s has %v", name, input.Features[i].Name, got[i], want.Tool, value)
			}
		}
	}
	t.Logf("%s: largest difference %.2g", metric, largest)
}

// Each makes a score for Compare from one that takes a feature at a time.
func Each(score func(feature, target table.Column) (float64, error)) func(Case) ([]float64, error) {
	return func(c Case) ([]float64, error) {
		scores := make([]float64, len(c.Features))
		for i, feature := range c.Features {
			value, err := score(feature, c.Target)
			if err != nil {
				return nil, err
			}
			scores[i] = value
		}
		return scores, nil
	}
}
