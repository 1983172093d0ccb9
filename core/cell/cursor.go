package cell

import "strings"

// cursor reads a date from left to right.
type cursor struct {
	text string
	at   int
}

const (
	// maxRunDigits is enough for nanoseconds, and cannot overflow an int.
	maxRunDigits = 9
	// minAbbreviation is the fewest letters that tell all English months, and all weekdays, apart.
	minAbbreviation = 3
)

func (c *cursor) done() bool { return c.at == len(c.text) }

// digits takes a run of digits, and returns its value and length.
func (c *cursor) digits() (value, length int) {
	for length < maxRunDigits && !c.done() && isDigit(c.text[c.at]) {
		value = 10*value + int(c.text[c.at]-'0')
		length++
		c.at++
	}
	return value, length
}

// part takes a run of digits as a part of a date.
func (c *cursor) part() datePart {
	value, digits := c.digits()
	return datePart{value: value, digits: digits}
}

// take takes one of the bytes in set and returns it, or returns 0.
func (c *cursor) take(set string) byte {
	if c.done() {
		return 0
	}
	for i := range len(set) {
		if c.text[c.at] == set[i] {
			c.at++
			return set[i]
		}
	}
	return 0
}

// skip takes any number of the bytes in set.
func (c *cursor) skip(set string) {
	for {
		if c.take(set) == 0 {
			return
		}
	}
}

// word takes one of the names, in full or abbreviated and in any case. It returns its place from 1, or 0.
func (c *cursor) word(names []string) int {
	end := c.at
	for end < len(c.text) && isLetter(c.text[end]) {
		end++
	}
	word := c.text[c.at:end]
	if word == "" {
		return 0
	}
	for i, name := range names {
		fits := len(word) >= min(minAbbreviation, len(name)) && len(word) <= len(name)
		if fits && strings.EqualFold(word, name[:len(word)]) {
			c.at = end
			return i + 1
		}
	}
	return 0
}
