package report

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"importances/core/fault"
	"importances/core/information"
	"importances/core/internal/order"
	"importances/core/relief"
	"importances/core/table"
)

// ranking is a report in the making. A feature's number is its place among the columns ranked.
type ranking struct {
	Analysis
	data   *Data
	frame  *frame
	target table.Column
	y      variable

	// By feature: its column in the frame, its values, and its part of the report.
	sources   []int
	variables []variable
	features  []Feature
	// active lists the features that are not set aside.
	active []int

	metrics []Metric
	// scores is by metric and feature, and NaN where there is none.
	scores [][]float64
	ratio  *relief.RatioResult
	notes  []table.Note
}

// Rank scores every other column against a target. Work is spread over the pool in ctx, if it has one,
// and the result is the same for any pool.
func (d *Data) Rank(ctx context.Context, analysis Analysis) (*Report, error) {
	r, err := d.begin(analysis)
	if err != nil {
		return nil, err
	}
	for _, stage := range []func(context.Context) error{r.scoreColumns, r.scoreTogether} {
		if err := stage(ctx); err != nil {
			return nil, err
		}
	}
	return r.report(), nil
}

func (d *Data) begin(analysis Analysis) (*ranking, error) {
	if err := analysis.Check(); err != nil {
		return nil, err
	}
	analysis.fillDefaults()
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
		r.notes = append(r.notes, table.Notef("missing-target", []string{r.Target}, "%s without a value for %s left out. If a word such as NA is a real value there, list it under keep.",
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
		r.y.Binned = binned{Codes: make([]int16, len(r.y.Codes)), Levels: r.y.Levels}
		for row, code := range r.y.Codes {
			r.y.Binned.Codes[row] = int16(code)
		}
	}
	r.y.Numbers = r.y.numbers()

	r.variables, r.features = make([]variable, len(r.sources)), make([]Feature, len(r.sources))
	for i, source := range r.sources {
		column, profile := &r.frame.columns[source], r.frame.profile(source)
		r.variables[i] = variableOf(column)
		r.variables[i].Binned = r.frame.binned[source]
		r.features[i] = Feature{Name: column.Name, Kind: column.Kind, Missing: profile.missing, Positive: r.variables[i].positive(column)}
		if note := profile.aside; note != nil && (note.Code == "empty" || !slices.Contains(r.Include, column.Name)) {
			r.features[i].Aside, r.features[i].Notes = note.Code, []table.Note{*note}
			r.notes = append(r.notes, *note)
		} else {
			r.active = append(r.active, i)
		}
	}
	if len(r.Metrics) == 0 {
		r.Metrics = usualMetrics(r.variables, &r.y)
	}
	r.metrics, _ = namedMetrics(r.Metrics)
	for range r.metrics {
		r.scores = append(r.scores, slices.Repeat([]float64{math.NaN()}, len(r.features)))
	}
}

// leading is the place in metrics of the one that sets the order.
func (r *ranking) leading() int {
	return max(0, slices.IndexFunc(r.metrics, func(m Metric) bool { return m.ID == r.metrics[0].orderBy }))
}

// ordered lists the features best first. Scores that agree to 12 places are equal and go by name, so that
// the order of rows and columns cannot decide.
func (r *ranking) ordered() []int32 {
	m := r.leading()
	keys := make([]float64, len(r.features))
	for i, score := range r.scores[m] {
		keys[i] = -math.Round(r.metrics[m].strength(score) * 1e12)
		if aside := r.features[i].Aside; aside != "" || math.IsNaN(score) {
			keys[i] = math.MaxFloat64 / 8 * float64(2+slices.Index([]string{"identifier", "constant", "empty"}, aside))
		}
	}
	sorted, start := order.Sort(keys), int32(0)
	for _, end := range sorted.Ends {
		slices.SortFunc(sorted.Rows[start:end], func(a, b int32) int { return strings.Compare(r.features[a].Name, r.features[b].Name) })
		start = end
	}
	return sorted.Rows
}

func (r *ranking) report() *Report {
	y, plain := r.y.Binned, variableOf(&r.target)
	report := &Report{
		Rows: r.frame.rows(),
		Target: Target{
			Name: r.Target, Kind: r.target.Kind, Levels: y.Levels, Missing: r.data.file.Rows() - r.frame.rows(), Positive: plain.positive(&r.target),
			Entropy: information.Count(y.Codes, y.Levels, y.Codes, y.Levels).TargetEntropy(),
		},
		Features:  make([]Feature, len(r.features)),
		OrderedBy: r.metrics[r.leading()].ID,
		Metrics:   r.metrics,
		Settings:  Settings{Options: r.data.file.Settings, Analysis: r.Analysis},
		Notes:     listed(slices.Concat(r.data.file.Notes, r.notes)),
	}
	for place, i := range r.ordered() {
		f := r.features[i]
		f.Notes, f.Scores = listed(f.Notes), make(map[string]*float64, len(r.metrics))
		for m := range r.metrics {
			f.Scores[r.metrics[m].ID] = defined(r.scores[m][i])
		}
		report.Features[place] = f
	}
	return report
}

// defined is nil for NaN, which JSON cannot hold.
func defined(score float64) *float64 {
	if math.IsNaN(score) {
		return nil
	}
	return new(cmp.Or(score, 0)) // and no minus zero
}
