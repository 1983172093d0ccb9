package ingest

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"importances/core/fault"
	"importances/core/table"
	"importances/core/text"
)

// mergeVariants makes one label of those that differ only in case, in width or by a closing full stop, under the
// commonest spelling. Labels that are listed under keep stay apart.
func mergeVariants(column *table.Column, keep []string) []table.Note {
	groups := variantGroups(column.Levels, keep)
	if len(groups) == 0 {
		return nil
	}
	counts := column.Counts()
	// Of equally common spellings the last in sort order wins, so that the order of the rows does not matter.
	byCommonness := func(a, b int) int {
		return cmp.Or(cmp.Compare(counts[a], counts[b]), strings.Compare(column.Levels[a], column.Levels[b]))
	}
	var variants, changes []string
	for _, codes := range groups {
		commonest := column.Levels[slices.MaxFunc(codes, byCommonness)]
		for _, code := range codes {
			if label := column.Levels[code]; label != commonest {
				variants = append(variants, label)
				changes = append(changes, fault.Quote(label)+" as "+fault.Quote(commonest))
				column.Levels[code] = commonest
			}
		}
	}
	mergeEqualLevels(column)
	return []table.Note{mergedLabelsNote(column.Name, variants, changes)}
}

func mergedLabelsNote(name string, variants, changes []string) table.Note {
	slices.Sort(variants)
	slices.Sort(changes)
	note := table.Notef("merged-labels", []string{name},
		"In %s, labels that differ only in case, width or a full stop count as one: %s.",
		fault.Quote(name), fault.Join(changes[:min(listedPairs, len(changes))], len(changes)))
	if len(variants) > maxComparedLabels {
		return note
	}
	return note.WithRemedy(table.AddInColumnsRemedy("Keep them apart", "keep", []string{name}, variants...))
}

// variantGroups lists the codes of each spelling that is written in more than one way.
func variantGroups(labels, keep []string) [][]int {
	kept := make(map[string]bool, len(keep))
	for _, label := range keep {
		kept[label] = true
	}
	keyOf := variantKey(labels)

	firstWithKey := make(map[string]int, len(labels))
	groupOfFirst := map[int]int{}
	var groups [][]int
	for code, label := range labels {
		if kept[label] {
			continue
		}
		key := keyOf(label)
		first, seen := firstWithKey[key]
		if !seen {
			firstWithKey[key] = code
			continue
		}
		if _, started := groupOfFirst[first]; !started {
			groupOfFirst[first] = len(groups)
			groups = append(groups, []int{first})
		}
		groups[groupOfFirst[first]] = append(groups[groupOfFirst[first]], code)
	}
	return groups
}

// variantKey makes a function that gives the same for all variants of a label, in a column that has these labels.
func variantKey(labels []string) func(label string) string {
	keepsAllCase := areGenotypes(labels)
	keepsCaseOfLetters := !areInitialsOfAnswers(labels)
	return func(label string) string {
		key := plainForm(label)
		caseIsMeant := keepsAllCase || isSymbol(key) || keepsCaseOfLetters && utf8.RuneCountInString(key) == 1
		if caseIsMeant {
			return key
		}
		return strings.ToLower(key)
	}
}

// plainForm gives a label at the usual width, and without a closing full stop.
func plainForm(label string) string {
	narrow := text.ComposeCompatible(label)
	return cmp.Or(strings.TrimSuffix(narrow, "."), narrow)
}

// isSymbol reports whether a label is a few letters with a capital after a small one, as mW is, which is not MW.
func isSymbol(label string) bool {
	const maxSymbolBytes = 3
	if len(label) < 2 || len(label) > maxSymbolBytes {
		return false
	}
	return unicode.IsLower(rune(label[0])) && unicode.IsUpper(rune(label[1]))
}

// areGenotypes reports whether every label is made of pairs of one letter, as AA, A/a and AaBb are.
func areGenotypes(labels []string) bool {
	isNotLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	for _, label := range labels {
		letters := slices.DeleteFunc([]rune(strings.ToLower(label)), isNotLetter)
		if len(letters) == 0 || len(letters)%2 != 0 {
			return false
		}
		for pair := range slices.Chunk(letters, 2) {
			if pair[0] != pair[1] {
				return false
			}
		}
	}
	return true
}

// answerInitials are the one-letter codes that people type in either case: yes and no, true and false, and the sexes.
var answerInitials = []string{"yn", "tf", "mf"}

// areInitialsOfAnswers reports whether all the one-letter labels belong to one of the answerInitials.
func areInitialsOfAnswers(labels []string) bool {
	return slices.ContainsFunc(answerInitials, func(initials string) bool {
		isOtherLetter := func(label string) bool {
			return utf8.RuneCountInString(label) == 1 && !strings.Contains(initials, strings.ToLower(label))
		}
		return !slices.ContainsFunc(labels, isOtherLetter)
	})
}
