package report

import (
	"context"
	"math"

	"importances/core/fault"
	"importances/core/relief"
	"importances/core/table"
)

// scoreTogether computes the slow, or the other, metrics that take all columns at once. Columns that are set aside stay out.
func (r *ranking) scoreTogether(ctx context.Context, slow bool) error {
	for m := range r.metrics {
		metric := &r.metrics[m]
		if metric.all == nil || metric.slow != slow || len(r.active) == 0 {
			continue
		}
		why, scores := "it needs "+metric.takes.needs, []float64(nil)
		if metric.takes.fits(&r.variables[0], &r.y) {
			var err error
			if scores, err = metric.all(ctx, r); err != nil {
				return err
			}
			why = "it needs a column with two different values"
		}
		for i, feature := range r.active {
			if scores != nil && !math.IsNaN(scores[i]-scores[i]) {
				r.scores[m][feature] = scores[i]
			} else {
				r.features[feature].Notes = append(r.features[feature].Notes, metric.undefined(why))
			}
		}
	}
	return nil
}

// activeColumns gives the columns that are not set aside.
func (r *ranking) activeColumns() []table.Column {
	columns := make([]table.Column, len(r.active))
	for i, feature := range r.active {
		columns[i] = r.frame.columns[r.sources[feature]]
	}
	return columns
}

func (r *ranking) reliefOptions() relief.Options { return relief.Options{K: r.K, Exact: r.Exact} }

// reliefRatio searches once for the ratio and its excess.
func (r *ranking) reliefRatio(ctx context.Context) (relief.RatioResult, error) {
	if r.ratio != nil {
		return *r.ratio, nil
	}
	result, err := relief.Ratio(ctx, r.activeColumns(), r.target, *r.Smoothing, r.reliefOptions())
	if err != nil {
		return result, err
	}
	r.ratio = &result
	r.noteSample("The Relief ratio", result.Result)
	for i, dropped := range result.Dropped {
		if f := &r.features[r.active[i]]; dropped > 0 {
			f.Notes = append(f.Notes, table.Notef("zero-gaps", []string{f.Name}, "The Relief ratio leaves out %s with no gap to the hit. Smoothing above 0 keeps them all.", fault.Count(dropped, "term")))
		}
	}
	return result, nil
}

func reliefF(ctx context.Context, r *ranking) ([]float64, error) {
	result, err := relief.ReliefF(ctx, r.activeColumns(), r.target, r.reliefOptions())
	r.noteSample("ReliefF", result)
	return result.Scores, err
}

func multiSURF(ctx context.Context, r *ranking) ([]float64, error) {
	result, err := relief.MultiSURF(ctx, r.activeColumns(), r.target, r.reliefOptions())
	r.noteSample("MultiSURF", result)
	return result.Scores, err
}

func (r *ranking) noteSample(what string, result relief.Result) {
	if result.Scored < result.Rows {
		r.notes = append(r.notes, table.Notef("sampled", nil, "%s scored a random sample of %s of the %s, and sought their neighbours among all. To score every row, set exact.",
			what, fault.Number(result.Scored), fault.Count(result.Rows, "row")))
	}
}
