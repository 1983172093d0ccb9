package csv

import (
	"slices"
	"strings"
)

// absence says whether a cell stands for no value.
type absence uint8

const (
	present absence = iota
	// absent is missing in any column.
	absent
	// absentAmongNumbers is missing among numbers or dates, and a label among labels: None, a dash.
	absentAmongNumbers
	// infinite is like absentAmongNumbers, and earns a note.
	infinite
)

// spellings holds the usual ways to write no value, in lower case.
var spellings = func() map[string]absence {
	known := map[string]absence{}
	for kind, words := range map[absence]string{
		absent: `na n/a n.a. #n/a #na <na> nan -nan nat null (null) <null> \n ? #div/0! #value! #ref! #name? #num! ` +
			`#null! #spill! #calc! #error! #nv #wert! #н/д`,
		absentAmongNumbers: "none nil missing undefined - -- --- – — . .. ... n.d. 1.#ind -1.#ind 1.#qnan",
		infinite:           "inf +inf -inf infinity +infinity -infinity ∞ +∞ -∞ −∞ 1.#inf -1.#inf",
	} {
		for word := range strings.FieldsSeq(words) {
			known[word] = kind
		}
	}
	return known
}()

// absenceOf judges a trimmed cell.
func absenceOf(o *Options, cell string) absence {
	switch {
	case cell == "" || slices.Contains(o.Missing, cell):
		return absent
	case len(cell) > 9 || len(cell) > 1 && isDigit(cell[len(cell)-1]) || slices.Contains(o.Keep, cell):
		return present
	case cell == "Na" || cell == "Nan" || cell == "Nat" || cell == "nat": // sodium, and names
		return absentAmongNumbers
	}
	return spellings[strings.ToLower(cell)]
}

// missingNumbers gives the values of the Missing option that are numbers, so that -999 matches -999.0.
func missingNumbers(o *Options) []float64 {
	var values []float64
	for _, cell := range o.Missing {
		if n, ok := parseNumber(cell); ok {
			values = append(values, n.value)
		}
	}
	return values
}
