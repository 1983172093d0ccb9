package ingest

import (
	"slices"
	"strconv"
	"unicode/utf8"

	"importances/core/cell"
	"importances/core/fault"
	"importances/core/table"
	"importances/core/text"
)

// layout is where a table lies in its source, and what its columns are called.
type layout struct {
	// delimiter is 0 if the format has none.
	delimiter byte
	// skip counts the lines above the table.
	skip      int
	hasHeader bool
	// writtenNames are as the header has them. Names has a different one for each column.
	writtenNames, names []string
	// minWidth is the fewest cells that a row may have: the header may end in separators that the rows lack.
	minWidth int
	// unitsLine is the line below the header that holds the columns' units, or 0.
	unitsLine int
	// decimalMark is the one that the first rows suggest.
	decimalMark byte
	notes       []table.Note
}

const (
	// decimalMarkColumns is how many columns are asked for the first guess at the decimal mark. It is a judgement:
	// a wrong guess only costs a second reading.
	decimalMarkColumns = 20
	// listedColumns is how many columns a note names before it counts the rest.
	listedColumns = 5
)

// findLayout works out the layout from the first rows, as far as the options leave it open.
func findLayout(head *Head, options *Options) (*layout, error) {
	search := newHeadSearch(head, options)
	start := 0
	if options.Skip == nil {
		start = search.findStart()
	}
	top := head.Rows[start]
	l := &layout{
		delimiter:   head.Delimiter,
		skip:        top.Line - 1,
		minWidth:    head.Width,
		decimalMark: guessDecimalMark(head, options),
	}
	if options.Header != nil {
		l.hasHeader = *options.Header
	} else {
		l.hasHeader = search.isHeader(start)
	}

	if l.hasHeader {
		if err := l.readHeader(search, start); err != nil {
			return nil, err
		}
	} else if options.Header == nil {
		note := table.Notef("no-header", nil,
			"The first row looks like data, so the columns are numbered. If it holds their names, set header to true.")
		l.notes = append(l.notes, note.WithRemedy(table.ChooseRemedy("header")))
	}
	if options.Skip == nil && (start > 0 || head.SkippedTitle) {
		note := table.Notef("skipped-lines", nil, "The table starts on line %s; what is above it was skipped. "+
			"If that is wrong, set skip to the number of lines above the header.", fault.Number(top.Line))
		l.notes = append(l.notes, note.WithRemedy(table.ChooseRemedy("skip")))
	}

	names, renamed := uniqueNames(l.writtenNames, max(len(l.writtenNames), l.minWidth))
	l.names = names
	if renamed != nil {
		l.notes = append(l.notes, table.Notef("renamed", renamed,
			"Some names occur more than once, so the later columns are called %s.", fault.List(renamed, listedColumns)))
	}
	return l, nil
}

// readHeader takes the names from a row of the head, and looks below it for row names and units.
func (l *layout) readHeader(search *headSearch, at int) error {
	header := search.Rows[at]
	for _, name := range header.Cells {
		if !utf8.ValidString(name) {
			return encodingError(header.Line)
		}
	}
	l.writtenNames = header.Cells
	if search.hasRowNames(at) {
		l.writtenNames = slices.Concat([]string{""}, header.Cells)
		l.notes = append(l.notes, table.Notef("row-names", nil,
			"The header has one name fewer than the rows have fields, so the first field was read as the row's name. "+
				"If a name is missing elsewhere, add it to the header."))
	}
	l.unitsLine = search.unitsLine(at)

	upToLastName := len(l.writtenNames)
	for upToLastName > 0 && l.writtenNames[upToLastName-1] == "" {
		upToLastName--
	}
	l.minWidth = min(max(upToLastName, search.Width), len(l.writtenNames))
	return nil
}

// isUnnamed reports whether the header gives a column no name.
func (l *layout) isUnnamed(column int) bool {
	return column >= len(l.writtenNames) || l.writtenNames[column] == ""
}

// guessDecimalMark gives the mark of most of the head's numbers that prove one.
func guessDecimalMark(head *Head, options *Options) byte {
	if options.Decimal != "" {
		return options.Decimal[0]
	}
	votes := map[byte]int{}
	for _, row := range head.laterHalf() {
		for _, written := range row.Cells[:min(len(row.Cells), decimalMarkColumns)] {
			if number, ok := cell.ParseNumber(written); ok && number.Shape == cell.ShapeCertain {
				votes[number.Mark]++
			}
		}
	}
	if votes[','] > votes['.'] {
		return ','
	}
	return '.'
}

// uniqueNames gives each column a name of its own: by number if it has none, and with a count if it is repeated.
// It also lists those that got a count.
func uniqueNames(written []string, width int) (names, renamed []string) {
	names = make([]string, width)
	// uses counts the columns that have asked for each name. One that is written further right is reserved with 0.
	uses := make(map[string]int, width)
	for i, name := range written {
		names[i] = text.Compose(name)
		uses[names[i]] = 0
	}
	for i, name := range names {
		taken := uses[name] > 0
		if name == "" {
			name = "column " + strconv.Itoa(i+1)
			_, taken = uses[name]
		}
		unique := name
		for taken {
			uses[name] = max(uses[name], 1) + 1
			unique = name + " (" + strconv.Itoa(uses[name]) + ")"
			_, taken = uses[unique]
		}
		if unique != name {
			renamed = append(renamed, unique)
		}
		names[i] = unique
		uses[unique] = 1
	}
	return names, renamed
}

func encodingError(line int) error {
	return fault.New("encoding", "Line %s is not valid UTF-8, so the file is probably in another encoding. "+
		"Set encoding to its name, such as windows-1252 or windows-1251, or save the file as UTF-8.", fault.Number(line))
}
