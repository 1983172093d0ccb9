package ingest

import (
	"slices"
	"strings"

	"importances/core/cell"
)

// A header is a row of names, and the rows below it in which no cell fits its column: units, questions, options.
// The names come from its first row. Where that leaves some empty or repeated, the other rows complete them.

// The numbers below are judgements. Each asks for enough that a row of data is unlikely to pass by chance.
const (
	// minSigns is how many signs of a header a row must show. One alone may be a stray word in a row of data.
	minSigns = 2
	// minRowsToCompare is how many rows of data must lie below row names or units for those to be recognised.
	minRowsToCompare = 2
	// maxHeaderRows is the most rows that a header has.
	maxHeaderRows = 8
)

// header is the rows of a head from some row up to end, and the names that they give.
type header struct {
	end   int
	names []string
}

// isHeader reports whether the table's first row holds names.
func (s *headSearch) isHeader() bool {
	if !s.hasNumbers {
		return !s.mostlyRecurs(0)
	}
	f := s.fitOf(0)
	misfits := f.words + f.unclear
	switch {
	case !s.IsFullWidth(s.Rows[0]) || f.numbered:
		return true
	case misfits == 0:
		return f.numbers+f.labels == 0
	case f.numbers == 0 || f.numbers+f.labels <= misfits:
		return true
	}
	// Names may be numbers too, such as wavelengths. Unlike data, those are whole or in order, and beside no label.
	return f.labels == 0 && (f.fractions == 0 || numbersRise(s.Rows[0].Cells))
}

// numbersRise reports whether the numbers among some cells are in rising order.
func numbersRise(cells []string) bool {
	var values []float64
	for _, text := range cells {
		if number, ok := cell.ParseNumber(text); ok {
			values = append(values, number.Value)
		}
	}
	return slices.IsSorted(values)
}

// headerAt gives the header that starts at a row.
func (s *headSearch) headerAt(start int) header {
	top := s.Rows[start].Cells
	incomplete := s.lacksNames(top)
	end := start + 1
	limit := min(start+maxHeaderRows, len(s.Rows)-minRowsToCompare)
	for end < limit && s.continuesHeader(end, incomplete, end-start) {
		end++
	}
	rows := s.Rows[start:end]
	names := slices.Clone(top)
	if incomplete && len(rows) > 1 {
		names = joinNames(rows)
	}
	// pandas gives the name of its index a row of its own, below a header of several rows.
	if lowest := rows[len(rows)-1].written(); len(rows) > 2 && len(lowest) == 1 {
		names[0] = lowest[0]
	}
	return header{end: end, names: names}
}

// lacksNames reports whether a row repeats a name, or leaves one out. The first column, an index, needs none.
func (s *headSearch) lacksNames(names []string) bool {
	names = names[:min(len(names), s.usedWidth)]
	if len(names) > 0 && names[0] == "" {
		names = names[1:]
	}
	return countDifferent(names) < len(names)
}

// countDifferent counts the different names, of which an empty cell is none.
func countDifferent(names []string) int {
	seen := make(map[string]bool, len(names)+1)
	seen[""] = true
	for _, name := range names {
		seen[name] = true
	}
	return len(seen) - 1
}

// continuesHeader reports whether a row belongs to the rows of header above it. Less is asked of it if their names
// are incomplete.
func (s *headSearch) continuesHeader(at int, incomplete bool, rowsAbove int) bool {
	row := s.Rows[at]
	isLoneRemark := len(row.Cells) == 1 && s.Width > 1
	if isLoneRemark || slices.ContainsFunc(row.Cells, s.options.isKept) || row.equals(s.Rows[at-rowsAbove]) {
		return false
	}
	if hasOnlyDashes(row) {
		return true // units, of which there are none, or a rule below the names
	}
	f := s.fitOf(at)
	values := f.numbers - f.ticks + f.labels
	if f.numbered && incomplete {
		return f.labels == 0
	}
	if values > 0 {
		return f.units >= minSigns && f.units > values // the unit of a ratio may be written as 1
	}
	namesIndex := incomplete && rowsAbove > 1 && len(row.written()) == 1
	if namesIndex || f.words == row.Filled {
		return true
	}

	// Rare labels beside a name or a remark are a row of data, unless something else points to a header.
	onlySomeNewLabels := f.words+f.unclear == 0 && f.newLabels < row.Filled && f.questions < minSigns
	if onlySomeNewLabels && !incomplete && row.Cells[0] != "" {
		return false
	}

	// A unit counts twice. New labels count half, since rare ones often come together, unless they are questions.
	signs := f.differentWords + f.units + f.questions + (f.newLabels+1)/2
	// Cells such as <5, and a word that is repeated, count only where something else already points to a header.
	belowEmptyCorner := s.Rows[at-1].Cells[0] == ""
	if incomplete && (belowEmptyCorner || row.Cells[0] == "") || f.newLabels >= minSigns {
		signs += f.unclear + f.words - f.differentWords
	}
	lacksKey := row.Cells[0] == "" && s.profiles[0].missing == 0
	if lacksKey && incomplete {
		return true
	}
	if lacksKey {
		signs++
	}
	return signs >= minSigns
}

func hasOnlyDashes(row HeadRow) bool {
	return !slices.ContainsFunc(row.Cells, func(text string) bool { return strings.Trim(text, "-–—=") != "" })
}

// joinNames makes names from several rows. A cell stands for the empty ones to its right, as a merged cell does.
// A name that several columns share takes on the cells below it, until it is their own.
func joinNames(rows []HeadRow) []string {
	names := make([]string, len(rows[0].Cells))
	for level, row := range rows {
		uses := map[string]int{}
		for _, name := range names {
			uses[name]++
		}
		above := slices.Clone(names)
		spanning := ""
		for column, name := range above {
			text := row.cellAt(column)
			namedBelow := slices.ContainsFunc(rows[level+1:], func(r HeadRow) bool { return r.cellAt(column) != "" })
			sameGroup := column > 0 && name == above[column-1]
			if text == "" && namedBelow && sameGroup {
				text = spanning
			}
			spanning = text
			if name == "" || uses[name] > 1 {
				names[column] = strings.TrimSpace(name + " " + text)
			}
		}
	}
	return names
}
