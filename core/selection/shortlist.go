package selection

import (
	"context"
	"slices"

	"importances/core/diagnose"
	"importances/core/fault"
	"importances/core/importance"
	"importances/core/model"
	"importances/core/problem"
	"importances/core/table"
)

// Basis is what the earlier stages have found about a problem.
type Basis struct {
	Problem    *problem.Problem
	Evidence   *problem.Evidence
	Importance *importance.Results
	Findings   *diagnose.Findings
	// OnlyOrder spares the work for everything in a List but Features.
	OnlyOrder bool
}

// List is the few features that together tell what can be told.
type List struct {
	// Features is in the order chosen.
	Features []int
	// Explained is nil if there were too few rows for a model. Otherwise Adds holds each chosen feature's part of it.
	Explained *model.Share
	Adds      map[int]float64
	// CoveredBy gives, for a feature that has evidence and is not chosen, the chosen ones that tell the same.
	CoveredBy map[int][]int
	Notes     []table.Note
}

// The budgets of the short list, which exact lifts.
const (
	// leastModelRows is the fewest on which held-out gains mean anything.
	leastModelRows = 50
	// A model gets rowBudget rows for two classes or a number, fewer for more classes, and never under leastSampleRows.
	rowBudget       = 14_000
	leastSampleRows = 4000
	// cellBudget bounds the rows times the candidates, though the best leastCandidates always are.
	cellBudget      = 1.5e6
	leastCandidates = 300
)

// ShortList chooses features one at a time, each for what it adds to those before it. Certain leaks are left out.
// It fails only if ctx is cancelled or a task fails.
func ShortList(ctx context.Context, basis Basis) (*List, error) {
	b := &listBuilder{Basis: basis, List: List{Adds: map[int]float64{}, CoveredBy: map[int][]int{}}}
	p := b.Problem
	b.features = slices.DeleteFunc(p.OrderActive(b.Importance.Strengths()), func(feature int) bool {
		return b.Findings.Leaks[feature] == diagnose.Certain
	})
	hasEvidence := slices.ContainsFunc(b.features, b.beatsChance)
	nothing := &List{Explained: &model.Share{Rows: p.Rows}}
	sample := b.drawSample()
	if len(b.features) == 0 || !hasEvidence && len(sample.Rows) < leastModelRows {
		return nothing, nil
	}
	if len(sample.Rows) < leastModelRows {
		b.chooseByEvidence(len(sample.Rows))
		return &b.List, nil
	}
	b.limitCandidates(len(sample.Rows))
	choice, err := model.Choose(ctx, model.Question{
		Target:       &p.Target.Column,
		Candidates:   b.candidates(),
		ColumnsTried: len(p.Active),
		Sample:       sample,
		FDR:          p.Options.FDR,
		OnlyPicks:    b.OnlyOrder,
	})
	if err != nil {
		return nil, err
	}
	if !hasEvidence && len(choice.Picks) == 0 {
		return nothing, nil
	}
	b.take(choice)
	return &b.List, nil
}

type listBuilder struct {
	Basis
	List
	// features lists the candidates, best first. The model knows them by their place here.
	features []int
	// chosen holds the places of List.Features.
	chosen []int
}

func (b *listBuilder) beatsChance(feature int) bool {
	return b.Importance.ByFeature[feature].BeatsChance(b.Problem.Options.FDR)
}

// firmLevel is the multiple of the false discovery rate with which any noise column at all may get through.
const firmLevel = 1.6

// isFirm reports whether a feature's p-value holds up after paying for all columns. A false discovery rate is too
// lenient for a short list, since every true column that it finds makes it easier for a false one.
func (b *listBuilder) isFirm(feature int) bool {
	p := b.Importance.ByFeature[feature].P * float64(len(b.Problem.Active))
	return b.beatsChance(feature) && p <= firmLevel*b.Problem.Options.FDR
}

func (b *listBuilder) drawSample() problem.Sample {
	p := b.Problem
	const classesPerBudget = 4
	affordable := max(leastSampleRows, rowBudget*classesPerBudget/max(len(p.Target.Column.Levels)+2, classesPerBudget))
	if p.Options.Exact {
		affordable = p.Rows
	}
	sample := b.Evidence.Sample(p, affordable)
	if len(sample.Rows) < sample.Available {
		note := table.Notef("sampled", nil, "The short list was worked out on a random sample of %s of the %s.",
			fault.Number(affordable), fault.Count(sample.Available, "row"))
		b.Notes = append(b.Notes, note.WithRemedy(table.ExactRemedy()))
	}
	return sample
}

func (b *listBuilder) limitCandidates(rows int) {
	affordable := max(leastCandidates, cellBudget/rows)
	if len(b.features) <= affordable || b.Problem.Options.Exact {
		return
	}
	b.features = b.features[:affordable]
	note := table.Notef("screened", nil, "Only the best %s were tried for the short list.", fault.Count(affordable, "column"))
	b.Notes = append(b.Notes, note.WithRemedy(table.ExactRemedy()))
}

func (b *listBuilder) candidates() []model.Candidate {
	candidates := make([]model.Candidate, len(b.features))
	for place, feature := range b.features {
		result := b.Importance.ByFeature[feature]
		candidates[place] = model.Candidate{
			Column:      b.Problem.Features[feature].Column,
			View:        result.View,
			HasEvidence: b.isFirm(feature),
			Partner:     model.NoPartner,
			Suspect:     b.Findings.Leaks[feature] == diagnose.Suspected,
		}
		if result.HasPartner() {
			// One that is no candidate has the place -1, which is NoPartner.
			candidates[place].Partner = slices.Index(b.features, result.Partner)
		}
	}
	return candidates
}

func (b *listBuilder) add(place int, adds float64) {
	b.chosen = append(b.chosen, place)
	b.Features = append(b.Features, b.features[place])
	b.Adds[b.features[place]] = adds
}

// chooseByEvidence takes the features that beat chance, but only one of each redundant group.
func (b *listBuilder) chooseByEvidence(rows int) {
	for _, feature := range b.features {
		best := b.Findings.BestOfGroup(feature)
		switch {
		case !b.beatsChance(feature):
		case slices.Contains(b.Features, best):
			b.CoveredBy[feature] = []int{best}
		default:
			b.Features = append(b.Features, feature)
		}
	}
	b.Notes = append(b.Notes, table.Notef("no-model", nil, "With only %s, too few can be held out to see what each "+
		"column adds. The short list has all that beat chance, but for near copies.", fault.Count(rows, "row")))
}
