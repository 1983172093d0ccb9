package csv

import (
	"bytes"
	"slices"
	"strings"

	"importances/core/cell"
	"importances/core/fault"
	"importances/core/ingest"
	"importances/core/scan"
)

// usualDelimiters are tried in this order, and the first of equally good ones wins. The rarer a character is
// within cells, the earlier it stands.
const usualDelimiters = "\t;|, "

// maxSepLineBytes bounds Excel's line "sep=;", which a spreadsheet may have padded with separators. It is a judgement.
const maxSepLineBytes = 200

// detectHead works out the delimiter, unless one is given, and gives the first rows as that splits them.
// It consumes nothing.
func detectHead(w *window, givenDelimiter string, givenSkip *int) (*ingest.Head, error) {
	if err := refuseOtherFormats(w.data[:w.end]); err != nil {
		return nil, err
	}
	skip := 0
	delimiters := usualDelimiters
	if declared, ok := declaredDelimiter(w); ok {
		skip = 1
		delimiters = declared
	}
	if givenSkip != nil {
		skip = *givenSkip
	}
	if givenDelimiter != "" {
		delimiters = givenDelimiter
	}

	for {
		best := bestTrial(w, delimiters, skip, givenSkip == nil)
		rows := len(best.head.Rows)
		if best.cutShort && rows < minHeadRows && w.end <= MaxRowBytes {
			if err := w.fill(); err != nil { // with nothing consumed, this doubles the window
				return nil, err
			}
			continue
		}
		// An error below the start of a table is met again when the rows are read.
		if best.err != nil && best.head.Width < 2 {
			return nil, best.err
		}
		if rows == 0 {
			return nil, fault.New("empty", "There is no table in this file. Choose a file with a header and some rows.")
		}
		return best.head, nil
	}
}

// declaredDelimiter reads a first line such as sep=; which tells Excel the delimiter.
func declaredDelimiter(w *window) (string, bool) {
	const prefix = "sep="
	line := bytes.Trim(w.data[:scan.Find(w.data, 0, '\n')], `"`)
	if len(line) <= len(prefix) || len(line) >= maxSepLineBytes || !hasPrefixInAnyCase(line, prefix) {
		return "", false
	}
	delimiter := string(line[len(prefix) : len(prefix)+1])
	return delimiter, ingest.IsDelimiter(delimiter)
}

// bestTrial splits the head of a file at each of the delimiters, and gives the trial that scores highest.
func bestTrial(w *window, delimiters string, skip int, skipTitles bool) *trial {
	sample := w.data[:min(w.end, headBytes)]
	var best *trial
	var bestScore float64
	for _, delimiter := range []byte(delimiters) {
		// The comma is always tried, since it stands for a file of one column.
		mustTry := len(delimiters) == 1 || delimiter == ','
		if !mustTry && bytes.IndexByte(sample, delimiter) < 0 {
			continue
		}
		if delimiter == ' ' && best != nil && best.splitsAtTabsAlone() {
			continue
		}
		t := tryDelimiter(w, delimiter, skip, skipTitles)
		score := t.score()
		if best == nil || score > bestScore {
			best = t
			bestScore = score
		}
	}
	return best
}

// splitsAtTabsAlone reports whether tabs split most rows alike, into cells that hide no further columns. A space
// stands for tabs too, and would only lose such a file's empty cells.
func (t *trial) splitsAtTabsAlone() bool {
	if t.head.Delimiter != '\t' || t.head.Width < 2 {
		return false
	}
	plainRows := 0
	for _, row := range t.head.Rows {
		inspected := row.Cells[:min(len(row.Cells), inspectedColumns)]
		if t.head.IsFullWidth(row) && !slices.ContainsFunc(inspected, looksAligned) {
			plainRows++
		}
	}
	return 2*plainRows > len(t.head.Rows)
}

// The weights below are judgements, on a scale where cells that look whole give 1.
const (
	// evenRowsWeight is for the share of rows that have the same width, which is the strongest sign.
	evenRowsWeight = 2
	// firstRowBonus is for splitting the first row like the rest. That is usually the header, whose names have no
	// decimal commas or lists to split by chance.
	firstRowBonus = 0.2
	// singleColumnScore is what a delimiter must beat, or else the file has one column.
	singleColumnScore = 1
	// spacePenalty lets any other delimiter win a near tie with spaces.
	spacePenalty = 0.05
	// Prose has spaces too, so with those at most one row in unevenOneIn may have another width.
	unevenOneIn = 10
)

// score is higher the more rows have one width, and the fewer cells look as if they should have been split.
func (t *trial) score() float64 {
	head := t.head
	if head.Width < 2 {
		if head.Delimiter == ',' {
			return singleColumnScore
		}
		return 0
	}
	var evenRows, unsplitCells int
	for _, row := range head.Rows {
		if head.IsFullWidth(row) {
			evenRows++
			unsplitCells += t.unsplitCells[row.Line]
		}
	}
	inspectedCells := evenRows * min(head.Width, inspectedColumns)
	evenness := evenRowsWeight * float64(evenRows) / float64(len(head.Rows))
	score := evenness + 1 - float64(unsplitCells)/float64(inspectedCells)
	if head.IsFullWidth(head.Rows[0]) && !head.Rows[0].IsComment() {
		score += firstRowBonus
	}
	if head.Delimiter != ' ' {
		return score
	}
	if spacesSplitPhrases(head, evenRows) {
		return 0
	}
	return score - spacePenalty
}

// spacesSplitPhrases reports whether rows that were split at spaces look like one column of phrases: they are
// uneven, or are pairs of words below a shorter or longer name.
func spacesSplitPhrases(head *ingest.Head, evenRows int) bool {
	start := slices.IndexFunc(head.Rows, head.IsFullWidth)
	tableRows := len(head.Rows) - start
	if unevenOneIn*(tableRows-evenRows) > tableRows {
		return true
	}
	return start > 0 && head.Width == 2 && !head.HasNumericColumn()
}

// looksUnsplit reports whether a cell that had no quotes holds a quote or another delimiter, and is no number.
func looksUnsplit(text string) bool {
	return strings.ContainsAny(text, "\t;|,\"") && !cell.IsNumber(text)
}

// looksAligned reports whether a cell holds several columns: with runs of spaces between them, or starting with
// two numbers.
func looksAligned(text string) bool {
	first, rest, hasSpace := strings.Cut(text, " ")
	if !hasSpace || cell.IsNumber(text) || cell.IsDate(text) {
		return false
	}
	second, _, _ := strings.Cut(rest, " ")
	return strings.Contains(text, "  ") || cell.IsNumber(first) && cell.IsNumber(second)
}
