package fault_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"importances/core/fault"
)

func TestEveryErrorGetsACode(t *testing.T) {
	for _, c := range []struct {
		err           error
		code, message string
	}{
		{fault.New("empty", "It has %d rows.", 0), "empty", "It has 0 rows."},
		{fmt.Errorf("reading: %w", fault.New("empty", "No rows.")), "empty", "No rows."},
		{fmt.Errorf("reading: %w", context.Canceled), "cancelled", "The work was cancelled."},
		{errors.New("disk full"), "internal", "disk full"},
		{fault.Internal("oops"), "internal", "Importances hit a bug of its own (oops). Try again, and please report it."},
		{fault.Option("k", -1, "1 or more"), "bad-option", "The option k cannot be -1. It must be 1 or more."},
		{fault.Option("mark", "%d\n", "a dot"), "bad-option", `The option mark cannot be "%d\n". It must be a dot.`},
		{fault.Unknown("metric", "z", []string{"mi"}), "unknown-metric", `There is no metric "z". Choose from "mi".`},
	} {
		got := fault.From(c.err)
		if got.Code != c.code || got.Error() != c.message {
			t.Errorf("got %s: %s\nwant %s: %s", got.Code, got.Message, c.code, c.message)
		}
	}
}

func TestUnknownSuggestsOnlyANearName(t *testing.T) {
	known := []string{"Age", "income", "incomes", "x", "temperature at noon", "größe"}
	for typed, meant := range map[string]string{
		"AGE":               "Age",
		"icnome":            "income",              // two edits
		"incomess":          "incomes",             // one edit, where "income" needs two
		"incomee":           "income",              // one edit from both, so the first wins
		"tem":               "temperature at noon", // cut short
		"tmprature at nn":   "temperature at noon", // 15 letters allow five edits, and this needs four
		"grose":             "größe",               // two letters, though four bytes
		"in":                "",                    // too short to be taken for a start
		"y":                 "",                    // every letter would be replaced
		"incxyz":            "",                    // three edits, where six letters allow two
		"":                  "",
		"nothing like them": "",
	} {
		want := `Choose from "Age", "income", "incomes", "x", "temperature at noon" and "größe".`
		if meant != "" {
			want = `Did you mean "` + meant + `"?`
		}
		got := fault.Unknown("column", typed, known).Error()
		if !strings.HasSuffix(got, want) {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestPhrases(t *testing.T) {
	letters := []string{"a", "b", "c"}
	for _, c := range []struct{ got, want string }{
		{fault.Quote("a \"b\"\t\x1b"), `"a \"b\"\t\x1b"`},
		{fault.Quote(strings.Repeat("é", 60)), `"` + strings.Repeat("é", 60) + `"`},
		{fault.Quote(strings.Repeat("é", 61)), `"` + strings.Repeat("é", 57) + `..."`},
		{fault.List(nil, 3), ""},
		{fault.List(letters[:1], 3), `"a"`},
		{fault.List(letters[:2], 3), `"a" and "b"`},
		{fault.List(letters, 3), `"a", "b" and "c"`},
		{fault.List(letters, 2), `"a", "b" and 1 more`},
		{fault.Join(letters, 1203), "a, b, c and 1,200 more"},
		{fault.Number(999), "999"},
		{fault.Number(1000), "1,000"},
		{fault.Number(12_005_060), "12,005,060"},
		{fault.Count(0, "row"), "0 rows"},
		{fault.Count(1, "row"), "1 row"},
		{fault.Count(1200, "row"), "1,200 rows"},
	} {
		if c.got != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
}
