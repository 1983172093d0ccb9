// Package selection puts scores to use: choosing columns, weighting them, and sampling them in forests.
package selection

import (
	"context"
	"math"
	"slices"

	"importances/core/task"
)

// Method is a criterion for forward selection: choosing, one at a time, columns that do not repeat each other.
// With y the target, I mutual information and S the columns chosen so far, each step picks the column x for which
// the criterion is highest.
type Method string

// The methods. All three start with the highest I(x; y).
const (
	// MRMR is minimum redundancy, maximum relevance (Peng, Long and Ding 2005): I(x; y) less the mean of
	// I(x; s) over S.
	MRMR Method = "mrmr"
	// JMI is joint mutual information (Yang and Moody 1999): the mean of I(x, s; y) over S.
	JMI Method = "jmi"
	// CMIM is conditional mutual information maximisation (Fleuret 2004): the least of I(x; y) and every
	// I(x; y | s). It stops when that is 0 for all that remain.
	CMIM Method = "cmim"
)

// Discrete is a column as codes from 0 up to Levels, with -1 for missing, which is a value of its own.
type Discrete struct {
	Codes  []int16
	Levels int
}

// Pick is a chosen feature.
type Pick struct {
	// Feature is an index into the features that Greedy was given.
	Feature int
	// Gain is the value of the method's criterion when the feature was chosen, in nats.
	Gain float64
}

// tieTolerance is the difference, in nats, within which two values of a criterion count as equal. It is a
// judgement: well above the rounding error of an entropy, and far below any difference that matters.
const tieTolerance = 1e-12

// Greedy chooses up to top features by forward selection, and returns them in the order chosen. Every feature must
// have the target's length. Of features that are equally good, the first wins. It fails only if ctx is cancelled or
// a task fails.
//
// Information is estimated from the counts as they are, so a column with very many values has an unfair lead.
func Greedy(ctx context.Context, method Method, features []Discrete, target Discrete, top int) ([]Pick, error) {
	const stage = "Choosing columns"
	s := newForwardSearch(method, features, target)
	progress := func() float64 { return float64(len(s.picks)) / float64(top) }

	for len(s.picks) < min(top, len(features)) {
		if err := s.updateInterleaved(task.Within(ctx, stage, progress())); err != nil {
			return nil, err
		}
		best := s.bestCandidate()
		if method == CMIM && best.Gain <= tieTolerance {
			break
		}
		s.choose(best)
		if err := task.Step(ctx, stage, progress()); err != nil {
			return nil, err
		}
	}
	return s.picks, nil
}

// forwardSearch is the state of Greedy.
//
// Each pick adds one term to the criterion of every other feature. Features with few levels get that term at once,
// since they are cheap to count together. The others are evaluated lazily: a further term can only lower the
// criteria of MRMR and CMIM, so such a feature is brought up to date only while it may still win.
type forwardSearch struct {
	method      Method
	features    []Discrete
	interleaved *interleavedFeatures
	target      Discrete
	// constant is a column with one value. To be given it is to be given nothing.
	constant Discrete
	// prior is the target given nothing, so its entropy is H(y).
	prior *conditional

	// candidates has an entry for each feature.
	candidates []candidate
	picks      []Pick
	// conditionals holds, for each pick s, what its terms are measured on: s alone for MRMR, otherwise y given s.
	conditionals []*conditional

	scratch []int32
}

// candidate holds the parts of a feature x's criterion, in nats, as far as the first few picks.
type candidate struct {
	// relevance is I(x; y).
	relevance float64
	// terms is the number of picks that sum and least cover.
	terms int
	// sum is Σ I(x; s) for MRMR, and Σ I(x, s; y) for JMI.
	sum float64
	// least is the minimum of the relevance and each I(x; y | s), for CMIM.
	least  float64
	chosen bool
}

// newForwardSearch measures the relevance of the features with many levels. The first updateInterleaved
// measures that of the others.
func newForwardSearch(method Method, features []Discrete, target Discrete) *forwardSearch {
	constant := Discrete{Codes: slices.Repeat([]int16{-1}, len(target.Codes))}
	s := &forwardSearch{
		method:      method,
		features:    features,
		interleaved: interleave(features),
		target:      target,
		constant:    constant,
		prior:       newConditional(target, constant),
		candidates:  make([]candidate, len(features)),
	}
	for i, feature := range features {
		if !hasFewLevels(feature) {
			s.setRelevance(i, s.prior.entropyWith(feature, &s.scratch))
		}
	}
	return s
}

