package ingest

import (
	"slices"
	"strings"
	"unicode/utf8"

	"importances/core/cell"
	"importances/core/fault"
	"importances/core/scan"
	"importances/core/table"
)

// pass is one reading of a source's rows under the columns' formats.
type pass struct {
	rows      *dataRows
	options   *Options
	shortcuts *scan.Shortcuts
	// columns are those that store fills.
	columns []column
	store   *store
}

// minRowsKept is the smallest sample that is of any use.
const minRowsKept = 2

// newPass empties the columns, which keep their formats.
func newPass(rows *dataRows, columns []column) *pass {
	rows.row.Shortcuts = scan.NewShortcuts(len(columns), rows.layout.delimiter)
	p := &pass{
		rows:      rows,
		options:   rows.options,
		shortcuts: &rows.row.Shortcuts,
		columns:   columns,
		store:     newStore(columns, int(rows.options.Memory*megabyte), rows.source.Fraction),
	}
	for i := range columns {
		columns[i] = columns[i].emptied()
		p.offerShortcut(i)
	}
	return p
}

// offerShortcut tells the source which of a column's cells it may turn into values by itself.
func (p *pass) offerShortcut(i int) {
	c := &p.columns[i]
	switch {
	case c.holdsLabels():
		p.shortcuts.ExpectLabels(i, &c.dictionary)
	case c.format.kind == table.Numeric && !c.format.namedLikeDate:
		p.shortcuts.ExpectNumbers(i, c.format.decimalMark)
	default: // the tally must see each cell that may be a date
		p.shortcuts.ExpectNothing(i)
	}
}

// readRow reads one row, and returns false at the end of the source or after an error.
func (p *pass) readRow() (bool, error) {
	row := &p.rows.row
	row.Values = p.store.nextRow()
	row.Unwanted = !p.store.wantsNext()
	more, err := p.rows.next()
	if !more {
		return false, err
	}
	p.store.offered++
	if row.Unwanted {
		return true, nil
	}
	for i := range row.Cells {
		given := &row.Cells[i]
		c := &p.columns[given.Column]
		var value float64
		valid := true
		if !c.holdsLabels() {
			value, valid = p.readNumberOrDate(given, c)
		}
		if c.holdsLabels() { // which this very cell may have brought about
			value, valid = p.readLabel(given, c)
		}
		if !valid {
			return false, encodingError(row.Line)
		}
		row.Values[given.Column] = value
	}
	p.store.commit()
	return true, nil
}

// readLabel gives a label's code. It fails if the text is not valid UTF-8.
func (p *pass) readLabel(given *Cell, c *column) (value float64, valid bool) {
	if given.Escaped {
		// The shortcut cannot read doubled quotes, and where one label has them the next often does.
		p.shortcuts.ExpectNothing(given.Column)
	} else {
		p.shortcuts.ExpectLabels(given.Column, &c.dictionary)
	}
	bytesBefore := c.dictionary.Bytes()
	code, valid := c.dictionary.Code(given.Text)
	p.store.labelBytes += c.dictionary.Bytes() - bytesBefore
	return float64(code), valid
}

// readNumberOrDate gives a cell's value, or NaN. A column's first value sets its format, and may turn it to dates
// or labels. It fails if the text is not valid UTF-8.
func (p *pass) readNumberOrDate(given *Cell, c *column) (value float64, valid bool) {
	text := strings.TrimSpace(string(given.Text))
	t := &c.tally
	noShortcutsYet := c.talliedRows == p.store.committed
	mayChangeKind := !c.kindFixed && t.isEmpty() && noShortcutsYet
	wordsBefore := t.words
	c.talliedRows++
	value = t.add(text, 1, c.format, &c.listed)

	switch {
	case mayChangeKind && t.dates+t.numbersAsDates > 0 && c.format.kind != table.Date:
		alone := conventions{options: p.options}
		c.format.kind = table.Date
		c.format.dateOrder, _ = alone.dateOrder(t)
		p.offerShortcut(given.Column)
		value = c.format.parse(text, &c.listed)
	case mayChangeKind && t.words+t.zeroPadded+t.withEnding+t.byForm[cell.Limit]+t.byForm[cell.Range] > 0:
		c.format.kind = table.Categorical
		c.tally = tally{}
		p.offerShortcut(given.Column)
		p.store.turnToLabels(given.Column)
	case t.words > wordsBefore:
		if wordsBefore == 0 {
			t.firstWordLine = p.rows.row.Line
		}
		return value, utf8.ValidString(text)
	}
	return value, true
}

// catchUp moves the waiting rows into the columns, and adds the numbers that took a shortcut to the tallies.
func (p *pass) catchUp() {
	p.store.flush()
	for i := range p.columns {
		c := &p.columns[i]
		if c.holdsLabels() {
			continue
		}
		c.tally.values += p.store.committed - c.talliedRows
		c.tally.shapes.add(c.format.decimalMark, p.shortcuts.TakeShapes(i))
		c.talliedRows = p.store.committed
	}
}

// reviseFormats gives each column the format that its tally calls for, and reports whether the rows so far must
// be read again. At the end of the source, the kinds that it finds are final.
func (p *pass) reviseFormats(atEnd bool) (readAgain bool) {
	p.catchUp()
	for i, choice := range chooseFormats(p.columns, p.options, p.rows.layout.delimiter) {
		c := &p.columns[i]
		if c.holdsLabels() {
			continue // labels keep their text, and can be turned into anything afterwards
		}
		if !atEnd && c.tally.values == 0 {
			continue // it may yet show its kind
		}
		if c.tally.differsUnder(choice.format, c.format) {
			readAgain = true
		}
		c.format = choice.format
		if atEnd && !c.holdsLabels() {
			c.kindFixed = true
		}
		p.offerShortcut(i)
	}
	return readAgain
}

// dataset finishes a complete pass.
func (p *pass) dataset() (*Dataset, error) {
	p.catchUp()
	if p.store.rows < min(p.store.offered, minRowsKept) {
		return nil, fault.New("memory", "Not even two rows fit in %v MB. Raise the memory option.", p.options.Memory)
	}
	l := p.rows.layout
	dataset := finish(p.withoutSpareColumns(), l.names, p.options, l.delimiter)
	dataset.FileRows = p.store.offered
	dataset.layout = l
	dataset.keyLimit = p.store.keyLimit
	dataset.Settings.Skip = new(l.skip)
	dataset.Settings.Header = new(l.hasHeader)
	if l.delimiter != 0 {
		dataset.Settings.Delimiter = string(rune(l.delimiter))
	}
	dataset.Notes = slices.Concat(sampleNotes(dataset), l.notes, p.rows.notes(), dataset.Notes)
	return dataset, nil
}

// withoutSpareColumns drops the columns with no name and no value that separators at the end of each line make.
func (p *pass) withoutSpareColumns() []column {
	columns := p.columns
	for last := len(columns) - 1; last > 0; last-- {
		isEmpty := !columns[last].holdsLabels() && columns[last].tally.isEmpty()
		if !isEmpty || !p.rows.layout.isUnnamed(last) {
			break
		}
		columns = columns[:last]
	}
	return columns
}

func sampleNotes(dataset *Dataset) []table.Note {
	if dataset.Rows() == dataset.FileRows {
		return nil
	}
	note := table.Notef("sampled", nil,
		"The file has %s, more than fit in %v MB, so all results come from a random sample of %s. "+
			"With more memory, more rows are kept.",
		fault.Count(dataset.FileRows, "row"), dataset.Settings.Memory, fault.Number(dataset.Rows()))
	return []table.Note{note.WithRemedy(table.ChooseRemedy("memory"))}
}
