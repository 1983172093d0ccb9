package diagnose

import (
	"importances/core/fault"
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

// leaks is the outcome of the search for columns that give the target away.
type leaks struct {
	features             map[int]bool
	notes, screenedNotes []table.Note
}

func (s *subject) findLeaks() *leaks {
	found := &leaks{features: map[int]bool{}}
	for _, sum := range findSums(s.ColumnsOf(s.best), s.Target.Column.Numbers, s.evidence.Shuffled) {
		terms := []int{s.best[sum.first], s.best[sum.second]}
		names := s.NamesOf(terms)
		found.add(terms, table.Notef("leak", names,
			"%s %s %s = %s in every row. Unless both are known before the target is, exclude them.",
			fault.Quote(names[0]), sum.operator, fault.Quote(names[1]), s.targetName(),
		).WithRemedy(LeakRemedy(names)))
	}

	target := s.evidence.Column(&s.Target.Column)
	for place, feature := range s.importance.OrderAlone {
		if !s.isSuspect(feature) {
			continue
		}
		overBudget := place >= alwaysChecked && place*s.Rows > maxCheckedCells
		if overBudget && !s.Options.Exact {
			found.screenedNotes = screened("Only the best %s were checked as leaks. To check all, set exact.",
				fault.Count(place, "column"))
			break
		}
		column := s.Features[feature].Column
		if predictsAlmostPerfectly(s.evidence.Column(column), target) {
			found.add([]int{feature}, table.Notef("leak", []string{column.Name}, "%s predicts %s almost perfectly by "+
				"itself. If it is worked out from the target, or known only afterwards, exclude it.",
				fault.Quote(column.Name), s.targetName(),
			).WithRemedy(LeakRemedy([]string{column.Name})))
		}
	}
	return found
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

func (l *leaks) add(features []int, note table.Note) {
	for _, feature := range features {
		l.features[feature] = true
	}
	l.notes = append(l.notes, note)
}

// LeakRemedy is the remedy of a note on columns that leak the target.
func LeakRemedy(names []string) *table.Remedy {
	if len(names) == 1 {
		return table.AddRemedy("Leave it out", "exclude", names...)
	}
	return table.AddRemedy("Leave them out", "exclude", names...)
}
