package csv

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"

	"importances/core/fault"
)

// field is a cell's place in the window, inside any quotes and without the spaces around it.
type field struct {
	column     int
	start, end int
	// from and to bound it as written, with those.
	from, to int
	quoted   bool
	// escaped is set if the text holds doubled quotes.
	escaped bool
}

// splitter cuts a window into rows of fields.
type splitter struct {
	*input
	delimiter byte
	// line is the number of the line at the window's position, from 1.
	line int
	// lanes, if set, has an entry for each column.
	lanes []lane

	// Of the last row split:
	fields   []field // those that did not go straight into the values
	known    int     // the number of labels that did
	width    int     // the number of all its fields
	from     int     // where it starts in the window
	lastLine int     // the line on which it starts

	breaks    int // line ends inside the quotes of the row being split
	unescaped []byte
}

// next splits the next row, reading on as needed. It returns false at the end of the stream.
func (s *splitter) next(values []float64) (bool, error) {
	for {
		if s.at < s.end {
			if whole, err := s.split(values); whole || err != nil {
				return whole, err
			}
		}
		if s.final {
			return false, nil
		}
		if s.end-s.at > MaxRowBytes {
			return false, fault.New("row-too-long", "The row on line %s is longer than the limit of 64 MB. Leave out its long text columns.", fault.Number(s.line))
		}
		if err := s.fill(); err != nil {
			return false, err
		}
	}
}

// split splits the row at the window's position and consumes it, unless it runs past the window.
func (s *splitter) split(values []float64) (whole bool, err error) {
	data, at, column := s.data, s.at, 0
	s.fields, s.known, s.breaks = s.fields[:0], 0, 0
	for {
		for column < len(s.lanes) {
			before := column
			if s.lanes[column].numeric {
				at, column = s.plainNumbers(at, column, values)
			}
			if column < len(s.lanes) && s.lanes[column].labels != nil {
				at, column = s.knownLabels(at, column, values)
			}
			if column < len(s.lanes) && s.lanes[column].labels != nil || column == before {
				break
			}
		}
		if column > 0 && column == len(s.lanes) && data[at-1] != s.delimiter {
			at--
			break
		}
		if column == MaxColumns {
			return false, fault.New("too-many-columns", "Line %s has more than the limit of 100,000 columns. If the rows and columns are swapped, transpose the table.", fault.Number(s.line))
		}
		from := at
		if at, err = s.field(at, column); err != nil {
			return false, err
		}
		if last := len(s.fields) - 1; last >= 0 {
			s.fields[last].from, s.fields[last].to = from, at
		}
		column++
		if data[at] != s.delimiter {
			break
		}
		at++
	}
	// A carriage return at the very end may be half of a line end.
	if at >= s.end || data[at] == '\r' && at+1 == s.end {
		return false, nil
	}
	if data[at] == '\r' && data[at+1] == '\n' {
		at++
	}
	s.width = column
	if last := len(s.fields) - 1; s.delimiter == ' ' && column > 1 && last >= 0 && s.fields[last].column == column-1 && s.fields[last].blank() && !s.fields[last].quoted {
		s.fields, s.width = s.fields[:last], column-1 // spaces at the end of the line
	}
	s.from, s.at = s.at, at+1
	s.lastLine, s.line = s.line, s.line+1+s.breaks
	return true, nil
}

func (f field) blank() bool { return f.start == f.end }

// pads reports whether b is space that may surround a field.
func (s *splitter) pads(b byte) bool {
	return b <= ' ' && (b == ' ' || b == '\t') && (b != s.delimiter || b == ' ')
}

// field records the field that starts at a position, and returns that of the delimiter or line end after it.
func (s *splitter) field(at, column int) (int, error) {
	data := s.data
	for s.pads(data[at]) {
		at++
	}
	if data[at] == '"' {
		if stop, err := s.quoted(at, column); stop >= 0 || err != nil {
			return stop, err
		}
	}
	stop := find(data, at, s.delimiter)
	if stop-at > MaxFieldBytes {
		return 0, s.tooLong()
	}
	end := stop
	for end > at && s.pads(data[end-1]) {
		end--
	}
	s.fields = append(s.fields, field{column: column, start: at, end: end})
	return stop, nil
}

