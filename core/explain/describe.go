package explain

import (
	"context"
	"slices"
	"strings"

	"importances/core/ingest"
	"importances/core/problem"
	"importances/core/table"
	"importances/core/task"
	"importances/core/text"
)

// Description is a table as it was read.
type Description struct {
	Rows int `json:"rows"`
	// FileRows exceeds Rows if only a sample of the file was kept.
	FileRows int       `json:"fileRows"`
	Columns  []Summary `json:"columns"`
	// Sheets lists the sheets of a workbook. The JavaScript package reads workbooks, and fills it in.
	Sheets []string `json:"sheets,omitempty"`
	// Suggested names the column that is likeliest to be the target, if any could be.
	Suggested string         `json:"suggested,omitempty"`
	Settings  ingest.Options `json:"settings"`
	Notes     []table.Note   `json:"notes"`
}

// Summary describes one column.
type Summary struct {
	Name    string     `json:"name"`
	Kind    table.Kind `json:"kind"`
	Missing int        `json:"missing"`
	// Distinct counts the different values, missing aside.
	Distinct int `json:"distinct"`
	// Values gives the range, or the commonest labels.
	Values string `json:"values"`
	// Histogram counts the rows in equal steps of the range, or with each of the commonest labels.
	Histogram []int `json:"histogram"`
}

// What fits in a row of the page's list of columns.
const (
	histogramBars = 12
	labelsShown   = 4
)

// Describe says how a table was read. It asks profileOf for the profile of each column.
func Describe(ctx context.Context, data *ingest.Dataset, profileOf func(column int) problem.Profile) (*Description, error) {
	description := &Description{
		Rows:     data.Rows(),
		FileRows: data.FileRows,
		Settings: data.Settings,
		Notes:    append([]table.Note{}, data.Notes...),
	}
	best := unlikelyTarget
	for i := range data.Columns {
		if err := task.Step(ctx, "Describing", float64(i)/float64(len(data.Columns))); err != nil {
			return nil, err
		}
		profile := profileOf(i)
		summary := summarise(&data.Columns[i], profile.Missing)
		description.Columns = append(description.Columns, summary)
		// Of equally likely columns the last wins, since that is where a target usually stands.
		if likelihood := summary.targetLikelihood(i == 0 || i == len(data.Columns)-1); profile.Aside == "" && likelihood >= best {
			description.Suggested = summary.Name
			best = likelihood
		}
	}
	return description, nil
}

func summarise(column *table.Column, missing int) Summary {
	s := Summary{Name: column.Name, Kind: column.Kind, Missing: missing, Histogram: []int{}}
	s.Distinct = column.Distinct(column.Len())
	if column.Kind == table.Categorical {
		counts := column.Counts()
		var labels []string
		for _, code := range commonestCodes(column, histogramBars) {
			s.Histogram = append(s.Histogram, counts[code])
			labels = append(labels, shorten(column.Levels[code]))
		}
		s.Values = strings.Join(labels[:min(labelsShown, len(labels))], " · ")
		return s
	}
	span := table.SpanOf(column.Numbers)
	if span.Present == 0 {
		return s
	}
	s.Values = formatRange(span.Low, span.High, column.Kind)
	s.Histogram = make([]int, min(histogramBars, s.Distinct))
	steps := equalSteps{low: span.Low, high: span.High, count: len(s.Histogram)}
	for _, value := range column.Numbers {
		if bar := steps.stepOf(value); bar >= 0 {
			s.Histogram[bar]++
		}
	}
	return s
}

// likelihood is how likely a column is to be the target.
type likelihood int

const (
	notATarget likelihood = iota
	unlikelyTarget
	possibleTarget
	// twoClassesAtAnEnd is the first or the last column, with two values and none missing.
	twoClassesAtAnEnd
	// namedLikeAPrice is below other amounts, since beside those a price is more often a cause.
	namedLikeAPrice
	namedLikeAnAmount
	namedLikeAnOutcome
	namedAsTarget
)

// maxSuggestedClasses is the most labels that a column may have to be suggested.
const maxSuggestedClasses = 50

// The words of names. An outcome is something that happens to a row, and an amount is what is often forecast.
const (
	targetNames  = " target y label class outcome response result "
	outcomeWords = " target label outcome churn churned survived survival died death diagnosis disease species default " +
		"defaulted fraud bad attrition exited converted conversion purchased approved cancelled canceled readmitted " +
		"clicked spam failure failed "
	amountWords = " sales revenue profit charges expenses cnt demand quality yield "
	priceWords  = " price saleprice cost salary wage "
)

func isAmong(word, words string) bool { return strings.Contains(words, " "+word+" ") }

func (s *Summary) targetLikelihood(isAtAnEnd bool) likelihood {
	words := text.Words(s.Name)
	// The last word says what a column is: sale_price is a price, and price_date is not.
	last := ""
	if len(words) > 0 {
		last = words[len(words)-1]
	}
	isOutcome := func(word string) bool { return isAmong(word, outcomeWords) }
	isTickBox := s.Distinct == 1 && s.Missing > 0
	switch {
	case s.Distinct < 2 && !isTickBox, s.Kind == table.Categorical && s.Distinct > maxSuggestedClasses:
		return notATarget
	case isAmong(strings.ToLower(s.Name), targetNames):
		return namedAsTarget
	case s.Kind == table.Date:
		return unlikelyTarget
	case isOutcome(last), s.Distinct == 2 && slices.ContainsFunc(words, isOutcome):
		return namedLikeAnOutcome
	case isAmong(last, amountWords):
		return namedLikeAnAmount
	case isAmong(last, priceWords):
		return namedLikeAPrice
	case isTickBox:
		return unlikelyTarget
	case isAtAnEnd && s.Distinct == 2 && s.Missing == 0 && !isAmong(last, " sex gender "):
		return twoClassesAtAnEnd
	}
	return possibleTarget
}
