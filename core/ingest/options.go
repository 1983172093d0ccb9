package ingest

import (
	"slices"
	"strings"
	"unicode/utf8"

	"importances/core/cell"
	"importances/core/fault"
)

// Options says how to read a file. Whatever is left out is worked out from the file itself.
type Options struct {
	// Delimiter is one ASCII character between fields. A space stands for any run of spaces and tabs.
	Delimiter string `json:"delimiter,omitempty"`
	// Skip is the number of lines above the header, or above the first row if there is no header.
	Skip *int `json:"skip,omitempty"`
	// Header says whether the first row holds the columns' names.
	Header *bool `json:"header,omitempty"`
	// Decimal is "." or ",". It decides numbers such as 1,234 that can be read both ways.
	Decimal string `json:"decimal,omitempty"`
	// Dates is "dmy", "mdy" or "ymd". It decides dates such as 01/02/03 that can be read several ways.
	Dates string `json:"dates,omitempty"`
	// Encoding names the file's encoding, such as "windows-1252". The JavaScript package decodes with it;
	// Go's Read only records it, and expects UTF-8, or UTF-16 with a byte order mark.
	Encoding string `json:"encoding,omitempty"`
	// Sheet names the sheet of a workbook. The JavaScript package reads workbooks; Go's Read only records it.
	Sheet string `json:"sheet,omitempty"`
	// Missing lists values that mean missing, beside the usual ones. It is a list for all columns ([]string), lists by
	// the column's name (map[string][]string), or a list that holds both.
	Missing any `json:"missing,omitempty" ts:"Record<string, string[]> | (string | Record<string, string[]>)[]"`
	// Keep lists values to take as they are, although they usually mean missing ("NA", "-999") or look like a variant
	// of another label. It has the same forms as Missing.
	Keep any `json:"keep,omitempty" ts:"Record<string, string[]> | (string | Record<string, string[]>)[]"`
	// Numeric lists columns to read as numbers. Cells that are not numbers count as missing.
	Numeric []string `json:"numeric,omitempty"`
	// Categorical lists columns to read as labels.
	Categorical []string `json:"categorical,omitempty"`
	// Ragged says what to do with rows that have the wrong number of fields: "skip" them, or "pad" the
	// short ones with missing values. By default a few are skipped with a note, and many are an error.
	Ragged string `json:"ragged,omitempty"`
	// Memory is the most that the table may take, in megabytes (default 512). Beyond it, rows are sampled.
	Memory float64 `json:"memory,omitempty"`

	// listed holds Missing and Keep, once Check has passed.
	listed listedValues
}

const (
	megabyte = 1e6
	// defaultMemory is the budget for a table, in megabytes. It is about what a phone allows a page.
	defaultMemory = 512
	// maxMemory leaves room for the analysis within WebAssembly's 4 GiB.
	maxMemory = 1000
)

// The values of Ragged.
const (
	raggedSkip = "skip"
	raggedPad  = "pad"
)

// dateOrderNames are the values of Dates.
var dateOrderNames = []string{cell.DayFirst: "dmy", cell.MonthFirst: "mdy", cell.YearFirst: "ymd"}

// Check returns an error if an option has a value that it cannot take.
func (o *Options) Check() error {
	memoryInRange := o.Memory >= 0 && o.Memory <= maxMemory // which NaN is not
	switch {
	case o.Delimiter != "" && !IsDelimiter(o.Delimiter):
		return fault.Option("delimiter", o.Delimiter, "one ASCII character that is not a digit, a quote or a line end")
	case o.Skip != nil && *o.Skip < 0:
		return fault.Option("skip", *o.Skip, "0 or more")
	case !isUnsetOrAmong(o.Decimal, ".", ","):
		return fault.Option("decimal", o.Decimal, `"." or ","`)
	case !isUnsetOrAmong(o.Dates, dateOrderNames...):
		return fault.Option("dates", o.Dates, `"dmy", "mdy" or "ymd"`)
	case !isUnsetOrAmong(o.Ragged, raggedSkip, raggedPad):
		return fault.Option("ragged", o.Ragged, `"skip" or "pad"`)
	case !memoryInRange:
		return fault.Option("memory", o.Memory, "at most 1000 megabytes")
	}
	for _, name := range o.Numeric {
		if slices.Contains(o.Categorical, name) {
			return fault.New("bad-option",
				"Column %s is listed as both numeric and categorical. Choose one.", fault.Quote(name))
		}
	}
	var err error
	o.listed, err = parseListedValues(o)
	return err
}

func isUnsetOrAmong(value string, allowed ...string) bool {
	return value == "" || slices.Contains(allowed, value)
}

// IsDelimiter reports whether a text can be the Delimiter.
func IsDelimiter(text string) bool {
	const forbidden = "\x00\"\r\n0123456789"
	return len(text) == 1 && text[0] < utf8.RuneSelf && !strings.Contains(forbidden, text)
}

// dateOrder gives the order that Dates asks for, if it asks for one.
func (o *Options) dateOrder() (cell.DateOrder, bool) {
	place := slices.Index(dateOrderNames, o.Dates)
	return cell.DateOrder(place), place >= 0
}

// isPresent reports whether a trimmed cell holds a value even in a column of numbers.
func (o *Options) isPresent(text string) bool {
	return cell.PresenceOf(text, o.listed.missing.everywhere, o.listed.keep.everywhere) == cell.Present
}

// isKept reports whether a trimmed cell is listed under Keep for all columns.
func (o *Options) isKept(text string) bool { return slices.Contains(o.listed.keep.everywhere, text) }
