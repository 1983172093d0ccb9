package problem

import (
	"slices"
	"strings"

	"importances/core/internal/order"
	"importances/core/text"
)

// What a column's name suggests. The lists are English, and a name is only ever one sign among others.
var (
	// idWords end the name of an identifier.
	idWords = []string{"id", "uid", "uuid", "key", "identifier", "userid", "customerid"}
	// numberWords may end one too, but also the name of a mere code, such as a shop's number.
	numberWords = []string{"index", "no", "nr", "number", "#"}
	// personWords name those whom rows are about.
	personWords = []string{
		"patient", "subject", "participant", "respondent", "person", "individual", "customer", "client", "user",
		"member", "employee", "student", "player", "household", "account",
	}
	// placeWords name things that rows may be about, or that may be a category like any other.
	placeWords = []string{
		"store", "shop", "branch", "site", "school", "hospital", "clinic", "firm", "company", "country", "station",
		"device", "machine", "sensor", "animal", "unit", "batch", "session", "team",
	}
	// timeWords name a number that counts time.
	timeWords = []string{
		"year", "yr", "quarter", "month", "week", "day", "date", "time", "timestamp", "epoch", "t", "period", "wave",
		"step", "visit",
	}
	// clockWords name a part of the day. With a date, those are a table's key, but no group.
	clockWords = []string{"hour", "hr", "minute", "min", "second", "sec"}
	// birthWords name a date that is a trait of the row, and not when it was recorded.
	birthWords = []string{"birth", "birthday", "birthdate", "born", "dob"}
)

// namedAsID recognises names such as id, user_id and CustomerID.
func namedAsID(name string) bool {
	words := text.Words(name)
	return len(words) > 0 && (words[0] == "id" || slices.Contains(idWords, words[len(words)-1]))
}

// namedAsNumber recognises names such as "Order No.".
func namedAsNumber(name string) bool {
	words := text.Words(name)
	return len(words) > 0 && slices.Contains(numberWords, words[len(words)-1])
}

// isNumberOfSomething is namedAsNumber, but not for a lone word, since "NO" may be a gas.
func isNumberOfSomething(name string) bool { return namedAsNumber(name) && len(text.Words(name)) > 1 }

// namedAs reports whether a name is just one of some words, or that and a word such as "number" or "name".
func namedAs(name string, nouns []string) bool {
	words := text.Words(name)
	if len(words) == 2 && (namedAsID(name) || namedAsNumber(name) || words[1] == "name" || words[1] == "code") {
		words = words[:1]
	}
	return len(words) == 1 && slices.Contains(nouns, words[0])
}

func mentions(name string, nouns []string) bool {
	return slices.ContainsFunc(text.Words(name), func(word string) bool { return slices.Contains(nouns, word) })
}

// alphabetical lists the places of some labels in their order.
func alphabetical(labels []string) []int32 {
	places := order.Sequence(len(labels))
	slices.SortFunc(places, func(a, b int32) int { return strings.Compare(labels[a], labels[b]) })
	return places
}
