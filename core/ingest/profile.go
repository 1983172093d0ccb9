package ingest

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"importances/core/cell"
)

// Every decision about the top of a table rests on one question: do a row's cells fit their columns? This file
// answers it. The numbers below are judgements, each high enough that a row of data is unlikely to pass by chance.
const (
	// A word stands out in a column of numbers if at most one typical cell in wordOneIn is a word.
	wordOneIn = 10
	// A new label stands out in a column with at least minLabelsSeen typical cells, which repeat each other.
	minLabelsSeen = 4
	// Up to one row in copyOneIn may be a copy of the header, where files were joined.
	copyOneIn = 5
	// Whole numbers from firstYear to lastYear, in steps of at most maxYearStep (a census), may be names of columns.
	firstYear   = 1800
	lastYear    = 2200
	maxYearStep = 10
	// minYears and minPositions are the shortest runs of years, and of 0, 1, 2, that name columns.
	minYears     = 2
	minPositions = 3
)

// profile is what the typical rows hold in one column.
type profile struct {
	column                         int
	numbers, dates, words, missing int
	// texts holds the different cells, and stems those without their digits.
	texts, stems map[string]bool
}

func newProfile(rows []HeadRow, column int, options *Options) profile {
	p := profile{column: column, texts: map[string]bool{}, stems: map[string]bool{}}
	for _, row := range rows {
		text := row.Cells[column]
		switch {
		case !options.isPresent(text):
			p.missing++
			continue
		case cell.IsNumber(text):
			p.numbers++
		case cell.IsDate(text):
			p.dates++
		default:
			p.words++
		}
		p.texts[text] = true
		p.stems[stem(text)] = true
	}
	return p
}

func (p *profile) isNumeric() bool { return p.numbers+p.dates > p.words }
func (p *profile) isPurelyNumeric() bool {
	return p.isNumeric() && wordOneIn*p.words <= p.numbers+p.dates
}
func (p *profile) hasFewLabels() bool { return p.words >= minLabelsSeen && 2*len(p.texts) <= p.words }

// isTick reports whether a text is the column's only value, as where a survey's option is either chosen or blank.
func (p *profile) isTick(text string) bool {
	return len(p.texts) == 1 && p.texts[text] && p.missing > 0
}

