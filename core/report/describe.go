package report

import (
	"context"
	"slices"
	"strings"

	"importances/core/csv"
	"importances/core/table"
	"importances/core/task"
)

// Description is a table as it was read.
type Description struct {
	Rows int `json:"rows"`
	// FileRows exceeds Rows if only a sample of the file was kept.
	FileRows int       `json:"fileRows"`
	Columns  []Summary `json:"columns"`
	// Suggested names the column that is likeliest to be the target, if any could be.
	Suggested string       `json:"suggested,omitempty"`
	Settings  csv.Options  `json:"settings"`
	Notes     []table.Note `json:"notes"`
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

const histogramBars = 12

// Describe says how the table was read.
func (d *Data) Describe(ctx context.Context) (*Description, error) {
	description := &Description{Rows: d.file.Rows(), FileRows: d.file.FileRows, Settings: d.file.Settings, Notes: listed(d.notes())}
	likeliest := 0
	for i := range d.file.Columns {
		if err := task.Step(ctx, "Describing", float64(i)/float64(len(d.file.Columns))); err != nil {
			return nil, err
		}
		column, profile := &d.file.Columns[i], d.all.profile(i)
		s := Summary{Name: column.Name, Kind: column.Kind, Missing: profile.missing, Distinct: column.Distinct(column.Len()), Histogram: []int{}}
		s.sketch(column)
		if likely := s.likelihood(); profile.aside == nil && likely >= max(likeliest, 1) {
			description.Suggested, likeliest = s.Name, likely
		}
		description.Columns = append(description.Columns, s)
	}
	return description, nil
}

func (s *Summary) sketch(column *table.Column) {
	if column.Kind == table.Categorical {
		counts := column.Counts()
		var labels []string
		for _, code := range commonest(column, histogramBars) {
			s.Histogram, labels = append(s.Histogram, counts[code]), append(labels, shorten(column.Levels[code]))
		}
		s.Values = strings.Join(labels[:min(4, len(labels))], " · ")
		return
	}
	span := table.SpanOf(column.Numbers)
	if span.Present == 0 {
		return
	}
	s.Values, s.Histogram = between(span.Low, span.High, column.Kind), make([]int, min(histogramBars, s.Distinct))
	scale := steps{span.Low, span.High, len(s.Histogram)}
	for _, v := range column.Numbers {
		if at := scale.of(v); at >= 0 {
			s.Histogram[at]++
		}
	}
}

// likelihood is 0 for a column that cannot be a target, and higher the more its name sounds like one.
func (s *Summary) likelihood() int {
	name := strings.ToLower(s.Name)
	ends := func(word string) bool { return strings.HasSuffix(name, word) }
	switch {
	case s.Distinct < 2 || s.Kind == table.Categorical && s.Distinct > 50:
		return 0
	case slices.Contains(strings.Fields("target y label class outcome response result"), name):
		return 4
	case slices.ContainsFunc(strings.Fields("target label churn churned survived diagnosis species default fraud price quality"), ends):
		return 3
	case s.Kind == table.Date:
		return 1
	}
	return 2
}
