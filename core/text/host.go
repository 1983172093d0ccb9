//go:build hostunicode

// Package text normalises Unicode, here through the program's host.
package text

import "unicode/utf8"

// Host normalises text to the named form.
var Host func(text, form string) string

// Normalise gives text in form NFC or, if loose, NFKC.
func Normalise(text string, loose bool) string {
	switch {
	case utf8.RuneCountInString(text) == len(text):
		return text
	case loose:
		return Host(text, "NFKC")
	}
	return Host(text, "NFC")
}
