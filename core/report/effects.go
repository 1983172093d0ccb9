package report

import (
	"context"

	"importances/core/explain"
	"importances/core/problem"
	"importances/core/task"
)

const (
	// partialEffects is how many of the best columns have their effect in a partial report, so that it comes soon.
	partialEffects = 100
	// mostEffects is how many have it in a whole report. On a table of 90,000 columns, the rest would take a third
	// of the time. Explain gives the effect of any column.
	mostEffects = 1000
)

// effects works out each feature's effect once, when it is first wanted.
type effects struct {
	outcome   *explain.Outcome
	byFeature map[int]*explain.Effect
}

// extendTo adds the effects of up to so many of the best features. There are none without importance.
func (e *effects) extendTo(ctx context.Context, p *problem.Problem, results stageResults, most int) error {
	if results.scores.Importance == nil {
		return nil
	}
	if e.outcome == nil {
		e.outcome, e.byFeature = explain.NewOutcome(p, results.evidence), map[int]*explain.Effect{}
	}
	wanted := results.selected.order[:min(most, len(p.Active))]
	for place, feature := range wanted {
		if _, isKnown := e.byFeature[feature]; isKnown {
			continue
		}
		if err := task.Step(ctx, "Measuring effects", float64(place)/float64(len(wanted))); err != nil {
			return err
		}
		e.byFeature[feature] = e.outcome.EffectOf(feature, results.scores.Importance)
	}
	return nil
}
