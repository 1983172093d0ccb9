package fault

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// These are judgements. Looser ones would catch more slips, and also suggest more names that were not meant.
const (
	// minEditsAllowed covers two letters in the wrong order, which is two edits.
	minEditsAllowed = 2
	// lettersPerEdit allows a longer name more edits: one for every so many letters.
	lettersPerEdit = 3
	// minPrefixLetters is the length from which a name is taken for the start of a longer one.
	minPrefixLetters = 3
	// maxComparedBytes bounds the time of an edit distance, which is the product of the two lengths.
	maxComparedBytes = 200
)

// likeliestMeant finds the known name with the least Levenshtein distance from a mistyped one, ignoring case.
// Of equally near names the first wins. It fails if none is near enough.
func likeliestMeant(name string, known []string) (meant string, ok bool) {
	name = strings.ToLower(name)
	letters := utf8.RuneCountInString(name)
	allowed := max(minEditsAllowed, letters/lettersPerEdit)
	allowed = min(allowed, letters-1) // replacing every letter is not a slip
	tooFar := allowed + 1

	least := tooFar
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		distance := tooFar
		if letters >= minPrefixLetters && strings.HasPrefix(lower, name) {
			distance = allowed // a name that was cut short is just near enough, however much is lacking
		}
		if max(len(lower), len(name)) <= maxComparedBytes {
			distance = min(distance, levenshtein.ComputeDistance(name, lower))
		}
		if distance < least {
			meant = candidate
			least = distance
		}
	}
	return meant, meant != ""
}
