package csv

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"

	"importances/core/fault"
	"importances/core/ingest"
	"importances/core/scan"
)

// ARFF is Weka's format: a line for each attribute, then @data, and then the rows. Its cells are passed on as text,
// so a file gives the same table as its CSV would, whatever types it declares.

// isARFF reports whether the first line that is not blank or a comment declares a relation or an attribute.
func isARFF(data []byte) bool {
	for {
		data = bytes.TrimLeft(data, " \t\r\n")
		if !bytes.HasPrefix(data, []byte("%")) {
			return startsWithKeyword(data, "@relation") || startsWithKeyword(data, "@attribute")
		}
		end := bytes.IndexAny(data, "\r\n")
		if end < 0 {
			return false
		}
		data = data[end:]
	}
}

func startsWithKeyword(line []byte, keyword string) bool {
	return hasPrefixInAnyCase(line, keyword) && (len(line) == len(keyword) || line[len(keyword)] <= ' ')
}

// arffOrText reads a file as ARFF unless the user skips its first lines, which leaves plain delimited text.
type arffOrText struct {
	ingest.Rows
	text ingest.Rows
}

func (r *arffOrText) Head(skip *int) (*ingest.Head, error) {
	if skip != nil && *skip > 0 {
		r.Rows = r.text
	}
	return r.Rows.Head(skip)
}

func (r *arffOrText) Start(skip int, header bool) error {
	if skip > 0 {
		r.Rows = r.text
	}
	return r.Rows.Start(skip, header)
}

// arffRows is one pass over an ARFF file. Package ingest describes its methods.
type arffRows struct {
	*splitter
	names []string
	// omitted holds, by column, the value that a sparse row leaves out.
	omitted [][]byte
}

func (r *arffRows) Head(*int) (*ingest.Head, error) {
	if err := r.readDeclarations(); err != nil {
		return nil, err
	}
	names := ingest.NewHeadRow(1, r.names)
	return &ingest.Head{Rows: []ingest.HeadRow{names}, Width: len(r.names), Delimiter: ',', Declared: true}, nil
}

func (r *arffRows) Start(int, bool) error {
	if r.names != nil {
		return nil
	}
	return r.readDeclarations()
}

func (r *arffRows) RepeatsHeader() bool      { return false }
func (r *arffRows) SeenRecently([]byte) bool { return false }

// nextLine consumes the next line that is not blank or a comment, and gives it trimmed. At the end it gives nil.
func (r *arffRows) nextLine() ([]byte, error) {
	for r.at < r.end || !r.final {
		end := scan.Find(r.data, r.at, '\n')
		if end+1 >= r.end && !r.final {
			if err := r.readOn(); err != nil {
				return nil, err
			}
			continue
		}
		line := bytes.TrimSpace(r.data[r.at:end])
		r.at = r.afterLineEnd(end)
		r.line++
		if len(line) > 0 && line[0] != '%' {
			return line, nil
		}
	}
	return nil, nil
}

// lineError is for a fault in the line that was consumed last.
func (r *arffRows) lineError(what string) error {
	return fault.New("unreadable", "Line %s of this ARFF file %s", fault.Number(r.line-1), what)
}

// readDeclarations consumes the lines up to and with @data.
func (r *arffRows) readDeclarations() error {
	// inList is set while the values of a nominal attribute run on over several lines.
	inList := false
	for {
		line, err := r.nextLine()
		switch {
		case err != nil:
			return err
		case line == nil:
			return fault.New("empty", "This ARFF file has no @data line, and so no rows. It may have been cut short.")
		case startsWithKeyword(line, "@data") && r.names != nil:
			return nil
		case startsWithKeyword(line, "@attribute"):
			if err := r.declare(line[len("@attribute"):]); err != nil {
				return err
			}
			inList = bytes.LastIndexByte(line, '{') > bytes.LastIndexByte(line, '}')
		case inList:
			inList = !bytes.Contains(line, []byte("}"))
			if last := &r.omitted[len(r.omitted)-1]; len(*last) == 0 {
				*last = firstNominal(line)
			}
		case !startsWithKeyword(line, "@relation"):
			return r.lineError("should declare an @attribute. Mend it, or start it with % to make it a comment.")
		}
	}
}

// declare adds a column, from its name and type.
func (r *arffRows) declare(declaration []byte) error {
	if len(r.names) == MaxColumns {
		return fault.New("too-many-columns", "This ARFF file has more than the limit of 100,000 attributes.")
	}
	name, kind, ok := cutValue(declaration, " \t{")
	if !ok || len(kind) == 0 {
		return r.lineError("should give an attribute's name, and then its type.")
	}
	omitted := []byte("0")
	switch {
	case startsWithKeyword(kind, "relational"):
		return r.lineError("declares the relational attribute " + fault.Quote(string(name)) + ", which holds a table " +
			"in each cell. Flatten it first, as Weka's MultiInstanceToPropositional filter does.")
	case kind[0] == '{':
		omitted = firstNominal(kind[1:])
	case startsWithKeyword(kind, "string"), startsWithKeyword(kind, "date"):
		omitted = []byte(arffMissing)
	}
	r.names = append(r.names, string(name))
	r.omitted = append(r.omitted, omitted)
	return nil
}

// firstNominal gives the first of a list of values, in memory of its own.
func firstNominal(list []byte) []byte {
	value, _, _ := cutValue(list, ",}")
	return bytes.Clone(value)
}

