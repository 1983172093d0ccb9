package ingest

import (
	"slices"
	"strings"
)

// The numbers below are judgements from exports of spreadsheets and web services.
const (
	// detailCells is the size of an export detail above a table: a name and its value, as in "Rows,120".
	detailCells = 2
	// maxPreambleRows bounds the search for a table below what might itself be the table.
	maxPreambleRows = 20
)

// headSearch looks for the table in a head. Rows are named by their place in the head.
type headSearch struct {
	*Head
	options *Options
	// numeric lists the columns in which a word sets a row apart from the data.
	numeric []int
	// mostFilled is the most cells that any row fills, up to the table's width.
	mostFilled int
}

func newHeadSearch(head *Head, options *Options) *headSearch {
	s := &headSearch{Head: head, options: options, numeric: head.NumericColumns()}
	for _, row := range head.Rows {
		s.mostFilled = max(s.mostFilled, min(row.Filled, head.Width))
	}
	return s
}

// findStart gives the table's first row, passing over titles, comments and export details.
func (s *headSearch) findStart() int {
	firstData := slices.IndexFunc(s.Rows, s.isData)
	if firstData < 0 {
		return s.startOfTextTable()
	}
	if s.Width == detailCells || s.Rows[firstData].Filled <= detailCells {
		firstData = s.dataBelowDetails(firstData)
	}
	best := s.bestHeaderAbove(firstData)
	if best >= 0 {
		return best
	}
	if firstData > 0 {
		// A header that the rows do not fit is still the header, so that the user hears of the misfit.
		above := s.Rows[firstData-1]
		if above.Filled > 1 && !above.IsComment() && s.Rows[firstData].follows(above) {
			return firstData - 1
		}
	}
	return firstData
}

// isData reports whether a row has no word, and some value, where the table has numbers.
func (s *headSearch) isData(row HeadRow) bool {
	if !s.IsFullWidth(row) {
		return false
	}
	if row.IsComment() && row.Filled < s.Width {
		return false
	}
	hasNumber := false
	for _, column := range s.numeric {
		text := row.Cells[column]
		if isNumberOrDate(text) {
			hasNumber = true
		} else if s.options.isPresent(text) {
			return false
		}
	}
	return hasNumber
}

// dataBelowDetails looks past export details that pass for data. If a row of names follows them, after a blank
// line or with more cells than a detail has, the data start below that.
func (s *headSearch) dataBelowDetails(firstData int) int {
	for i := firstData + 1; i+1 < min(len(s.Rows), maxPreambleRows); i++ {
		row := s.Rows[i]
		standsOut := !row.follows(s.Rows[i-1]) || row.Filled > detailCells
		repeatsTop := slices.Equal(row.Cells, s.Rows[0].Cells)
		if !standsOut || repeatsTop {
			continue
		}
		if s.isAllNames(row) && s.isData(s.Rows[i+1]) {
			return i + 1
		}
	}
	return firstData
}

// isAllNames reports whether a row has only words, and one for each column but perhaps one that is not numeric.
func (s *headSearch) isAllNames(row HeadRow) bool {
	if !s.IsFullWidth(row) || row.Filled < s.Width-1 {
		return false
	}
	return !slices.ContainsFunc(row.Cells, isNumberOrDate) && s.presentAmongNumeric(row) == len(s.numeric)
}

// presentAmongNumeric counts the numeric columns in which a row of full width has something other than "missing".
func (s *headSearch) presentAmongNumeric(row HeadRow) int {
	present := 0
	for _, column := range s.numeric {
		if s.options.isPresent(row.Cells[column]) {
			present++
		}
	}
	return present
}

// bestHeaderAbove gives the row above the data that is most like a header, or -1.
func (s *headSearch) bestHeaderAbove(firstData int) int {
	best := -1
	for i, row := range s.Rows[:firstData] {
		if !s.couldBeHeader(row) || s.isProseTitle(i, firstData) {
			continue
		}
		if best < 0 || s.isBetterHeader(row, s.Rows[best]) {
			best = i
		}
	}
	return best
}

