package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"importances/core/diagnose"
	"importances/core/fault"
	"importances/core/selection"
	"importances/core/table"
)

// frame is the rows being scored, and what is known of their columns so far.
type frame struct {
	columns []table.Column
	// having names the column whose gaps were left out, if any.
	having   string
	profiles []*profile
	// spans is by column, if they are known already.
	spans []table.Span
	// binned holds the numeric columns that have been put into the given number of bins.
	binned []binned
	bins   int
}

// profile is what can be said of a column without a target.
type profile struct {
	missing int
	// aside is the note that sets the column aside, if any.
	aside *table.Note
}

// binned is a numeric column as codes.
type binned = selection.Discrete

func newFrame(columns []table.Column, having string) *frame {
	return &frame{columns: columns, having: having, profiles: make([]*profile, len(columns))}
}

func (f *frame) rows() int { return f.columns[0].Len() }

func (f *frame) profile(i int) *profile {
	if f.profiles[i] == nil {
		var span table.Span
		if f.spans != nil {
			span = f.spans[i]
		} else {
			span = table.SpanOf(f.columns[i].Numbers)
		}
		missing, aside := diagnose.Column(&f.columns[i], span)
		f.profiles[i] = &profile{missing: missing, aside: aside}
	}
	return f.profiles[i]
}

func (f *frame) useBins(bins int) {
	if f.bins != bins {
		f.bins, f.binned = bins, make([]binned, len(f.columns))
	}
}

// variable is a column as tasks get it: without names and labels.
type variable struct {
	// Numbers is set for numbers and dates, and for classes that were written as numbers.
	Numbers []float64
	// Codes is set for categories.
	Codes  []int32
	Levels int
	// Positive is the code that counts as 1, if there are two levels.
	Positive int32
	// Binned is set for numbers that are in bins already.
	Binned binned
	// Ranks is set for an ordered target, if a metric needs it.
	Ranks []float64
}

func variableOf(column *table.Column) variable {
	v := variable{Numbers: column.Numbers, Codes: column.Codes, Levels: len(column.Levels)}
	if v.Levels == 2 && compareLabels(column.Levels[0], column.Levels[1]) < 0 {
		v.Positive = 1
	}
	return v
}

// discrete gives the codes of a column that is in bins, or has no more levels than they can hold.
func (v *variable) discrete() binned {
	if v.Codes == nil {
		return v.Binned
	}
	codes := make([]int16, len(v.Codes))
	for row, code := range v.Codes {
		codes[row] = int16(code)
	}
	return binned{Codes: codes, Levels: v.Levels}
}

// compareLabels is alphabetical order, in which case decides only between labels that are otherwise equal.
func compareLabels(a, b string) int {
	return cmp.Or(strings.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(a, b))
}

// positive is the label that counts as 1, or "".
func (v *variable) positive(column *table.Column) string {
	if v.Levels != 2 || v.Numbers != nil {
		return ""
	}
	return column.Levels[v.Positive]
}

// numbers gives the values that correlations use: of two labels, 0 and 1.
func (v *variable) numbers() []float64 {
	if v.Numbers != nil || v.Levels != 2 {
		return v.Numbers
	}
	values := [3]float64{math.NaN()}
	values[1+v.Positive] = 1
	numbers := make([]float64, len(v.Codes))
	for row, code := range v.Codes {
		numbers[row] = values[code+1]
	}
	return numbers
}

const (
	// fewClasses is the most whole numbers that are taken for classes.
	fewClasses = 10
	maxClasses = 1000
)

// asTarget gives a column without gaps the kind that it has as a target. Classes that were written as
// numbers keep them.
func asTarget(column table.Column, keepNumeric bool) (table.Column, error) {
	name, rows := fault.Quote(column.Name), column.Len()
	switch distinct := column.Distinct(maxClasses + 1); {
	case distinct == 0:
		return column, fault.New("empty-target", "The target %s has no values. Choose another target.", name)
	case distinct == 1:
		return column, fault.New("constant-target", "The target %s has only one value, so there is nothing to explain. Choose another target.", name)
	case column.Kind != table.Categorical:
		if distinct <= fewClasses && column.Whole() && !keepNumeric {
			classes := table.Spell(column.Name, column.Numbers)
			classes.Numbers = column.Numbers
			return classes, nil
		}
		return column, nil
	case 100*len(column.Levels) >= 99*rows:
		return column, fault.New("identifier-target", "The target %s looks like an identifier: nearly every row has a label of its own. Choose a column whose values repeat, or a number.", name)
	case distinct > maxClasses:
		return column, fault.New("too-many-classes", "The target %s has %s different labels, and the limit is 1,000. Group them first, or choose another target.", name, fault.Number(len(column.Levels)))
	}
	values := make([]float64, len(column.Levels))
	for code, label := range column.Levels {
		values[code], _ = strconv.ParseFloat(label, 64)
		if label != strconv.FormatFloat(values[code], 'f', -1, 64) || math.IsNaN(values[code]-values[code]) {
			return column, nil
		}
	}
	column.Numbers = table.Gather(values, column.Codes)
	return column, nil
}

// featuresOf lists the columns to be ranked.
func featuresOf(names []string, target int, exclude []string) ([]int, error) {
	excluded, err := table.Locate(names, exclude...)
	if err != nil {
		return nil, err
	}
	out := make([]bool, len(names))
	for _, i := range append(excluded, target) {
		out[i] = true
	}
	features := make([]int, 0, len(names))
	for i := range names {
		if !out[i] {
			features = append(features, i)
		}
	}
	if len(features) == 0 {
		return nil, fault.New("no-features", "There is no column to rank beside the target. If the file has more columns, set its delimiter; or exclude fewer.")
	}
	return slices.Clip(features), nil
}
