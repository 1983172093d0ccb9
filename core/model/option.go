package model

import "slices"

// option is a column, or a pair of them, that a search may take.
type option struct {
	// columns holds places among the candidates.
	columns []int
	// cross is set for partners.
	cross *input
	// remainder is set for a number that is much like the picks, and for a pair of numbers that are alike.
	remainder *input
	// likeness is to the pick that a single column is most like, and onPicks its regression on them all.
	likeness float64
	onPicks  regression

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
			options = append(options, &option{columns: []int{place}, onPicks: regression{own: s.directions[place]}})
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

// compareWithPick updates how like the picks each single column is.
func (s *search) compareWithPick(pick int) {
	onPicks := regression{own: s.sample.directions[pick]}
	added := onPicks.newPart(s.directions)
	if added != nil {
		s.directions = append(s.directions, added)
	}
	for _, o := range s.options {
		if o.isPair() || o.failed || s.isPicked[o.columns[0]] {
			continue
		}
		own := &s.sample.inputs[o.columns[0]][0]
		o.likeness = max(o.likeness, likeness(own, &s.sample.inputs[pick][0]))
		if added != nil {
			o.onPicks.add(added)
			o.remainder = o.onPicks.input(s.directions, own)
		}
	}
}
