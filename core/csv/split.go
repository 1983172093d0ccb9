package csv

import (
	"importances/core/fault"
	"importances/core/ingest"
	"importances/core/scan"
)

// splitter cuts a window into rows of cells. Quotes are as in RFC 4180, but stray ones are taken as text.
type splitter struct {
	*window
	// delimiter stands between cells. A space stands for any run of spaces and tabs.
	delimiter byte
	// line is the number of the line at the window's position, from 1.
	line int
	// rowStart is where the latest row starts in the window.
	rowStart int

	// Of the row that is being split: the line ends within its quotes, and the text of cells with doubled quotes.
	quotedLineEnds int
	unescaped      []byte
}

// split splits the row at the window's position and consumes it. It does neither if the row runs past the window.
func (s *splitter) split(row *ingest.Row) (complete bool, err error) {
	if s.at >= s.end {
		return false, nil
	}
	if row.Unwanted && s.skim(row) {
		return true, nil
	}
	data := s.data
	text := scan.Text{Data: data, End: s.end, Values: row.Values}
	shortcutWidth := row.Shortcuts.Width()
	row.Cells = row.Cells[:0]
	s.unescaped = s.unescaped[:0]
	s.quotedLineEnds = 0
	at := s.at
	column := 0
	for {
		if column < shortcutWidth {
			at, column = row.Shortcuts.Read(&text, at, column)
			if column == shortcutWidth {
				at-- // back to the line end
				break
			}
		}
		if column == MaxColumns {
			return false, fault.New("too-many-columns", "Line %s has more than the limit of 100,000 columns. "+
				"If the rows and columns are swapped, transpose the table.", fault.Number(s.line))
		}
		at, err = s.splitCell(row, at, column)
		if err != nil {
			return false, err
		}
		column++
		if !s.isDelimiter(data[at]) {
			break
		}
		at++
	}

	mayBeHalfOfLineEnd := data[at] == '\r' && at+1 == s.end
	if at >= s.end || mayBeHalfOfLineEnd {
		return false, nil
	}
	row.Width = column
	row.ShortcutLabels = text.Labels
	if s.delimiter == ' ' {
		dropTrailingSpace(row)
	}
	s.consume(row, at)
	return true, nil
}

// consume takes the row that has been split, up to its line end.
func (s *splitter) consume(row *ingest.Row, lineEnd int) {
	row.Line = s.line
	row.Comment = s.data[s.at] == '#'
	s.rowStart = s.at
	s.at = s.afterLineEnd(lineEnd)
	s.line += 1 + s.quotedLineEnds
}

// skim passes over a row whose cells nobody wants, if it is plainly of the table's width, not blank, and not near the
// end, where totals stand. All its cells then count as labels that took a shortcut.
func (s *splitter) skim(row *ingest.Row) bool {
	first := s.data[s.at]
	if s.final || s.delimiter == ' ' || first <= ' ' || first == s.delimiter {
		return false
	}
	cells, lineEnd, ok := scan.Skim(s.data, s.at, s.delimiter)
	if !ok || cells != row.Shortcuts.Width() || lineEnd+1 >= s.end || lineEnd-s.at > MaxFieldBytes {
		return false
	}
	row.Cells = row.Cells[:0]
	row.Width, row.ShortcutLabels = cells, cells
	s.quotedLineEnds = 0
	s.consume(row, lineEnd)
	return true
}

// afterLineEnd gives the position after the LF, CR or CRLF at a position.
func (s *splitter) afterLineEnd(at int) int {
	if s.data[at] == '\r' && s.data[at+1] == '\n' {
		return at + 2
	}
	return at + 1
}

// dropTrailingSpace removes the empty cell that spaces at the end of a line make, where spaces delimit.
func dropTrailingSpace(row *ingest.Row) {
	if row.Width < 2 || len(row.Cells) == 0 {
		return
	}
	last := &row.Cells[len(row.Cells)-1]
	if last.Column == row.Width-1 && len(last.Text) == 0 && !last.Quoted {
		row.Cells = row.Cells[:len(row.Cells)-1]
		row.Width--
	}
}

func (s *splitter) isDelimiter(b byte) bool {
	return b == s.delimiter || b == '\t' && s.delimiter == ' '
}

// isPadding reports whether b is space that may surround a cell. The first test settles it for most bytes.
func (s *splitter) isPadding(b byte) bool {
	return b <= ' ' && (b == ' ' || b == '\t' && s.delimiter != '\t')
}

