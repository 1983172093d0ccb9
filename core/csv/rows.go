package csv

import (
	"bytes"
	"slices"

	"importances/core/ingest"
	"importances/core/scan"
)

// Split gives a file's rows of cells. If the delimiter is empty, it is worked out on the first pass, and holds for
// the later ones. A file in Weka's ARFF is recognised from its text.
func Split(source Source, delimiter string) ingest.Source {
	return func() (ingest.Rows, error) {
		w, err := openWindow(source)
		if err != nil {
			return nil, err
		}
		text := &rows{splitter: splitter{window: w, line: 1}, chosen: &delimiter}
		if isARFF(w.data[:w.end]) {
			return &arffOrText{Rows: &arffRows{splitter: &text.splitter}, text: text}, nil
		}
		return text, nil
	}
}

// rows is one pass over a file. Package ingest describes its methods.
type rows struct {
	splitter
	// chosen is the delimiter that all the passes share.
	chosen *string
	// header is the header's line without its marks, or empty if there is none.
	header []byte
}

// maxTrailingBytes is the most text that is looked through to see if a row is the last. It is a judgement
// that keeps that test from costing time on every row.
const maxTrailingBytes = 4096

func (r *rows) Head(skip *int) (*ingest.Head, error) {
	head, err := detectHead(r.window, *r.chosen, skip)
	if err != nil {
		return nil, err
	}
	*r.chosen = string(rune(head.Delimiter))
	return head, nil
}

func (r *rows) Start(skip int, header bool) error {
	r.delimiter = (*r.chosen)[0]
	if err := r.skipLines(skip); err != nil {
		return err
	}
	if !header {
		return nil
	}
	if _, err := r.Next(new(ingest.Row)); err != nil {
		return err
	}
	r.header = bytes.TrimRight(slices.DeleteFunc(bytes.Clone(r.latestRow()), r.isMark), *r.chosen)
	return nil
}

func (r *rows) Next(row *ingest.Row) (bool, error) {
	for {
		complete, err := r.split(row)
		if err != nil {
			return false, err
		}
		if !complete {
			if r.final {
				return false, nil
			}
			if err := r.readOn(); err != nil {
				return false, err
			}
			continue
		}
		row.Last = r.final && r.end-r.at < maxTrailingBytes && r.onlyFooterFollows(row.Width)
		if !row.Last || row.ShortcutLabels == 0 {
			return true, nil
		}
		// The last row must show its labels, so split it again.
		row.Shortcuts.ForgetLabels()
		r.at = r.rowStart
		r.line = row.Line
	}
}

// onlyFooterFollows reports whether the rest of the window is blank or, below a row of several cells, starts with
// a line that is blank or has one cell.
func (r *rows) onlyFooterFollows(width int) bool {
	blanks := " \t\r\n" + *r.chosen
	rest := r.data[r.at:r.end]
	if len(bytes.TrimLeft(rest, blanks)) == 0 {
		return true
	}
	next := r.data[r.at:scan.Find(r.data, r.at, '\n')]
	return width > 1 && bytes.IndexByte(bytes.TrimRight(next, blanks), r.delimiter) < 0
}

// latestRow is the row that was split last, as the file has it but without its line end.
func (r *rows) latestRow() []byte { return bytes.TrimRight(r.data[r.rowStart:r.at], "\r\n") }

// isMark reports whether a byte may differ between two writings of one header: a quote, or padding.
func (r *rows) isMark(b byte) bool { return b == '"' || r.isPadding(b) }

// RepeatsHeader also passes over the byte order mark of a file that was appended, and separators at the end.
func (r *rows) RepeatsHeader() bool {
	matched := 0
	for _, b := range bytes.TrimPrefix(r.data[r.rowStart:r.at], []byte("\ufeff")) {
		switch {
		case matched < len(r.header) && b == r.header[matched]:
			matched++
		case r.isMark(b), matched == len(r.header) && (b == r.delimiter || isLineEnd(b)):
		default:
			return false
		}
	}
	return matched == len(r.header)
}

// SeenRecently looks through the window, past as much of its start as the header may take.
func (r *rows) SeenRecently(text []byte) bool {
	start := min(len(r.header), r.rowStart)
	return bytes.Contains(r.data[start:r.rowStart], text)
}
