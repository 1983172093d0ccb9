package report

import (
	"math"
	"slices"

	"importances/core/explain"
	"importances/core/ingest"
	"importances/core/model"
	"importances/core/problem"
	"importances/core/table"
)

// maxColumnsInFeatureNote keeps a report's size linear. A note on more columns than this is not repeated whole in
// each of them.
const maxColumnsInFeatureNote = 10

// assemble is the last stage: it writes what the others found into a report, and computes nothing.
func assemble(dataset *ingest.Dataset, p *problem.Problem, analysis Analysis, results stageResults) *Report {
	scores := results.scores
	report := &Report{
		Rows: p.Rows,
		Target: Target{
			Name:     p.Target.Column.Name,
			Kind:     p.Target.Column.Kind,
			Entropy:  p.Target.Entropy,
			Levels:   p.Target.Variable.Binned.Levels,
			Missing:  p.RowsLeftOut,
			Positive: problem.PositiveLabel(&p.Target.Column),
		},
		Features:   make([]Feature, len(p.Features)),
		Selection:  p.NamesOf(results.selected.features),
		Explained:  explainedOf(p, results.selected.list.Explained),
		Pending:    results.pending,
		Gains:      results.selected.gains,
		OrderedBy:  scores.Metrics[scores.Leading].ID,
		Metrics:    scores.Metrics,
		Settings:   Settings{Options: dataset.Settings, Analysis: analysis.withRoles(results.evidence.Dependence)},
		Dependence: results.evidence.Dependence,
		Notes:      allNotes(dataset, p, results),
	}
	notesAbout := notesByColumn(report.Notes)
	for place, feature := range results.selected.order {
		f := &report.Features[place]
		fillFeature(f, p, feature, results)
		if adds, isListed := results.selected.list.Adds[feature]; isListed {
			f.Adds = new(problem.Round12(adds * report.Explained.Total))
		}
		f.Notes = append(listed(notesAbout[f.Name]), scores.FeatureNotes[feature]...)
	}
	return report
}

func explainedOf(p *problem.Problem, share *model.Share) *Explained {
	if share == nil {
		return nil
	}
	e := &Explained{Unit: "variance", Total: 1, Share: problem.Round12(share.Share), Rows: share.Rows}
	if p.Target.Variable.Categorical() {
		e.Unit, e.Total = "nats", p.Target.Entropy
	}
	e.Value = problem.Round12(share.Share * e.Total)
	e.Interval = [2]float64{problem.Round12(share.Low * e.Total), problem.Round12(share.High * e.Total)}
	return e
}

// allNotes lists the notes on reading, then the leaks, and then the rest by stage.
func allNotes(dataset *ingest.Dataset, p *problem.Problem, results stageResults) []table.Note {
	var importanceNotes []table.Note
	if results.scores.Importance != nil {
		importanceNotes = results.scores.Importance.Notes
	}
	return listed(slices.Concat(
		dataset.Notes,
		results.findings.LeakNotes,
		p.Notes,
		results.evidence.Notes,
		importanceNotes,
		withoutRefuted(results.findings.Notes, p.NamesOf(results.selected.list.Features)),
		results.selected.notes,
		results.scores.SampleNotes,
	))
}

// withoutRefuted leaves out the findings on single columns that the short list has shown to be wrong: that nothing
// tells anything, or that one of some near copies is enough.
func withoutRefuted(notes []table.Note, shortList []string) []table.Note {
	return slices.DeleteFunc(slices.Clone(notes), func(note table.Note) bool {
		switch note.Code {
		case "no-evidence":
			return len(shortList) > 0
		case "redundant":
			listed := 0
			for _, name := range note.Columns {
				if slices.Contains(shortList, name) {
					listed++
				}
			}
			return listed > 1
		}
		return false
	})
}

// fillFeature writes all of a feature's results but its notes.
func fillFeature(f *Feature, p *problem.Problem, feature int, results stageResults) {
	prepared, scores := &p.Features[feature], results.scores
	f.Name = prepared.Column.Name
	f.Kind = prepared.Column.Kind
	f.Missing = prepared.Missing
	f.Positive = problem.PositiveLabel(prepared.Column)
	f.Aside = string(prepared.Aside)
	f.Scores = make(map[string]*float64, len(scores.Metrics))
	for metric := range scores.Metrics {
		f.Scores[scores.Metrics[metric].ID] = nullIfNaN(scores.Values[metric][feature])
	}
	if prepared.Aside != "" {
		return
	}

	use := new(results.selected.uses[feature])
	f.Weight = &use.weight
	f.Probability = &use.probability
	f.Penalty = &use.penalty
	if scores.Importance == nil {
		return
	}

	result := scores.Importance.ByFeature[feature]
	f.Importance = nullIfNaN(result.Value)
	f.Interval = &[2]float64{result.Low, result.High}
	f.Chance = new(result.Allowance)
	f.P = new(result.P)
	f.Q = new(result.Q)
	_, isListed := results.selected.list.Adds[feature]
	f.Verdict = new(explain.VerdictOf(p, feature, result, results.findings, isListed))
	f.Effect = results.effects[feature]
	if covers := results.selected.list.CoveredBy[feature]; covers != nil {
		f.CoveredBy = p.NamesOf(covers)
	}
	if result.BeatsChance(p.Options.FDR) {
		f.View = string(result.View.Kind)
		f.Scope = string(result.Scope)
	}
	if result.HasPartner() {
		f.Partner = new(p.Features[result.Partner].Column.Name)
	}
}

// nullIfNaN gives a score as JSON can hold it: never NaN, and never minus zero.
func nullIfNaN(score float64) *float64 {
	switch {
	case math.IsNaN(score):
		return nil
	case score == 0:
		return new(0.0)
	}
	return new(score)
}

// listed copies a slice such that JSON has [] for an empty one.
func listed[T any](items []T) []T { return append([]T{}, items...) }

// notesByColumn gives each column the notes that concern it.
func notesByColumn(notes []table.Note) map[string][]table.Note {
	about := map[string][]table.Note{}
	for _, note := range notes {
		for _, name := range note.Columns {
			about[name] = append(about[name], noteForColumn(note, name))
		}
	}
	return about
}

// noteForColumn cuts a long note down to one column. Its remedy may name all the others, so that stays behind too.
func noteForColumn(note table.Note, name string) table.Note {
	if len(note.Columns) > maxColumnsInFeatureNote {
		note.Columns = []string{name}
		note.Remedy = nil
	}
	return note
}
