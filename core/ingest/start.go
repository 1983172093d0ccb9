package ingest

import (
	"slices"
	"strings"
)

// The table starts at its header. That is the fullest row of words above the first row of data, with any rows
// right above it that complete its names. Titles, comments and metadata lie above that.

// The numbers below are judgements from exports of spreadsheets, loggers and web services.
const (
	// detailCells is the size of an export detail above a table: a name and its value, as in "Rows,120".
	detailCells = 2
	// maxMetadataRows is how many rows of values a block of metadata may have below names of its own.
	maxMetadataRows = 2
	// maxPreambleRows bounds the search for a table below what might itself be the table.
	maxPreambleRows = 40
)

// findStart gives the table's first row.
func (s *headSearch) findStart() int {
	firstData := s.nextData(0)
	if firstData < 0 {
		return s.withGroupsAbove(s.startOfTextTable())
	}
	firstData = s.dataBelowMetadata(firstData)
	if names := s.bestNamesAbove(firstData); names >= 0 {
		return s.withGroupsAbove(names)
	}
	// A header that the rows do not fit is still the header, so that the user hears of the misfit.
	if firstData > 0 && !s.isSetOff(firstData) {
		if above := s.Rows[firstData-1]; above.Filled > 1 && !above.IsComment() {
			return firstData - 1
		}
	}
	return firstData
}

// nextData gives the first row from a given one that has numbers, and nothing else, where the table has. It gives
// -1 if there is none.
func (s *headSearch) nextData(from int) int {
	if !s.hasNumbers {
		return -1
	}
	for at := from; at < len(s.Rows); at++ {
		if !s.IsFullWidth(s.Rows[at]) || s.isRemark(at) && s.Rows[at].Filled < s.usedWidth {
			continue
		}
		if f := s.fitOf(at); f.numbers > 0 && f.words+f.unclear == 0 && !f.numbered {
			return at
		}
	}
	return -1
}

// isRemark reports whether a row is written like a comment, a "Key:" or a sentence, as a typical row is not.
func (s *headSearch) isRemark(at int) bool {
	row := s.Rows[at]
	isComment := row.IsComment() && !s.dataAreComments
	isSentence := row.Prose && !s.dataAreProse
	return isComment || isSentence || strings.HasSuffix(row.Cells[0], ":")
}

// dataBelowMetadata looks past metadata that pass for data: names with their values beside them, or a row or two
// of values below names of their own. If new names follow, the data start below those.
func (s *headSearch) dataBelowMetadata(firstData int) int {
	widestAbove := s.Rows[firstData].Filled
	for at := firstData + 1; at+1 < min(len(s.Rows), maxPreambleRows); at++ {
		row := s.Rows[at]
		rowsAbove := at - firstData
		if widestAbove > detailCells && rowsAbove > maxMetadataRows {
			break
		}
		widerThanDetails := widestAbove <= detailCells && row.Filled > detailCells
		belowPair := firstData > 0 && rowsAbove == 1 && s.fitOf(at).differentWords > detailCells
		if (s.isSetOff(at) || widerThanDetails || belowPair) && s.isNewNames(at) {
			return max(firstData, s.nextData(at+1))
		}
		widestAbove = max(widestAbove, row.Filled)
	}
	return firstData
}

// isNewNames reports whether a row names every column but perhaps one, and is no copy of a row above it.
func (s *headSearch) isNewNames(at int) bool {
	row := s.Rows[at]
	if !s.IsFullWidth(row) || row.Filled < s.usedWidth-1 || slices.ContainsFunc(s.Rows[:at], row.equals) {
		return false
	}
	leavesNumbersUnnamed := slices.ContainsFunc(s.profiles, func(p profile) bool {
		return p.isNumeric() && !s.options.isPresent(row.Cells[p.column])
	})
	f := s.fitOf(at)
	return !leavesNumbersUnnamed && f.numbers+f.labels == 0 && f.words > 0
}

// bestNamesAbove gives the row above the data that is most like their names, or -1.
func (s *headSearch) bestNamesAbove(firstData int) int {
	best := -1
	// apart is set once a blank line or a row of values lies below the best row so far.
	apart := false
	for at := range firstData {
		apart = apart || at > 0 && s.isSetOff(at)
		if s.couldBeNames(at) && (best < 0 || s.isBetterNames(at, best, apart)) {
			best = at
			apart = false
		} else if s.Rows[at].HasNumber() {
			apart = true
		}
	}
	return best
}

// couldBeNames reports whether a row is more than a title or a sentence in a comment. The first column may lack a name.
func (s *headSearch) couldBeNames(at int) bool {
	row := s.Rows[at]
	wideEnough := len(row.Cells) >= s.usedWidth-1 || row.Filled > detailCells
	halfFilled := 2*row.Filled >= s.usedWidth
	namesSecondOfTwo := s.usedWidth == 2 && row.Cells[0] == ""
	moreThanTitle := row.Filled > 1 || s.usedWidth == 1 || namesSecondOfTwo
	isSentence := row.IsComment() && row.Prose && !s.dataAreProse
	return wideEnough && halfFilled && moreThanTitle && !isSentence
}