// stem is a text without the characters of a plain number: "$" for $1,200.50, and "s" for s12.
func stem(text string) string {
	return strings.Map(func(r rune) rune {
		if isDigit(r) || strings.ContainsRune(".,+- ", r) {
			return -1
		}
		return r
	}, text)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// fit counts the cells of a row by how they suit their columns.
type fit struct {
	// These speak for data: numbers or dates among their like, of which some are ticks or have a fraction; and
	// labels that occur again, or are numbered like the column's others.
	numbers, ticks, fractions, labels int
	// These speak for a header: words among numbers, of which some are units; and new labels among few, of which
	// some are questions.
	words, differentWords, units, newLabels, questions int
	// unclear cells stand among numbers, and may be values or names: <5, 18-25, 100m.
	unclear int
	// numbered is set if the numbers only count the columns: 0, 1, 2 or 2019, 2020.
	numbered bool
}

// headSearch looks for the table in a head. Rows are named by their place in the head.
type headSearch struct {
	*Head
	options  *Options
	profiles []profile
	// dataAreProse and dataAreComments are set if most typical rows are written like those.
	dataAreProse, dataAreComments bool
	// usedWidth is the table's width without the empty columns at its end.
	usedWidth int
	// hasNumbers is set if any column is numeric, and hasPureNumbers if any is purely so.
	hasNumbers, hasPureNumbers bool
	doubleSpaced               bool
	// fits holds the answers of fitOf.
	fits map[int]fit
}

func newHeadSearch(head *Head, options *Options) *headSearch {
	s := &headSearch{Head: head, options: options, doubleSpaced: head.isDoubleSpaced(), fits: map[int]fit{}}
	rows := head.typical()
	for _, row := range rows {
		s.usedWidth = max(s.usedWidth, len(row.written()))
	}
	s.dataAreProse = mostAre(rows, func(row HeadRow) bool { return row.Prose })
	s.dataAreComments = mostAre(rows, HeadRow.IsComment)
	for column := range head.Width {
		if column >= leadingColumns && column < head.Width-trailingColumns {
			continue
		}
		p := newProfile(rows, column, options)
		s.hasNumbers = s.hasNumbers || p.isNumeric()
		s.hasPureNumbers = s.hasPureNumbers || p.isPurelyNumeric()
		s.profiles = append(s.profiles, p)
	}
	return s
}

func mostAre(rows []HeadRow, test func(HeadRow) bool) bool {
	others := slices.DeleteFunc(slices.Clone(rows), test)
	return 2*len(others) < len(rows)
}

// HasNumericColumn reports whether any column mostly holds numbers or dates.
func (h *Head) HasNumericColumn() bool { return newHeadSearch(h, &Options{}).hasNumbers }

// isSetOff reports whether a blank line parts a row from the one before it.
func (s *headSearch) isSetOff(at int) bool {
	if s.doubleSpaced {
		return s.blankLinesAbove(at) > 1
	}
	return s.blankLinesAbove(at) > 0
}

// fitOf compares a row with the typical ones.
func (s *headSearch) fitOf(at int) fit {
	f, known := s.fits[at]
	if known {
		return f
	}
	words := map[string]bool{}
	for i := range s.profiles {
		p := &s.profiles[i]
		text := s.Rows[at].cellAt(p.column)
		if !s.options.isPresent(text) {
			continue
		}
		if !p.isNumeric() {
			s.fitLabel(&f, p, at)
		} else if s.fitNumber(&f, p, at) {
			words[text] = true
		}
	}
	f.differentWords = len(words)
	f.numbered = s.isSequence(s.Rows[at]) && !slices.ContainsFunc(s.Rows[at+1:], func(row HeadRow) bool {
		return s.isSequence(row) && !row.equals(s.Rows[at])
	})
	s.fits[at] = f
	return f
}

// fitLabel counts a cell of a column that is not numeric.
func (s *headSearch) fitLabel(f *fit, p *profile, at int) {
	text := s.Rows[at].Cells[p.column]
	recurs := s.recurs(at, p.column)
	numberedAlike := strings.ContainsFunc(text, isDigit) && len(p.stems) == 1 && p.stems[stem(text)]
	switch {
	case len(p.texts) > 1 && (recurs || numberedAlike):
		f.labels++
	case !recurs && p.hasFewLabels():
		f.newLabels++
		if strings.HasSuffix(text, "?") || strings.HasPrefix(text, `{"`) { // Qualtrics gives each question's id in JSON
			f.questions++
		}
	}
}

// fitNumber counts a cell of a numeric column, and reports whether it is a word that stands out.
func (s *headSearch) fitNumber(f *fit, p *profile, at int) (isWord bool) {
	text := s.Rows[at].Cells[p.column]
	isNumber := cell.IsNumber(text)
	isDate := !isNumber && cell.IsDate(text)
	writtenAlike := !mayBeName(text) || stem(text) != "" && p.stems[stem(text)]
	switch {
	case isNumber && p.numbers > 0 && writtenAlike, isDate && p.dates > 0:
		f.numbers++
		if p.isTick(text) {
			f.ticks++
		}
		if isNumber && strings.ContainsAny(text, ".,") {
			f.fractions++
		}
	case s.recurs(at, p.column):
		f.labels++
	case !isDate && (isNumber || startsLikeNumber(text)):
		f.unclear++
	case p.isPurelyNumeric() || !s.hasPureNumbers:
		f.words++
		if isUnit(text) {
			f.units++
		}
		return true
	}
	return false
}

// mayBeName reports whether a number is written as names are too: with letters, as a limit, or as a range.
func mayBeName(number string) bool {
	if _, err := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64); err == nil {
		return false
	}
	hasSign := strings.ContainsAny(number, "<>≤≥") || strings.ContainsAny(strings.TrimLeft(number, "-($"), "-–+")
	return hasSign || strings.ContainsFunc(number, unicode.IsLetter)
}

