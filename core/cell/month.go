package cell

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// monthNames has a line for each month: in English, German, French, Spanish, Italian, Portuguese and Dutch, as far as
// they differ, and with the abbreviations that are not the start of a name.
const monthNames = `january januar jänner janvier enero gennaio janeiro januari
february februar février fevrier febrero febbraio fevereiro februari
march märz maerz mrz mars marzo março maart mrt
april avril abril aprile
may mai mayo maggio maio mei
june juni juin junio giugno junho
july juli juillet julio luglio julho
august août aout agosto augustus
september septembre septiembre settembre setembro
october oktober octobre octubre ottobre outubro
november novembre noviembre novembro
december dezember décembre decembre diciembre dicembre dezembro`

// monthByWord has each name, and each start of one that could be no other month's. It is made on first use, since
// helpers never read a cell.
var monthByWord = sync.OnceValue(func() map[string]int {
	byWord := map[string]int{}
	for place, line := range strings.Split(monthNames, "\n") {
		for name := range strings.FieldsSeq(line) {
			letters := []rune(name)
			for length := minAbbreviation; length <= len(letters); length++ {
				word, month := string(letters[:length]), place+1
				if other, isTaken := byWord[word]; isTaken && other != month {
					month = 0
				}
				byWord[word] = month
			}
		}
	}
	return byWord
})

// everydayWords are months too, but at the start of a text, and short of a year in full, far oftener a label: Set-12.
var everydayWords = []string{"set", "gen", "out"}

// month takes a month's name, in full or abbreviated and in any case. It returns its number, or 0.
func (c *cursor) month() int {
	end := c.at
	for end < len(c.text) {
		letter, size := utf8.DecodeRuneInString(c.text[end:])
		if !unicode.IsLetter(letter) {
			break
		}
		end += size
	}
	word := strings.ToLower(c.text[c.at:end])
	isLabel := c.at == 0 && len(c.text) != len("set 2024") && slices.Contains(everydayWords, word)
	month := monthByWord()[word]
	if isLabel || month == 0 {
		return 0
	}
	c.at = end
	return month
}
