package diagnose

import (
	"slices"

	"importances/core/fault"
	"importances/core/problem"
	"importances/core/table"
)

const (
	// suspectShare is the least part of the target's entropy that a column must tell to be checked as a leak.
	// It is well below what a column that predicts almost perfectly tells, even in few bins.
	suspectShare = 0.3
	// The best alwaysChecked columns are checked as leaks, and more until they come to maxCheckedCells.
	alwaysChecked   = 30
	maxCheckedCells = 2e7
)

// Leak is how surely a column gives the target away.
type Leak int

// A Suspected leak is only too good to be likely, and may be honest. A Certain one is the target, or a part of a sum.
const (
	NoLeak Leak = iota
	Suspected
	Certain
)

// leaks is the outcome of the search for columns that give the target away.
type leaks struct {
	features             map[int]Leak
	notes, screenedNotes []table.Note
}

func (s *subject) findLeaks() *leaks {
	found := &leaks{features: map[int]Leak{}}
	s.addSums(found)
	s.addSingles(found)
	s.addLinear(found)
	return found
}

// addSums takes both columns of a sum or difference for leaks, since either may have been worked out from the target.
func (s *subject) addSums(found *leaks) {
	for _, sum := range findSums(s.ColumnsOf(s.best), s.Target.Column.Numbers, s.evidence.Shuffled) {
		terms := []int{s.best[sum.first], s.best[sum.second]}
		names := s.NamesOf(terms)
		found.add(Certain, terms, table.Notef("leak", names,
			"%s %s %s = %s in every row, so the short list leaves them out.",
			fault.Quote(names[0]), sum.operator, fault.Quote(names[1]), s.targetName(),
		).WithRemedy(LeakRemedy(names)))
	}
}

// addLinear looks among the columns that are not yet certain leaks for several that give the target together.
func (s *subject) addLinear(found *leaks) {
	others := slices.DeleteFunc(slices.Clone(s.best), func(feature int) bool { return found.features[feature] == Certain })
	terms := findLinear(s.ColumnsOf(others), s.Target.Column.Numbers, s.evidence.Shuffled)
	var all, added []int
	for _, term := range terms {
		all = append(all, others[term.place])
		if term.coefficient > 0 {
			added = append(added, others[term.place])
		}
	}
	isFlagged := func(feature int) bool { return found.features[feature] != NoLeak }
	switch {
	case len(terms) < 2:
	case !isPlainSum(terms):
		if !slices.ContainsFunc(all, isFlagged) {
			found.add(Suspected, all, JointLeakNote(s.Problem, all))
		}
	case len(added) == 1:
		total := s.NamesOf(added)
		parts := s.NamesOf(slices.DeleteFunc(all, func(feature int) bool { return feature == added[0] }))
		found.add(Certain, added, table.Notef("leak", total,
			"%s is the total of %s and %s, so it holds the answer, and the short list leaves it out.",
			fault.Quote(total[0]), s.targetName(), fault.List(parts, namesListed)).WithRemedy(LeakRemedy(total)))
	default:
		names := s.NamesOf(all)
		found.add(Certain, all, table.Notef("leak", names, "%s add up to %s, so the short list leaves them out.",
			fault.List(names, namesListed), s.targetName()).WithRemedy(LeakRemedy(names)))
	}
}

// JointLeakNote asks about some features that together predict the target almost perfectly.
func JointLeakNote(p *problem.Problem, features []int) table.Note {
	names := p.NamesOf(features)
	return table.Notef("leak", names, "%s together predict %s almost perfectly. Is one of them worked out from it, or "+
		"known only afterwards? Then leave that one out.", fault.List(names, namesListed), fault.Quote(p.Target.Column.Name),
	).WithRemedy(LeakRemedy(names[:1]))
}

func (s *subject) addSingles(found *leaks) {
	target := s.evidence.Column(&s.Target.Column)
	for place, feature := range s.importance.OrderAlone {
		if !s.isSuspect(feature) {
			continue
		}
		overBudget := place >= alwaysChecked && place*s.Rows > maxCheckedCells
		if overBudget && !s.Options.Exact {
			found.screenedNotes = screened("Only the best %s were checked as leaks.",
				fault.Count(place, "column"))
			break
		}
		column := s.evidence.Column(s.Features[feature].Column)
		if found.features[feature] == Certain || !predictsAlmostPerfectly(column, target) {
			continue
		}
		leak, format := Suspected, "%s predicts %s almost perfectly by itself. Is it worked out from the target, or "+
			"known only afterwards? Then leave it out."
		if isRecoding(column, target) {
			leak, format = Certain, "%s is %s in another form, so the short list leaves it out."
		}
		names := []string{column.Name}
		note := table.Notef("leak", names, format, fault.Quote(column.Name), s.targetName())
		found.add(leak, []int{feature}, note.WithRemedy(LeakRemedy(names)))
	}
}

// isSuspect is never true of a date or a group's id. Those tell the target by saying when, or who, and that is no leak.
func (s *subject) isSuspect(feature int) bool {
	result, column := s.importance.ByFeature[feature], s.Features[feature].Column
	group := s.evidence.Dependence.Group
	if column.Kind == table.Date || result.Clock || group != nil && group.Column == column.Name {
		return false
	}
	return result.Alone.Excess >= suspectShare*s.Target.Entropy
}

func (l *leaks) add(leak Leak, features []int, note table.Note) {
	for _, feature := range features {
		l.features[feature] = leak
	}
	l.notes = append(l.notes, note)
}

// LeakRemedy is the remedy of a note on columns that leak the target.
func LeakRemedy(names []string) *table.Remedy {
	if len(names) == 1 {
		return table.AddRemedy("Leave out "+fault.Quote(names[0]), "exclude", names...)
	}
	return table.AddRemedy("Leave them out", "exclude", names...)
}
