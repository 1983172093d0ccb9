package report

import (
	"context"

	"importances/core/csv"
)

// Open reads a file of delimited text or ARFF, ready to be asked about.
func Open(ctx context.Context, source csv.Source, options csv.Options) (*Data, error) {
	file, err := csv.Read(ctx, source, options)
	if err != nil {
		return nil, err
	}
	return New(&file.Dataset), nil
}
