package csv

import (
	"bytes"
	"slices"

	"importances/core/fault"
	"importances/core/ingest"
)

// The numbers below are judgements: enough to get past any usual preamble, and little enough to try five times.
const (
	// The head has up to maxHeadRows rows. Once headBytes are split, minHeadRows are enough.
	maxHeadRows = 120
	minHeadRows = 4
	headBytes   = 64 << 10
	// inspectedColumns is how many of a row's cells are tested with looksUnsplit.
	inspectedColumns = 32
	// maxOpenTitleLine is the last line on which an unclosed quote may belong to a title.
	maxOpenTitleLine = 4
)

// trial is the head of a file, split at one delimiter.
type trial struct {
	head *ingest.Head
	// unsplitCells counts, by line, the cells that look as if they should have been split.
	unsplitCells map[int]int
	// cutShort is set if the window ended before the head did, and err if splitting failed.
	cutShort bool
	err      error
}

// tryDelimiter splits the head of a file, below a number of lines. With skipTitles it also passes over the
// lines that would hide the table: a title with an open quote, and a long run of comments.
func tryDelimiter(w *window, delimiter byte, skip int, skipTitles bool) *trial {
	// The splitter gets a copy of the window, which is called final while it skips so that it never reads on.
	s := splitter{window: &window{data: w.data, end: w.end, final: true}, delimiter: delimiter, line: 1}
	_ = s.skipLines(skip) // only reading can fail
	s.final = w.final

	t := &trial{unsplitCells: map[int]int{}}
	rows := t.splitRows(&s)
	if skipTitles && t.failedInTitle(rows, s.line) {
		below := tryDelimiter(w, delimiter, s.line, skipTitles)
		if below.head.Width > 1 {
			below.head.SkippedTitle = true
			return below
		}
	}
	t.head = ingest.NewHead(rows)
	t.head.Delimiter = delimiter
	if skipTitles {
		return t.withoutComments(w)
	}
	return t
}

// withoutComments drops a run of comments at the top, which may outnumber the rows and say nothing of the
// delimiter. It keeps those from the first that is split like the table: the header, or a row such as #1001.
func (t *trial) withoutComments(w *window) *trial {
	rows := t.head.Rows
	count := slices.IndexFunc(rows, func(row ingest.HeadRow) bool { return !row.IsComment() })
	if count < 0 && len(rows) == maxHeadRows {
		count = len(rows)
	}
	if count < 2 {
		return t
	}
	comments := rows[:count]
	below := tryDelimiter(w, t.head.Delimiter, comments[count-1].Line-1, true)

	own := ingest.NewHead(comments)
	others := slices.DeleteFunc(slices.Clone(comments), func(row ingest.HeadRow) bool { return isTableRow(own, row) })
	if areTable := 2*len(others) < count; areTable && own.Width >= below.head.Width {
		first := slices.IndexFunc(comments, own.IsFullWidth)
		return t.startingWith(rows[first:], first > 0)
	}
	first := slices.IndexFunc(comments, func(row ingest.HeadRow) bool { return isTableRow(below.head, row) })
	hasTable := slices.ContainsFunc(below.head.Rows, func(row ingest.HeadRow) bool { return !row.IsComment() })
	switch {
	case first < 0 && !hasTable && !below.cutShort:
		return t
	case first < 0 || below.head.SkippedTitle:
		return below.startingWith(below.head.Rows, true)
	}
	return below.startingWith(slices.Concat(comments[first:count-1], below.head.Rows), first > 0)
}

// isTableRow reports whether a row is as wide as a head's table, and is no sentence.
func isTableRow(head *ingest.Head, row ingest.HeadRow) bool {
	isSentence := row.Prose && !row.HasNumber() || row.Cells[0] == "#" // as "# made today" starts, if split at spaces
	return head.IsFullWidth(row) && row.Filled > 1 && !isSentence
}

// startingWith gives the trial other rows for its head.
func (t *trial) startingWith(rows []ingest.HeadRow, skippedTitle bool) *trial {
	delimiter := t.head.Delimiter
	t.head = ingest.NewHead(rows)
	t.head.Delimiter = delimiter
	t.head.SkippedTitle = skippedTitle
	return t
}

// splitRows gives the first rows that are not blank.
func (t *trial) splitRows(s *splitter) []ingest.HeadRow {
	var rows []ingest.HeadRow
	var row ingest.Row
	start := s.at
	for len(rows) < maxHeadRows {
		if len(rows) >= minHeadRows && s.at-start >= headBytes {
			break
		}
		complete, err := s.split(&row)
		if !complete {
			t.err = err
			t.cutShort = !s.final && err == nil
			break
		}
		texts := make([]string, len(row.Cells))
		for i := range row.Cells {
			texts[i] = string(bytes.TrimSpace(row.Cells[i].Text))
			if i < inspectedColumns && !row.Cells[i].Quoted && s.leftUnsplit(texts[i]) {
				t.unsplitCells[row.Line]++
			}
		}
		headRow := ingest.NewHeadRow(row.Line, texts)
		headRow.ExtraLines = s.quotedLineEnds
		headRow.StartsQuoted = row.Cells[0].Quoted
		headRow.Prose = s.looksLikeProse(&row)
		if headRow.Filled > 0 {
			rows = append(rows, headRow)
		}
	}
	return rows
}

// leftUnsplit reports whether a cell that had no quotes looks as if another delimiter would have split it.
func (s *splitter) leftUnsplit(text string) bool {
	return looksUnsplit(text) || s.delimiter == '\t' && looksAligned(text)
}

// failedInTitle reports whether splitting stopped at an unclosed quote on an early line, with only titles above.
func (t *trial) failedInTitle(rows []ingest.HeadRow, line int) bool {
	if t.err == nil || fault.From(t.err).Code != unclosedQuote || line > maxOpenTitleLine {
		return false
	}
	return !slices.ContainsFunc(rows, func(row ingest.HeadRow) bool { return row.Filled > 1 })
}

// looksLikeProse reports whether a space follows a delimiter or, if spaces delimit, whether the line is words
// of which only the first letter is a capital.
func (s *splitter) looksLikeProse(row *ingest.Row) bool {
	if s.delimiter != ' ' {
		followsSpace := func(c ingest.Cell) bool { return bytes.HasPrefix(c.Written, []byte(" ")) }
		return slices.ContainsFunc(row.Cells[1:], followsSpace)
	}
	line := s.data[s.rowStart:s.at]
	startsWithCapital := len(line) > 0 && 'A' <= line[0] && line[0] <= 'Z'
	return startsWithCapital && len(bytes.Trim(line[1:], "abcdefghijklmnopqrstuvwxyz \r\n")) == 0
}
