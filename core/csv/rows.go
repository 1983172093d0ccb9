package csv

import (
	"bytes"

	"importances/core/ingest"
)

// Split gives a file's rows of cells. If the delimiter is empty, it is worked out on the first pass, and holds for
// the later ones.
func Split(source Source, delimiter string) ingest.Source {
	return func() (ingest.Rows, error) {
		w, err := openWindow(source)
		if err != nil {
			return nil, err
		}
		return &rows{splitter: splitter{window: w, line: 1}, chosen: &delimiter}, nil
	}
}

// rows is one pass over a file. Package ingest describes its methods.
type rows struct {
	splitter
	// chosen is the delimiter that all the passes share.
	chosen *string
	// header is the header's line, or empty if there is none.
	header []byte
}

// maxTrailingBytes is the most blank text that is looked through to see if a row is the last. It is a judgement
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
	r.header = bytes.Clone(r.latestRow())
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
		row.Last = r.final && r.onlyBlanksFollow()
		if !row.Last || row.ShortcutLabels == 0 {
			return true, nil
		}
		// The last row must show its labels, so split it again.
		row.Shortcuts.ForgetLabels()
		r.at = r.rowStart
		r.line = row.Line
	}
}

// onlyBlanksFollow reports whether the rest of the window has nothing but spaces, delimiters and line ends.
func (r *rows) onlyBlanksFollow() bool {
	rest := r.data[r.at:r.end]
	return len(rest) < maxTrailingBytes && len(bytes.TrimLeft(rest, " \t\r\n"+*r.chosen)) == 0
}

// latestRow is the row that was split last, as the file has it but without its line end.
func (r *rows) latestRow() []byte { return bytes.TrimRight(r.data[r.rowStart:r.at], "\r\n") }

func (r *rows) RepeatsHeader() bool {
	tooLong := r.at-r.rowStart > len(r.header)+len("\r\n")
	return !tooLong && bytes.Equal(r.latestRow(), r.header)
}

// SeenRecently looks through the window, past as much of its start as the header may take.
func (r *rows) SeenRecently(text []byte) bool {
	start := min(len(r.header), r.rowStart)
	return bytes.Contains(r.data[start:r.rowStart], text)
}
