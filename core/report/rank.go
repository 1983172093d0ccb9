package report

import (
	"context"

	"importances/core/diagnose"
	"importances/core/explain"
	"importances/core/problem"
	"importances/core/score"
)

// Rank scores every other column against a target. Work is spread over the pool in ctx, if it has one,
// and the result is the same for any pool.
func (d *Data) Rank(ctx context.Context, analysis Analysis) (*Report, error) {
	p, analysis, err := d.prepare(analysis)
	if err != nil {
		return nil, err
	}
	var found effects
	var onPartial func(stageResults)
	if analysis.OnPartial != nil {
		onPartial = func(partial stageResults) {
			// A cancellation also stops the stage that follows, which reports it.
			if found.extendTo(ctx, p, partial, partialEffects) == nil {
				partial.effects = found.byFeature
				analysis.OnPartial(assemble(d.dataset, p, analysis, partial))
			}
		}
	}
	var evidence *problem.Evidence
	if analysis.wantsImportance() {
		evidence = d.evidenceOf(p)
	} else {
		evidence = p.KnownEvidence()
	}
	results, err := runStages(ctx, p, evidence, analysis, onPartial)
	if err != nil {
		return nil, err
	}
	if err := found.extendTo(ctx, p, results, mostEffects); err != nil {
		return nil, err
	}
	results.effects = found.byFeature
	if analysis.wantsImportance() {
		d.importance = results.scores.Importance
	}
	d.problems.RememberBins(p, results.scores.Binned)
	return assemble(d.dataset, p, analysis, results), nil
}

// stageResults holds what each stage returned. Without importance, findings are empty.
type stageResults struct {
	evidence *problem.Evidence
	scores   *score.Scores
	findings *diagnose.Findings
	selected *selected
	// effects is by feature.
	effects map[int]*explain.Effect
	// pending says what is still being computed.
	pending []string
}

// The items of Report.Pending.
const (
	pendingSelection = "selection"
	pendingScores    = "scores"
)

// runStages scores, diagnoses and selects. Once the order is known, it passes the results so far to onPartial, which
// may be nil, before each stage that takes long: the short list, and the slow metrics.
func runStages(
	ctx context.Context, p *problem.Problem, evidence *problem.Evidence, analysis Analysis, onPartial func(stageResults),
) (results stageResults, err error) {
	results = stageResults{evidence: evidence, findings: &diagnose.Findings{}}
	options := analysis.scoreOptions()
	options.Shuffled = evidence.Shuffled
	results.scores, err = score.Quick(ctx, p, results.evidence, options)
	if err != nil {
		return results, err
	}
	if analysis.wantsImportance() {
		results.findings, err = diagnose.Run(ctx, p, results.evidence, results.scores.Importance)
		if err != nil {
			return results, err
		}
	}
	slowRemain := results.scores.HasSlow()
	if results.scores.LeadingIsSlow() {
		slowRemain = false
		results.scores, err = score.Slow(ctx, p, results.scores, options)
		if err != nil {
			return results, err
		}
	}
	showPartial := func(pending ...string) {
		if slowRemain {
			pending = append(pending, pendingScores)
		}
		if onPartial != nil && len(pending) > 0 {
			partial := results
			partial.pending = pending
			onPartial(partial)
		}
	}

	results.selected = orderFeatures(p, results.scores)
	if analysis.Select == selectRecommended {
		showPartial(pendingSelection)
	}
	results.selected, err = selectFeatures(ctx, p, analysis, results)
	if err != nil || !slowRemain {
		return results, err
	}
	showPartial()
	results.scores, err = score.Slow(ctx, p, results.scores, options)
	return results, err
}
