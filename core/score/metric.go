package score

import (
	"context"
	"math"
	"slices"
	"time"

	"importances/core/fault"
	"importances/core/problem"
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
	// Best says which scores are best: "high", "low", or "far" from Centre.
	Best string `json:"best"`
	// Centre is the score of no relation, where that is not 0.
	Centre float64 `json:"centre,omitempty"`
	// Takes says which columns it is defined for.
	Takes string `json:"takes"`
	// Lesson is the topic that explains it.
	Lesson string `json:"lesson"`
}

// Strength turns a score into a number that is higher the better the column.
func (m *Metric) Strength(score float64) float64 {
	switch m.Best {
	case "low":
		return -score
	case "far":
		return math.Abs(score - m.Centre)
	}
	return score
}

func (m *Metric) undefinedNote(reason string) table.Note {
	return table.Note{Code: "undefined", Message: m.Title + " is undefined: " + reason + ".", Metric: m.ID}
}

// ImportanceID is the id of the metric that sets the order by default.
const ImportanceID = "importance"

// definition is a Metric with how to compute it. Each has either univariate or multivariate, but for importance,
// which has a step of each sort and a package of its own.
type definition struct {
	Metric
	domain domain
	// byDefault says for which targets a report has the metric when none are named. Nil is for none.
	byDefault func(target *problem.Variable) bool
	// orderedBy names a metric that comes with this one, and that columns are compared by.
	orderedBy string

	// univariate scores one column against the target, in about timePerRow for each row.
	univariate func(*pair) (float64, error)
	timePerRow time.Duration
	// needsSort and needsBins say what univariate needs of a numeric column.
	needsSort, needsBins bool
	// baseline gives what a column like this one scores by chance. Nil is for 0.
	baseline func(*pair) float64

	// multivariate scores all active features at once. These metrics are the slow ones.
	multivariate func(context.Context, *problem.Problem, Options) (multivariateResult, error)
}

// domain is the kinds of column and target that a metric is defined for.
type domain struct {
	description string
	contains    func(column, target *problem.Variable) bool
}

func (d *domain) reasonForUndefined() string { return "it needs " + d.description }

// OrderedPairs describes what a correlation needs.
const OrderedPairs = "numbers or two labels on both sides"

var (
	anything = domain{"any column and target", func(_, _ *problem.Variable) bool {
		return true
	}}
	bothOrdered = domain{OrderedPairs, func(column, target *problem.Variable) bool {
		return column.Ordered() && target.Ordered()
	}}
	oneOfEach = domain{"a number on one side and labels on the other", func(column, target *problem.Variable) bool {
		return column.Categorical() != target.Categorical()
	}}
	bothCategorical = domain{"labels on both sides", func(column, target *problem.Variable) bool {
		return column.Categorical() && target.Categorical()
	}}
	twoClasses = domain{"a target of two classes", func(_, target *problem.Variable) bool {
		return target.Levels == 2
	}}
	orderedAndTwoClasses = domain{"numbers or two labels, and a target of two classes", func(column, target *problem.Variable) bool {
		return column.Ordered() && target.Levels == 2
	}}
	classTarget = domain{"a target of classes", func(_, target *problem.Variable) bool {
		return target.Categorical()
	}}
)

func always(*problem.Variable) bool            { return true }
func forClasses(target *problem.Variable) bool { return target.Categorical() }
func forNumbers(target *problem.Variable) bool { return !target.Categorical() }

// Metrics lists every metric.
func Metrics() []Metric { return describe(definitions) }

func describe(definitions []*definition) []Metric {
	metrics := make([]Metric, len(definitions))
	for i, d := range definitions {
		metrics[i] = d.Metric
		metrics[i].Takes = d.domain.description
	}
	return metrics
}

// CheckIDs returns an error for the first id that names no metric.
func CheckIDs(ids []string) error {
	known := make([]string, len(definitions))
	for i, d := range definitions {
		known[i] = d.ID
	}
	for _, id := range ids {
		if !slices.Contains(known, id) {
			return fault.Unknown("metric", id, known)
		}
	}
	return nil
}

// lookup gives the definition of each known id once, followed by that of the metric that comes with it.
func lookup(ids []string) []*definition {
	var found []*definition
	add := func(d *definition) {
		if !slices.Contains(found, d) {
			found = append(found, d)
		}
	}
	for _, id := range ids {
		d := definitions[placeOf(definitions, id)]
		add(d)
		if d.orderedBy != "" {
			add(definitions[placeOf(definitions, d.orderedBy)])
		}
	}
	return found
}

// placeOf finds a metric in a list, or returns -1.
func placeOf(list []*definition, id string) int {
	return slices.IndexFunc(list, func(d *definition) bool { return d.ID == id })
}

// DefaultIDs lists the metrics that a report has by default, if they apply to any of a problem's features.
func DefaultIDs(p *problem.Problem) []string {
	var ids []string
	for _, d := range definitions {
		if d.byDefault != nil && d.byDefault(&p.Target.Variable) && d.appliesToAny(p) {
			ids = append(ids, d.ID)
		}
	}
	return ids
}

func (d *definition) appliesToAny(p *problem.Problem) bool {
	for i := range p.Features {
		if d.domain.contains(&p.Features[i].Variable, &p.Target.Variable) {
			return true
		}
	}
	return false
}
