package diagnose

import "importances/core/problem"

// mirageAlpha is the p-value below which a column would have looked real, had the rows been taken as independent.
const mirageAlpha = 0.01

// Mirage says why a column without evidence seems to have some.
type Mirage int

// The reasons. The zero value is for a column that does not seem to.
const (
	// Drifts is for a column that moves slowly in time, as the target does.
	Drifts Mirage = iota + 1
	// MarksGroups is for one that differs from group to group, as the target does.
	MarksGroups
)

func (s *subject) findMirages() map[int]Mirage {
	if len(s.evidence.Law.Units) == 0 {
		return nil
	}
	mirages := map[int]Mirage{}
	for _, feature := range s.Active {
		result := s.importance.ByFeature[feature]
		if s.beatsChance(feature) || result.NaiveP >= mirageAlpha || result.Clock {
			continue
		}
		side := problem.SideOf(s.evidence.Column(s.Features[feature].Column))
		switch {
		case s.evidence.MarksGroups(side):
			mirages[feature] = MarksGroups
		case s.evidence.Drifts(side):
			mirages[feature] = Drifts
		}
	}
	return mirages
}
