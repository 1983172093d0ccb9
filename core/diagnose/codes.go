package diagnose

import (
	"importances/core/fault"
	"importances/core/importance"
	"importances/core/problem"
	"importances/core/table"
)

const (
	// maxRecodedCells bounds the cells that are tried as labels.
	maxRecodedCells = 4e6
	// codesAlpha is strict, because many columns may be tried and no correction is made for that.
	codesAlpha = 1e-6
)

// checkCodedLabels notes whole numbers that show nothing as amounts but much as labels, as a shop's number may.
func (s *subject) checkCodedLabels(examiner *importance.Examiner) []table.Note {
	var notes []table.Note
	cells := 0
	for _, feature := range s.best {
		if cells > maxRecodedCells {
			break
		}
		column := s.Features[feature].Column
		if s.beatsChance(feature) || !column.Whole() {
			continue
		}
		cells += column.Len()
		if column.Distinct(problem.FewClasses+1) <= problem.FewClasses {
			continue // so few values have had a bin each
		}
		labels := table.Spell(column.Name, s.evidence.Column(column).Numbers)
		asLabels := examiner.Alone(&importance.Column{Codes: labels.Codes, Levels: len(labels.Levels)})
		if asLabels.P < codesAlpha && asLabels.Best.Bound > noticeableShare*s.Target.Entropy {
			notes = append(notes, table.Notef("coded-labels", []string{column.Name}, "%s shows nothing as a number, "+
				"but would as a set of labels. If its values are codes, list it under categorical.", fault.Quote(column.Name)))
		}
	}
	return notes
}
