package report

import (
	"context"
	"math"
	"slices"

	"importances/core/fault"
	"importances/core/information"
	"importances/core/internal/order"
	"importances/core/relief"
	"importances/core/table"
)

// ranking is a report in the making. A feature's number is its place among the columns ranked.
type ranking struct {
	Analysis
	data    *Data
	frame   *frame
	target  table.Column
	y       variable
	entropy float64

	// By feature: its column in the frame, its values, and its part of the report.
	sources   []int
	variables []variable
	features  []Feature
	// active lists the features that are not set aside.
	active []int

	metrics []Metric
	// scores is by metric and feature, and NaN where there is none.
	scores [][]float64
	// noise is what each feature would score by chance, under the metric that sets the order.
	noise []float64
	// chosen lists the features selected, and gains what a greedy method gained by each.
	chosen []int32
	gains  []float64
	ratio  *relief.RatioResult
	// evidence is set if importance is among the metrics.
	evidence *evidence
	notes    []table.Note
}

// Rank scores every other column against a target. Work is spread over the pool in ctx, if it has one,
// and the result is the same for any pool.
func (d *Data) Rank(ctx context.Context, analysis Analysis) (*Report, error) {
	r, err := d.begin(analysis)
	if err != nil {
		return nil, err
	}
	if err := r.run(ctx); err != nil {
		return nil, err
	}
	return r.report(), nil
}

func (r *ranking) run(ctx context.Context) error {
	if r.has(importanceID) {
		r.prepareEvidence()
	}
	if err := r.scoreColumns(ctx); err != nil {
		return err
	}
	// The order, and so the selection, is known once the leading metric is.
	for _, slow := range []bool{false, true} {
		if slow && r.OnPartial != nil && !r.metrics[0].slow && slices.ContainsFunc(r.metrics, func(m Metric) bool { return m.slow }) {
			r.OnPartial(r.report())
		}
		if err := r.scoreTogether(ctx, slow); err != nil {
			return err
		}
		if slow == r.metrics[0].slow {
			if err := r.choose(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *ranking) has(id string) bool {
	return slices.ContainsFunc(r.metrics, func(m Metric) bool { return m.ID == id })
}

func (d *Data) begin(analysis Analysis) (*ranking, error) {
	if err := analysis.Check(); err != nil {
		return nil, err
	}
	analysis.fillDefaults()
	d.notes()
	names := d.file.Names()
	if analysis.Target == "" {
		return nil, fault.New("no-target", "Name the column to explain as the target. Choose from %s.", fault.List(names, 20))
	}
	found, err := table.Locate(names, append([]string{analysis.Target}, analysis.Include...)...)
	if err != nil {
		return nil, err
	}
	r := &ranking{Analysis: analysis, data: d, frame: d.frameOf(found[0])}
	if r.target, err = asTarget(r.frame.columns[found[0]], slices.Contains(d.file.Settings.Numeric, r.Target)); err != nil {
		return nil, err
	}
	if r.sources, err = featuresOf(names, found[0], r.Exclude); err != nil {
		return nil, err
	}
	if missing := d.file.Rows() - r.frame.rows(); missing > 0 {
		r.notes = append(r.notes, table.Notef("missing-target", []string{r.Target}, "Left out: %s without a value for %s. If a word such as NA is a real value there, list it under keep.",
			fault.Count(missing, "row"), fault.Quote(r.Target)))
	}
	r.prepare()
	return r, nil
}

// prepare sets up the target, the features and the metrics.
func (r *ranking) prepare() {
	r.frame.useBins(r.Bins)
	r.y = variableOf(&r.target)
	if r.y.Codes == nil {
		r.y.Binned = bin(order.Sort(r.y.Numbers), len(r.y.Numbers), r.Bins)
	} else {
		r.y.Binned = r.y.discrete()
	}
	r.y.Numbers = r.y.numbers()
	r.entropy = information.Tabulate(r.y.Binned.Codes, r.y.Binned.Codes).TargetEntropy()

	r.variables, r.features = make([]variable, len(r.sources)), make([]Feature, len(r.sources))
	for i, source := range r.sources {
		column, profile := &r.frame.columns[source], r.frame.profile(source)
		r.variables[i] = variableOf(column)
		r.variables[i].Binned = r.frame.binned[source]
		r.features[i] = Feature{Name: column.Name, Kind: column.Kind, Missing: profile.missing, Positive: r.variables[i].positive(column)}
		if note := profile.aside; note != nil && (note.Code == "empty" || !slices.Contains(r.Include, column.Name)) {
			r.features[i].Aside = note.Code
			r.notes = append(r.notes, *note)
		} else {
			r.active = append(r.active, i)
		}
	}
	if len(r.Metrics) == 0 {
		r.Metrics = usualMetrics(r.variables, &r.y)
	}
	r.metrics, _ = namedMetrics(r.Metrics)
	r.noise = make([]float64, len(r.features))
	if r.has("spearman") && r.y.Numbers != nil {
		r.y.Ranks = order.Sort(r.y.Numbers).Ranks(make([]float64, len(r.y.Numbers)))
	}
	for range r.metrics {
		r.scores = append(r.scores, slices.Repeat([]float64{math.NaN()}, len(r.features)))
	}
}
