package score

import (
	"context"
	"math"
	"slices"
	"time"

	"importances/core/chance"
	"importances/core/importance"
	"importances/core/internal/order"
	"importances/core/problem"
	"importances/core/task"
)

// Rough times, which size tasks and decide whether other workers help, but never a result.
const (
	sortTimePerRow    = 20 * time.Nanosecond
	examineTimePerRow = 15 * time.Nanosecond
	// dependenceTimePerRow is for groups, and again for time.
	dependenceTimePerRow = 200 * time.Nanosecond
	// copyTimePerRow is the time to send a column to a helper. Work that takes less is not worth sending.
	copyTimePerRow = 10 * time.Nanosecond
	// columnOverhead is the fixed work for a column, in rows.
	columnOverhead = 300
)

// request is what to do for each column. All tasks share it.
type request struct {
	Target problem.Variable
	// TargetRanks is set if Spearman's correlation needs it.
	TargetRanks []float64
	Entropy     float64
	Bins        int
	// Metrics lists the ids of univariate metrics, and BaselineOf is the one whose baseline is wanted.
	Metrics    []string
	BaselineOf string
	// Bin asks for the bins even if no metric needs them.
	Bin bool
	// Examine asks what each column shows alone about ImportanceTarget, under Law.
	Examine          bool
	ImportanceTarget importance.Target
	Law              chance.Dependence
}

// columnResult is one column's part of a task's result.
type columnResult struct {
	// Scores follows the request's Metrics. For each NaN in turn, Reasons says why.
	Scores   []float64
	Reasons  []string
	Baseline float64
	// Binned is set if the task had to put the column into bins.
	Binned problem.Binned
	Single importance.Single
}

func (s *Scores) newRequest(p *problem.Problem, options Options) *request {
	r := &request{
		Target:     p.Target.Variable,
		Entropy:    p.Target.Entropy,
		Bins:       p.Options.Bins,
		BaselineOf: s.Metrics[s.Leading].ID,
		Bin:        options.BinAll && hasUnbinned(p),
	}
	for _, d := range s.definitions {
		if d.univariate != nil {
			r.Metrics = append(r.Metrics, d.ID)
		}
	}
	if slices.Contains(r.Metrics, spearmanID) && r.Target.Numbers != nil {
		r.TargetRanks = order.Sort(r.Target.Numbers).Ranks(make([]float64, p.Rows))
	}
	return r
}

func hasUnbinned(p *problem.Problem) bool {
	for i := range p.Features {
		variable := &p.Features[i].Variable
		if !variable.Categorical() && variable.Binned.Codes == nil {
			return true
		}
	}
	return false
}

// timePerRow estimates a request's work. It is 0 if there is nothing to do.
func (r *request) timePerRow(someUnbinned bool) time.Duration {
	var total time.Duration
	sorts := r.Bin || r.Examine
	for _, d := range lookup(r.Metrics) {
		total += d.timePerRow
		sorts = sorts || d.needsSort || d.needsBins && someUnbinned
	}
	if r.Examine {
		total += examineTimePerRow + dependenceTimePerRow*time.Duration(len(r.Law.Units))
	}
	if sorts {
		total += sortTimePerRow
	}
	return total
}

// scoreAndExamineColumns is scoreColumns, with what each feature shows alone about the target of importance.
func (s *Scores) scoreAndExamineColumns(
	ctx context.Context, p *problem.Problem, evidence *problem.Evidence, scoring *request, target *importance.Target,
) ([]importance.Single, error) {
	singles := make([]importance.Single, len(p.Features))
	examining := &request{}
	variableOf := func(feature int) problem.Variable {
		return problem.VariableOf(evidence.Column(p.Features[feature].Column))
	}
	accept := func(int, *columnResult) {}
	if evidence.Rows == nil {
		// Both are on the same rows, so one sort of a column serves them both.
		examining = new(*scoring)
		variableOf = func(feature int) problem.Variable { return p.Features[feature].Variable }
		accept = s.recorder(p, scoring)
	} else if err := s.scoreColumns(ctx, p, scoring); err != nil {
		return nil, err
	}
	examining.Examine = true
	examining.ImportanceTarget = *target
	examining.Law = evidence.Law
	withClock := func(feature int) problem.Variable {
		variable := variableOf(feature)
		variable.Clock = evidence.IsClock(p.Features[feature].Column)
		return variable
	}
	err := examining.run(ctx, p, withClock, func(feature int, result *columnResult) {
		singles[feature] = result.Single
		accept(feature, result)
	})
	return singles, err
}

