package report

import (
	"context"
	"math"
	"slices"
	"time"

	"importances/core/internal/importance"
	"importances/core/task"
)

// question is what the tasks that score one column at a time share.
type question struct {
	// Target has its Numbers wherever it is ordered, and is Binned even if it is classes.
	Target  variable
	Metrics []string
	Bins    int
	// Bin asks for the bins even if no metric needs them.
	Bin     bool
	Entropy float64
	// Leading is the id of the metric whose noise is wanted.
	Leading string
	// Evidence has its Codes if importance is wanted.
	Evidence importance.Target
}

// answer is one column's part of a task's result.
type answer struct {
	// Scores follows the question's Metrics, with NaN where Reasons says why.
	Scores  []float64
	Reasons []string
	Noise   float64
	// Binned is set if the task had to put the column into bins.
	Binned binned
	Single importance.Single
}

var columnJob = task.Define("columns", func(q *question, columns *[]variable) []answer {
	chosen, _ := namedMetrics(q.Metrics)
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.shuffle = nil
	examiner := importance.NewExaminer(&q.Evidence)
	answers, scores, p := make([]answer, len(*columns)), make([]float64, len(*columns)*len(chosen)), new(pair)
	for i := range *columns {
		*p = pair{variable: &(*columns)[i], target: &q.Target, entropy: q.Entropy, bins: q.Bins, scratch: s}
		a, unbinned := &answers[i], p.Binned.Codes == nil
		a.Scores = scores[i*len(chosen):][:len(chosen)]
		for m := range chosen {
			if why := p.score(&chosen[m], &a.Scores[m]); why != "" {
				a.Scores[m], a.Reasons = math.NaN(), append(a.Reasons, why)
			} else if chosen[m].ID == q.Leading && chosen[m].noise != nil {
				a.Noise = chosen[m].noise(p)
			}
		}
		if q.Bin {
			p.joint()
		}
		if q.Evidence.Codes != nil {
			a.Single = examiner.Alone(p.forImportance())
		}
		if unbinned {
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

// The time to sort a column, and to examine it for its importance, for each row.
const (
	sortCost    = 20 * time.Nanosecond
	examineCost = 15 * time.Nanosecond
)

// scoreColumns computes all that takes one column at a time.
func (r *ranking) scoreColumns(ctx context.Context) error {
	q := &question{Target: r.y, Bins: r.Bins, Entropy: r.entropy, Leading: r.metrics[r.leading()].ID}
	var chosen []int
	var perRow time.Duration
	unbinned := slices.ContainsFunc(r.variables, func(v variable) bool { return v.Codes == nil && v.Binned.Codes == nil })
	sorts := unbinned && r.greedy()
	q.Bin = sorts
	for m, metric := range r.metrics {
		if metric.column != nil {
			chosen, q.Metrics, perRow = append(chosen, m), append(q.Metrics, metric.ID), perRow+metric.cost
			sorts = sorts || metric.sorts || unbinned && metric.bins
		}
	}
	e := r.evidence
	if e != nil && e.originals == nil {
		q.Evidence, perRow, sorts = *e.target, perRow+examineCost, true
	}
	if sorts {
		perRow += sortCost
	}
	if perRow > 0 {
		err := r.ask(ctx, q, perRow, func(feature int) variable { return r.variables[feature] }, func(feature int, a *answer) {
			if r.accept(feature, chosen, a); e != nil {
				e.singles[feature] = a.Single
			}
		})
		if err != nil {
			return err
		}
	}
	if e == nil || e.originals == nil {
		return nil
	}
	return r.ask(ctx, &question{Evidence: *e.target}, examineCost+sortCost,
		func(feature int) variable { return variableOf(new(e.original(&r.frame.columns[r.sources[feature]]))) },
		func(feature int, a *answer) { e.singles[feature] = a.Single })
}

// ask puts a question to every feature.
func (r *ranking) ask(ctx context.Context, q *question, perRow time.Duration, input func(feature int) variable, accept func(feature int, a *answer)) error {
	each := perRow * time.Duration(r.frame.rows()+300)
	count, bounds := task.Blocks(len(r.features), each)
	work := each * time.Duration(len(r.features))
	if perRow < sortCost/2 {
		work = 0 // copying a column to a helper would take as long as scoring it
	}
	return columnJob.Run(ctx, task.Batch[question, []variable, []answer]{
		Stage: "Scoring columns", Shared: q, Count: count, Work: work,
		Input: func(i int) (columns []variable) {
			from, to := bounds(i)
			for columns = make([]variable, 0, to-from); from < to; from++ {
				columns = append(columns, input(from))
			}
			return columns
		},
		Merge: func(i int, answers []answer) {
			from, _ := bounds(i)
			for j := range answers {
				accept(from+j, &answers[j])
			}
		},
	})
}

// accept records one feature's answer for the chosen metrics.
func (r *ranking) accept(feature int, chosen []int, a *answer) {
	if a.Binned.Codes != nil {
		r.frame.binned[r.sources[feature]], r.variables[feature].Binned = a.Binned, a.Binned
	}
	f := &r.features[feature]
	r.noise[feature] = a.Noise
	if f.Aside == "empty" {
		return
	}
	for i, m := range chosen {
		if r.scores[m][feature] = a.Scores[i]; math.IsNaN(a.Scores[i]) {
			f.Notes, a.Reasons = append(f.Notes, r.metrics[m].undefined(a.Reasons[0])), a.Reasons[1:]
		}
	}
}