// couldBeHeader reports whether a row fills enough cells for a header. The first column may lack a name.
func (s *headSearch) couldBeHeader(row HeadRow) bool {
	wideEnough := len(row.Cells) >= s.Width-1 || row.Filled > detailCells
	halfFilled := 2*row.Filled >= s.mostFilled
	namesSecondOfTwo := s.Width == 2 && row.Cells[0] == ""
	moreThanTitle := row.Filled > 1 || s.mostFilled == 1 || namesSecondOfTwo
	return wideEnough && halfFilled && moreThanTitle
}

// isProseTitle reports whether a row is prose, above data that are not, and is either a comment or no better as
// a header than the row below it.
func (s *headSearch) isProseTitle(at, firstData int) bool {
	row := s.Rows[at]
	if !row.Prose || s.Rows[firstData].Prose {
		return false
	}
	if row.IsComment() {
		return true
	}
	next := s.Rows[at+1]
	return at+1 < firstData && s.couldBeHeader(next) && s.headerScore(next) >= s.headerScore(row)
}

// isBetterHeader compares a row with the best above it. Of equals, the first is the header and the second its
// units, unless they are apart or the first is a remark.
func (s *headSearch) isBetterHeader(row, best HeadRow) bool {
	if s.headerScore(row) != s.headerScore(best) {
		return s.headerScore(row) > s.headerScore(best)
	}
	bestIsRemark := best.IsComment() || strings.HasSuffix(best.Cells[0], ":")
	return !row.follows(best) || bestIsRemark
}

// headerScore ranks the candidates for the header: those of the table's width first, and then the fullest.
func (s *headSearch) headerScore(row HeadRow) int {
	if s.IsFullWidth(row) {
		return s.Width + row.Filled
	}
	return min(row.Filled, s.Width)
}

// startOfTextTable is findStart where no numbers show which rows are data: the first row that is no title.
func (s *headSearch) startOfTextTable() int {
	start := s.headerBelowPreamble()
	for i, row := range s.Rows {
		if s.couldBeHeader(row) && len(row.Cells) >= s.Width && !s.isTitleOfText(i) {
			return max(start, i)
		}
	}
	return start
}

// isTitleOfText reports whether a row above a table of text is a comment, or is cut off from it by a blank line.
func (s *headSearch) isTitleOfText(at int) bool {
	if at+2 >= len(s.Rows) {
		return false
	}
	row, next, afterNext := s.Rows[at], s.Rows[at+1], s.Rows[at+2]
	cutOff := !next.follows(row) && afterNext.follows(next)
	if cutOff && row.Filled < next.Filled {
		return true
	}
	// "# made today" is a comment, where "#id" is a name. It is a name too if the next row is already data.
	return strings.HasPrefix(row.Cells[0], "# ") && !s.mostlyRecurs(at+1)
}

// headerBelowPreamble finds a header that a blank line sets off in a table of text, or gives 0. No cell down to
// that header occurs again in its column, and most cells of the row below it do.
func (s *headSearch) headerBelowPreamble() int {
	for i := 0; i+1 < min(len(s.Rows), maxPreambleRows); i++ {
		if s.recurringCells(i) > 0 {
			break
		}
		row := s.Rows[i]
		startsBlock := i > 0 && !row.follows(s.Rows[i-1]) && s.Rows[i+1].follows(row)
		if startsBlock && row.Filled == s.Width && s.mostlyRecurs(i+1) {
			return i
		}
	}
	return 0
}

// mostlyRecurs reports whether most of a row's cells occur again in their columns, as labels do and names do not.
func (s *headSearch) mostlyRecurs(at int) bool {
	return 2*s.recurringCells(at) > min(len(s.Rows[at].Cells), leadingColumns)
}

// recurringCells counts the cells of a row that occur again below it in their columns.
func (s *headSearch) recurringCells(at int) int {
	cells := s.Rows[at].Cells
	recurring := 0
	for column, text := range cells[:min(len(cells), leadingColumns)] {
		hasText := func(row HeadRow) bool { return column < len(row.Cells) && row.Cells[column] == text }
		if text != "" && slices.ContainsFunc(s.Rows[at+1:], hasText) {
			recurring++
		}
	}
	return recurring
}
