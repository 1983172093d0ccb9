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
	// usualWidth is the number of cells that most rows have.
	usualWidth int
	// spareCellsInDoubt is the most empty cells at the end of a long row that leave open whether it is shifted.
	spareCellsInDoubt int
	// lowerHeader is the header's rows after its first, and headerEnd the line on which the last of them starts.
	lowerHeader []HeadRow
	headerEnd   int
	// headerMayRepeat is set if a row that equals the header cannot be data, and namesHaveNumbers if it has numbers.
	headerMayRepeat, namesHaveNumbers bool
	// blanksEndTable is set if a blank line may stand between the table and its footer.
	blanksEndTable bool
	// keyColumns have a number or a date in every typical row.
	keyColumns []int
	// rowsLookLikeComments is set if the data start with the sign for a comment.
	rowsLookLikeComments bool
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
	// minRepeatedHeaderWidth is the fewest names that no row of labels equals by chance. It is a judgement.
	minRepeatedHeaderWidth = 3
)

// findLayout works out the layout from the first rows, as far as the options leave it open. Once the table's start
// is known, the rest follows from the rows below that alone. So a report's settings give the same table again.
func findLayout(rows Rows, options *Options) (*layout, error) {
	head, err := rows.Head(options.Skip)
	if err != nil {
		return nil, err
	}
	if head.Declared {
		return declaredLayout(head)
	}
	search := newHeadSearch(head, options)
	if options.Skip != nil {
		return layoutFromTop(search)
	}
	start := search.findStart()
	if start == 0 && !head.SkippedTitle {
		return layoutFromTop(search)
	}

	line := head.Rows[start].Line
	head, err = rows.Head(new(line - 1))
	if err != nil {
		return nil, err
	}
	l, err := layoutFromTop(newHeadSearch(head, options))
	if err != nil {
		return nil, err
	}
	note := table.Notef("skipped-lines", nil, "The table starts on line %s; what is above it was skipped. "+
		"If that is wrong, say how many lines to skip.", fault.Number(line))
	l.notes = append(l.notes, note.WithRemedy(table.ChooseRemedy("skip")))
	return l, nil
}

// newLayout is the layout of a table without a header that starts at the top of a head.
func newLayout(head *Head) *layout {
	return &layout{
		delimiter:   head.Delimiter,
		skip:        head.Rows[0].Line - 1,
		minWidth:    head.Width,
		usualWidth:  head.Width,
		decimalMark: '.',
	}
}

// declaredLayout is the layout of a format that leaves nothing to guess.
func declaredLayout(head *Head) (*layout, error) {
	l := newLayout(head)
	l.hasHeader = true
	l.writtenNames = head.Rows[0].Cells
	return l, l.nameColumns()
}

// layoutFromTop gives the layout of a table that starts at the first row of the head.
func layoutFromTop(s *headSearch) (*layout, error) {
	l := newLayout(s.Head)
	l.decimalMark = guessDecimalMark(s.Head, s.options)
	l.blanksEndTable = !s.doubleSpaced
	l.rowsLookLikeComments = s.dataAreComments
	for _, p := range s.profiles {
		if p.isPurelyNumeric() && p.missing == 0 {
			l.keyColumns = append(l.keyColumns, p.column)
		}
	}
	if s.options.Header != nil {
		l.hasHeader = *s.options.Header
	} else {
		l.hasHeader = s.isHeader()
	}

	data := s.Rows
	if l.hasHeader {
		data = l.readHeader(s)
		l.fitHeader(s, data)
	} else if s.options.Header == nil {
		note := table.Notef("no-header", nil,
			"The first row looks like data, so the columns are numbered. If it holds their names, say that it is the header.")
		l.notes = append(l.notes, note.WithRemedy(table.ChooseRemedy("header")))
	}
	l.spareCellsInDoubt = s.spareCellsInDoubt(data)
	return l, l.nameColumns()
}

// readHeader takes the names from the top of the head, and gives the rows below the header.
func (l *layout) readHeader(s *headSearch) []HeadRow {
	h := s.headerAt(0)
	l.writtenNames = h.names
	l.lowerHeader = s.Rows[1:h.end]
	l.headerEnd = s.Rows[h.end-1].Line

	top := s.Rows[0].written()
	hasWord := slices.ContainsFunc(top, func(name string) bool { return name != "" && !isNumberOrDate(name) })
	unlikeLabels := s.hasNumbers || len(top) >= minRepeatedHeaderWidth || len(top) > 1 && s.recurringCells(0) == 0
	l.headerMayRepeat = hasWord && unlikeLabels
	l.namesHaveNumbers = l.headerMayRepeat && slices.ContainsFunc(top, cell.IsNumber)
	return s.Rows[h.end:]
}

// nameColumns gives each column a name of its own.
func (l *layout) nameColumns() error {
	for _, name := range l.writtenNames {
		if !utf8.ValidString(name) {
			return encodingError(l.skip + 1)
		}
	}
	names, renamed := uniqueNames(l.writtenNames, max(len(l.writtenNames), l.minWidth))
	l.names = names
	if renamed != nil {
		l.notes = append(l.notes, table.Notef("renamed", renamed,
			"Some names occur more than once, so the later columns are called %s.", fault.List(renamed, listedColumns)))
	}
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
	for _, row := range head.Rows[len(head.Rows)/2:] {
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
