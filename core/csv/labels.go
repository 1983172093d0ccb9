package csv

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"importances/core/fault"
	"importances/core/table"
	"importances/core/text"
)

// survey trims a column's labels and gathers their evidence, until they are plainly not numbers or dates.
func (c *column) survey(options *Options) {
	if c.levels == nil {
		c.levels, c.labels = c.labels.labels(), dictionary{}
	}
	column := table.Column{Codes: c.codes, Levels: c.levels}
	counts := column.Counts()
	c.surveyed = true
	for code, label := range c.levels {
		c.levels[code] = strings.TrimSpace(label)
		c.trimmed = c.trimmed || len(c.levels[code]) < len(label)
		if c.surveyed {
			c.evidence.add(c.levels[code], counts[code], options, plan{})
			hopeless := len(c.evidence.examples) == maxExamples && 100*c.evidence.words > len(c.codes)+100
			c.surveyed = !hopeless || c.plan.kind != table.Categorical
		}
	}
}

// tidyLabels makes one label of those that differ only in Unicode composition, in the kind of space or, for yes-or-no answers,
// in case, and turns the spellings of missing into gaps. The labels are already trimmed, which may have changed some.
func tidyLabels(column table.Column, changed bool, options *Options) table.Column {
	levels := column.Levels
	for code, label := range levels {
		if levels[code] = text.Normalise(strings.ReplaceAll(label, "\u00a0", " "), false); absenceOf(options, label) == absent {
			levels[code] = ""
		}
		changed = changed || levels[code] != label || levels[code] == ""
	}
	if !changed && len(levels) > maxCompared {
		return column // all still differ, and there are too many to be answers
	}
	foldBooleans(levels, column.Counts())
	merged := table.Categories(column.Name, levels)
	if len(merged.Levels) < len(levels) {
		for row, code := range column.Codes {
			if code != table.MissingCode {
				column.Codes[row] = merged.Codes[code]
			}
		}
	}
	column.Levels = merged.Levels
	return column
}

var booleans = []string{"", "true", "false", "yes", "no", "t", "f", "y", "n"}

// foldBooleans gives each answer its commonest spelling, if the labels are nothing but such answers.
func foldBooleans(levels []string, counts []int) {
	commonest := map[string]int{}
	for code, label := range levels {
		word := strings.ToLower(label)
		if !slices.Contains(booleans, word) {
			return
		}
		if best, seen := commonest[word]; !seen || counts[code] > counts[best] || counts[code] == counts[best] && label > levels[best] {
			commonest[word] = code
		}
	}
	for code, label := range levels {
		levels[code] = levels[commonest[strings.ToLower(label)]]
	}
}

// maxCompared bounds the labels of a column that are compared; more than that are names, not categories.
const maxCompared = 2000

// similarLabels notes labels that differ only in case, width or a final stop, or by one letter where one is rare and the other common.
func similarLabels(column *table.Column) []table.Note {
	if len(column.Levels) > maxCompared || len(column.Levels) < 2 {
		return nil
	}
	counts, firstOf := column.Counts(), map[string]int{}
	var pairs []string
	var common []int
	for code, label := range column.Levels {
		if counts[code] >= max(10, len(column.Codes)/100) {
			common = append(common, code)
		}
		key := strings.TrimSuffix(strings.ToLower(text.Normalise(label, true)), ".")
		if other, seen := firstOf[key]; seen {
			pairs = append(pairs, pairOf(column.Levels[other], label))
		} else {
			firstOf[key] = code
		}
	}
	for code, label := range column.Levels {
		for _, other := range common {
			if 10*counts[code] <= counts[other] && mistypes(label, column.Levels[other]) {
				pairs = append(pairs, pairOf(column.Levels[other], label))
			}
		}
	}
	if pairs == nil {
		return nil
	}
	slices.Sort(pairs)
	return []table.Note{table.Notef("similar-labels", []string{column.Name}, "In %s, some labels look alike but count as different: %s. If they mean the same, spell them alike in the file.",
		fault.Quote(column.Name), fault.Join(pairs[:min(3, len(pairs))], len(pairs)))}
}

func pairOf(a, b string) string {
	return fmt.Sprintf("%s / %s", fault.Quote(min(a, b)), fault.Quote(max(a, b)))
}

// mistypes reports whether two words are one slip of the hand apart. Short labels, those with digits and
// those that differ in a capital ("Type A") are codes, which are meant to be close.
func mistypes(rare, usual string) bool {
	if n := utf8.RuneCountInString(usual); n < 5 || n > 60 || max(len(rare)-len(usual), len(usual)-len(rare)) > 4 ||
		strings.EqualFold(strings.TrimSuffix(rare, "."), usual) || strings.ContainsAny(rare+usual, "0123456789") || capitals(rare) != capitals(usual) && strings.ToUpper(usual) != usual {
		return false
	}
	switch levenshtein.ComputeDistance(rare, usual) {
	case 1:
		return true
	case 2: // two letters swapped
		a, b := []rune(rare), []rune(usual)
		slices.Sort(a)
		slices.Sort(b)
		return slices.Equal(a, b)
	}
	return false
}

func capitals(label string) string {
	return strings.Map(func(r rune) rune {
		if r < 'A' || r > 'Z' {
			return -1
		}
		return r
	}, label)
}
