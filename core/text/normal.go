//go:build !hostunicode

// Package text normalises Unicode. Built with the tag hostunicode it leaves that to a function that the
// program sets, since the tables take 70 kB of the engine's download and every browser has its own.
package text

import "golang.org/x/text/unicode/norm"

// Normalise gives text in form NFC or, if loose, NFKC.
func Normalise(text string, loose bool) string {
	if loose {
		return norm.NFKC.String(text)
	}
	return norm.NFC.String(text)
}
