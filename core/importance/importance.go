// Package importance measures what a column tells about the target beyond chance, alone or with a partner.
// docs/importance.md explains the method.
//
// It takes two steps. An Examiner looks at each column alone, and Combine then searches for pairs. Both are given
// the null law, which says what noise would score. Throughout, G = 2·N·I is the statistic of the G-test, where I is
// mutual information in nats over N rows.
package importance

import (
	"context"
	"math"

	"importances/core/chance"
	"importances/core/fault"
	"importances/core/problem"
	"importances/core/table"
	"importances/core/task"
)

// NoPartner is the Partner of a column that has none.
const NoPartner = -1

// Result is a column's importance with its evidence.
type Result struct {
	// Value is the importance, from 0 to H(y). Unclamped is the same before it was brought into that range.
	Value, Unclamped float64
	// Low and High are a 95% interval for the information beyond chance, widened to hold Value.
	Low, High float64
	// Allowance is what was taken off for the spread of chance.
	Allowance float64
	P, Q      float64
	// Alone and Shape are what the column shows by itself.
	Alone Estimate
	Shape Shape
	View  problem.View
	Scope Scope
	// NaiveP is the p-value that it would have alone, if the rows were independent.
	NaiveP float64
	// Clock is set if the column is time itself.
	Clock bool
	// Partner is the feature that raised Value, or NoPartner.
	Partner int
	// OnlyTogether is set if the column has a partner, and shows nothing without it.
	OnlyTogether bool

	widened bool
}

// HasPartner reports whether another column raised this one's importance.
func (r *Result) HasPartner() bool { return r.Partner != NoPartner }

// BeatsChance reports whether there is evidence for the column, at a false discovery rate.
func (r *Result) BeatsChance(fdr float64) bool { return r.Q < fdr || r.HasPartner() }

// Results holds the importance of every feature of a problem.
type Results struct {
	// ByFeature has nil for the features that are set aside.
	ByFeature []*Result
	// OrderAlone lists the active features by what they show alone, best first.
	OrderAlone []int
	// Target is the target that they were measured against.
	Target *Target
	Notes  []table.Note
}

// Strengths gives the values that features are ordered by. Being unclamped, they also order those of importance 0.
func (r *Results) Strengths() []float64 {
	strengths := make([]float64, len(r.ByFeature))
	for i, result := range r.ByFeature {
		strengths[i] = math.NaN()
		if result != nil {
			strengths[i] = result.Unclamped
		}
	}
	return strengths
}

const (
	// partnerAlpha is the chance, at most, that a table of pure noise has any partner.
	partnerAlpha = 0.01
	// pairShare is the weight of a column's pairs in its Bonferroni correction. It is small, so that looking for
	// pairs costs a column that works alone little power.
	pairShare = 0.1
	// partnerGain is how many times its own importance a partner must give a column. Less is not worth the longer story.
	partnerGain = 1.1
	// A column works only together with its partner if its own p-value is above aloneAlpha, or if the partner
	// multiplies its importance by more than onlyTogetherGain.
	aloneAlpha       = 0.01
	onlyTogetherGain = 20
	// roundingError is the difference in nats below which two estimates are equal.
	roundingError = 1e-12
)

// Combine takes what each feature shows alone, searches for partners, and gives each active feature its result.
func Combine(ctx context.Context, p *problem.Problem, target *Target, law chance.Law, singles []Single) (*Results, error) {
	bounds := make([]float64, len(singles))
	for feature := range singles {
		bounds[feature] = singles[feature].Best.Bound
	}
	// This order depends only on the columns' content. It breaks ties, and puts the likeliest anchors first.
	results := &Results{ByFeature: make([]*Result, len(singles)), OrderAlone: p.OrderActive(bounds), Target: target}
	ordered := make([]*Single, len(results.OrderAlone))
	for place, feature := range results.OrderAlone {
		ordered[place] = &singles[feature]
	}

	search := newPairSearch(target, ordered, p.Options.Exact)
	found, err := search.run(ctx)
	if err != nil {
		return nil, err
	}
	if search.Anchors < len(ordered)-1 {
		results.Notes = append(results.Notes, screenedNote(search.Anchors))
	}

	test := pairTest{search: search, target: target, singles: ordered, law: law, tablesTried: found.tablesTried}
	byPlace := make([]Result, len(ordered))
	pValues := make([]float64, len(ordered))
	for place, single := range ordered {
		if len(found.byColumn[place]) > 0 {
			if err := task.Step(ctx, "Checking pairs", float64(place)/float64(len(ordered))); err != nil {
				return nil, err
			}
		}
		byPlace[place] = resultOf(single, test.confirmedPartners(place, found.byColumn[place]), target.Entropy)
		pValues[place] = byPlace[place].P
	}
	for place, q := range chance.BenjaminiHochberg(pValues) {
		result := &byPlace[place]
		result.Q = q
		if result.widened && !result.BeatsChance(chance.Significant) {
			// On dependent rows, the luckiest of many columns can score more than a real but small effect.
			result.Allowance += max(result.Unclamped, 0)
			result.Value, result.Low = 0, 0
			result.Unclamped = min(result.Unclamped, 0)
		}
		if result.HasPartner() {
			result.Partner = results.OrderAlone[result.Partner]
		}
		results.ByFeature[results.OrderAlone[place]] = result
	}
	return results, nil
}

// resultOf takes the better of what a column shows alone and with each of its partners.
func resultOf(single *Single, partners []partner, entropy float64) Result {
	result := Result{
		P:       min(1, single.P/(1-pairShare)),
		Alone:   single.Best,
		Shape:   single.Shape,
		View:    single.View,
		Scope:   single.Scope,
		NaiveP:  single.NaiveP,
		Clock:   single.Clock,
		Partner: NoPartner,
	}
	best := single.Best
	for _, partner := range partners {
		result.P = min(result.P, partner.p/pairShare)
		bound := partner.together.Bound
		if bound > best.Bound+roundingError && bound > partnerGain*single.Best.Bound {
			best = partner.together
			result.Partner = partner.column
			result.OnlyTogether = single.P > aloneAlpha || single.Best.Bound < bound/onlyTogetherGain
		}
	}
	clamp := func(nats float64) float64 { return min(max(nats, 0), entropy) }
	result.widened = best.Widened
	result.Unclamped = best.Bound
	result.Value = clamp(problem.Round12(best.Bound))
	result.Allowance = best.Excess - best.Bound
	result.Low = min(result.Value, clamp(best.Excess-chance.Z95*best.StandardError))
	result.High = max(result.Value, clamp(best.Excess+chance.Z95*best.StandardError))
	return result
}

func screenedNote(anchors int) table.Note {
	return table.Notef("screened", nil, "There are too many pairs to try them all, so only the best %s were tried "+
		"with every other. Two columns that show nothing alone may be missed.",
		fault.Count(anchors, "column")).WithRemedy(table.ExactRemedy())
}