// isBetterNames compares a row with the best above it. A row as wide as the table wins, and then the fuller.
// Of equals the first holds the names, unless it is a remark, has values, or stands apart.
func (s *headSearch) isBetterNames(at, best int, apart bool) bool {
	row, rival := s.Rows[at], s.Rows[best]
	if s.mayStandBelowNames(at, best) {
		reachesFurther := min(len(row.written()), s.usedWidth) > len(rival.written())
		return reachesFurther && s.namedColumns(row) > s.namedColumns(rival)
	}
	if s.spansTable(row) != s.spansTable(rival) {
		return s.spansTable(row)
	}
	if s.namedColumns(row) != s.namedColumns(rival) {
		return s.namedColumns(row) > s.namedColumns(rival)
	}
	rivalHasValues := s.fitOf(best).numbers > 0 && !s.fitOf(best).numbered
	return apart || s.isRemark(best) || rivalHasValues
}

// mayStandBelowNames reports whether a row is as likely to be units, or data with a stray word, as to be names.
func (s *headSearch) mayStandBelowNames(at, names int) bool {
	f := s.fitOf(at)
	hasValues := f.numbers > f.ticks || f.labels > 0 && f.labels >= f.words || f.unclear > f.words
	belowUnnamedIndex := s.Rows[names].Cells[0] == "" && s.Rows[names].Filled > 1
	hasUnits := 2*f.units > f.words || f.units >= minSigns
	return hasValues || hasUnits || belowUnnamedIndex && f.differentWords < minSigns
}

// spansTable reports whether a row is as wide as the table, with or without the empty columns at its end.
func (s *headSearch) spansTable(row HeadRow) bool {
	return s.IsFullWidth(row) || len(row.written()) == s.usedWidth
}

// namedColumns counts the cells that a row fills above the table's data.
func (s *headSearch) namedColumns(row HeadRow) int {
	return NewHeadRow(row.Line, row.Cells[:min(len(row.Cells), s.usedWidth)]).Filled
}

// withGroupsAbove moves the start up over the rows that group the columns, for as long as the header gains by them.
func (s *headSearch) withGroupsAbove(start int) int {
	for start > 0 && !s.isSetOff(start) && s.couldBeGroups(start-1) {
		without, with := s.headerAt(start), s.headerAt(start-1)
		namesMore := countDifferent(with.names) > countDifferent(without.names)
		if with.end < without.end || with.end == without.end && !namesMore {
			break
		}
		start--
	}
	return start
}

// couldBeGroups reports whether a row is laid out over the columns, unlike a title, a remark or an export detail.
func (s *headSearch) couldBeGroups(at int) bool {
	row := s.Rows[at]
	isTitle := len(row.written()) == 1
	hasValues := row.HasNumber() && !s.fitOf(at).numbered
	return s.spansTable(row) && !isTitle && !hasValues && !s.isRemark(at)
}

// startOfTextTable finds the names where no numbers show which rows are data: in the first row that is no title.
func (s *headSearch) startOfTextTable() int {
	start := s.namesBelowPreamble()
	for at, row := range s.Rows {
		lacksOneName := len(row.Cells) == s.usedWidth-1 && row.Filled > detailCells && !s.isRemark(at)
		if s.couldBeNames(at) && (len(row.Cells) >= s.usedWidth || lacksOneName) && !s.isTitleOfText(at) {
			return max(start, at)
		}
	}
	return start
}

// isTitleOfText reports whether a row above a table of text is a comment, or is cut off from it by a blank line.
func (s *headSearch) isTitleOfText(at int) bool {
	if at+2 >= len(s.Rows) {
		return false
	}
	row := s.Rows[at]
	if s.isSetOff(at+1) && !s.isSetOff(at+2) && row.Filled < s.Rows[at+1].Filled {
		return true
	}
	// "# made today" is a comment, where "#id" is a name. It is a name too if the next row is already data.
	return strings.HasPrefix(row.Cells[0], "# ") && s.isRemark(at) && !s.mostlyRecurs(at+1)
}

// namesBelowPreamble finds names that a blank line sets off in a table of text, or gives 0. No cell down to
// those names recurs, and most cells of the row below them do.
func (s *headSearch) namesBelowPreamble() int {
	for at := 0; at+1 < min(len(s.Rows), maxPreambleRows) && s.recurringCells(at) == 0; at++ {
		startsBlock := at > 0 && s.isSetOff(at) && !s.isSetOff(at+1)
		if startsBlock && s.Rows[at].Filled >= s.usedWidth && s.mostlyRecurs(at+1) {
			return at
		}
	}
	return 0
}
