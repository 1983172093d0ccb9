package ingest

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"importances/core/fault"
	"importances/core/internal/order"
	"importances/core/table"
)

// belief is how surely a number is a code for missing.
type belief int

const (
	noCode belief = iota
	doubtful
	// sureIfShared is a round number so common and so near the rest that it may be real, like a lost stake.
	sureIfShared
	unmistakable
)

// MissingCodes looks for numbers that stand for "missing", such as -999. It turns the unmistakable ones into
// gaps, only points out the doubtful ones, and leaves alone those listed in keep.
//
// It also gives the Span of each column's Numbers as it leaves them.
func MissingCodes(columns []table.Column, keep []string) (notes []table.Note, spans []table.Span) {
	spans = make([]table.Span, len(columns))
	codes, beliefs, holders := make([]float64, len(columns)), make([]belief, len(columns)), map[float64]int{}
	for i := range columns {
		if spans[i] = table.SpanOf(columns[i].Numbers); columns[i].Kind == table.Numeric {
			codes[i], beliefs[i] = findCode(columns[i].Numbers, spans[i])
		}
		if beliefs[i] >= sureIfShared {
			holders[codes[i]]++
		}
	}
	for i, code := range codes {
		if beliefs[i] == noCode {
			continue
		}
		column, text := &columns[i], strconv.FormatFloat(code, 'f', -1, 64)
		if slices.Contains(keep, text) {
			continue
		}
		remedy := table.AddRemedy("Treat "+text+" as missing", "missing", text)
		if beliefs[i] == unmistakable || beliefs[i] == sureIfShared && holders[code] > 1 {
			remedy = table.AddRemedy("Take "+text+" as a number", "keep", text)
			for row, v := range column.Numbers {
				if v == code {
					column.Numbers[row] = math.NaN()
				}
			}
			spans[i] = table.SpanOf(column.Numbers)
		}
		at := slices.IndexFunc(notes, func(note table.Note) bool { return note.Remedy.Label == remedy.Label })
		if at < 0 {
			at, notes = len(notes), append(notes, table.Note{Code: "missing-code", Values: []string{text}, Remedy: remedy})
		}
		notes[at].Columns = append(notes[at].Columns, column.Name)
	}
	for i := range notes {
		note := &notes[i]
		what := " is a code for missing, and was treated so. To take it as a number, list it under keep."
		if note.Remedy.Changes[0].Option == "missing" {
			what = " may be a code for missing, but was taken as a number. If it is a code, list it under missing."
		}
		note.Message = "In " + fault.List(note.Columns, 3) + ", " + note.Values[0] + what
	}
	return notes, spans
}

// nines reports whether a number is written as 99, -999, 999.9 and so on.
func nines(v float64) bool {
	return math.Abs(v) >= 99 && strings.Trim(strconv.FormatFloat(v, 'f', -1, 64), "-.9") == ""
}

// findCode looks at a column's two extremes. Only those that are round or all nines cost a sort.
func findCode(values []float64, span table.Span) (float64, belief) {
	round := span.Low <= -100 && math.Mod(span.Low, 100) == 0
	small := span.Low == -1 || span.Low == -9
	if !round && !small && !(span.Low < 0 && nines(span.Low)) && !(span.High > 0 && nines(span.High)) {
		return 0, noCode
	}
	sorted := order.Sort(values)
	ends, distinct := sorted.Ends, len(sorted.Ends)
	if distinct < 3 {
		return 0, noCode
	}
	value := func(i int) float64 { return values[sorted.Rows[ends[i]-1]] }
	varied, repeats, next := distinct > 20, int(ends[0]), value(1)
	negatives, _ := slices.BinarySearchFunc(sorted.Rows, 0, func(row int32, _ int) int { return int(math.Copysign(1, values[row]+0)) })
	// The others are almost all non-negative, and the few that are not lie nowhere near.
	apart := varied && repeats >= 2 && 20*(negatives-repeats) <= span.Present-repeats && next > span.Low/2
	far := (next - span.Low) / (span.High - next)
	switch {
	case span.Low < 0 && nines(span.Low) && (apart || far > 10 && (repeats >= 2 || span.Low <= -999)):
		return span.Low, unmistakable
	case round && apart && -span.Low > 5*(value(11)-next)/10: // and not just the next step of a scale in hundreds
		if far < 1 && 10*repeats > span.Present {
			return span.Low, sureIfShared
		}
		return span.Low, unmistakable
	case small && apart && next >= 0 && repeats > 5*int(ends[2]-ends[1]) && repeats >= 5, !small && span.Low < 0 && (round || nines(span.Low)) && varied && repeats >= 2 && far > 2:
		return span.Low, doubtful
	}
	below := value(distinct - 2)
	if span.High > 0 && nines(span.High) && span.Present-int(ends[distinct-2]) >= 2 && span.High-below > 4*(below-span.Low) {
		return span.High, doubtful
	}
	return 0, noCode
}
