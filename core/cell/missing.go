package cell

import (
	"slices"
	"strings"
)

// Presence says whether a cell holds a value.
type Presence uint8

// The ways in which a cell may hold or lack a value.
const (
	Present Presence = iota
	// Missing is missing in any column: NA, or an empty cell.
	Missing
	// Placeholder is missing among numbers or dates, and a label among labels: None, or a dash.
	Placeholder
	// Infinite is like Placeholder, but the user is told.
	Infinite
)

// missingSpellings holds the usual ways to write no value, in lower case.
var missingSpellings = func() map[string]Presence {
	spellings := map[string]Presence{}
	add := func(presence Presence, words string) {
		for word := range strings.FieldsSeq(words) {
			spellings[word] = presence
		}
	}
	add(Missing, `na n/a n.a. #n/a #na <na> nan -nan nat null (null) <null> \n ?`)
	add(Missing, "#div/0! #value! #ref! #name? #num! #null! #spill! #calc! #error! #nv #wert! #н/д") // spreadsheets
	add(Placeholder, "none nil missing undefined - -- --- – — . .. ... … : n.d. 1.#ind -1.#ind 1.#qnan")
	add(Infinite, "inf +inf -inf infinity +infinity -infinity ∞ +∞ -∞ −∞ 1.#inf -1.#inf")
	return spellings
}()

// longestSpelling is the length in bytes of the longest of missingSpellings.
const longestSpelling = len("-infinity")

// PresenceOf judges a trimmed cell. The user's lists overrule the usual spellings: missing adds to them,
// and keep exempts from them.
func PresenceOf(text string, missing, keep []string) Presence {
	if text == "" || slices.Contains(missing, text) {
		return Missing
	}
	if !mayBeSpelling(text) || slices.Contains(keep, text) {
		return Present
	}
	switch text {
	case "Na", "Nan", "Nat", "nat": // in just this case they may be sodium, or names
		return Placeholder
	}
	if isMissingWithReason(text) {
		return Placeholder
	}
	return missingSpellings[strings.ToLower(text)]
}

// isMissingWithReason recognises Stata's .a to .z, which SAS writes in capitals, and Eurostat's colon with flags.
func isMissingWithReason(text string) bool {
	switch text[0] {
	case '.':
		return len(text) == 2 && (isLetter(text[1]) || text[1] == '_')
	case ':':
		return areFlagLetters(strings.TrimSpace(text[1:])) || text == ": m"
	}
	return false
}

// mayBeSpelling spares most cells the look-up: no spelling of missing is long or ends in a digit.
func mayBeSpelling(text string) bool {
	return len(text) <= longestSpelling && !isDigit(text[len(text)-1])
}
