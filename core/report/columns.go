package report

import (
	"context"
	"math"
	"sync"
	"time"

	"importances/core/information"
	"importances/core/internal/order"
	"importances/core/task"
)

// question is what the tasks that score one column at a time share.
type question struct {
	// Target has its Numbers wherever it is ordered, and is Binned even if it is classes.
	Target  variable
	Metrics []string
	Bins    int
}

// answer is one column's part of a task's result.
type answer struct {
	// Scores follows the question's Metrics, with NaN where Reasons says why.
	Scores  []float64
	Reasons []string
	// Binned is set if the task had to put the column into bins.
	Binned binned
}

// pair is a column and the target. What several metrics need is worked out once, when first asked for.
type pair struct {
	*variable
	target  *variable
	bins    int
	scratch *scratch

	values []float64
	sorted *order.Sorted
	counts *information.Joint
}

// scratch is memory that one column leaves to the next.
type scratch struct {
	sorted order.Sorted
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func (p *pair) numbers() []float64 {
	if p.values == nil {
		p.values = p.variable.numbers()
	}
	return p.values
}

func (p *pair) order() *order.Sorted {
	if p.sorted == nil {
		p.sorted = p.scratch.sorted.Sort(p.numbers())
	}
	return p.sorted
}

func (p *pair) joint() *information.Joint {
	y := &p.target.Binned
	switch {
	case p.counts != nil:
	case p.Codes != nil:
		p.counts = information.Count(p.Codes, p.Levels, y.Codes, y.Levels)
	default:
		if p.Binned.Codes == nil {
			p.Binned = bin(p.order(), len(p.Numbers), p.bins)
		}
		p.counts = information.Count(p.Binned.Codes, p.Binned.Levels, y.Codes, y.Levels)
	}
	return p.counts
}

func bin(sorted *order.Sorted, rows, bins int) binned {
	cuts := sorted.Cuts(bins)
	return binned{Codes: order.Bin(make([]int16, rows), sorted, cuts), Levels: len(cuts)}
}

var columnJob = task.Define("columns", func(q *question, columns *[]variable) []answer {
	chosen, _ := namedMetrics(q.Metrics)
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	answers := make([]answer, len(*columns))
	for i, column := range *columns {
		p, a := &pair{variable: &column, target: &q.Target, bins: q.Bins, scratch: s}, &answers[i]
		a.Scores = make([]float64, len(chosen))
		for m := range chosen {
			if why := p.score(&chosen[m], &a.Scores[m]); why != "" {
				a.Scores[m], a.Reasons = math.NaN(), append(a.Reasons, why)
			}
		}
		if (*columns)[i].Binned.Codes == nil {
			a.Binned = p.Binned
		}
	}
	return answers
})

// score computes a metric, or says why it is undefined.
func (p *pair) score(m *Metric, score *float64) (why string) {
	if !m.takes.fits(p.variable, p.target) {
		return "it needs " + m.takes.needs
	}
	var err error
	if *score, err = m.column(p); err != nil {
		return err.Error()
	}
	return ""
}

// sortCost is the time to sort a column, for each row.
const sortCost = 20 * time.Nanosecond

// scoreColumns computes the metrics that take one column at a time.
func (r *ranking) scoreColumns(ctx context.Context) error {
	q := &question{Target: r.y, Bins: r.Bins}
	var chosen []int
	var perRow time.Duration
	for m, metric := range r.metrics {
		if metric.column != nil {
			chosen, q.Metrics, perRow = append(chosen, m), append(q.Metrics, metric.ID), perRow+metric.cost
		}
	}
	if chosen == nil {
		return nil
	}
	if r.needsSorting() {
		perRow += sortCost
	}
	each := perRow*time.Duration(r.frame.rows()) + time.Microsecond
	count, bounds := task.Blocks(len(r.variables), each)
	work := each * time.Duration(len(r.variables))
	if perRow < sortCost/2 {
		work = 0 // copying a column to a helper would take as long as scoring it
	}
	return columnJob.Run(ctx, task.Batch[question, []variable, []answer]{
		Stage: "Scoring columns", Shared: q, Count: count, Work: work,
		Input: func(i int) []variable {
			from, to := bounds(i)
			return r.variables[from:to]
		},
		Merge: func(i int, answers []answer) {
			from, _ := bounds(i)
			for j := range answers {
				r.accept(from+j, chosen, &answers[j])
			}
		},
	})
}

func (r *ranking) needsSorting() bool {
	for _, m := range r.metrics {
		for i := 0; m.column != nil && m.Unit == "nats" && i < len(r.variables); i++ {
			if v := &r.variables[i]; v.Codes == nil && v.Binned.Codes == nil {
				return true
			}
		}
	}
	return false
}

// accept records one feature's answer for the chosen metrics.
func (r *ranking) accept(feature int, chosen []int, a *answer) {
	if a.Binned.Codes != nil {
		r.frame.binned[r.sources[feature]], r.variables[feature].Binned = a.Binned, a.Binned
	}
	f := &r.features[feature]
	if f.Aside == "empty" {
		return
	}
	for i, m := range chosen {
		if r.scores[m][feature] = a.Scores[i]; math.IsNaN(a.Scores[i]) {
			f.Notes, a.Reasons = append(f.Notes, r.metrics[m].undefined(a.Reasons[0])), a.Reasons[1:]
		}
	}
}
