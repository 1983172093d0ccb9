package model

import (
	"cmp"
	"context"
	"slices"
	"time"

	"importances/core/chance"
	"importances/core/task"
)

// When a column is taken. The levels are multiples of the false discovery rate; the rest are judgements.
const (
	// A column that has evidence alone is confirmed if it is still related to the residuals, with a q-value among such
	// columns under confirmedLevel. Any other column must reach unexpectedLevel, after paying for all the columns.
	confirmedLevel  = 6
	unexpectedLevel = 0.3
	// leastGainShare is of what the list tells, or of what it leaves if that is less. On many rows, a gain far too
	// small to matter can still be told from chance.
	leastGainShare = 0.003
	// On few rows the test misses much. So a column that has evidence alone, and some sign of it in the residuals, still
	// gets a trial, and is taken if it gains clearGainShare.
	clearGainShare = 0.012
	// The search ends after maxFailures steps in a row without a gain, or at maxPicks.
	maxFailures = 3
	maxPicks    = 40
)

// How much is tried at each step.
const (
	// From leastRivals to maxRivals get a trial, as far as they fit into trialRows, and show rivalShare of the leader's relation.
	leastRivals, maxRivals = 2, 4
	trialRows              = 13_000
	rivalShare             = 0.4
	// The best crossedOptions are also tested within the coarse levels of each of the first crossedPicks.
	crossedOptions = 16
	crossedPicks   = 2
	crossedParts   = 3
	// trialTimePerRow is rough. It decides whether other workers help, and never a result.
	trialTimePerRow = 2 * time.Microsecond
)

// option is a column, or a pair of partners, that the search may take.
type option struct {
	// columns holds places among the candidates.
	columns []int
	// cross is set for a pair.
	cross *input
	twin  twin
	// failed is set once a trial has shown that it adds too little.
	failed   bool
	relation relation
	// q is set for an option that is expected to add something.
	q float64
}

// search is forward selection on some of a sample's rows.
type search struct {
	*sample
	study study
	// hasEvidence is by candidate.
	hasEvidence []bool
	options     []*option

	baseline, model ensemble
	picks           []Pick
	isPicked        []bool
	// inputs are those of the picks, and leadingInputs the first of each.
	inputs, leadingInputs []input
	// sent is set once the study has been in a batch of tasks, after which helpers may still have it.
	sent bool
}

// newSearch leaves out the candidates that usable rejects.
func (s *sample) newSearch(splits []Split, untouched []int32, usable func(*Candidate) bool) *search {
	search := &search{
		sample:      s,
		study:       study{Outcome: s.outcome, Splits: splits, Untouched: untouched},
		hasEvidence: make([]bool, len(s.candidates)),
		isPicked:    make([]bool, len(s.candidates)),
	}
	search.baseline = search.study.baseline()
	search.model = search.baseline
	for place := range s.candidates {
		candidate := &s.candidates[place]
		if !usable(candidate) {
			continue
		}
		search.hasEvidence[place] = candidate.HasEvidence
		search.options = append(search.options, &option{columns: []int{place}})
		if cross := s.crosses[place]; cross != nil && usable(&s.candidates[candidate.Partner]) {
			pair := &option{columns: []int{place, candidate.Partner}, cross: cross}
			pair.twin.meet(&s.inputs[place][0], &s.inputs[candidate.Partner][0])
			search.options = append(search.options, pair)
		}
	}
	return search
}

// run picks columns until none adds enough.
func (s *search) run(ctx context.Context) error {
	for failures := 0; failures < maxFailures && len(s.picks) < maxPicks; {
		// The number of steps is not known, so each takes a part of what is left.
		at := task.Within(ctx, stage, s.progress(1-1/(1+float64(len(s.picks))/4)))
		if err := task.Step(at, stage, 0); err != nil {
			return err
		}
		rivals := s.rivals()
		if len(rivals) == 0 {
			return nil
		}
		results, err := s.try(at, rivals)
		if err != nil {
			return err
		}
		failures++
		if s.takeBest(rivals, results) {
			failures = 0
		}
	}
	return nil
}

