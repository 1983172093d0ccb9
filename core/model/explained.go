package model

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"importances/core/chance"
	"importances/core/internal/order"
	"importances/core/task"
)

// Share is a part of the target's loss, from 0 to 1, with a 95% interval.
type Share struct {
	Share, Low, High float64
	// Rows counts those that it was measured on.
	Rows int
}

// What the list explains is measured on rows that had no part in choosing it.
const (
	// With plentyOfRows, one in rowsPerSpareRow is simply kept aside.
	plentyOfRows    = 7500
	rowsPerSpareRow = 4
	// Otherwise the whole search is run again without each of outerFolds, or more on few rows, in turn (nested cross-validation), until
	// enoughJudgedRows have been judged. Dependent rows are less evidence, so they go through all the folds.
	outerFolds       = 3
	enoughJudgedRows = 1800
)

// crossValidationWidening allows for each row being both learnt from and judged, which makes the rows' errors alike
// and the plain interval too narrow. The value is a judgement from generated tables.
const crossValidationWidening = 1.25

// wholeSplit gives the rows that the list is chosen on, and those that are kept aside.
func (s *sample) wholeSplit(needsNone bool) Split {
	rows := order.Sequence(s.outcome.rows())
	spare := 0
	if len(rows) >= plentyOfRows && s.isIndependent() && !needsNone {
		spare = len(rows) / rowsPerSpareRow
	}
	return Split{Train: rows[spare:], Test: rows[:spare]}
}

// judged holds, by row, the loss with no column and with the chosen ones. Both are 0 for a row that was not judged.
type judged struct {
	before, after []float64
	rows          []int32
	// ownShares has what each search's models explain on the rows that they held out. The choosing flatters those.
	ownShares []float64
}

// add judges a search on its untouched rows, by the mean of its models.
func (j *judged) add(s *search, refitted *ensemble) {
	baseline, model := meanOf(s.baseline.Predictions), meanOf(refitted.Predictions)
	for _, row := range s.study.Untouched {
		j.before[row] = s.outcome.rowLoss(baseline, row)
		j.after[row] = s.outcome.rowLoss(model, row)
	}
	j.rows = append(j.rows, s.study.Untouched...)
	j.ownShares = append(j.ownShares, 1-refitted.Loss/s.baseline.Loss)
}

// refit fits the picks afresh and together, which does better than adding them one after another. Each split's model
// is a task of its own.
func (s *search) refit(ctx context.Context) (*ensemble, error) {
	trials := make([]trial, len(s.study.Splits))
	for i := range trials {
		trials[i] = trial{From: s.study.part(i, 1).baseline(), FirstSplit: i, Old: s.inputs, Pace: careful}
	}
	results, err := s.runTrials(task.Within(ctx, stage, s.progressTo), trials)
	if err != nil {
		return nil, err
	}
	var refitted ensemble
	for _, result := range results {
		refitted.Predictions = append(refitted.Predictions, result.Predictions...)
	}
	refitted.Loss = s.study.heldOutLoss(refitted.Predictions)
	if refitted.Loss > s.model.Loss {
		return &s.model, nil
	}
	return &refitted, nil
}

func meanOf(predictions [][]float64) []float64 {
	mean := make([]float64, len(predictions[0]))
	for _, own := range predictions {
		floats.AddScaled(mean, 1/float64(len(predictions)), own)
	}
	return mean
}

func (j *judged) share(rows []int32) float64 {
	var before, after float64
	for _, row := range rows {
		before += j.before[row]
		after += j.after[row]
	}
	if before == 0 {
		return 0
	}
	return 1 - after/before
}

// standardError is that of a ratio of two sums over independent rows, by the delta method.
func (j *judged) standardError() float64 {
	left := 1 - j.share(j.rows)
	var before, squares float64
	for _, row := range j.rows {
		deviation := j.after[row] - left*j.before[row]
		before += j.before[row]
		squares += deviation * deviation
	}
	return math.Sqrt(squares) / max(before, math.SmallestNonzeroFloat64)
}

// explain measures what a search's picks tell together.
func (s *sample) explain(ctx context.Context, main *search) (Share, error) {
	if len(main.picks) == 0 {
		return Share{Rows: s.outcome.rows()}, nil
	}
	j := &judged{before: make([]float64, s.outcome.rows()), after: make([]float64, s.outcome.rows())}
	refitted, err := main.refit(ctx)
	if err != nil {
		return Share{}, err
	}
	j.add(main, refitted)
	isNested := len(j.rows) == 0
	if isNested {
		if err := s.judgeNested(ctx, j); err != nil {
			return Share{}, err
		}
	}
	share := j.share(j.rows)
	margin := chance.Z95 * max(j.standardError(), JackknifeError(s.structure, j.share))
	reach := share
	if isNested {
		margin *= crossValidationWidening
		// A nested search has fewer rows than the real one, and so errs low. The real one's models have fewer than one
		// of all rows would, by the same ratio, so what it gains over the nested ones may be gained once more.
		nested := min(share, stat.Mean(j.ownShares[1:], nil))
		reach += 2 * max(0, j.ownShares[0]-nested)
	}
	clamp := func(value float64) float64 { return min(max(value, 0), 1) }
	return Share{Share: clamp(share), Low: clamp(share - margin), High: clamp(reach + margin), Rows: len(j.rows)}, nil
}

func (s *sample) judgeNested(ctx context.Context, j *judged) error {
	folds := outerFolds
	if s.outcome.rows() < enoughJudgedRows && s.isIndependent() {
		folds = foldsOfFewRows
	}
	splits := Splits(&s.target, s.structure, folds)
	// With both groups and time there are nine splits. Every fourth is another fold of groups in another stretch.
	stride := 1
	if len(splits) > folds {
		stride = outerFolds + 1
	}
	for i := 0; i < len(splits); i += stride {
		if s.isIndependent() && len(j.rows) >= enoughJudgedRows {
			break
		}
		nested := s.searchIn(splits[i], func(*Candidate) bool { return true })
		nested.findOwnEvidence()
		s.progressFrom, s.progressTo = s.progressTo, (s.progressTo+1)/2
		if err := nested.run(ctx); err != nil {
			return err
		}
		refitted, err := nested.refit(ctx)
		if err != nil {
			return err
		}
		j.add(nested, refitted)
	}
	return nil
}
