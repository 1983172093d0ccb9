package problem

import (
	"strings"
	"unicode"

	"importances/core/table"
)

// The signs of free text. These are judgements that keep names, and a few long answers to one question, as labels.
const (
	// leastTextWords is the mean length of a different value.
	leastTextWords = 5
	// Text has a different value for at least every rowsPerText rows.
	rowsPerText = 10
	// charactersPerWord counts words in scripts that are written without spaces.
	charactersPerWord = 2
	// textSampleBytes is as much of a value as is looked at.
	textSampleBytes = 100
)

// isFreeText reports whether a column's labels are sentences, which seldom repeat.
func isFreeText(column *table.Column, present int) bool {
	if len(column.Levels) < EnoughRows || len(column.Levels)*rowsPerText < present {
		return false
	}
	words := 0
	for _, label := range column.Levels {
		words += countWords(label[:min(len(label), textSampleBytes)])
	}
	return words >= leastTextWords*len(column.Levels)
}

// countWords counts what stands between spaces and starts with a letter.
func countWords(text string) int {
	var words, unspaced int
	for field := range strings.FieldsSeq(text) {
		for at, r := range field {
			if r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
				unspaced++
			} else if at == 0 && unicode.IsLetter(r) {
				words++
			}
		}
	}
	return words + unspaced/charactersPerWord
}
