package model

import "slices"

// option is a column, or a pair of them, that a search may take.
type option struct {
	// columns holds places among the candidates.
	columns []int
	// cross is set for partners.
	cross *input
	// remainder is set for a number that is much like a pick, and for a pair of numbers that are alike.
	remainder *input
	// twin is the pick that a single column is most like.
	twin     int
	likeness float64

	// failed is set once a trial has shown that it adds too little.
	failed   bool
	relation relation
	// q is set for an option that is expected to add something.
	q float64
}

func (o *option) isPair() bool { return len(o.columns) > 1 }

// newOptions leaves out the candidates that usable rejects.
func (s *sample) newOptions(usable func(*Candidate) bool) []*option {
	var options []*option
	for place := range s.candidates {
		if usable(&s.candidates[place]) {
			options = append(options, &option{columns: []int{place}})
		}
	}
	for _, p := range s.pairs {
		if usable(&s.candidates[p.columns[0]]) && usable(&s.candidates[p.columns[1]]) {
			options = append(options, &option{columns: p.columns[:], cross: p.cross, remainder: p.difference})
		}
	}
	return options
}

// newColumns lists those of an option that are not yet picked.
func (s *search) newColumns(o *option) []int {
	return slices.DeleteFunc(slices.Clone(o.columns), func(place int) bool { return s.isPicked[place] })
}

// newInputs gives all that an option would bring.
func (s *search) newInputs(o *option) []input {
	var inputs []input
	for _, place := range s.newColumns(o) {
		inputs = append(inputs, s.sample.inputs[place]...)
	}
	for _, derived := range []*input{o.cross, o.remainder} {
		if derived != nil {
			inputs = append(inputs, *derived)
		}
	}
	return inputs
}

// trialInputs gives what an option is tried with. A mere echo of the picks would gain by giving the trees more places
// to cut at. So short of firm evidence, a column that is like them has only its remainder to show.
func (s *search) trialInputs(o *option) []input {
	if !o.isPair() && o.remainder != nil && !s.holdsUpAlone(o) {
		return []input{*o.remainder}
	}
	return s.newInputs(o)
}

// testedInputs gives those of an option that are compared with the residuals, beside its remainder.
func (s *search) testedInputs(o *option) []input {
	switch {
	case o.cross != nil:
		return []input{*o.cross}
	case o.isPair() || o.likeness >= copyCorrelation:
		return nil // a copy could only show what the trees have yet to learn from its original
	}
	return s.sample.inputs[o.columns[0]]
}

// compareWithPick updates the twin of each single column.
func (s *search) compareWithPick(pick int) {
	for _, o := range s.allOptions {
		if o.isPair() || s.isPicked[o.columns[0]] {
			continue
		}
		if alike := likeness(&s.sample.inputs[o.columns[0]][0], &s.sample.inputs[pick][0]); alike > o.likeness {
			o.twin, o.likeness = pick, alike
			s.setRemainder(o)
		}
	}
}

func (s *search) setRemainder(o *option) {
	own, twin := &s.sample.inputs[o.columns[0]][0], &s.sample.inputs[o.twin][0]
	switch {
	case o.failed || o.likeness*o.likeness < alikeShare:
	case s.isAtNearCopies:
		o.remainder = s.exactRemainder(o.columns[0], o.twin)
	case o.likeness >= sameBinsCorrelation:
		o.remainder = nil
	default:
		o.remainder = remainderOf(own.asNumbers(), twin.asNumbers())
	}
}

// turnToNearCopies gives the picks' near copies another chance, by differences that are too fine for their bins.
func (s *search) turnToNearCopies() {
	s.isAtNearCopies = true
	s.options = nil
	for _, o := range s.allOptions {
		o.failed = o.likeness < nearCopyCorrelation || s.isPicked[o.columns[0]]
		if !o.failed {
			s.setRemainder(o)
			s.options = append(s.options, o)
		}
	}
}
