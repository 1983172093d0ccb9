package csv_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"importances/core/csv"
	"importances/core/internal/shown"
)

// TestSpectrum reads the csv-spectrum suite, which is no part of this project, where it is at hand.
func TestSpectrum(t *testing.T) {
	paths, _ := filepath.Glob("../../../shared/csv-spectrum/csvs/*.csv")
	if len(paths) == 0 {
		t.Skip("there is no ../shared/csv-spectrum")
	}
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		expected, _ := os.ReadFile(strings.NewReplacer("csvs", "json", ".csv", ".json").Replace(path))
		var want []map[string]string
		if err := json.Unmarshal(expected, &want); err != nil {
			t.Fatal(err)
		}
		file, err := read(string(text), csv.Options{})
		if err != nil || file.Rows() != len(want) || len(file.Columns) != len(want[0]) {
			t.Errorf("%s: got %v, %v", path, file, err)
			continue
		}
		for row, record := range want {
			for i := range file.Columns {
				got, field := shown.Cell(&file.Columns[i], row), record[file.Columns[i].Name]
				if got != field && got != "'"+field+"'" && (got != "_" || field != "") {
					t.Errorf("%s, row %d: got %s, want %q", path, row, got, field)
				}
			}
		}
	}
}
