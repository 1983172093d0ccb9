package ingest

import (
	"cmp"
	"slices"
	"strings"

	"importances/core/cell"
)

// endingCount is one ending, such as kg, with the cells that have it.
type endingCount struct {
	ending cell.Ending
	cells  int
	// example is the first such cell, and varies says whether any other differs from it.
	example string
	varies  bool
	// likeCodes is set if all the cells are spelt like 3B or 4G.
	likeCodes bool
}

// isLikeCode reports whether a number with an ending is just one or two digits and a capital.
func isLikeCode(text string) bool {
	letters := strings.TrimLeft(text, "0123456789")
	return len(text) <= len("10B") && len(letters) == 1 && 'A' <= letters[0] && letters[0] <= 'Z'
}

// isPlainlyUnit reports whether an ending needs no other evidence that its cells are amounts.
func (e endingCount) isPlainlyUnit() bool { return e.ending.IsKnown() && !e.likeCodes }

// endingCounts holds a column's different endings, in order of first appearance.
type endingCounts []endingCount

// maxEndings is more than any column of amounts has. Past it, a cell with a new ending is a word.
const maxEndings = 16

// add counts a cell, and reports whether there was room for its ending.
func (e *endingCounts) add(ending cell.Ending, text string, count int) bool {
	for i := range *e {
		if known := &(*e)[i]; known.ending == ending {
			known.cells += count
			known.varies = known.varies || known.example != text
			known.likeCodes = known.likeCodes && isLikeCode(text)
			return true
		}
	}
	if len(*e) == maxEndings {
		return false
	}
	*e = append(*e, endingCount{ending: ending, cells: count, example: strings.Clone(text), likeCodes: isLikeCode(text)})
	return true
}

// cellsWith counts the cells whose ending passes a test.
func (e *endingCounts) cellsWith(test func(cell.Ending) bool) int {
	cells := 0
	for _, each := range *e {
		if test(each.ending) {
			cells += each.cells
		}
	}
	return cells
}

func (e *endingCounts) has(ending cell.Ending) bool {
	return slices.ContainsFunc(*e, func(each endingCount) bool { return each.ending == ending })
}

// commonest needs at least one ending. Ties go by spelling, so that the order of the rows does not matter.
func (e *endingCounts) commonest() endingCount {
	return slices.MaxFunc(*e, func(a, b endingCount) int {
		return cmp.Or(cmp.Compare(a.cells, b.cells), cmp.Compare(b.ending, a.ending))
	})
}

// factors holds the endings that a column reads, each with what it multiplies its number by.
type factors map[cell.Ending]float64

func (f factors) reads(ending cell.Ending) bool { return f[ending] != 0 }

func mayScaleOrSign(ending cell.Ending) bool { return ending.Scale() != 0 || ending.IsSign() }

// chooseFactors gives the endings to read. Unasked, that is only the one that follows nearly every number, since
// dropping it changes no number's place among the others.
func (c *column) chooseFactors() factors {
	t := &c.tally
	if len(t.endings) == 0 {
		return nil
	}
	if c.kindAsked {
		return t.likeliestFactors()
	}
	commonest := t.endings.commonest()
	bareAllowed := commonest.cells / fewWordsStrayOneIn
	if mayScaleOrSign(commonest.ending) {
		bareAllowed = 0 // 950 beside 1.2k is no slip
	}
	if t.numbers() > bareAllowed {
		return nil
	}
	return factors{commonest.ending: 1}
}

// likeliestFactors gives the endings to read in a column that the user has called numeric: its scales and signs
// if it has those, or else its commonest unit.
func (t *tally) likeliestFactors() factors {
	if !t.hasScalesOrSigns() {
		return factors{t.endings.commonest().ending: 1}
	}
	likeliest := factors{}
	for _, each := range t.endings {
		if mayScaleOrSign(each.ending) {
			likeliest[each.ending] = t.endings.factorOf(each.ending)
		}
	}
	return likeliest
}

// hasScalesOrSigns reports whether a column's numbers differ in scale or sign by their endings. An m by itself, or
// beside km, is metres.
func (t *tally) hasScalesOrSigns() bool {
	allAlike := len(t.endings) == 1 && t.numbers() == 0
	scaled := t.endings.cellsWith(func(e cell.Ending) bool { return mayScaleOrSign(e) && !e.IsMeasure() })
	measured := t.endings.cellsWith(func(e cell.Ending) bool { return e.IsMeasure() && !mayScaleOrSign(e) })
	return !allAlike && scaled > measured
}

// factorOf gives the likeliest meaning of a scale or a sign, among the other endings.
func (e *endingCounts) factorOf(ending cell.Ending) float64 {
	switch {
	case ending == cell.Credit && (e.has("lac") || e.has("lakh")):
		return cell.Ending("crore").Scale()
	case ending == cell.Debit && e.has(cell.Credit):
		return 1
	case ending.IsSign(): // a ledger's credit, or a bank statement's overdraft
		return -1
	}
	return ending.Scale()
}