// scoreColumns records the univariate metrics.
func (s *Scores) scoreColumns(ctx context.Context, p *problem.Problem, r *request) error {
	variableOf := func(feature int) problem.Variable { return p.Features[feature].Variable }
	return r.run(ctx, p, variableOf, s.recorder(p, r))
}

// recorder gives the function that records each feature's result of a request.
func (s *Scores) recorder(p *problem.Problem, r *request) func(feature int, result *columnResult) {
	places := make([]int, len(r.Metrics))
	for i, id := range r.Metrics {
		places[i] = placeOf(s.definitions, id)
	}
	return func(feature int, result *columnResult) {
		if result.Binned.Codes != nil {
			s.Binned[feature] = result.Binned
		}
		// An empty column has one note, which says enough.
		if p.Features[feature].Aside != problem.Empty {
			s.record(feature, places, result)
		}
	}
}

// record takes a feature's result for the metrics at the given places.
func (s *Scores) record(feature int, places []int, result *columnResult) {
	s.Baselines[feature] = result.Baseline
	reasons := result.Reasons
	for i, metric := range places {
		s.Values[metric][feature] = result.Scores[i]
		if math.IsNaN(result.Scores[i]) {
			s.addFeatureNote(feature, s.Metrics[metric].undefinedNote(reasons[0]))
			reasons = reasons[1:]
		}
	}
}

// run carries a request out for every feature, and passes the results to accept in order.
func (r *request) run(
	ctx context.Context, p *problem.Problem,
	variableOf func(feature int) problem.Variable, accept func(feature int, result *columnResult),
) error {
	timePerRow := r.timePerRow(hasUnbinned(p))
	if timePerRow == 0 {
		return nil
	}
	timePerColumn := timePerRow * time.Duration(p.Rows+columnOverhead)
	tasks, bounds := task.Blocks(len(p.Features), timePerColumn)
	var workToShare time.Duration
	if timePerRow >= copyTimePerRow {
		workToShare = timePerColumn * time.Duration(len(p.Features))
	}
	return columnJob.Run(ctx, task.Batch[request, []problem.Variable, []columnResult]{
		Stage:  "Scoring columns",
		Shared: r,
		Count:  tasks,
		Work:   workToShare,
		Input: func(i int) []problem.Variable {
			from, to := bounds(i)
			columns := make([]problem.Variable, to-from)
			for j := range columns {
				columns[j] = variableOf(from + j)
			}
			return columns
		},
		Merge: func(i int, results []columnResult) {
			from, _ := bounds(i)
			for j := range results {
				accept(from+j, &results[j])
			}
		},
	})
}

var columnJob = task.Define("columns", func(r *request, columns *[]problem.Variable) []columnResult {
	metrics := lookup(r.Metrics)
	memory := scratchPool.Get().(*scratch)
	defer scratchPool.Put(memory)
	memory.prepareFor(r)

	// A wide table has so many columns that an allocation for each would show.
	results := make([]columnResult, len(*columns))
	scores := make([]float64, len(*columns)*len(metrics))
	current := new(pair)
	for i, column := range *columns {
		*current = pair{column: column, request: r, scratch: memory}
		result := &results[i]
		result.Scores = scores[i*len(metrics):][:len(metrics)]
		current.scoreInto(result, metrics)
		if r.Bin {
			current.bin()
		}
		if r.Examine {
			result.Single = memory.examiner.Alone(current.forImportance())
		}
		if column.Binned.Codes == nil {
			result.Binned = current.column.Binned
		}
	}
	return results
})

func (p *pair) scoreInto(result *columnResult, metrics []*definition) {
	for i, d := range metrics {
		result.Scores[i] = math.NaN()
		if !d.domain.contains(&p.column, &p.Target) {
			result.Reasons = append(result.Reasons, d.domain.reasonForUndefined())
			continue
		}
		score, err := d.univariate(p)
		if err != nil {
			result.Reasons = append(result.Reasons, err.Error())
			continue
		}
		result.Scores[i] = score
		if d.ID == p.BaselineOf && d.baseline != nil {
			result.Baseline = d.baseline(p)
		}
	}
}
