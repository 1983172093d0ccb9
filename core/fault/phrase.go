package fault

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxQuotedLetters is a judgement: enough to recognise a name or a cell, and short enough to fit on a line.
const maxQuotedLetters = 60

// Quote puts a user's text in a message: quoted, with control characters escaped, and cut if it is long.
func Quote(text string) string {
	const ellipsis = "..."
	if utf8.RuneCountInString(text) > maxQuotedLetters {
		text = fmt.Sprintf("%.*s", maxQuotedLetters-len(ellipsis), text) + ellipsis
	}
	return strconv.Quote(text)
}

// List quotes up to limit names and counts the rest: "a", "b" and 3 more.
func List(names []string, limit int) string {
	shown := make([]string, min(limit, len(names)))
	for i := range shown {
		shown[i] = Quote(names[i])
	}
	return Join(shown, len(names))
}

// Join makes a phrase from the first items of a list whose full length is total: "a, b and c" if those are all,
// and otherwise "a, b and 3 more".
func Join(items []string, total int) string {
	omitted := total - len(items)
	if omitted > 0 {
		return strings.Join(items, ", ") + " and " + Number(omitted) + " more"
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// Number writes a count with thousands separators: "1,200".
func Number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// Count writes a count with its noun, whose plural must be regular: "1 row", "1,200 rows".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}
