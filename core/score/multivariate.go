package score

import (
	"context"
	"math"
	"slices"

	"importances/core/fault"
	"importances/core/problem"
	"importances/core/relief"
	"importances/core/table"
)

// multivariateResult is the outcome of one search for neighbours, which may serve several metrics.
type multivariateResult struct {
	// byMetric holds, by id, a score for each active feature.
	byMetric map[string][]float64
	// featureNotes is by feature.
	featureNotes map[int]table.Note
	sampleNotes  []table.Note
}

// Slow returns the quick scores with those of the metrics that take all active features at once.
func Slow(ctx context.Context, p *problem.Problem, quick *Scores, options Options) (*Scores, error) {
	if !quick.HasSlow() || len(p.Active) == 0 {
		return quick, nil
	}
	s := new(*quick)
	s.Values = slices.Clone(quick.Values)
	s.FeatureNotes = slices.Clone(quick.FeatureNotes)

	computed := map[string][]float64{}
	for metric, d := range s.definitions {
		if !d.slow() {
			continue
		}
		if !d.appliesToAny(p) {
			for _, feature := range p.Active {
				s.addFeatureNote(feature, d.undefinedNote(d.domain.reasonForUndefined()))
			}
			continue
		}
		if computed[d.ID] == nil {
			result, err := d.multivariate(ctx, p, options)
			if err != nil {
				return nil, err
			}
			for id, values := range result.byMetric {
				computed[id] = values
			}
			for feature, note := range result.featureNotes {
				s.addFeatureNote(feature, note)
			}
			s.SampleNotes = append(s.SampleNotes, result.sampleNotes...)
		}
		s.setActive(p, metric, computed[d.ID])
	}
	return s, nil
}

// setActive records a metric's score for each active feature.
func (s *Scores) setActive(p *problem.Problem, metric int, values []float64) {
	s.Values[metric] = slices.Clone(s.Values[metric])
	for i, feature := range p.Active {
		if math.IsNaN(values[i]) || math.IsInf(values[i], 0) {
			s.addFeatureNote(feature, s.Metrics[metric].undefinedNote("it needs a column with two different values"))
		} else {
			s.Values[metric][feature] = values[i]
		}
	}
}

func reliefOptions(p *problem.Problem, options Options) relief.Options {
	return relief.Options{K: options.K, Exact: p.Options.Exact, Shuffled: options.Shuffled}
}

// reliefRatio gives both the ratio and its excess.
func reliefRatio(ctx context.Context, p *problem.Problem, options Options) (multivariateResult, error) {
	ratio, err := relief.Ratio(ctx, p.ActiveColumns(), p.Target.Column, options.Smoothing, reliefOptions(p, options))
	if err != nil {
		return multivariateResult{}, err
	}
	result := resultOf(reliefID, "The Relief ratio", ratio.Result)
	result.byMetric[reliefExcessID] = ratio.Excess
	result.featureNotes = map[int]table.Note{}
	for i, dropped := range ratio.Dropped {
		if dropped == 0 {
			continue
		}
		feature := p.Active[i]
		result.featureNotes[feature] = table.Notef("zero-gaps", []string{p.Features[feature].Column.Name},
			"The Relief ratio leaves out %s with no difference from the hit. Smoothing above 0 keeps them all.",
			fault.Count(dropped, "term")).WithRemedy(&table.Remedy{
			Label: "Change the smoothing", Changes: []table.Change{{Option: "smoothing", Action: table.Choose}},
		})
	}
	return result, nil
}

func reliefF(ctx context.Context, p *problem.Problem, options Options) (multivariateResult, error) {
	result, err := relief.ReliefF(ctx, p.ActiveColumns(), p.Target.Column, reliefOptions(p, options))
	return resultOf(reliefFID, "ReliefF", result), err
}

func multiSURF(ctx context.Context, p *problem.Problem, options Options) (multivariateResult, error) {
	result, err := relief.MultiSURF(ctx, p.ActiveColumns(), p.Target.Column, reliefOptions(p, options))
	return resultOf(multiSURFID, "MultiSURF", result), err
}

func resultOf(id, title string, found relief.Result) multivariateResult {
	result := multivariateResult{byMetric: map[string][]float64{id: found.Scores}}
	if found.Scored < found.Rows {
		note := table.Notef("sampled", nil, "%s was worked out on a random sample of %s of the %s.",
			title, fault.Number(found.Scored), fault.Count(found.Rows, "row"))
		result.sampleNotes = []table.Note{note.WithRemedy(table.ExactRemedy())}
	}
	return result
}