const arffMissing = "?"

func (r *arffRows) Next(row *ingest.Row) (bool, error) {
	line, err := r.nextLine()
	if line == nil {
		return false, err
	}
	row.Line = r.line - 1
	if line[0] == '{' {
		err = r.splitSparse(row, line[1:])
	} else {
		err = r.splitDense(row, line)
	}
	row.Width = len(row.Cells)
	return err == nil, err
}

// splitDense splits a row that has every value: at commas, unless only spaces give a value for each attribute.
func (r *arffRows) splitDense(row *ingest.Row, line []byte) error {
	splitsWell := func(separators string) bool {
		return r.splitAt(row, line, separators) == nil && len(row.Cells) == len(r.names)
	}
	endsInComma := func(c ingest.Cell) bool { return bytes.HasSuffix(c.Text, []byte(",")) }
	if splitsWell(",") || splitsWell(" \t") && !slices.ContainsFunc(row.Cells, endsInComma) {
		return nil
	}
	return r.splitAt(row, line, ",")
}

func (r *arffRows) splitAt(row *ingest.Row, line []byte, separators string) error {
	row.Cells = row.Cells[:0]
	for len(line) > 0 && len(row.Cells) <= MaxColumns {
		value, rest, ok := cutValue(line, separators)
		if !ok {
			return r.valueError()
		}
		if len(row.Cells) == len(r.names) && bytes.HasPrefix(value, []byte("{")) {
			return r.checkWeight(value)
		}
		row.Cells = append(row.Cells, arffCell(len(row.Cells), value))
		line = bytes.TrimPrefix(rest, []byte(","))
		if len(line) == 0 && len(rest) > 0 && len(row.Cells) < len(r.names) {
			row.Cells = append(row.Cells, arffCell(len(row.Cells), nil))
		}
	}
	return nil
}

// splitSparse splits a row such as {1 4.5, 7 yes}, after its opening brace. Columns count from 0.
func (r *arffRows) splitSparse(row *ingest.Row, line []byte) error {
	row.Cells = row.Cells[:0]
	for column, value := range r.omitted {
		row.Cells = append(row.Cells, arffCell(column, value))
	}
	for {
		line = bytes.TrimLeft(line, ", \t")
		if weight, closed := bytes.CutPrefix(line, []byte("}")); closed {
			return r.checkWeight(bytes.TrimLeft(weight, ", \t"))
		}
		place, rest, _ := cutValue(line, " \t")
		column, err := strconv.Atoi(string(place))
		if err != nil || column < 0 || column >= len(r.names) {
			return r.lineError("should list, within braces, the numbers of attributes from 0 and their values.")
		}
		value, rest, ok := cutValue(rest, ",}")
		if !ok {
			return r.valueError()
		}
		row.Cells[column] = arffCell(column, value)
		line = rest
	}
}

func (r *arffRows) valueError() error {
	return r.lineError("has a quote that is never closed, or a value longer than the limit of 1 MB.")
}

// checkWeight refuses a row's weight, such as {5}, unless that is 1. Leaving it out would change every result.
func (r *arffRows) checkWeight(written []byte) error {
	weight, err := strconv.ParseFloat(string(bytes.Trim(written, "{} ")), 64)
	if !bytes.HasPrefix(written, []byte("{")) || err == nil && weight == 1 {
		return nil
	}
	return r.lineError("gives its row a weight, and weights are not supported. Remove them, or repeat the rows.")
}

func arffCell(column int, value []byte) ingest.Cell {
	c := ingest.Cell{Column: column, Text: value}
	if string(value) == arffMissing {
		c.Written = []byte{} // an export leaves the cell empty, which any program takes for missing
	}
	return c
}

// cutValue gives the first value of a text, which is in quotes or ends at one of the stops, and the trimmed rest.
// A % after a space starts a comment. It fails if a quote is never closed, or the value is too long.
func cutValue(text []byte, stops string) (value, rest []byte, ok bool) {
	text = bytes.TrimLeft(text, " \t")
	if len(text) > 0 && (text[0] == '\'' || text[0] == '"') {
		value, rest, ok = cutQuoted(text)
	} else {
		end := bytes.IndexAny(text, stops)
		if end < 0 {
			end = len(text)
		}
		if comment := bytes.Index(text[:end], []byte(" %")); comment >= 0 {
			end = comment
		}
		value, rest, ok = bytes.TrimRight(text[:end], " \t"), text[end:], true
	}
	rest = bytes.TrimLeft(rest, " \t")
	if bytes.HasPrefix(rest, []byte("%")) {
		rest = nil
	}
	return value, rest, ok && len(value) <= MaxFieldBytes
}

// arffEscapes gives what a letter stands for after a backslash. Any other character stands for itself.
var arffEscapes = map[byte]byte{'n': '\n', 'r': '\r', 't': '\t'}

// cutQuoted is cutValue for a text that starts with a quote.
func cutQuoted(text []byte) (value, rest []byte, ok bool) {
	for at := 1; at < len(text); at++ {
		b := text[at]
		if b == text[0] {
			return value, text[at+1:], true
		}
		if b == '\\' && at+1 < len(text) {
			at++
			b = cmp.Or(arffEscapes[text[at]], text[at])
		}
		value = append(value, b)
	}
	return nil, nil, false
}
