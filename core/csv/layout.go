package csv

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"importances/core/fault"
	"importances/core/ingest"
	"importances/core/table"
	"importances/core/text"
)

// layout is where a file's table starts and how its rows are cut.
type layout struct {
	delimiter byte
	skip      int
	header    bool
	// written holds the names as the header has them, and names one different name for each column.
	written, names []string
	// required is the fewest fields that a row may have: the header may end in separators that rows lack.
	required int
	// units is the line below the header that holds the columns' units, or 0.
	units int
	// decimal is the mark that the first rows suggest.
	decimal byte
	notes   []table.Note
}

// record is a row of the head of a file.
type record struct {
	line   int
	cells  []string
	filled int
	// quoted has a bit for each of the first cells that was in quotes.
	quoted uint32
	// prose is set if the line is punctuated like a sentence.
	prose bool
}

const (
	headRows = 120
	// Once headBytes are split, fewHeadRows are enough.
	headBytes   = 64 << 10
	fewHeadRows = 4
)

// detect works out the layout from the head of a file, and consumes none of it.
func detect(in *input, options *Options) (*layout, error) {
	if err := refuseOtherFormats(in.data[:in.end]); err != nil {
		return nil, err
	}
	skip, delimiters := 0, []byte("\t;|, ")
	first := bytes.Trim(in.data[:find(in.data, 0, '\n')], `"`)
	if len(first) >= 5 && len(first) < 200 && equalFold(first[:4], "sep=") && ingest.Separates(first[4]) {
		skip, delimiters = 1, first[4:5]
	}
	if options.Skip != nil {
		skip = *options.Skip
	}
	if options.Delimiter != "" {
		delimiters = []byte(options.Delimiter)
	}
	for {
		best := bestSplit(in, skip, slices.Clone(delimiters), options.Skip == nil)
		if best.cut && len(best.records) < fewHeadRows && in.end <= MaxRowBytes {
			if err := in.fill(); err != nil {
				return nil, err
			}
			continue
		}
		if best.err != nil && (len(best.records) == 0 || best.width < 2) {
			return nil, best.err
		}
		if len(best.records) == 0 {
			return nil, fault.New("empty", "There is no table in this file. Choose a file with a header and some rows.")
		}
		return best.layout(options)
	}
}

// trial is the head of a file cut at one delimiter.
type trial struct {
	delimiter byte
	records   []record // none is blank
	// width is the commonest number of fields.
	width int
	// cut is set if the window ended first, and err if splitting failed.
	cut bool
	err error
	// skipped is set if lines above the records were passed over.
	skipped bool
}

func bestSplit(in *input, skip int, delimiters []byte, titles bool) trial {
	var best trial
	top := -1.0
	for _, delimiter := range delimiters {
		if len(delimiters) > 1 && delimiter != ',' && bytes.IndexByte(in.data[:min(in.end, headBytes)], delimiter) < 0 {
			continue
		}
		t := trySplit(*in, skip, delimiter, titles)
		if score := t.score(); score > top {
			best, top = t, score
		}
	}
	return best
}

func trySplit(window input, skip int, delimiter byte, titles bool) trial {
	t, s := trial{delimiter: delimiter}, splitter{input: &window, delimiter: delimiter, line: 1}
	final := window.final
	window.final = true // so that skipping never reads on
	_ = s.skipLines(skip)
	window.final = final
	for start := s.at; len(t.records) < headRows && (len(t.records) < fewHeadRows || s.at-start < headBytes); {
		whole := false
		if s.at < s.end {
			whole, t.err = s.split(nil)
		}
		if !whole {
			t.cut = !final && t.err == nil
			break
		}
		r := record{line: s.lastLine, cells: s.texts()}
		r.prose = prose(s.data[s.from:s.at], delimiter)
		for i, cell := range r.cells {
			if r.filled += min(len(cell), 1); s.fields[i].quoted {
				r.quoted |= 1 << i
			}
		}
		if r.filled > 0 {
			t.records = append(t.records, r)
		}
	}
	if titles && t.err != nil && s.line <= fewHeadRows && fault.From(t.err).Code == "unclosed-quote" && !slices.ContainsFunc(t.records, func(r record) bool { return r.filled > 1 }) {
		if below := trySplit(input{data: window.data, end: window.end, final: final}, s.line, delimiter, titles); below.width > 1 {
			below.skipped = true // a title need not close its quote
			return below
		}
	}
	// Comments may outnumber the rows here, and say nothing of the delimiter.
	if comments := slices.IndexFunc(t.records, func(r record) bool { return !r.comment() }); titles && comments < 0 && len(t.records) == headRows {
		return trySplit(input{data: window.data, end: window.end, final: final}, s.line-1, delimiter, titles)
	} else if titles && comments > 1 {
		t.records = t.records[comments-1:]
	}
	counts := map[int]int{}
	for _, r := range t.records {
		counts[len(r.cells)]++
		// Titles have one field, so that width must be the clear majority to win; other ties go to the first.
		if n := len(r.cells); n > 1 && (t.width == 0 || counts[n] > counts[t.width]) {
			t.width = n
		}
	}
	if t.width == 0 || counts[t.width] < 3 && counts[1] > counts[t.width] && len(t.records[len(t.records)-1].cells) == 1 && len(t.records[0].cells) == 1 {
		t.width = 1
	}
	return t
}

