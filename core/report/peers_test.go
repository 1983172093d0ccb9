package report_test

import (
	"slices"
	"testing"

	"importances/core/internal/reference"
	"importances/core/report"
)

func TestMetricsAgreeWithTheirTools(t *testing.T) {
	for id, tolerance := range map[string]float64{
		"spearman": 1e-12, "eta": 1e-12, "cramers-v": 1e-12, "gain-ratio": 1e-12, "symmetric-uncertainty": 1e-12, "mi-knn": 1e-6, "multisurf": 1e-9,
	} {
		reference.Compare(t, id, tolerance, func(c reference.Case) (scores []float64, _ error) {
			r := rankColumns(t, report.Analysis{Metrics: []string{id}}, append(slices.Clone(c.Features), c.Target)...)
			for _, f := range c.Features {
				scores = append(scores, score(r, f.Name, id))
			}
			return scores, nil
		})
	}
}

func TestSelectorsAgreeWithPraznik(t *testing.T) {
	for _, method := range []string{"mrmr", "jmi", "cmim"} {
		reference.Compare(t, method, 0, func(c reference.Case) (places []float64, _ error) {
			r := rankColumns(t, report.Analysis{Metrics: []string{"mi"}, Select: method, Top: c.K}, append(slices.Clone(c.Features), c.Target)...)
			for _, name := range r.Selection {
				places = append(places, float64(name[1]-'0')) // the columns are x0 to x9
			}
			return places, nil
		})
	}
}
