package csv

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"importances/core/fault"
	"importances/core/table"
)

// rows walks the rows of a table, leaving out blank ones and keeping count of those that do not fit.
type rows struct {
	splitter
	layout  *layout
	options *Options
	// headerText is the header's line, to recognise it where files were joined end to end.
	headerText []byte

	good int
	// ragged rows have the wrong number of fields; remarks are those with one, such as a footer.
	ragged, remarks, padded, repeats lines
	// extras are rows of units or totals.
	extras     lines
	firstWidth int
}

// lines counts rows of some sort, and keeps the line numbers of the first few.
type lines struct {
	count int
	first []string
}

func (l *lines) add(line int) {
	if l.count++; len(l.first) < 10 {
		l.first = append(l.first, strconv.Itoa(line))
	}
}

func (l *lines) String() string {
	if l.count == 1 {
		return "line " + l.first[0]
	}
	return "lines " + fault.Join(l.first, l.count)
}

// openRows consumes a file up to its first row of data.
func openRows(in *input, l *layout, options *Options) (*rows, error) {
	r := &rows{splitter: splitter{input: in, delimiter: l.delimiter, line: 1}, layout: l, options: options}
	if err := r.skipLines(l.skip); err != nil || !l.header {
		return r, err
	}
	_, err := r.splitter.next(nil)
	r.headerText = bytes.Clone(r.raw())
	return r, err
}

// raw is the last row as the file has it, without its line end.
func (r *rows) raw() []byte { return bytes.TrimRight(r.data[r.from:r.at], "\r\n") }

// next splits the next row that belongs to the table. After it, fields has one entry for each column whose
// value is not yet in values.
func (r *rows) next(values []float64) (bool, error) {
	width := len(r.layout.names)
	for {
		if more, err := r.splitter.next(values); !more {
			return false, err
		}
		if r.known > 0 && r.last() { // whether it is a total depends on its text
			for i := range r.lanes {
				r.lanes[i].labels = nil
			}
			r.at, r.line = r.from, r.lastLine
			continue
		}
		if len(r.fields)+r.known == r.width && !r.holdsData() {
			continue
		}
		if r.width != width && !r.refit(width) {
			continue
		}
		if r.lastLine == r.layout.units || r.last() && r.totals() {
			r.extras.add(r.lastLine)
			continue
		}
		r.good++
		return true, nil
	}
}

// last reports whether only blank rows follow.
func (r *rows) last() bool {
	return r.final && r.end-r.at < 4096 && len(bytes.TrimLeft(r.data[r.at:r.end], " \t\r\n"+string(r.delimiter))) == 0
}

// holdsData rules out a row that is blank or repeats the header.
func (r *rows) holdsData() bool {
	if r.known == 0 && !slices.ContainsFunc(r.fields, func(f field) bool { return !f.blank() }) {
		return false
	}
	// With a column or two of labels, a row may equal the header by chance.
	if r.width > 2 && r.at-r.from-len(r.headerText) <= 2 && bytes.Equal(r.raw(), r.headerText) {
		r.repeats.add(r.lastLine)
		return false
	}
	return true
}

var totalWords = []string{"total", "totals", "grand total", "sum", "summe", "gesamt", "totaal", "totale", "итого", "合計", "合计"}

var footnoteWords = []string{"source", "sources", "note", "notes"}

// totals reports whether a row is labelled as a total or a footnote although no row shortly before it is.
func (r *rows) totals() bool {
	at := slices.IndexFunc(r.fields, func(f field) bool { return !f.blank() })
	if at < 0 || r.fields[at].column != at || r.good < 2 {
		return false
	}
	label := r.text(r.fields[at])
	word, rest, colon := bytes.Cut(label, []byte(":"))
	lower := strings.ToLower(string(word))
	return (len(rest) == 0 && slices.Contains(totalWords, lower) || colon && slices.Contains(footnoteWords, lower)) &&
		!slices.Contains(r.options.Keep, string(label)) && !bytes.Contains(r.data[min(len(r.headerText), r.from):r.from], word)
}

// refit trims empty fields from a long row and pads a short one where that is safe, or else counts it.
func (r *rows) refit(width int) bool {
	for last := len(r.fields) - 1; last >= 0 && r.fields[last].column >= width && r.fields[last].blank(); last-- {
		r.fields, r.width = r.fields[:last], r.width-1
	}
	short := r.width < r.layout.required
	switch {
	case short && r.width == 1 && len(r.fields)+r.known == 1 && (r.options.Ragged != "pad" || r.data[r.from] == '#'):
		r.remarks.add(r.lastLine)
		return false
	case r.width > width || short && r.options.Ragged != "pad":
		if r.ragged.count == 0 {
			r.firstWidth = r.width
		}
		r.ragged.add(r.lastLine)
		return false
	case short:
		r.padded.add(r.lastLine)
	}
	for column := r.width; column < width; column++ {
		r.fields = append(r.fields, field{column: column})
	}
	return true
}

// check refuses a file in which so many rows do not fit that the rest cannot stand for it.
func (r *rows) check() error {
	if r.options.Ragged == "skip" || r.options.Ragged == "pad" && r.good > 0 || 20*r.ragged.count <= r.good+r.ragged.count && r.remarks.count <= max(r.good, 5) {
		return nil
	}
	misfits, width := &r.ragged, r.firstWidth
	if r.remarks.count > r.ragged.count {
		misfits, width = &r.remarks, 1
	}
	return fault.New("ragged", "Rows should have %s, but line %s has %d. In all, %s not fit (%s). "+
		`Check the delimiter and the quotes there, or set ragged to "skip" to leave such rows out, or to "pad" to fill short ones with gaps.`,
		fault.Count(r.layout.required, "field"), misfits.first[0], width, rowsThat(misfits.count, "does", "do"), misfits)
}

func rowsThat(n int, one, many string) string {
	if n == 1 {
		many = one
	}
	return fault.Count(n, "row") + " " + many
}

func (r *rows) notes() []table.Note {
	var notes []table.Note
	if n := r.ragged.count; n > 0 {
		notes = append(notes, table.Notef("ragged", nil, `%s left out for not having %s: %s. Mend the file there, or set ragged to "pad" to fill short rows with gaps.`,
			rowsThat(n, "was", "were"), fault.Count(r.layout.required, "field"), &r.ragged).WithRemedy(table.ChooseRemedy("ragged")))
	}
	if n := r.padded.count; n > 0 {
		notes = append(notes, table.Notef("ragged", nil, "%s too short, and filled with gaps: %s.", rowsThat(n, "was", "were"), &r.padded).WithRemedy(table.ChooseRemedy("ragged")))
	}
	if n := r.remarks.count; n > 0 {
		notes = append(notes, table.Notef("ragged", nil, "%s left out for having only one field, like a comment or a footer: %s.", rowsThat(n, "was", "were"), &r.remarks).WithRemedy(table.ChooseRemedy("ragged")))
	}
	if n := r.extras.count; n > 0 {
		notes = append(notes, table.Notef("not-data", nil, "%s left out as units, totals or a footnote: %s. If that is wrong, list the row's first cell under keep.", rowsThat(n, "was", "were"), &r.extras).WithRemedy(table.ChooseRemedy("keep")))
	}
	if r.repeats.count > 0 {
		notes = append(notes, table.Notef("repeated-header", nil, "The header occurs again, and was skipped: %s.", &r.repeats))
	}
	return notes
}
