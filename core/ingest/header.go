package ingest

import (
	"slices"
	"strconv"

	"importances/core/cell"
)

// The numbers below are judgements. Each asks for enough that a row of data is unlikely to pass by chance.
const (
	// Whole numbers from firstYear to lastYear, in steps of at most maxYearStep (a census), may be names of columns.
	firstYear   = 1800
	lastYear    = 2200
	maxYearStep = 10
	// minPositions is the shortest run of 0, 1, 2 that names columns. Two will do after an unnamed index.
	minPositions = 3
	// minTellingColumns is how many numeric columns must show a row to be years, dates or units.
	minTellingColumns = 2
	// minRowsToCompare is how many rows of data must lie below row names or units for those to be recognised.
	minRowsToCompare = 2
)

// isHeader reports whether the table's first row holds names.
func (s *headSearch) isHeader(start int) bool {
	if len(s.numeric) == 0 {
		return !s.mostlyRecurs(start)
	}
	if !s.isData(s.Rows[start]) {
		return true
	}
	// Names may themselves be numbers or dates, which shows only against the rows below.
	if start+1 >= len(s.Rows) || !s.IsFullWidth(s.Rows[start+1]) {
		return false
	}
	return s.isOnlySequence(start) || s.hasDatesAboveNumbers(start)
}

// hasDatesAboveNumbers reports whether a row has dates in several columns where the next has numbers.
func (s *headSearch) hasDatesAboveNumbers(at int) bool {
	dates := 0
	for _, column := range s.numeric {
		above := s.Rows[at].Cells[column]
		below := s.Rows[at+1].Cells[column]
		if cell.IsNumber(below) && !cell.IsNumber(above) && cell.IsDate(above) {
			dates++
		}
	}
	return dates >= minTellingColumns
}

// isOnlySequence reports whether a row is a sequence, and no row below it is.
func (s *headSearch) isOnlySequence(at int) bool {
	return s.isSequence(s.Rows[at]) && !slices.ContainsFunc(s.Rows[at+1:], s.isSequence)
}

// isSequence reports whether a row numbers the numeric columns, as in 0, 1, 2 or 2019, 2020.
func (s *headSearch) isSequence(row HeadRow) bool {
	if !s.IsFullWidth(row) {
		return false
	}
	var numbers []int
	for _, column := range s.numeric {
		if column >= leadingColumns || row.Cells[column] == "" {
			continue
		}
		number, err := strconv.Atoi(row.Cells[column])
		if err != nil {
			return false
		}
		numbers = append(numbers, number)
	}
	if len(numbers) < minTellingColumns {
		return false
	}
	if numbers[0] >= firstYear && numbers[len(numbers)-1] <= lastYear {
		return risesInSteps(numbers, maxYearStep)
	}
	longEnough := len(numbers) >= minPositions || row.Cells[0] == ""
	return longEnough && numbers[0] == 0 && risesInSteps(numbers, 1)
}

func risesInSteps(numbers []int, maxStep int) bool {
	for i := 1; i < len(numbers); i++ {
		step := numbers[i] - numbers[i-1]
		if step < 1 || step > maxStep {
			return false
		}
	}
	return true
}

// hasRowNames recognises R's habit of leaving the first column out of the header: every row has one cell more,
// starts with a name of its own, and does not just end in a separator.
func (s *headSearch) hasRowNames(header int) bool {
	rows := s.Rows[header+1:]
	if len(s.Rows[header].Cells) != s.Width-1 || len(rows) < minRowsToCompare {
		return false
	}
	seen := map[string]bool{}
	usesLastColumn := false
	previous := -1
	for _, row := range rows {
		name := row.Cells[0]
		if !s.IsFullWidth(row) || seen[name] {
			return false
		}
		seen[name] = true
		usesLastColumn = usesLastColumn || row.Cells[s.Width-1] != ""

		// Decimal commas in a comma-separated file also add a cell. A row's name is text, or a whole number that rises.
		if isNumberOrDate(name) {
			number, err := strconv.Atoi(name)
			if err != nil || number <= previous {
				return false
			}
			previous = number
		}
	}
	return usesLastColumn
}

// unitsLine gives the line of the row below the header if that holds units, or else 0. Such a row has no number,
// and has words where the table has numbers: in several columns, or in no other.
func (s *headSearch) unitsLine(header int) int {
	rowsBelow := len(s.Rows) - (header + 2)
	if rowsBelow < minRowsToCompare {
		return 0
	}
	row := s.Rows[header+1]
	if !s.IsFullWidth(row) {
		return 0
	}
	isValue := func(text string) bool { return isNumberOrDate(text) || s.options.isKept(text) }
	if slices.ContainsFunc(row.Cells, isValue) {
		return 0
	}
	words := s.presentAmongNumeric(row)
	if words >= minTellingColumns || words == row.Filled {
		return row.Line
	}
	return 0
}
