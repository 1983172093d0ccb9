//go:build hostunicode

package text

import "unicode/utf8"

// Host normalises text to the named form. The program must set it before it reads a table.
var Host func(text, form string) string

// Compose gives text in Unicode's form NFC, in which a letter and its accent are one character.
func Compose(text string) string { return normalise(text, "NFC") }

// ComposeCompatible gives text in form NFKC, which also makes full-width letters, ligatures and the like plain.
func ComposeCompatible(text string) string { return normalise(text, "NFKC") }

func normalise(text, form string) string {
	isASCII := utf8.RuneCountInString(text) == len(text)
	if isASCII {
		return text // it is in every form already, and a call to the host is slow
	}
	return Host(text, form)
}
