// Package diagnose is the stage that looks for what makes a ranking mislead: leaks, redundancy, too few rows and
// the like. It returns its findings as data, with a note on each.
package diagnose

import (
	"context"
	"slices"

	"importances/core/fault"
	"importances/core/importance"
	"importances/core/problem"
	"importances/core/table"
)

// Findings is what a diagnosis found. The zero value has found nothing.
type Findings struct {
	// Leaks holds the features that seem to give the target away.
	Leaks map[int]Leak
	// SameAs gives, for a redundant feature, the best one of its group.
	SameAs map[int]int
	// Mirages holds the features without evidence that would seem to have some, were the rows independent.
	Mirages map[int]Mirage
	// LeakNotes are the gravest, and are kept apart so that they can come first.
	LeakNotes, Notes []table.Note
}

// BestOfGroup gives the best of the features that are much the same as one, which may be that one itself.
func (f *Findings) BestOfGroup(feature int) int {
	if best, redundant := f.SameAs[feature]; redundant {
		return best
	}
	return feature
}

// maxCompared bounds the columns that are compared with each other, for redundancy and for sums, since that work
// grows with their square.
const maxCompared = 2000

// subject is what every check reads.
type subject struct {
	*problem.Problem
	evidence   *problem.Evidence
	importance *importance.Results
	// best lists the features to compare with each other, by importance.
	best []int
}

// Run diagnoses a problem whose importances are known.
func Run(
	ctx context.Context, p *problem.Problem, evidence *problem.Evidence, results *importance.Results,
) (*Findings, error) {
	if len(p.Active) == 0 {
		return &Findings{}, nil
	}
	s := &subject{Problem: p, evidence: evidence, importance: results, best: p.OrderActive(results.Strengths())}
	var screenedNotes []table.Note
	if len(s.best) > maxCompared && !p.Options.Exact {
		s.best = s.best[:maxCompared]
		screenedNotes = screened("Only the best %s were searched for redundancy and for sums that give the target.", fault.Count(maxCompared, "column"))
	}

	leaks := s.findLeaks()
	redundancy, err := s.findRedundancy(ctx, leaks.features)
	if err != nil {
		return nil, err
	}
	return &Findings{
		Leaks:     leaks.features,
		SameAs:    redundancy.sameAs,
		Mirages:   s.findMirages(),
		LeakNotes: leaks.notes,
		Notes: slices.Concat(
			screenedNotes,
			leaks.screenedNotes,
			s.checkRowCount(),
			s.checkRareClasses(),
			s.checkEvidence(),
			redundancy.notes,
		),
	}, nil
}

// screened is the note of a search that stopped at its budget.
func screened(format string, args ...any) []table.Note {
	return []table.Note{table.Notef("screened", nil, format, args...).WithRemedy(table.ExactRemedy())}
}

func (s *subject) targetName() string { return fault.Quote(s.Target.Column.Name) }

func (s *subject) beatsChance(feature int) bool {
	return s.importance.ByFeature[feature].BeatsChance(s.Options.FDR)
}

func (s *subject) checkEvidence() []table.Note {
	if slices.ContainsFunc(s.Active, s.beatsChance) {
		return nil
	}
	return []table.Note{table.Notef("no-evidence", nil, "No column tells more about %s than chance would, "+
		"so the order means nothing. More rows, or other columns, may help.", s.targetName())}
}
