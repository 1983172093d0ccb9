package model

import (
	"context"
	"slices"

	"importances/core/problem"
	"importances/core/table"
	"importances/core/task"
)

const stage = "Choosing columns"

// NoPartner is the Partner of a candidate that has none.
const NoPartner = -1

// Candidate is a column that may be chosen, with what importance has found in it.
type Candidate struct {
	Column *table.Column
	View   problem.View
	// HasEvidence is set if it beats chance after paying for all the columns.
	HasEvidence bool
	// Partner is the place of the candidate with which it tells more, or NoPartner.
	Partner int
	// Suspect is set if it may be a leak.
	Suspect bool
}

// Question says what to choose from.
type Question struct {
	Target *table.Column
	// Candidates come best first, which decides ties.
	Candidates []Candidate
	// ColumnsTried counts the candidates and any columns that were passed over to get them.
	ColumnsTried int
	// Sample is the rows to use.
	Sample problem.Sample
	FDR    float64
	// OnlyPicks spares the work for everything in a Choice but Picks.
	OnlyPicks bool
}

// Pick is a chosen column.
type Pick struct {
	Candidate int
	// Adds is the share of the target's loss that it removes, beside the picks before it. Partners share theirs evenly.
	Adds float64
}

// Choice is the answer to a Question.
type Choice struct {
	Picks []Pick
	// Differences lists the pairs of near copies that were picked for how they differ.
	Differences [][2]int
	// IsCutShort is set if the search ended at its limit of picks.
	IsCutShort bool
	// Explained is what the picks tell together. Their Adds sum to its Share.
	Explained Share
	// WithoutSuspects holds the picks that would be made if the suspects among Picks were leaks.
	WithoutSuspects []Pick

	sample *sample
}

// The folds within a search. Few rows need more of them, so that each model has enough to learn from.
const (
	usualFolds, foldsOfFewRows = 3, 5
	fewRows                    = 1000
)

// Choose makes the short list. It fails only if ctx is cancelled or a task fails.
func Choose(ctx context.Context, q Question) (*Choice, error) {
	s, err := newSample(ctx, &q)
	if err != nil {
		return nil, err
	}
	choice := &Choice{sample: s}
	anyCandidate := func(*Candidate) bool { return true }
	whole := s.wholeSplit(q.OnlyPicks)
	main := s.searchIn(whole, anyCandidate)
	s.progressFrom, s.progressTo = 0, 0.5
	if err := main.run(ctx); err != nil {
		return nil, err
	}
	choice.Picks, choice.Differences = main.picks, main.differences
	choice.IsCutShort = len(main.picks) >= maxPicks
	if q.OnlyPicks {
		return choice, nil
	}

	choice.Explained, err = s.explain(ctx, main)
	if err != nil {
		return nil, err
	}
	scaleToSum(choice.Picks, choice.Explained.Share)
	if slices.ContainsFunc(main.picks, func(pick Pick) bool { return q.Candidates[pick.Candidate].Suspect }) {
		honest := s.searchIn(Split{Train: whole.Train}, func(c *Candidate) bool { return !c.Suspect })
		s.progressFrom, s.progressTo = 1, 1
		err = honest.run(ctx)
		choice.WithoutSuspects = honest.picks
	}
	return choice, err
}

// scaleToSum shares a total out among the picks. Their own gains are a little flattered by the choosing.
func scaleToSum(picks []Pick, total float64) {
	sum := 0.0
	for _, pick := range picks {
		sum += pick.Adds
	}
	for i := range picks {
		picks[i].Adds *= total / sum
	}
}

// sample is the candidates and the target on a question's rows.
type sample struct {
	rows      []int32
	target    table.Column
	outcome   outcome
	structure problem.Structure

	candidates []Candidate
	// inputs is by candidate.
	inputs [][]input
	pairs  []pair

	columnsTried int
	fdr          float64
	// The search that is running stands for this part of the whole work.
	progressFrom, progressTo float64
}

func newSample(ctx context.Context, q *Question) (*sample, error) {
	rows := q.Sample.Rows
	s := &sample{
		rows:         rows,
		target:       q.Target.Take(rows),
		structure:    q.Sample.Structure,
		candidates:   q.Candidates,
		columnsTried: q.ColumnsTried,
		fdr:          q.FDR,
	}
	s.outcome = newOutcome(&s.target)
	for _, candidate := range q.Candidates {
		if err := task.Step(ctx, stage, 0); err != nil {
			return nil, err
		}
		column := candidate.Column.Take(rows)
		s.inputs = append(s.inputs, inputsOf(&column, candidate.View))
	}
	s.pairs = append(s.partnerPairs(), s.closePairs()...)
	return s, nil
}

func (s *sample) isIndependent() bool { return s.structure.Groups == nil && s.structure.Time == nil }

func (s *sample) progress(ofSearch float64) float64 {
	return s.progressFrom + ofSearch*(s.progressTo-s.progressFrom)
}

// searchIn sets up a search on a split's training rows, whose models also predict its test rows.
func (s *sample) searchIn(outer Split, usable func(*Candidate) bool) *search {
	folds := usualFolds
	if len(outer.Train) < fewRows && s.isIndependent() {
		folds = foldsOfFewRows
	}
	splits := interleavedSplits(new(s.target.Take(outer.Train)), s.structure.Take(outer.Train), folds)
	for i, split := range splits {
		splits[i] = Split{Train: table.Gather(outer.Train, split.Train), Test: table.Gather(outer.Train, split.Test)}
	}
	return s.newSearch(splits, outer.Test, usable)
}
