package report

import (
	"context"
	"math"

	"importances/core/diagnose"
	"importances/core/fault"
	"importances/core/internal/importance"
	"importances/core/table"
)

// evidence is the work behind the importance metric. It rests on the rows without their copies.
type evidence struct {
	// originals lists those rows, or is nil if they are all.
	originals []int32
	// shuffled lists all rows in an order that depends only on their content.
	shuffled []int32
	target   *importance.Target
	// By feature; the results of those that are set aside are nil.
	singles []importance.Single
	results []*importance.Result
	// byAlone lists the active features by what they show alone.
	byAlone []int32
	// sameAs gives the better feature that one is much the same as, and leaks holds the names of leaks.
	sameAs map[int]int
	leaks  map[string]bool
}

// prepareEvidence finds the rows that count as evidence, and sets the target up on them.
func (r *ranking) prepareEvidence() {
	columns := append(r.activeColumns(), r.target)
	hashes := table.RowHashes(columns, r.frame.rows())
	e := &evidence{originals: diagnose.Originals(columns, hashes, len(hashes)/100), shuffled: table.Shuffled(hashes)}
	codes, numbers := r.y.Binned.Codes, r.target.Numbers
	if e.originals != nil {
		r.notes = append(r.notes, table.Notef("duplicate-rows", nil, "%s only repeat another row. Copies add no evidence, so importance counts each row once; the other metrics count them all.",
			fault.Count(len(codes)-len(e.originals), "row")))
		if codes = table.Gather(codes, e.originals); numbers != nil {
			numbers = table.Gather(numbers, e.originals)
		}
	}
	e.target = importance.NewTarget(codes, r.y.Binned.Levels, numbers, r.target.Levels)
	e.target.Entropy = r.entropy
	e.singles, e.results = make([]importance.Single, len(r.features)), make([]*importance.Result, len(r.features))
	r.evidence = e
}

// original gives a column on the rows that count as evidence.
func (e *evidence) original(column *table.Column) table.Column {
	if e.originals == nil {
		return *column
	}
	return column.Take(e.originals)
}

// scoreImportance searches for pairs, given what the columns show alone.
func scoreImportance(ctx context.Context, r *ranking) ([]float64, error) {
	e := r.evidence
	alone := make([]float64, len(r.features))
	for i := range alone {
		alone[i] = e.singles[i].Best.Bound
	}
	e.byAlone = r.sortFeatures(alone)[:len(r.active)]
	singles := make([]*importance.Single, len(e.byAlone))
	for place, feature := range e.byAlone {
		singles[place] = &e.singles[feature]
	}
	results, anchors, err := importance.Combine(ctx, e.target, singles, r.Exact)
	if err != nil {
		return nil, err
	}
	if anchors < len(singles)-1 {
		r.notes = append(r.notes, table.Notef("screened", nil, "There are too many pairs to try them all, so only the best %s were tried with every other. Two columns that show nothing alone may be missed. To try all pairs, set exact.",
			fault.Count(anchors, "column")))
	}
	for place, feature := range e.byAlone {
		if e.results[feature] = &results[place]; results[place].Partner >= 0 {
			results[place].Partner = int(e.byAlone[results[place].Partner])
		}
		singles[place].Planes = importance.Single{}.Planes
	}
	scores := make([]float64, len(r.active))
	for i, feature := range r.active {
		scores[i] = e.results[feature].Value
	}
	return scores, r.warn(ctx)
}

// unclamped gives the values that columns are ordered by.
func (e *evidence) unclamped() []float64 {
	values := make([]float64, len(e.results))
	for i, result := range e.results {
		if values[i] = math.NaN(); result != nil {
			values[i] = result.Order
		}
	}
	return values
}

// fillEvidence writes a feature's evidence into its part of the report.
func (r *ranking) fillEvidence(f *Feature, feature int) {
	if r.evidence == nil || r.evidence.results[feature] == nil {
		return
	}
	result := r.evidence.results[feature]
	f.Importance, f.P, f.Q, f.Chance = defined(result.Value), &result.P, &result.Q, &result.Chance
	f.Interval, f.Verdict = &[2]float64{result.Low, result.High}, r.verdict(feature)
	if result.Partner >= 0 {
		f.Partner = &r.features[result.Partner].Name
	}
}
