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

// resolveMissingCodes looks for numbers that stand for "missing", such as -999. It makes the unmistakable ones
// missing, only points out the doubtful ones, and leaves alone those listed under keep. It also fills in Spans.
func (d *Dataset) resolveMissingCodes() {
	d.Spans = make([]table.Span, len(d.Columns))
	suspects := make([]suspect, len(d.Columns))
	columnsWithCode := map[float64]int{}
	for i := range d.Columns {
		column := &d.Columns[i]
		d.Spans[i] = table.SpanOf(column.Numbers)
		if column.Kind == table.Numeric {
			suspects[i] = findSuspect(column.Numbers, d.Spans[i])
		}
		if suspects[i].certainty >= certainIfShared {
			columnsWithCode[suspects[i].value]++
		}
	}

	var findings []codeFinding
	for i, code := range suspects {
		if code.certainty == notCode {
			continue
		}
		text := strconv.FormatFloat(code.value, 'f', -1, 64)
		if slices.Contains(d.Settings.Keep, text) {
			continue
		}
		column := &d.Columns[i]
		isShared := columnsWithCode[code.value] > 1
		isCertain := code.certainty == certain || code.certainty == certainIfShared && isShared
		if isCertain {
			makeMissing(column.Numbers, code.value)
			d.Spans[i] = table.SpanOf(column.Numbers)
		}
		findings = addFinding(findings, text, isCertain, column.Name)
	}
	for _, finding := range findings {
		d.Notes = append(d.Notes, finding.note())
	}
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
	verdict := "may be a code for missing, but was taken as a number. If it is a code, list it under missing."
	remedy := table.AddRemedy("Treat "+f.text+" as missing", "missing", f.text)
	if f.madeMissing {
		verdict = "is a code for missing, and was treated so. To take it as a number, list it under keep."
		remedy = table.AddRemedy("Take "+f.text+" as a number", "keep", f.text)
	}
	note := table.Notef("missing-code", f.columns, "In %s, %s %s",
		fault.List(f.columns, listedCodeColumns), f.text, verdict)
	note.Values = []string{f.text}
	return note.WithRemedy(remedy)
}
