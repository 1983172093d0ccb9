// Package fault holds the errors that users see: a stable code and a sentence that says what to do.
package fault

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Error is a problem with the input or with a call. Programs match on Code; Message may be reworded.
type Error struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// New formats an Error.
func New(code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Internal describes a recovered panic.
func Internal(cause any) error {
	return New("internal", "Importances hit a bug of its own (%v). Try again, and please report it.", cause)
}

// From gives any error a code.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	if errors.Is(err, context.Canceled) {
		return &Error{Code: "cancelled", Message: "The work was cancelled."}
	}
	return &Error{Code: "internal", Message: err.Error()}
}

// Unknown reports a name that is not among the known ones, with the likeliest meant.
// What is "column", "metric" or "option"; the code is "unknown-" and that word.
func Unknown(what, name string, known []string) error {
	advice := "Choose from " + List(known, 20) + "."
	if meant, ok := closest(name, known); ok {
		advice = "Did you mean " + Quote(meant) + "?"
	}
	return New("unknown-"+what, "There is no %s %s. %s", what, Quote(name), advice)
}

func closest(name string, known []string) (string, bool) {
	name = strings.ToLower(name)
	length := utf8.RuneCountInString(name)
	allowed := min(max(2, length/3), length-1)
	best, least := "", allowed+1
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		distance := allowed + 1
		if length >= 3 && strings.HasPrefix(lower, name) {
			distance = allowed
		}
		if max(len(lower), len(name)) <= 200 {
			distance = min(distance, levenshtein.ComputeDistance(name, lower))
		}
		if distance < least {
			best, least = candidate, distance
		}
	}
	return best, best != ""
}

// Quote puts a user's text in a message: quoted, with control characters escaped, and cut if it is long.
func Quote(text string) string {
	if utf8.RuneCountInString(text) > 60 {
		text = fmt.Sprintf("%.57s...", text)
	}
	return strconv.Quote(text)
}

// List quotes up to limit names and counts the rest: "a", "b" and 3 more.
func List(names []string, limit int) string {
	shown := make([]string, 0, limit+1)
	for _, name := range names[:min(limit, len(names))] {
		shown = append(shown, Quote(name))
	}
	return Join(shown, len(names))
}

// Join makes a phrase of the first items of a list of total: a, b and 3 more.
func Join(items []string, total int) string {
	if total > len(items) {
		return strings.Join(items, ", ") + " and " + Number(total-len(items)) + " more"
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Number writes a count with thousands separators.
func Number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// Count writes a count with its noun: "1 row", "1,200 rows".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Option reports an option's value that is out of range.
func Option(name string, value any, allowed string) error {
	if text, ok := value.(string); ok {
		value = Quote(text)
	}
	return New("bad-option", "The option %s cannot be %v. It must be %s.", name, value, allowed)
}
