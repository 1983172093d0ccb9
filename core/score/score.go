// Package score is the stage that computes metrics. It holds their list, and gives each a problem to read.
//
// It runs in two steps, so that a ranking can be shown early: Quick, and then Slow for the Relief family.
package score

import (
	"context"
	"math"
	"slices"

	"importances/core/importance"
	"importances/core/problem"
	"importances/core/table"
)

// Options say what to compute.
type Options struct {
	// Metrics lists known ids, of which there is at least one. The first sets the order.
	Metrics []string
	// K and Smoothing are for Relief.
	K         int
	Smoothing float64
	// Shuffled is that of the problem's evidence, or nil.
	Shuffled []int32
	// BinAll puts every numeric feature into bins, even if no metric needs that.
	BinAll bool
}

// Scores is what the metrics say of a problem's features.
type Scores struct {
	// Metrics describes those asked for, and those that come with them.
	Metrics []Metric
	// Leading is the place in Metrics of the one that sets the order.
	Leading int
	// Values is by metric and then feature, and NaN where there is no score.
	Values [][]float64
	// Baselines holds what each feature would score by chance, under the leading metric.
	Baselines []float64
	// Importance is nil unless it is among the metrics.
	Importance *importance.Results
	// Binned holds the bins of each numeric feature that has been put into any.
	Binned []problem.Binned
	// FeatureNotes says, by feature, why a score is undefined or incomplete.
	FeatureNotes [][]table.Note
	// SampleNotes says which of the slow metrics scored only some rows.
	SampleNotes []table.Note

	definitions []*definition
}

// Quick computes every metric but the slow ones. It needs evidence only if importance is among them.
func Quick(ctx context.Context, p *problem.Problem, evidence *problem.Evidence, options Options) (*Scores, error) {
	s := newScores(p, lookup(options.Metrics))
	request := s.newRequest(p, options)
	place := placeOf(s.definitions, ImportanceID)
	if place < 0 {
		return s, s.scoreColumns(ctx, p, request)
	}

	target := importance.NewTarget(&p.Target, evidence)
	singles, err := s.scoreAndExamineColumns(ctx, p, evidence, request, target)
	if err != nil {
		return nil, err
	}
	s.Importance, err = importance.Combine(ctx, p, target, &evidence.Law, singles)
	if err != nil {
		return nil, err
	}
	for _, feature := range p.Active {
		s.Values[place][feature] = s.Importance.ByFeature[feature].Value
	}
	return s, nil
}

func newScores(p *problem.Problem, definitions []*definition) *Scores {
	features := len(p.Features)
	s := &Scores{
		Metrics:      describe(definitions),
		Values:       make([][]float64, len(definitions)),
		Baselines:    make([]float64, features),
		Binned:       make([]problem.Binned, features),
		FeatureNotes: make([][]table.Note, features),
		definitions:  definitions,
	}
	if companion := definitions[0].orderedBy; companion != "" {
		s.Leading = placeOf(definitions, companion)
	}
	for metric := range s.Values {
		s.Values[metric] = slices.Repeat([]float64{math.NaN()}, features)
	}
	for feature := range p.Features {
		s.Binned[feature] = p.Features[feature].Variable.Binned
	}
	return s
}

// HasSlow reports whether Slow has anything to add.
func (s *Scores) HasSlow() bool { return slices.ContainsFunc(s.definitions, (*definition).slow) }

// LeadingIsSlow reports whether the order is known only after Slow.
func (s *Scores) LeadingIsSlow() bool { return s.definitions[s.Leading].slow() }

func (d *definition) slow() bool { return d.multivariate != nil }

// Strengths gives the numbers that features are ordered by: higher is better, and NaN is unscored.
func (s *Scores) Strengths() []float64 {
	leading := &s.Metrics[s.Leading]
	if leading.ID == ImportanceID {
		return s.Importance.Strengths()
	}
	strengths := make([]float64, len(s.Baselines))
	for feature, score := range s.Values[s.Leading] {
		strengths[feature] = leading.Strength(score)
	}
	return strengths
}

// AboveChance is how far a feature's score under the leading metric is better than its baseline.
func (s *Scores) AboveChance(feature int) float64 {
	leading := &s.Metrics[s.Leading]
	return leading.Strength(s.Values[s.Leading][feature]) - leading.Strength(s.Baselines[feature])
}

// addFeatureNote never writes into the memory of the notes so far, which earlier Scores may share.
func (s *Scores) addFeatureNote(feature int, note table.Note) {
	s.FeatureNotes[feature] = append(slices.Clip(s.FeatureNotes[feature]), note)
}