// prose reports whether a space follows a delimiter or, if spaces delimit, only the first letter is a capital.
func prose(line []byte, delimiter byte) bool {
	if delimiter != ' ' {
		return bytes.Contains(line, []byte{delimiter, ' '})
	}
	return len(line) > 0 && line[0]-'A' < 26 && len(bytes.Trim(line[1:], "abcdefghijklmnopqrstuvwxyz \r\n")) == 0
}

func (r record) comment() bool {
	return strings.HasPrefix(r.cells[0], "#") || strings.HasPrefix(r.cells[0], "//")
}

// score is higher the more rows have one width, and the fewer unquoted fields hold another delimiter or a quote.
func (t *trial) score() float64 {
	if t.width < 2 {
		if t.delimiter == ',' {
			return 1 // a single column, unless a delimiter does better
		}
		return 0
	}
	even, cells, odd := 0, 0, 0
	for _, r := range t.records {
		if len(r.cells) != t.width {
			continue
		}
		even++
		for i, cell := range r.cells[:min(t.width, 32)] {
			cells++
			if r.quoted>>i&1 == 0 && strings.ContainsAny(cell, "\t;|,\"") {
				if _, ok := parseNumber(cell); !ok {
					odd++
				}
			}
		}
	}
	score := 2*float64(even)/float64(len(t.records)) + 1 - float64(odd)/float64(cells)
	if first := t.records[0]; len(first.cells) == t.width && !first.comment() { // the first line is usually the header, and only the true delimiter splits that
		score += 0.2
	}
	if t.delimiter == ' ' { // prose has spaces too, so they must split the first line and the rest alike
		if start := slices.IndexFunc(t.records, func(r record) bool { return len(r.cells) == t.width }); 10*even < 9*(len(t.records)-start) || start > 0 && t.width == 2 && t.numeric() == nil {
			return 0
		}
		score -= 0.05
	}
	return score
}

func (t *trial) layout(options *Options) (*layout, error) {
	start, header := t.findHeader(options)
	top := t.records[start]
	l := &layout{delimiter: t.delimiter, skip: top.line - 1, header: header, required: t.width, decimal: t.decimal(options)}
	if header {
		l.written = top.cells
		if !utf8.ValidString(strings.Join(top.cells, "")) {
			return nil, badEncoding(top.line)
		}
		if t.hasRowNames(start) {
			l.written = append([]string{""}, l.written...)
			l.notes = append(l.notes, table.Notef("row-names", nil, "The header has one name fewer than the rows have fields, so the first field was read as the row's name. If a name is missing elsewhere, add it to the header."))
		}
		l.units = t.unitsLine(start, options)
		named := len(l.written)
		for named > 0 && l.written[named-1] == "" {
			named--
		}
		l.required = min(max(named, t.width), len(l.written))
	} else if options.Header == nil {
		l.notes = append(l.notes, table.Notef("no-header", nil, "The first row looks like data, so the columns are numbered. If it holds their names, set header to true.").WithRemedy(table.ChooseRemedy("header")))
	}
	if options.Skip == nil && (start > 0 || t.skipped) {
		l.notes = append(l.notes, table.Notef("skipped-lines", nil, "The table starts on line %s; what is above it was skipped. If that is wrong, set skip to the number of lines above the header.", fault.Number(top.line)).WithRemedy(table.ChooseRemedy("skip")))
	}
	l.name(max(len(l.written), l.required))
	return l, nil
}

// decimal is the mark of most of the head's numbers that prove one.
func (t *trial) decimal(options *Options) byte {
	if options.Decimal != "" {
		return options.Decimal[0]
	}
	commas := 0
	for _, r := range t.records[len(t.records)/2:] {
		for _, cell := range r.cells[:min(len(r.cells), 20)] {
			if n, ok := parseNumber(cell); ok && n.shape == shapeSure {
				commas += '-' - int(n.mark) // 1 for a comma, -1 for a point
			}
		}
	}
	if commas > 0 {
		return ','
	}
	return '.'
}

// name gives each column a name of its own: by number if it has none, and with a count if it is repeated.
func (l *layout) name(width int) {
	l.names = make([]string, width)
	taken := make(map[string]int, width)
	for i, name := range l.written {
		l.names[i] = text.Normalise(name, false)
		taken[l.names[i]] = 0
	}
	var renamed []string
	for i, name := range l.names {
		if name == "" {
			name = "column " + strconv.Itoa(i+1)
		}
		unique := name
		for copies, used := taken[name]; used && (copies > 0 || l.names[i] == ""); {
			taken[name] = max(taken[name], 1) + 1
			unique = name + " (" + strconv.Itoa(taken[name]) + ")"
			_, used = taken[unique]
		}
		if unique != name {
			renamed = append(renamed, unique)
		}
		l.names[i], taken[unique] = unique, 1
	}
	if renamed != nil {
		l.notes = append(l.notes, table.Notef("renamed", renamed, "Some names occur more than once, so the later columns are called %s.", fault.List(renamed, 5)))
	}
}
