package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"importances/core/internal/order"
	"importances/core/table"
)

// leading is the place in metrics of the one that sets the order.
func (r *ranking) leading() int {
	return max(0, slices.IndexFunc(r.metrics, func(m Metric) bool { return m.ID == r.metrics[0].orderBy }))
}

// ordered lists the features best first.
func (r *ranking) ordered() []int32 {
	m := r.leading()
	if r.metrics[m].ID == importanceID {
		return r.sortFeatures(r.evidence.unclamped())
	}
	strengths := make([]float64, len(r.features))
	for i, score := range r.scores[m] {
		strengths[i] = r.metrics[m].strength(score)
	}
	return r.sortFeatures(strengths)
}

// sortFeatures lists the features strongest first, and then those without a strength or set aside. Strengths
// that agree to 12 places are equal and go by name, so that the order of rows and columns cannot decide.
func (r *ranking) sortFeatures(strengths []float64) []int32 {
	keys := make([]float64, len(r.features))
	for i, strength := range strengths {
		keys[i] = -math.Round(strength * 1e12)
		if aside := r.features[i].Aside; aside != "" || math.IsNaN(strength) {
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
			Entropy: r.entropy,
		},
		Features:  make([]Feature, len(r.features)),
		OrderedBy: r.metrics[r.leading()].ID,
		Metrics:   r.metrics,
		Settings:  Settings{Options: r.data.file.Settings, Analysis: r.Analysis},
		Notes:     listed(slices.Concat(r.data.notes(), r.notes)),
	}
	r.fillUses()
	report.Selection, report.Gains = []string{}, r.gains
	for _, i := range r.chosen {
		report.Selection = append(report.Selection, r.features[i].Name)
	}
	about := notesByColumn(report.Notes)
	for place, i := range r.ordered() {
		f := &report.Features[place]
		*f = r.features[i]
		r.fillEvidence(f, int(i))
		f.Notes, f.Scores = append(listed(about[f.Name]), f.Notes...), make(map[string]*float64, len(r.metrics))
		for m := range r.metrics {
			f.Scores[r.metrics[m].ID] = defined(r.scores[m][i])
		}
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

// notesByColumn gives each column the notes that concern it. A long list of columns is not repeated for each.
func notesByColumn(notes []table.Note) map[string][]table.Note {
	about := map[string][]table.Note{}
	for _, note := range notes {
		for _, name := range note.Columns {
			own := note
			if len(own.Columns) > 10 {
				own.Columns = []string{name}
			}
			about[name] = append(about[name], own)
		}
	}
	return about
}
