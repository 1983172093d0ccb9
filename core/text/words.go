package text

import (
	"strings"
	"unicode"
)

// Words splits a column's name into words in lower case: where a capital follows a small letter, and at anything but
// letters, digits and the number sign.
func Words(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '#' }
	return strings.FieldsFunc(spaced.String(), isSeparator)
}
