package csv_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"importances/core/csv"
)

// Rows outside the sample are skimmed unless they have a quote, and a known size shrinks the sample sooner.
func TestASampleIsTheSameHoweverTheOtherRowsArePassedOver(t *testing.T) {
	const rows, rowsPerPart = 200_000, 20_000
	write := func(pattern string) string {
		var text strings.Builder
		for row := range rows {
			if row%rowsPerPart == 0 {
				text.WriteString("row,kind\n,\n")
			}
			fmt.Fprintf(&text, pattern, row, row%3)
		}
		return text.String()
	}
	plain, quoted := write("%d,kind %d\n"), write("%d,\"kind %d\"\n")
	var options csv.Options
	options.Memory = 0.1
	var first []float64
	for _, source := range []csv.Source{inChunks(quoted, 1<<16), inChunks(plain, 1<<16), csv.Bytes([]byte(plain))} {
		file, err := csv.Read(context.Background(), source, options)
		if err != nil {
			t.Fatal(err)
		}
		sample := file.Columns[0].Numbers
		if first == nil {
			first = sample
		}
		if file.FileRows != rows || len(sample) > rows/10 || !slices.Equal(sample, first) {
			t.Errorf("kept %d of %d rows, and at first %d", len(sample), file.FileRows, len(first))
		}
	}
}
