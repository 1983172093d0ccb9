package report

import (
	"fmt"
	"slices"

	"importances/core/importance"
	"importances/core/ingest"
	"importances/core/problem"
	"importances/core/score"
)

// Data is a table that can be asked many questions, one at a time. It keeps what they have in common.
type Data struct {
	dataset  *ingest.Dataset
	problems *problem.Builder
	// evidence is that of the latest problem to need any, whose options are evidenceFor.
	evidence    *problem.Evidence
	evidenceFor string
	// importance is that of the same problem, or nil.
	importance *importance.Results
}

// New takes a table that has been read. It never changes it.
func New(dataset *ingest.Dataset) *Data {
	return &Data{dataset: dataset, problems: problem.NewBuilder(dataset.Columns, dataset.Spans)}
}

// Shape is what is known of a table at no cost.
type Shape struct {
	Rows int `json:"rows"`
	// Columns lists the names in the file's order.
	Columns []string `json:"columns"`
}

// Shape gives the table's size and names.
func (d *Data) Shape() Shape { return Shape{Rows: d.dataset.Rows(), Columns: d.dataset.Names()} }

// prepare is the first stage of every question about a target. It returns the problem, and the analysis with its
// defaults filled in.
func (d *Data) prepare(analysis Analysis) (*problem.Problem, Analysis, error) {
	if err := analysis.Check(); err != nil {
		return nil, analysis, err
	}
	analysis = analysis.withDefaults()
	options := analysis.problemOptions()
	options.NumericTarget = slices.Contains(d.dataset.Settings.Numeric, analysis.Target)
	p, err := d.problems.Build(options)
	if err != nil {
		return nil, analysis, err
	}
	if len(analysis.Metrics) == 0 {
		analysis.Metrics = score.DefaultIDs(p)
	}
	return p, analysis, nil
}

// evidenceOf finds a problem's evidence, unless the latest question has.
func (d *Data) evidenceOf(p *problem.Problem) *problem.Evidence {
	if options := fmt.Sprintf("%#v", p.Options); options != d.evidenceFor {
		d.evidence = p.FindEvidence()
		d.evidenceFor, d.importance = options, nil
	}
	return d.evidence
}
