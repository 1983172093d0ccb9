//go:build !hostunicode

package text

import "golang.org/x/text/unicode/norm"

// Compose gives text in Unicode's form NFC, in which a letter and its accent are one character.
func Compose(text string) string { return norm.NFC.String(text) }

// ComposeCompatible gives text in form NFKC, which also makes full-width letters, ligatures and the like plain.
func ComposeCompatible(text string) string { return norm.NFKC.String(text) }
