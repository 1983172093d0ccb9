package ingest

import (
	"slices"
	"strings"

	"importances/core/text"
)

var (
	// dateWords make a name that of a date wherever they stand in it.
	dateWords = strings.Fields("date dates dt dob birthday datetime timestamp datum dato fecha tarih tanggal дата")
	// dateEndings do so also at the end of a longer word, as in orderdate or Geburtsdatum.
	dateEndings = strings.Fields("date datum dato 日期 日付 年月日 날짜")
	// notDateEndings are those of English words that end in "date" by chance.
	notDateEndings = strings.Fields("update idate mandate sedate odate undate")
	// periodNames are names of dates only by themselves: "steps per day" is none.
	periodNames = strings.Fields("day week month period when born deadline created modified updated")
	// spanWords make a name that of a span or a total, as in days_since_date or "sales to date".
	spanWords = strings.Fields("days since diff")
)

// NamedLikeDate recognises names such as date, order_date, SaleDate, Geburtsdatum, DOB and created_at.
func NamedLikeDate(name string) bool { return areWordsOfDate(text.Words(name)) }

func areWordsOfDate(words []string) bool {
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	isTotal := len(words) > 2 && words[len(words)-2] == "to"
	isSpan := slices.ContainsFunc(words, func(word string) bool { return slices.Contains(spanWords, word) })
	switch {
	case isTotal || isSpan:
		return false
	case len(words) == 1 && slices.Contains(periodNames, last):
		return true
	case len(words) > 1 && (last == "at" || last == "on") && strings.HasSuffix(words[len(words)-2], "ed"):
		return true
	}
	return slices.ContainsFunc(words, isDateWord)
}

// areWordsOfVersion recognises names such as app_version, under which 1.10 is not 1.1, and comes after 1.9.
func areWordsOfVersion(words []string) bool {
	return len(words) > 0 && words[len(words)-1] == "version"
}

func isDateWord(word string) bool {
	word = strings.Trim(word, "0123456789")
	endsWord := func(ending string) bool { return strings.HasSuffix(word, ending) }
	endsLikeDate := slices.ContainsFunc(dateEndings, endsWord) && !slices.ContainsFunc(notDateEndings, endsWord)
	return endsLikeDate || slices.Contains(dateWords, word)
}
