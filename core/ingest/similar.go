package ingest

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"importances/core/fault"
	"importances/core/table"
)

// The numbers below are judgements, which would rather miss a typo than question labels that are meant.
const (
	// A label is common if it has minCommonRows rows, and one row in commonOneIn.
	minCommonRows = 10
	commonOneIn   = 100
	// A typo is at least typoRarity times rarer than the label that was meant.
	typoRarity = 10
	// Labels shorter than minWordLetters are codes, which are meant to be close. Longer than maxWordLetters is prose.
	minWordLetters = 5
	maxWordLetters = 60
)

// maxComparedLabels bounds the labels of a column that are compared with each other. It is a judgement: more than
// that are names, not categories, and comparing them would be slow.
const maxComparedLabels = 2000

// listedPairs is how many pairs of labels a note shows before it counts the rest.
const listedPairs = 3

// similarLabelNotes tells of labels that look alike, and may be meant as one.
func similarLabelNotes(column *table.Column) []table.Note {
	if len(column.Levels) < 2 || len(column.Levels) > maxComparedLabels {
		return nil
	}
	pairs := typoPairs(column)
	if len(pairs) == 0 {
		return nil
	}
	slices.Sort(pairs)
	shown := pairs[:min(listedPairs, len(pairs))]
	return []table.Note{table.Notef("similar-labels", []string{column.Name},
		"In %s, some labels look alike but count as different: %s. If they mean the same, spell them alike in the file.",
		fault.Quote(column.Name), fault.Join(shown, len(pairs)))}
}

// typoPairs lists the rare labels that are one slip away from a common one, each with that one.
func typoPairs(column *table.Column) []string {
	counts := column.Counts()
	commonRows := max(minCommonRows, len(column.Codes)/commonOneIn)
	var pairs []string
	for commonCode, common := range column.Levels {
		if counts[commonCode] < commonRows {
			continue
		}
		for code, label := range column.Levels {
			if typoRarity*counts[code] <= counts[commonCode] && isTypoOf(label, common) {
				pairs = append(pairs, quotePair(common, label))
			}
		}
	}
	return pairs
}

func quotePair(a, b string) string {
	return fault.Quote(min(a, b)) + " / " + fault.Quote(max(a, b))
}

// isTypoOf reports whether a label is a word with one letter added, lost or changed, or with two swapped.
func isTypoOf(rare, common string) bool {
	letters := utf8.RuneCountInString(common)
	if letters < minWordLetters || letters > maxWordLetters {
		return false
	}
	if len(rare) > len(common)+utf8.UTFMax || len(common) > len(rare)+utf8.UTFMax {
		return false // more than one letter longer or shorter
	}
	isVariant := strings.EqualFold(strings.TrimSuffix(rare, "."), common) // those that are left were meant to differ
	if isVariant || differAsCodes(rare, common) {
		return false
	}
	switch levenshtein.ComputeDistance(rare, common) {
	case 1:
		return true
	case 2:
		return slices.Equal(sortedLetters(rare), sortedLetters(common))
	}
	return false
}

// differAsCodes reports whether two labels have digits, or differ in a capital as "Type A" and "Type B" do.
func differAsCodes(rare, common string) bool {
	if strings.ContainsAny(rare+common, "0123456789") {
		return true
	}
	allCapitals := strings.ToUpper(common) == common
	return !allCapitals && capitalsOf(rare) != capitalsOf(common)
}

func capitalsOf(label string) string {
	return strings.Map(func(r rune) rune {
		if r < 'A' || r > 'Z' {
			return -1
		}
		return r
	}, label)
}

func sortedLetters(label string) []rune {
	letters := []rune(label)
	slices.Sort(letters)
	return letters
}