// splitCell adds the cell that starts at a position to the row, and returns the position of the delimiter or
// line end after it.
func (s *splitter) splitCell(row *ingest.Row, from, column int) (int, error) {
	data := s.data
	start := from
	for s.isPadding(data[start]) {
		start++
	}
	if data[start] == '"' {
		stop, err := s.splitQuotedCell(row, from, start, column)
		if stop != strayQuote || err != nil {
			return stop, err
		}
	}
	var stop int
	if s.delimiter == ' ' {
		stop = s.findSpaceOrTab(start)
	} else {
		stop = scan.Find(data, start, s.delimiter)
	}
	if stop-start > MaxFieldBytes {
		return 0, s.fieldTooLongError()
	}
	end := stop
	for end > start && s.isPadding(data[end-1]) {
		end--
	}
	row.Cells = append(row.Cells, ingest.Cell{Column: column, Text: data[start:end], Written: data[from:stop]})
	return stop, nil
}

// findSpaceOrTab gives the position of the next space, tab or line end.
func (s *splitter) findSpaceOrTab(at int) int {
	data := s.data
	for data[at] > ' ' || !s.isDelimiter(data[at]) && !isLineEnd(data[at]) {
		at++
	}
	return at
}

func isLineEnd(b byte) bool { return b == '\n' || b == '\r' }

// cellEnd passes over the padding after a closing quote, and reports whether the cell ends there.
func (s *splitter) cellEnd(closing int) (stop int, ends bool) {
	stop = closing + 1
	for !s.isDelimiter(s.data[stop]) && s.isPadding(s.data[stop]) {
		stop++
	}
	return stop, s.isDelimiter(s.data[stop]) || isLineEnd(s.data[stop])
}

// strayQuote stands for a position where a cell's first quote does not enclose it, as in: "Big" Bob.
const strayQuote = -1

// splitQuotedCell is splitCell for text that starts with a quote, at opening. It may return strayQuote,
// or the window's end if the cell runs past that.
func (s *splitter) splitQuotedCell(row *ingest.Row, from, opening, column int) (int, error) {
	data := s.data
	start := opening + 1
	lineEnds := 0
	escaped := false
	triedBackslashes := false
	at := start
	for {
		at = scan.Find(data, at, '"')
		if at-start > MaxFieldBytes {
			return 0, s.fieldTooLongError()
		}
		if at >= s.end {
			if s.final {
				return 0, s.unclosedQuoteError()
			}
			return s.end, nil
		}
		if data[at] != '"' {
			lineEnds++
			at = min(s.afterLineEnd(at), s.end)
			continue
		}
		if data[at-1] == '\\' && !escaped && !triedBackslashes {
			triedBackslashes = true
			if stop := s.splitBackslashedCell(row, start, at, column); stop != strayQuote {
				return stop, nil
			}
		}
		if data[at+1] != '"' {
			break
		}
		escaped = true
		at += 2
	}

	closing := at
	stop, ends := s.cellEnd(closing)
	if !ends {
		if lineEnds > 0 { // what seemed to close the quote opens another, on a later line
			return 0, s.unclosedQuoteError()
		}
		return strayQuote, nil
	}
	s.quotedLineEnds += lineEnds
	text := data[start:closing]
	if escaped {
		earlier := len(s.unescaped)
		s.unescaped = scan.AppendUnescaped(s.unescaped, data, start, closing)
		text = s.unescaped[earlier:]
	}
	row.Cells = append(row.Cells,
		ingest.Cell{Column: column, Text: text, Written: data[from:stop], Quoted: true, Escaped: escaped})
	return stop, nil
}

// readOn brings more of a row that runs past the window into it.
func (s *splitter) readOn() error {
	if s.end-s.at > MaxRowBytes {
		return fault.New("row-too-long", "The row on line %s is longer than the limit of 64 MB. "+
			"Leave out its long text columns.", fault.Number(s.line))
	}
	return s.fill()
}

// skipLines consumes lines without regard to quotes, which titles need not close.
func (s *splitter) skipLines(count int) error {
	for count > 0 && (s.at < s.end || !s.final) {
		lineEnd := scan.Find(s.data, s.at, '\n')
		if lineEnd+1 >= s.end && !s.final {
			s.at = lineEnd
			if err := s.fill(); err != nil {
				return err
			}
			continue
		}
		s.at = s.afterLineEnd(lineEnd)
		s.line++
		count--
	}
	return nil
}

func (s *splitter) fieldTooLongError() error {
	return fault.New("field-too-long", "A field on line %s is longer than the limit of 1 MB. "+
		"Check that line for a quote that is never closed.", fault.Number(s.line+s.quotedLineEnds))
}

// unclosedQuote is the code of unclosedQuoteError.
const unclosedQuote = "unclosed-quote"

func (s *splitter) unclosedQuoteError() error {
	return fault.New(unclosedQuote, "A quote on line %s is never closed. Close it, or remove it.",
		fault.Number(s.line+s.quotedLineEnds))
}
