package ingest

import (
	"cmp"
	"math"
	"strings"

	"importances/core/cell"
	"importances/core/fault"
	"importances/core/table"
)

// unitSigns counts a column's currencies and percent signs, to tell whether its numbers are on one scale.
type unitSigns struct {
	// currency is the first that was seen. inCurrency is a cell with it, and inOtherCurrency a cell with another.
	currency, inCurrency, inOtherCurrency string
	// percents counts the cells with a percent sign, and largePercents those past 100%. inPercent is the first.
	percents, largePercents int
	inPercent               string
}

// currencySigns gives the sign that may stand for a lettered currency in the same column.
var currencySigns = map[string]string{
	"US$": "$", "USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "￥": "¥", "INR": "₹", "Rs.": "₹", "PLN": "zł", "kr.": "kr",
}

func (s *unitSigns) add(text string, number cell.Number, count int) {
	if number.Percent {
		s.percents += count
		keepFirst(&s.inPercent, text, count)
		if math.Abs(number.Value) > 1 {
			s.largePercents += count
		}
	}
	if number.Currency == "" || number.Currency == s.currency || count == 0 {
		return
	}
	currency := cmp.Or(currencySigns[number.Currency], number.Currency)
	if s.currency == "" {
		s.currency = strings.Clone(currency)
		s.inCurrency = strings.Clone(text)
	} else if currency != s.currency {
		keepFirst(&s.inOtherCurrency, text, count)
	}
}

// mixedSignNotes tells of a numeric column that has several currencies, or 12% beside 12.
func (c *column) mixedSignNotes(name string, f format) []table.Note {
	signs := &c.tally.signs
	var notes []table.Note
	if signs.inOtherCurrency != "" {
		notes = append(notes, table.Notef("converted", []string{name},
			"%s has amounts in different currencies, such as %s and %s, which were compared as bare numbers. "+
				"Convert them to one currency.",
			fault.Quote(name), fault.Quote(signs.inCurrency), fault.Quote(signs.inOtherCurrency)))
	}
	if c.mixesPercentsWithLargeNumbers() {
		notes = append(notes, table.Notef("converted", []string{name},
			"In %s, only some numbers have a percent sign: %s is %s, and those without one were left as they are. "+
				"If all are percentages, give the sign to all or to none.",
			fault.Quote(name), fault.Quote(signs.inPercent), spellNumber(f.parse(signs.inPercent, &exceptions{}))))
	}
	return notes
}

// mixesPercentsWithLargeNumbers reports whether percentages stand beside bare numbers past 1. Smaller ones, such as
// 0.12 beside 15%, are on the same scale.
func (c *column) mixesPercentsWithLargeNumbers() bool {
	t := &c.tally
	if t.signs.percents == 0 || t.signs.percents >= t.numbers() {
		return false
	}
	large := 0
	for _, number := range c.numbers {
		if math.Abs(number) > 1 {
			large++
		}
	}
	return large > t.signs.largePercents
}
