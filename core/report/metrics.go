package report

import (
	"context"
	"math"
	"slices"
	"time"

	"importances/core/fault"
	"importances/core/table"
)

// Metric is one way to score a column.
type Metric struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Meaning says in one line what the metric sees.
	Meaning string `json:"meaning"`
	// Unit is "nats", or empty for a pure number.
	Unit string `json:"unit"`
	// Best says which scores are best: "high", "low", or "far" from zero.
	Best string `json:"best"`
	// Takes says which columns it is defined for.
	Takes string `json:"takes"`
	// Lesson is the topic that explains it.
	Lesson string `json:"lesson"`

	takes takes
	// usual says whether a report has the metric when none are named.
	usual func(target *variable) bool
	// A metric scores either each column against the target, at about the given cost for each row, or all at once.
	column func(*pair) (float64, error)
	cost   time.Duration
	all    func(context.Context, *ranking) ([]float64, error)
	// noise gives what a column like this one scores by chance. Without it, that is 0.
	noise func(*pair) float64
	// sorts and bins say what it needs of a numeric column. A report is worth showing before the slow ones are done.
	sorts, bins, slow bool
	// orderBy names a metric that comes with this one, and that columns are compared by.
	orderBy string
}

const importanceID = "importance"

// takes is the kinds of column and target that a metric is defined for.
type takes struct {
	needs string
	fits  func(column, target *variable) bool
}

var (
	anything   = takes{"any column and target", func(_, _ *variable) bool { return true }}
	numbers    = takes{"numbers or two labels on both sides", func(f, y *variable) bool { return f.ordered() && y.ordered() }}
	oneOfEach  = takes{"a number on one side and labels on the other", func(f, y *variable) bool { return (f.Codes == nil) != (y.Codes == nil) }}
	categories = takes{"labels on both sides", func(f, y *variable) bool { return f.Codes != nil && y.Codes != nil }}
	classes    = takes{"a target of classes", func(_, y *variable) bool { return y.Codes != nil }}
)

func (v *variable) ordered() bool { return v.Numbers != nil || v.Levels == 2 }

func always(*variable) bool       { return true }
func forClasses(y *variable) bool { return y.Codes != nil }
func forNumbers(y *variable) bool { return y.Codes == nil }

// Metrics lists every metric.
func Metrics() []Metric {
	all := slices.Clone(metrics)
	for i := range all {
		all[i].Takes = all[i].takes.needs
	}
	return all
}

// namedMetrics looks up ids, and adds the metrics that come with them.
func namedMetrics(ids []string) ([]Metric, error) {
	all := Metrics()
	known := make([]string, len(all))
	for i, m := range all {
		known[i] = m.ID
	}
	var named []Metric
	for _, id := range ids {
		at := slices.Index(known, id)
		if at < 0 {
			return nil, fault.Unknown("metric", id, known)
		}
		for _, at := range []int{at, slices.Index(known, all[at].orderBy)} {
			if at >= 0 && !slices.ContainsFunc(named, func(m Metric) bool { return m.ID == known[at] }) {
				named = append(named, all[at])
			}
		}
	}
	return named, nil
}

// usualMetrics lists those that a report has by default, if they apply to any of its columns.
func usualMetrics(columns []variable, target *variable) []string {
	var ids []string
	for _, m := range metrics {
		if m.usual != nil && m.usual(target) && slices.ContainsFunc(columns, func(v variable) bool { return m.takes.fits(&v, target) }) {
			ids = append(ids, m.ID)
		}
	}
	return ids
}

// strength turns a score into a number that is higher the better the column.
func (m *Metric) strength(score float64) float64 {
	switch m.Best {
	case "low":
		return -score
	case "far":
		return math.Abs(score)
	}
	return score
}

func (m *Metric) undefined(why string) table.Note {
	return table.Note{Code: "undefined", Message: m.Title + " is undefined: " + why + ".", Metric: m.ID}
}
