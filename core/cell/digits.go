package cell

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// hasOtherDigits reports whether a text has digits that are not ASCII, such as １ or ١, or a wide percent sign.
func hasOtherDigits(text string) bool {
	for _, r := range text {
		if r >= utf8.RuneSelf && (unicode.IsDigit(r) || r == '％') {
			return true
		}
	}
	return false
}

// withASCIIDigits rewrites the digits of any script, and the signs that go with them, in ASCII.
func withASCIIDigits(text string) string {
	var ascii strings.Builder
	for _, r := range text {
		ascii.WriteRune(asciiTwin(r))
	}
	return ascii.String()
}

func asciiTwin(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case '！' <= r && r <= '～': // the full-width forms, which are in ASCII's order
		return r - '！' + '!'
	case r == '\u3000': // the full-width space
		return ' '
	case r == '\u066b': // Arabic has a decimal mark, a separator of thousands and a percent sign of its own
		return '.'
	case r == '\u066c':
		return '\''
	case r == '\u066a':
		return '%'
	case unicode.IsDigit(r):
		// Unicode keeps each script's digits together, from 0 to 9.
		first := r
		for unicode.IsDigit(first - 1) {
			first--
		}
		return '0' + (r-first)%10
	}
	return r
}
