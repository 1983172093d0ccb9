package csv

import (
	"slices"
	"strconv"
	"strings"
)

// probed bounds the columns that are looked at to tell a header from data.
const probed = 200

func measured(cell string) bool {
	if _, ok := parseNumber(cell); ok {
		return true
	}
	_, ok := parseDate(cell)
	return ok
}

// numeric lists the columns that hold numbers or dates in the later half of the records: those that hold
// nothing else or, if there are none, those that mostly do.
func (t *trial) numeric() []int {
	var pure, mostly []int
	records := t.records[len(t.records)/2:]
	for column := range t.width {
		if column >= probed && column < t.width-probed/10 {
			continue
		}
		numbers, words := 0, 0
		for _, r := range records[:min(len(records), 12)] {
			switch {
			case len(r.cells) != t.width || absenceOf(new(Options), r.cells[column]) != present:
			case measured(r.cells[column]):
				numbers++
			default:
				words++
			}
		}
		if numbers > 0 && words == 0 {
			pure = append(pure, column)
		} else if numbers > words {
			mostly = append(mostly, column)
		}
	}
	if pure == nil {
		return mostly
	}
	return pure
}

// findHeader returns the record at which the table starts, and whether that holds names.
func (t *trial) findHeader(options *Options) (start int, header bool) {
	numeric := t.numeric()
	if options.Skip == nil {
		start = t.findStart(numeric, options)
	}
	if options.Header != nil {
		return start, *options.Header
	}
	top := t.records[start]
	if len(numeric) == 0 {
		return start, !t.recurs(start)
	}
	return start, !t.isData(top, numeric, options) || t.counts(start, numeric) || t.dated(start, numeric)
}

// findStart skips titles, comments and export details: lines above the data that are not its best header.
func (t *trial) findStart(numeric []int, options *Options) int {
	data := slices.IndexFunc(t.records, func(r record) bool { return t.isData(r, numeric, options) })
	if t.width == 2 || data >= 0 && t.records[data].filled <= 2 {
		data = t.afterDetails(data, numeric, options)
	}
	fullest := 0
	for _, r := range t.records {
		fullest = max(fullest, min(r.filled, t.width))
	}
	// A header fills most of a row, though a first column may lack a name.
	fits := func(r record) bool {
		return (len(r.cells) >= t.width-1 || r.filled > 2) && 2*r.filled >= fullest && (r.filled > 1 || fullest == 1 || t.width == 2 && r.cells[0] == "")
	}
	if data < 0 { // all text: the first line that is no title
		best := slices.IndexFunc(t.records, func(r record) bool { return fits(r) && len(r.cells) >= t.width && !t.titles(r) })
		return max(best, t.afterPreamble())
	}
	best := -1
	for i, r := range t.records[:data] {
		// A line of prose above rows that are not is a title, if it is a comment or the next line would do as well.
		replaceable := i+1 < data && fits(t.records[i+1]) && t.fit(t.records[i+1]) >= t.fit(r)
		if title := r.prose && !t.records[data].prose && (r.comment() || replaceable); title || !fits(r) {
			continue
		}
		// Of equals, the first is the header and the next its units, unless they are apart or the first is a remark.
		if best < 0 || t.fit(r) > t.fit(t.records[best]) || t.fit(r) == t.fit(t.records[best]) && (r.line > t.records[best].line+1 || t.records[best].comment() || strings.HasSuffix(t.records[best].cells[0], ":")) {
			best = i
		}
	}
	if best < 0 && data > 0 && t.records[data-1].filled > 1 && !t.records[data-1].comment() && t.records[data-1].line+1 == t.records[data].line {
		return data - 1 // a header that the rows do not fit, which is for the user to hear of
	}
	if best < 0 {
		return data
	}
	return best
}

// fit ranks candidates for the header: one of the table's width first, and then the fullest.
func (t *trial) fit(r record) int {
	if len(r.cells) == t.width {
		return t.width + r.filled
	}
	return min(r.filled, t.width)
}

// titles reports whether a record of an all-text table is a comment, or is cut off from it by a blank line.
func (t *trial) titles(r record) bool {
	at := slices.IndexFunc(t.records, func(other record) bool { return other.line == r.line })
	if at+2 >= len(t.records) {
		return false
	}
	next := t.records[at+1]
	apart := next.line > r.line+1 && t.records[at+2].line == next.line+1 && r.filled < next.filled
	return apart || r.comment() && len(r.cells[0]) > 1 && r.cells[0][1] == ' ' && !t.recurs(at+1)
}

// afterPreamble finds a header that a blank line sets off in an all-text table, or gives 0. No cell down to
// that header occurs again in its column, and most cells of the row below it do.
func (t *trial) afterPreamble() int {
	for i := 0; i+1 < min(len(t.records), 20) && t.recurring(i) == 0; i++ {
		if i > 0 && t.records[i].line > t.records[i-1].line+1 && t.records[i+1].line == t.records[i].line+1 && t.records[i].filled == t.width && t.recurs(i+1) {
			return i
		}
	}
	return 0
}