// startsLikeNumber reports whether a digit comes first, after any sign such as < or #.
func startsLikeNumber(text string) bool {
	return strings.IndexFunc(strings.TrimLeft(text, "<>=≤≥~# "), isDigit) == 0
}

// commonUnits are in lower case, with the types that may stand in their place. Single letters are left out,
// since they are as often names.
var commonUnits = strings.Fields("mm cm km ft mi m2 m3 mg kg lb lbs oz ml ms sec min hr hrs yr yrs years days " +
	"pa hpa kpa mbar bar psi mv ma kw kwh mw hz ppm ppb db deg degc degf mph rpm bpm mmhg usd eur gbp " +
	"grams metres meters seconds percent int integer float double numeric")

// isUnit reports whether a text is plainly a unit: in brackets, a common one, or made of such signs as °C and m/s are.
func isUnit(text string) bool {
	const longestSymbol = len("mmol/mol")
	inBrackets := strings.ContainsAny(text[:1], "([") && strings.ContainsAny(text[len(text)-1:], ")]")
	isShort := len(text) <= longestSymbol && !strings.Contains(text, " ")
	isSymbol := isShort && strings.ContainsAny(text, "°%/²³µ$€£")
	return inBrackets || isSymbol || slices.Contains(commonUnits, strings.ToLower(text))
}

// recurs reports whether a cell occurs again below in its column. A few copies of the whole row do not count,
// since a header is repeated where files were joined.
func (s *headSearch) recurs(at, column int) bool {
	row := s.Rows[at]
	copies := 0
	for _, below := range s.Rows[at+1:] {
		if below.cellAt(column) != row.Cells[column] {
			continue
		}
		if !below.equals(row) {
			return true
		}
		copies++
	}
	return !s.hasNumbers && copyOneIn*copies > len(s.Rows[at+1:])
}

// recurringCells counts the cells of a row that recur.
func (s *headSearch) recurringCells(at int) int {
	cells := s.Rows[at].Cells
	recurring := 0
	for column, text := range cells[:min(len(cells), leadingColumns)] {
		if text != "" && s.recurs(at, column) {
			recurring++
		}
	}
	return recurring
}

// mostlyRecurs reports whether most of a row's cells recur, as labels do and names do not.
func (s *headSearch) mostlyRecurs(at int) bool {
	return 2*s.recurringCells(at) > min(len(s.Rows[at].written()), leadingColumns)
}

// isSequence reports whether a row's numbers count the numeric columns, as in 0, 1, 2 or 2019, 2020.
func (s *headSearch) isSequence(row HeadRow) bool {
	var numbers []int
	for i := range s.profiles[:min(len(s.profiles), leadingColumns)] {
		p := &s.profiles[i]
		text := row.cellAt(p.column)
		if !p.isNumeric() || !startsLikeNumber(text) {
			continue
		}
		number, err := strconv.Atoi(text)
		if err != nil {
			return false
		}
		numbers = append(numbers, number)
	}
	if len(numbers) < minYears {
		return false
	}
	if slices.Min(numbers) >= firstYear && slices.Max(numbers) <= lastYear {
		return slices.Min(numbers) < slices.Max(numbers) && stepsAreWithin(numbers, -maxYearStep, maxYearStep)
	}
	longEnough := len(numbers) >= minPositions || row.Cells[0] == "" // two will do after an unnamed index
	return longEnough && numbers[0] == 0 && stepsAreWithin(numbers, 1, 1)
}

func stepsAreWithin(numbers []int, least, most int) bool {
	for i := 1; i < len(numbers); i++ {
		if step := numbers[i] - numbers[i-1]; step < least || step > most {
			return false
		}
	}
	return true
}
