package ingest

import (
	"slices"
	"strconv"

	"importances/core/fault"
	"importances/core/table"
)

// listedCodeColumns is how many columns a note on a code names before it counts the rest.
const listedCodeColumns = 3

// codeFinding is a code for missing, what was done about it, and where.
type codeFinding struct {
	text        string
	madeMissing bool
	columns     []string
}

// resolveMissingCodes looks for numbers that stand for "missing", such as -999. It makes them missing on firm evidence,
// only asks about the others, and leaves alone those that are kept, which are by column. It also fills in Spans.
func (d *Dataset) resolveMissingCodes(kept [][]float64) {
	d.Spans = make([]table.Span, len(d.Columns))
	suspects := make([]suspect, len(d.Columns))
	for i := range d.Columns {
		column := &d.Columns[i]
		d.Spans[i] = table.SpanOf(column.Numbers)
		if column.Kind == table.Numeric {
			suspects[i] = findSuspect(column.Numbers, d.Spans[i])
		}
	}
	shared := sharedCodes(suspects)

	var findings []codeFinding
	for i, code := range suspects {
		if code.certainty == notCode || slices.Contains(kept[i], code.value) {
			continue
		}
		text := strconv.FormatFloat(code.value, 'f', -1, 64)
		column := &d.Columns[i]
		isCertain := code.certainty == certain || code.certainty == outlying && shared[code.value]
		if isCertain {
			makeMissing(column.Numbers, code.value)
			d.readings[i].missing = append(d.readings[i].missing, code.value)
			d.Spans[i] = table.SpanOf(column.Numbers)
		}
		findings = addFinding(findings, text, isCertain, column.Name)
	}
	for _, finding := range findings {
		d.Notes = append(d.Notes, finding.note())
	}
}

// A code is shared if it is outlying in this many columns. A round number needs more, since two columns may well
// have the same real floor, such as a lost stake.
const (
	minColumnsWithNines = 2
	minColumnsWithRound = 3
)

// sharedCodes finds the values that are outlying in several columns, and far outside the range of at least one.
func sharedCodes(suspects []suspect) map[float64]bool {
	columnsWithCode := map[float64]int{}
	for _, code := range suspects {
		if code.certainty >= outlying {
			columnsWithCode[code.value]++
		}
	}
	shared := map[float64]bool{}
	for _, code := range suspects {
		needed := minColumnsWithRound
		if isAllNines(code.value) {
			needed = minColumnsWithNines
		}
		if code.certainty >= outlying && code.distance > farDistance && columnsWithCode[code.value] >= needed {
			shared[code.value] = true
		}
	}
	return shared
}

// addFinding puts a column with the others in which the same code was treated the same.
func addFinding(findings []codeFinding, text string, madeMissing bool, column string) []codeFinding {
	for i := range findings {
		finding := &findings[i]
		if finding.text == text && finding.madeMissing == madeMissing {
			finding.columns = append(finding.columns, column)
			return findings
		}
	}
	return append(findings, codeFinding{text: text, madeMissing: madeMissing, columns: []string{column}})
}

func (f codeFinding) note() table.Note {
	verdict := "may be a code for missing, but was taken as a number. Is it a real value?"
	remedy := table.AddInColumnsRemedy("Treat "+f.text+" as missing", "missing", f.columns, f.text)
	if f.madeMissing {
		verdict = "is a code for missing, and was treated so."
		remedy = table.AddInColumnsRemedy("Take "+f.text+" as a number", "keep", f.columns, f.text)
	}
	note := table.Notef("missing-code", f.columns, "In %s, %s %s",
		fault.List(f.columns, listedCodeColumns), f.text, verdict)
	note.Values = []string{f.text}
	return note.WithRemedy(remedy)
}