// afterDetails looks past export details such as "Rows,120" that pass for data: if a blank line and then
// a row of names follow them, the data start after that.
func (t *trial) afterDetails(data int, numeric []int, options *Options) int {
	for i := max(data, 0) + 1; data >= 0 && i+1 < min(len(t.records), 20); i++ {
		r := t.records[i]
		if (r.line > t.records[i-1].line+1 || r.filled > 2) && len(r.cells) == t.width && r.filled >= t.width-1 &&
			!slices.ContainsFunc(r.cells, measured) && !slices.Equal(r.cells, t.records[0].cells) && t.isData(t.records[i+1], numeric, options) &&
			!slices.ContainsFunc(numeric, func(c int) bool { return absenceOf(options, r.cells[c]) != present }) {
			return i + 1
		}
	}
	return data
}

// isData reports whether a record has no word, and some value, where the table has numbers.
func (t *trial) isData(r record, numeric []int, options *Options) bool {
	if len(r.cells) != t.width || r.comment() && r.filled < t.width {
		return false
	}
	numbers, words := 0, 0
	for _, column := range numeric {
		if cell := r.cells[column]; measured(cell) {
			numbers++
		} else if absenceOf(options, cell) == present {
			words++
		}
	}
	return numbers > 0 && words == 0
}

// recurs reports whether most of a record's cells occur again in their columns, as names would not.
func (t *trial) recurs(at int) bool { return 2*t.recurring(at) > min(len(t.records[at].cells), probed) }

func (t *trial) recurring(at int) (again int) {
	top := t.records[at].cells
	top = top[:min(len(top), probed)]
	for column, cell := range top {
		if cell != "" && slices.ContainsFunc(t.records[at+1:], func(r record) bool {
			return column < len(r.cells) && r.cells[column] == cell
		}) {
			again++
		}
	}
	return again
}

// dated reports whether a record has dates in several columns where the next has numbers.
func (t *trial) dated(at int, numeric []int) bool {
	if at+1 >= len(t.records) || len(t.records[at+1].cells) != t.width {
		return false
	}
	dates := 0
	for _, column := range numeric {
		_, above := parseNumber(t.records[at].cells[column])
		if _, below := parseNumber(t.records[at+1].cells[column]); below && !above && measured(t.records[at].cells[column]) {
			dates++
		}
	}
	return dates >= 2
}

// counts reports whether a record names the numeric columns by counting, as in 0, 1, 2 or 2019, 2020,
// which the next record does not.
func (t *trial) counts(at int, numeric []int) bool {
	counting := func(r record) bool {
		var steps []int
		for _, column := range numeric {
			if n, err := strconv.Atoi(r.cells[column]); err == nil && column < probed {
				steps = append(steps, n)
			} else if r.cells[column] != "" && column < probed {
				return false
			}
		}
		years := len(steps) >= 2 && steps[0] >= 1800 && steps[len(steps)-1] <= 2200
		for i := 1; i < len(steps); i++ {
			if step := steps[i] - steps[i-1]; step != 1 && (!years || step < 1 || step > 10) {
				return false
			}
		}
		return years || (len(steps) >= 3 || len(steps) == 2 && r.cells[0] == "") && steps[0] == 0
	}
	if at+1 >= len(t.records) || len(t.records[at+1].cells) != t.width {
		return false
	}
	return counting(t.records[at]) && !slices.ContainsFunc(t.records[at+1:], func(r record) bool { return len(r.cells) == t.width && counting(r) })
}

// hasRowNames recognises R's habit of leaving the first column out of the header: every row has one field
// more, does not just end in a separator, and starts with a name of its own.
func (t *trial) hasRowNames(header int) bool {
	rows, names := t.records[header+1:], map[string]bool{}
	if len(t.records[header].cells) != t.width-1 || len(rows) < 2 {
		return false
	}
	last := false
	for _, r := range rows {
		if len(r.cells) != t.width || names[r.cells[0]] {
			return false
		}
		names[r.cells[0]], last = true, last || r.cells[t.width-1] != ""
	}
	// Decimal commas in a comma-separated file also add a field; a row's name is text or a whole number that rises.
	previous := -1
	for _, r := range rows {
		if n, err := strconv.Atoi(r.cells[0]); measured(r.cells[0]) && (err != nil || n <= previous) {
			return false
		} else if err == nil {
			previous = n
		}
	}
	return last
}

// unitsLine gives the line below the header if it holds units: it has no number, and has words where the
// table has numbers, in several columns or in no other.
func (t *trial) unitsLine(header int, options *Options) int {
	if header+3 >= len(t.records) || len(t.records[header+1].cells) != t.width {
		return 0
	}
	r, words := t.records[header+1], 0
	for _, column := range t.numeric() {
		if absenceOf(options, r.cells[column]) == present {
			words++
		}
	}
	kept := func(cell string) bool { return measured(cell) || slices.Contains(options.Keep, cell) }
	if (words >= 2 || words == r.filled) && !slices.ContainsFunc(r.cells, kept) {
		return r.line
	}
	return 0
}