// updateInterleaved gives each feature with few levels its term for the latest pick, or its relevance if there
// is no pick yet.
func (s *forwardSearch) updateInterleaved(ctx context.Context) error {
	if len(s.picks) == 0 {
		return s.interleaved.eachEntropy(ctx, s.prior, s.setRelevance)
	}
	latest := s.conditionals[len(s.conditionals)-1]
	return s.interleaved.eachEntropy(ctx, latest, s.addTerm)
}

// setRelevance starts a feature x's criterion from H(y | x).
func (s *forwardSearch) setRelevance(feature int, entropyLeft float64) {
	relevance := s.prior.entropy - entropyLeft
	s.candidates[feature] = candidate{relevance: relevance, least: relevance}
}

// addTerm adds the next term to a feature's criterion, from the entropy that the feature leaves in the conditional
// of that term's pick.
func (s *forwardSearch) addTerm(feature int, entropyLeft float64) {
	c := &s.candidates[feature]
	if s.method == JMI {
		c.sum += s.prior.entropy - entropyLeft // I(x, s; y)
	} else {
		term := s.conditionals[c.terms].entropy - entropyLeft // I(x; s) for MRMR, I(x; y | s) for CMIM
		c.sum += term
		c.least = min(c.least, term)
	}
	c.terms++
}

// upperBound is the most that a feature's criterion can be. Once it has a term for every pick, it is the criterion.
func (s *forwardSearch) upperBound(feature int) float64 {
	c := &s.candidates[feature]
	picks := len(s.picks)
	switch {
	case s.method == CMIM || picks == 0:
		return c.least
	case s.method == MRMR:
		return c.relevance - c.sum/float64(picks)
	case c.terms < picks: // further terms raise JMI
		return math.Inf(1)
	default:
		return c.sum / float64(picks)
	}
}

// evaluate returns a feature's criterion. It stops early, and returns an upper bound, once that is below toBeat.
func (s *forwardSearch) evaluate(feature int, toBeat float64) float64 {
	c := &s.candidates[feature]
	for c.terms < len(s.picks) && s.upperBound(feature) >= toBeat {
		entropyLeft := s.conditionals[c.terms].entropyWith(s.features[feature], &s.scratch)
		s.addTerm(feature, entropyLeft)
	}
	return s.upperBound(feature)
}

// bestCandidate finds the feature with the highest criterion among those not yet chosen.
func (s *forwardSearch) bestCandidate() Pick {
	// The likeliest winner goes first, so that most of the others can stop early.
	first := s.highestBound()
	best := Pick{Feature: first, Gain: s.evaluate(first, math.Inf(-1))}
	for i := range s.candidates {
		toBeat := best.Gain - tieTolerance
		if s.candidates[i].chosen || s.upperBound(i) < toBeat {
			continue
		}
		rival := Pick{Feature: i, Gain: s.evaluate(i, toBeat)}
		if rival.beats(best) {
			best = rival
		}
	}
	return best
}

// highestBound finds the feature with the highest upperBound among those not yet chosen.
func (s *forwardSearch) highestBound() int {
	highest, highestBound := -1, 0.0
	for i := range s.candidates {
		if s.candidates[i].chosen {
			continue
		}
		bound := s.upperBound(i)
		if highest < 0 || bound > highestBound {
			highest, highestBound = i, bound
		}
	}
	return highest
}

// beats reports whether p gains more than other, or gains as much and comes first among the features.
func (p Pick) beats(other Pick) bool {
	if p.Feature < other.Feature {
		return p.Gain >= other.Gain-tieTolerance
	}
	return p.Gain > other.Gain+tieTolerance
}

// choose adds a pick to the selection.
func (s *forwardSearch) choose(pick Pick) {
	s.picks = append(s.picks, pick)
	s.candidates[pick.Feature].chosen = true

	chosen := s.features[pick.Feature]
	if s.method == MRMR {
		s.conditionals = append(s.conditionals, newConditional(chosen, s.constant))
	} else {
		s.conditionals = append(s.conditionals, newConditional(s.target, chosen))
	}
}
