package csv

import "importances/core/ingest"

// splitBackslashedCell reads a quoted cell in which \" stands for a quote, as MySQL and Spark write it. The cell's text
// begins at start, and its first quote stands at first. The result is that of splitQuotedCell, where strayQuote
// means that the cell is not written so: "C:\data\" ends in a backslash, since no later quote closes it.
func (s *splitter) splitBackslashedCell(row *ingest.Row, start, first, column int) int {
	data := s.data
	// A cell that is sound without escapes must at least end on the same line with them.
	_, soundAsItIs := s.cellEnd(first)
	soundAsItIs = soundAsItIs || data[first+1] == '"'

	earlier := len(s.unescaped)
	text := s.unescaped
	lineEnds := 0
	at := start
	for ; data[at] != '"'; at++ {
		switch {
		case at >= s.end && !s.final:
			return s.end
		case at >= s.end, at-start > MaxFieldBytes, at > first && soundAsItIs && isLineEnd(data[at]):
			return strayQuote
		case data[at] == '\\' && (data[at+1] == '"' || data[at+1] == '\\'):
			at++
		case data[at] == '\n', data[at] == '\r' && data[at+1] != '\n':
			lineEnds++
		}
		text = append(text, data[at])
	}
	stop, ends := s.cellEnd(at)
	opensNextCell := soundAsItIs && s.isDelimiter(data[at-1])
	if at == first || !ends || opensNextCell {
		return strayQuote
	}
	s.unescaped = text
	s.quotedLineEnds += lineEnds
	// With no Written, an export quotes the cell as RFC 4180 does.
	row.Cells = append(row.Cells, ingest.Cell{Column: column, Text: text[earlier:], Quoted: true, Escaped: true})
	return stop
}
