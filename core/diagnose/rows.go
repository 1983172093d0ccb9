package diagnose

import (
	"math"
	"slices"

	"importances/core/fault"
	"importances/core/importance"
	"importances/core/internal/order"
	"importances/core/problem"
	"importances/core/table"
)

// These thresholds are judgements. They decide when a note is worth its reader's time, and change no score.
const (
	// fewRows is the size of table below which only strong effects show.
	fewRows = 100
	// A class is rare if it has under smallClass rows and at most a third of an even share, or under
	// modestClass rows and less than a fiftieth of one.
	smallClass, smallClassRarity   = 20, 3
	modestClass, modestClassRarity = 200, 50
	// A drift down the file gets a note if its p-value is at most driftAlpha.
	driftAlpha = 1e-4
	// noticeableShare is the least part of the target's entropy that a drift or a set of codes must tell.
	noticeableShare = 0.02
	// labelsListed is how many labels a note names.
	labelsListed = 5
)

// evidenceRows counts the rows without their copies.
func (s *subject) evidenceRows() int { return len(s.importance.Target.Codes) }

func (s *subject) checkRowCount() []table.Note {
	if s.evidenceRows() >= fewRows {
		return nil
	}
	return []table.Note{table.Notef("few-rows", nil, "With only %s, just strong effects can show, "+
		"and the order is unsure. More rows would help most.", fault.Count(s.evidenceRows(), "row"))}
}

func (s *subject) checkRareClasses() []table.Note {
	target := &s.Target.Column
	var rare []string
	for code, size := range target.Counts() {
		if isRare(size, len(target.Levels), s.Rows) {
			rare = append(rare, target.Levels[code])
		}
	}
	if rare == nil {
		return nil
	}
	slices.Sort(rare)
	return []table.Note{table.Notef("rare-class", []string{target.Name}, "Few rows have %s in %s, so the ranking says "+
		"little about what sets those apart. Add such rows, or merge classes.",
		fault.List(rare, labelsListed), s.targetName())}
}

func isRare(size, classes, rows int) bool {
	small := size < smallClass && smallClassRarity*size*classes <= rows
	modest := size < modestClass && modestClassRarity*size*classes < rows
	return small || modest
}

// checkRowOrder examines a row's position in the file as if it were a column.
func (s *subject) checkRowOrder(examiner *importance.Examiner) []table.Note {
	positions := make([]float64, s.evidenceRows())
	for row := range positions {
		positions[row] = float64(row)
	}
	drift := examiner.Alone(&importance.Column{Numbers: positions, Ranks: positions, Sorted: order.Sort(positions)})
	if drift.P > driftAlpha || drift.Best.Bound < noticeableShare*s.Target.Entropy {
		return nil
	}
	concerned := []string{s.Target.Column.Name}
	aboutCounter := ""
	for i := range s.Features {
		if feature := &s.Features[i]; countsDownTheFile(feature) {
			concerned = append(concerned, feature.Column.Name)
			aboutCounter = ", and so with the row counter " + fault.Quote(feature.Column.Name)
		}
	}
	return []table.Note{table.Notef("row-order", concerned, "%s drifts down the file%s. If the file is just sorted, "+
		"no harm is done. If it is in time order, anything that changes over time will look important: "+
		"check such columns on a later period.", s.targetName(), aboutCounter)}
}

func countsDownTheFile(feature *problem.Feature) bool {
	numbers := feature.Column.Numbers
	if feature.Aside != problem.Identifier || numbers == nil {
		return false
	}
	// NaN sorts first, so a sorted column with any missing value starts with one.
	return !math.IsNaN(numbers[0]) && slices.IsSorted(numbers)
}