// quoted is field for text that starts with a quote. It returns -1 if that is only a stray one, as in
// "Big" Bob.
func (s *splitter) quoted(open, column int) (int, error) {
	data, breaks, escaped := s.data, 0, false
	for at := open + 1; ; at++ {
		at = find(data, at, '"')
		switch {
		case at-open-1 > MaxFieldBytes:
			return 0, s.tooLong()
		case at >= s.end && s.final:
			return 0, s.unclosed()
		case at >= s.end:
			return s.end, nil
		case data[at] != '"':
			if data[at] == '\n' || data[at+1] != '\n' {
				breaks++
			}
			continue
		case data[at+1] == '"':
			escaped = true
			at++
			continue
		}
		stop := at + 1
		for data[stop] != s.delimiter && s.pads(data[stop]) {
			stop++
		}
		if b := data[stop]; b != s.delimiter && b != '\n' && b != '\r' {
			if breaks > 0 {
				return 0, s.unclosed()
			}
			return -1, nil
		}
		s.breaks += breaks
		s.fields = append(s.fields, field{column: column, start: open + 1, end: at, quoted: true, escaped: escaped})
		return stop, nil
	}
}

func (s *splitter) tooLong() error {
	return fault.New("field-too-long", "A field on line %s is longer than the limit of 1 MB. Check that line for a quote that is never closed.", fault.Number(s.line+s.breaks))
}

func (s *splitter) unclosed() error {
	return fault.New("unclosed-quote", "A quote on line %s is never closed. Close it, or remove it.", fault.Number(s.line+s.breaks))
}

// text is a field's content. It is valid until the next call.
func (s *splitter) text(f field) []byte {
	text := s.data[f.start:f.end]
	if !f.escaped {
		return text
	}
	// Copy a word at a time, keep it as far as its first quote, and skip the twin of that. The closing quote comes last.
	out, n := slices.Grow(s.unescaped[:0], len(text)+8)[:len(text)+8], 0
	for at := f.start; at <= f.end; {
		word := binary.LittleEndian.Uint64(s.data[at:])
		binary.LittleEndian.PutUint64(out[n:], word)
		before := firstZero(word ^ '"'*ones)
		quoted := 1 - before>>3
		n, at = n+before+quoted, at+before+2*quoted
	}
	s.unescaped = out
	return out[:n-1]
}

// texts copies the last row's fields, trimmed. Lanes must not be set.
func (s *splitter) texts() []string {
	texts := make([]string, len(s.fields))
	for i, f := range s.fields {
		texts[i] = string(bytes.TrimSpace(s.text(f)))
	}
	return texts
}

// skipLines consumes lines without regard to quotes, which titles need not close.
func (s *splitter) skipLines(n int) error {
	for n > 0 && (s.at < s.end || !s.final) {
		at := find(s.data, s.at, '\n')
		if at+1 >= s.end && !s.final {
			s.at = at
			if err := s.fill(); err != nil {
				return err
			}
			continue
		}
		if s.data[at] == '\r' && s.data[at+1] == '\n' {
			at++
		}
		s.at, s.line, n = at+1, s.line+1, n-1
	}
	return nil
}

const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
)

// find returns the position of the first b or line end from at, looking at eight bytes at a time.
func find(data []byte, at int, b byte) int {
	for wanted := uint64(b) * ones; ; at += 8 {
		if found := stops(binary.LittleEndian.Uint64(data[at:]), wanted); found != 0 {
			return at + bits.TrailingZeros64(found)>>3
		}
	}
}

// stops sets the high bit of the first byte of a word that is wanted or a line end, and maybe of later ones.
func stops(word, wanted uint64) uint64 {
	x, y, z := word^wanted, word^('\n'*ones), word^('\r'*ones)
	return ((x-ones)&^x | (y-ones)&^y | (z-ones)&^z) & highs
}