// newColumns lists those of an option that are not yet picked.
func (s *search) newColumns(o *option) []int {
	return slices.DeleteFunc(slices.Clone(o.columns), func(place int) bool { return s.isPicked[place] })
}

func (s *search) newInputs(o *option) []input {
	var inputs []input
	for _, place := range s.newColumns(o) {
		inputs = append(inputs, s.sample.inputs[place]...)
	}
	if o.cross != nil {
		inputs = append(inputs, *o.cross)
	}
	if o.twin.difference != nil {
		inputs = append(inputs, *o.twin.difference)
	}
	return inputs
}

// rivals gives the options that are most related to the residuals, of those that can be told from chance.
func (s *search) rivals() []*option {
	s.options = slices.DeleteFunc(s.options, func(o *option) bool {
		return o.failed || !slices.ContainsFunc(o.columns, func(place int) bool { return !s.isPicked[place] })
	})
	s.relateToResiduals()
	s.adjustForExpected()
	var rivals []*option
	affordable := min(max(trialRows/s.learningRows(), leastRivals), maxRivals)
	for _, o := range s.options {
		if !s.beatsChance(o) && !s.deservesTrial(o) {
			continue
		}
		isFarBehind := len(rivals) > 0 && s.promise(o) < rivalShare*s.promise(rivals[0])
		if len(rivals) == affordable || isFarBehind {
			break
		}
		rivals = append(rivals, o)
	}
	return rivals
}

// learningRows is the mean of the rows that the models learn from, each counted once for every two models.
func (s *search) learningRows() int {
	rows := 0
	for _, split := range s.study.Splits {
		rows += len(split.Train)
	}
	return max(1, rows/2)
}

// promise is an option's relation to the residuals, for each column that it would add.
func (s *search) promise(o *option) float64 {
	if o.cross != nil && len(s.newColumns(o)) == 2 {
		return o.relation.excess / 2
	}
	return o.relation.excess
}

// relateToResiduals tests every option, and sorts them by their promise.
func (s *search) relateToResiduals() {
	residuals := s.study.residualsOf(&s.model, s.leadingInputs)
	for _, o := range s.options {
		inputs := s.sample.inputs[o.columns[0]]
		if o.cross != nil {
			inputs = []input{*o.cross}
		} else if o.twin.correlation >= copyCorrelation {
			inputs = nil // all that it could show is what the trees have yet to learn from its twin
		}
		o.relation = noRelation()
		for i := range inputs {
			o.relation = o.relation.or(residuals.relationTo(&inputs[i], o.twin.correlation))
		}
		if o.twin.difference != nil {
			o.relation = o.relation.or(residuals.relationTo(o.twin.difference, 0))
		}
	}
	byPromise := func(a, b *option) int { return cmp.Compare(s.promise(b), s.promise(a)) }
	slices.SortStableFunc(s.options, byPromise)
	for _, o := range s.options[:min(len(s.options), crossedOptions)] {
		for i := range s.leadingInputs[:min(len(s.leadingInputs), crossedPicks)] {
			if o.cross == nil && o.twin.correlation < copyCorrelation {
				cross := crossed(&s.sample.inputs[o.columns[0]][0], &s.leadingInputs[i], crossedParts)
				o.relation = o.relation.or(residuals.relationTo(&cross, 0))
			}
		}
	}
	slices.SortStableFunc(s.options, byPromise)
}

// isExpected reports whether an option has evidence from before the search.
func (s *search) isExpected(o *option) bool { return o.cross != nil || s.hasEvidence[o.columns[0]] }

// adjustForExpected pays for there being many such options. Among a thousand echoes of one column, some always seem to add.
func (s *search) adjustForExpected() {
	var expected []*option
	var pValues []float64
	for _, o := range s.options {
		if s.isExpected(o) {
			expected = append(expected, o)
			pValues = append(pValues, o.relation.p())
		}
	}
	for i, q := range chance.BenjaminiHochberg(pValues) {
		expected[i].q = q
	}
}

