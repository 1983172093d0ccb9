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
	// A trial's gain is noisy, and the test on the residuals steadier, so rivals are compared by both.
	promiseWeight = 1.5
	// The search ends after maxFailures steps in a row without a gain, or at maxPicks.
	maxFailures = 4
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

// search is forward selection on some of a sample's rows.
type search struct {
	*sample
	study study
	// hasEvidence is by candidate.
	hasEvidence []bool
	// options holds those of allOptions that are still in the running.
	options, allOptions []*option
	isAtNearCopies      bool

	baseline, model ensemble
	picks           []Pick
	isPicked        []bool
	differences     [][2]int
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
		allOptions:  s.newOptions(usable),
	}
	search.options = slices.Clone(search.allOptions)
	search.baseline = search.study.baseline()
	search.model = search.baseline
	for place := range s.candidates {
		search.hasEvidence[place] = s.candidates[place].HasEvidence && usable(&s.candidates[place])
	}
	return search
}

// run picks columns until none adds enough.
func (s *search) run(ctx context.Context) error {
	if err := s.pickAmongOptions(ctx); err != nil {
		return err
	}
	s.turnToNearCopies()
	return s.pickAmongOptions(ctx)
}

func (s *search) pickAmongOptions(ctx context.Context) error {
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

// rivals gives the options that are most related to the residuals, of those that can be told from chance.
func (s *search) rivals() []*option {
	s.options = slices.DeleteFunc(s.options, func(o *option) bool {
		return o.failed || !slices.ContainsFunc(o.columns, func(place int) bool { return !s.isPicked[place] })
	})
	if len(s.options) == 0 {
		return nil
	}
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
	if o.isPair() && len(s.newColumns(o)) == 2 {
		return o.relation.excess / 2
	}
	return o.relation.excess
}

// relateToResiduals tests every option, and sorts them by their promise.
func (s *search) relateToResiduals() {
	residuals := s.study.residualsOf(&s.model, s.leadingInputs)
	for _, o := range s.options {
		inputs := s.testedInputs(o)
		o.relation = noRelation()
		for i := range inputs {
			o.relation = o.relation.or(residuals.relationTo(&inputs[i], o.likeness))
		}
		if o.remainder != nil {
			o.relation = o.relation.or(residuals.relationTo(o.remainder, 0))
		}
	}
	byPromise := func(a, b *option) int { return cmp.Compare(s.promise(b), s.promise(a)) }
	slices.SortStableFunc(s.options, byPromise)
	for _, o := range s.options[:min(len(s.options), crossedOptions)] {
		for i := range s.leadingInputs[:min(len(s.leadingInputs), crossedPicks)] {
			if !o.isPair() && o.likeness < copyCorrelation {
				cross := crossed(&s.sample.inputs[o.columns[0]][0], &s.leadingInputs[i], crossedParts)
				o.relation = o.relation.or(residuals.relationTo(&cross, 0))
			}
		}
	}
	slices.SortStableFunc(s.options, byPromise)
}

// isExpected reports whether an option has evidence from before the search.
func (s *search) isExpected(o *option) bool {
	return o.cross != nil || !o.isPair() && s.hasEvidence[o.columns[0]]
}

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

// holdsUpAlone reports whether an option's relation to the residuals is evidence enough, after paying for all columns.
func (s *search) holdsUpAlone(o *option) bool {
	return o.relation.p()*float64(s.columnsTried) <= unexpectedLevel*s.fdr
}

func (s *search) beatsChance(o *option) bool {
	switch {
	case !s.isExpected(o):
		// The test takes rows as independent. And before any pick, a single column would only get a second chance.
		return s.holdsUpAlone(o) && s.isIndependent() && (len(s.picks) > 0 || o.isPair())
	case o.likeness >= nearCopyCorrelation:
		return s.holdsUpAlone(o) // any evidence that it has is its original's
	}
	return o.q <= confirmedLevel*s.fdr
}

// deservesTrial is for an option that does not beat chance on the residuals. It must still show some relation to them,
// or every echo of a pick would get a trial, and some would gain by luck. A near copy's evidence is its original's.
func (s *search) deservesTrial(o *option) bool {
	return s.isExpected(o) && o.relation.excess > 0 && o.likeness < nearCopyCorrelation
}

// try gives the model that each rival leads to.
func (s *search) try(ctx context.Context, rivals []*option) ([]ensemble, error) {
	trials := make([]trial, len(rivals))
	for i, rival := range rivals {
		trials[i] = trial{From: s.model, New: s.trialInputs(rival), Old: s.inputs, Pace: quick}
	}
	return s.runTrials(ctx, trials)
}

func (s *search) runTrials(ctx context.Context, trials []trial) ([]ensemble, error) {
	results := make([]ensemble, len(trials))
	batch := task.Batch[study, trial, ensemble]{
		Shared: &s.study,
		Again:  s.sent,
		Count:  len(trials),
		Work:   trialTimePerRow * time.Duration(len(trials)*s.learningRows()*s.outcome.contrasts()),
		Input:  func(i int) trial { return trials[i] },
		Merge:  func(i int, result ensemble) { results[i] = result },
	}
	s.sent = true
	return results, trialJob.Run(ctx, batch)
}

// takeBest picks the rival that is worth most for each column, if any gains enough.
func (s *search) takeBest(rivals []*option, results []ensemble) bool {
	best := -1
	var bestWorth, bestGain float64
	for i, rival := range rivals {
		loss := results[i].Loss
		gain := (s.model.Loss - loss) / float64(len(s.newColumns(rival)))
		neededShare := leastGainShare
		if !s.beatsChance(rival) {
			neededShare = clearGainShare
		}
		worth := gain + promiseWeight*s.promisedGain(rival)
		if gain <= neededShare*min(s.baseline.Loss-loss, loss) {
			rival.failed = true
		} else if best < 0 || worth > bestWorth {
			best, bestWorth, bestGain = i, worth, gain
		}
	}
	if best < 0 {
		return false
	}
	s.model = results[best]
	if taken := rivals[best]; taken.isPair() && taken.cross == nil {
		s.differences = append(s.differences, [2]int(taken.columns))
	}
	s.inputs = append(s.inputs, s.newInputs(rivals[best])...)
	for _, place := range s.newColumns(rivals[best]) {
		s.isPicked[place] = true
		s.leadingInputs = append(s.leadingInputs, s.sample.inputs[place][0])
		s.picks = append(s.picks, Pick{Candidate: place, Adds: bestGain / s.baseline.Loss})
		s.compareWithPick(place)
	}
	return true
}

// promisedGain is an option's promise in the unit of the loss.
func (s *search) promisedGain(o *option) float64 {
	perRow := s.promise(o) / float64(s.study.heldOutRows())
	if s.outcome.Kind == amounts {
		return perRow * s.model.Loss // chi-squared is N times the share of the residuals' variance
	}
	return perRow / 2 // or twice N times the information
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
		if place := o.columns[0]; remaining > 0 && !o.isPair() && !s.hasEvidence[place] {
			s.hasEvidence[place] = true
			remaining--
		}
	}
}
