package report

import (
	"context"

	"importances/core/diagnose"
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
	var onPartial func(stageResults)
	if analysis.OnPartial != nil {
		onPartial = func(partial stageResults) { analysis.OnPartial(assemble(d.dataset, p, analysis, partial)) }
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
	d.problems.RememberBins(p, results.scores.Binned)
	return assemble(d.dataset, p, analysis, results), nil
}

// stageResults holds what each stage returned. Without importance, findings are empty.
type stageResults struct {
	evidence *problem.Evidence
	scores   *score.Scores
	findings *diagnose.Findings
	selected *selected
}

// runStages scores, diagnoses and selects. If the order is known before the slow metrics are, it passes the results
// so far to onPartial, which may be nil.
func runStages(
	ctx context.Context, p *problem.Problem, evidence *problem.Evidence, analysis Analysis, onPartial func(stageResults),
) (results stageResults, err error) {
	results = stageResults{evidence: evidence, findings: &diagnose.Findings{}}
	options := analysis.scoreOptions()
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

	// Selecting needs the order, so it waits for the slow metrics only if one of them sets it.
	if results.scores.LeadingIsSlow() {
		results.scores, err = score.Slow(ctx, p, results.scores, options)
		if err != nil {
			return results, err
		}
		results.selected, err = selectFeatures(ctx, p, analysis, results.scores, results.findings)
		return results, err
	}
	results.selected, err = selectFeatures(ctx, p, analysis, results.scores, results.findings)
	if err != nil {
		return results, err
	}
	if onPartial != nil && results.scores.HasSlow() {
		onPartial(results)
	}
	results.scores, err = score.Slow(ctx, p, results.scores, options)
	return results, err
}
