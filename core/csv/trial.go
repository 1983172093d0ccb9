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
	if skipTitles {
		// Comments may outnumber the rows here, and say nothing of the delimiter. The last may be the header.
		comments := slices.IndexFunc(rows, func(row ingest.HeadRow) bool { return !row.IsComment() })
		if comments < 0 && len(rows) == maxHeadRows {
			return tryDelimiter(w, delimiter, s.line-1, skipTitles)
		}
		if comments > 1 {
			rows = rows[comments-1:]
		}
	}
	t.head = ingest.NewHead(rows)
	t.head.Delimiter = delimiter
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
			if i < inspectedColumns && !row.Cells[i].Quoted && looksUnsplit(texts[i]) {
				t.unsplitCells[row.Line]++
			}
		}
		headRow := ingest.NewHeadRow(row.Line, texts)
		headRow.Prose = looksLikeProse(s.data[s.rowStart:s.at], s.delimiter)
		if headRow.Filled > 0 {
			rows = append(rows, headRow)
		}
	}
	return rows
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
func looksLikeProse(line []byte, delimiter byte) bool {
	if delimiter != ' ' {
		return bytes.Contains(line, []byte{delimiter, ' '})
	}
	startsWithCapital := len(line) > 0 && 'A' <= line[0] && line[0] <= 'Z'
	return startsWithCapital && len(bytes.Trim(line[1:], "abcdefghijklmnopqrstuvwxyz \r\n")) == 0
}
