package report

import (
	"context"

	"importances/core/clean"
	"importances/core/ingest"
)

// ExportClean gives write the named columns as they were understood, for every row of the source. If the analysis has
// a target, their derived parts and the folds come too. The source is read only if the table is a sample of it.
func (d *Data) ExportClean(
	ctx context.Context, analysis Analysis, source ingest.Source, columns []string, write func(*clean.Block) error,
) error {
	request := clean.Request{Dataset: d.dataset, Source: source, Columns: columns}
	if analysis.Target != "" {
		p, _, err := d.prepare(analysis)
		if err != nil {
			return err
		}
		request.Problem = p
		request.Evidence = d.evidenceOf(p)
	}
	return clean.Export(ctx, request, write)
}
