package diagnose

import (
	"slices"

	"importances/core/fault"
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