func (s *search) beatsChance(o *option) bool {
	holdsUpAlone := o.relation.p()*float64(s.columnsTried) <= unexpectedLevel*s.fdr
	switch {
	case !s.isExpected(o):
		// The test takes rows as independent. And on a table where nothing has evidence, it gets no second chance.
		return holdsUpAlone && s.isIndependent() && len(s.picks) > 0
	case o.cross == nil && o.twin.correlation >= nearCopyCorrelation:
		return holdsUpAlone // any evidence that it has is its twin's
	}
	return o.q <= confirmedLevel*s.fdr
}

// deservesTrial is for an option that does not beat chance on the residuals.
func (s *search) deservesTrial(o *option) bool {
	return s.isExpected(o) && o.relation.excess > 0
}

// try gives the model that each rival leads to.
func (s *search) try(ctx context.Context, rivals []*option) ([]ensemble, error) {
	results := make([]ensemble, len(rivals))
	batch := task.Batch[study, trial, ensemble]{
		Shared: &s.study,
		Again:  s.sent,
		Count:  len(rivals),
		Work:   trialTimePerRow * time.Duration(len(rivals)*s.learningRows()*s.outcome.contrasts()),
		Input: func(i int) trial {
			return trial{From: s.model, New: s.newInputs(rivals[i]), Old: s.inputs, Pace: quick}
		},
		Merge: func(i int, result ensemble) { results[i] = result },
	}
	s.sent = true
	return results, trialJob.Run(ctx, batch)
}

// takeBest picks the rival that gains most for each column, if any gains enough.
func (s *search) takeBest(rivals []*option, results []ensemble) bool {
	best, bestGain := -1, 0.0
	for i, rival := range rivals {
		loss := results[i].Loss
		gain := (s.model.Loss - loss) / float64(len(s.newColumns(rival)))
		neededShare := leastGainShare
		if !s.beatsChance(rival) {
			neededShare = clearGainShare
		}
		if gain <= neededShare*min(s.baseline.Loss-loss, loss) {
			rival.failed = true
		} else if gain > bestGain {
			best, bestGain = i, gain
		}
	}
	if best < 0 {
		return false
	}
	s.model = results[best]
	s.inputs = append(s.inputs, s.newInputs(rivals[best])...)
	for _, place := range s.newColumns(rivals[best]) {
		s.isPicked[place] = true
		s.leadingInputs = append(s.leadingInputs, s.sample.inputs[place][0])
		s.picks = append(s.picks, Pick{Candidate: place, Adds: bestGain / s.baseline.Loss})
		for _, o := range s.options {
			if o.cross == nil {
				o.twin.meet(&s.sample.inputs[o.columns[0]][0], &s.sample.inputs[place][0])
			}
		}
	}
	return true
}

// findOwnEvidence gives as many columns evidence as importance did on all rows, but lets the search's own rows say
// which, so that the rows which it is later judged on have no say. Dependent rows keep the evidence of all, since the
// test here is not for them.
func (s *search) findOwnEvidence() {
	if !s.isIndependent() {
		return
	}
	remaining := 0
	for place, candidate := range s.candidates {
		// One that has its evidence from a partner is left as it is.
		if s.hasEvidence[place] && candidate.Partner == NoPartner {
			s.hasEvidence[place] = false
			remaining++
		}
	}
	s.relateToResiduals()
	byP := func(a, b *option) int { return cmp.Compare(a.relation.leastP, b.relation.leastP) }
	for _, o := range slices.SortedStableFunc(slices.Values(s.options), byP) {
		if place := o.columns[0]; remaining > 0 && o.cross == nil && !s.hasEvidence[place] {
			s.hasEvidence[place] = true
			remaining--
		}
	}
}
