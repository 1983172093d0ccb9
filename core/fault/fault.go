// Package fault holds the errors that users see: a stable code and a sentence that says what to do.
// It also writes the names, lists and counts that such sentences contain.
package fault

import (
	"context"
	"errors"
	"fmt"
)

// Error is a problem with the input or with a call. Programs match on Code; Message may be reworded.
type Error struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// New makes an Error whose message is formatted as by fmt.Sprintf. Pass a user's text through Quote.
func New(code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Internal describes a recovered panic.
func Internal(cause any) error {
	return New("internal", "Importances hit a bug of its own (%v). Try again, and please report it.", cause)
}

// From returns the Error that err is or wraps. Any other error gets the code "cancelled" if it is a cancellation,
// and "internal" if not. err must not be nil.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	if errors.Is(err, context.Canceled) {
		return &Error{Code: "cancelled", Message: "The work was cancelled."}
	}
	return &Error{Code: "internal", Message: err.Error()}
}

// Option reports an option's value that is out of range. allowed completes the sentence "It must be ...".
func Option(name string, value any, allowed string) error {
	if text, ok := value.(string); ok {
		value = Quote(text)
	}
	return New("bad-option", "The option %s cannot be %v. It must be %s.", name, value, allowed)
}

// maxChoicesListed is a judgement: it covers every metric, and keeps the message short for a wide table.
const maxChoicesListed = 20

// Unknown reports a name that is not among the known ones. It suggests the one likeliest meant, or else lists them.
// what is "column", "metric" or "option", and the code is "unknown-" followed by that word.
func Unknown(what, name string, known []string) error {
	advice := "Choose from " + List(known, maxChoicesListed) + "."
	if meant, ok := likeliestMeant(name, known); ok {
		advice = "Did you mean " + Quote(meant) + "?"
	}
	return New("unknown-"+what, "There is no %s %s. %s", what, Quote(name), advice)
}
