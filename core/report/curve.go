package report

import (
	"context"
	"math"
	"slices"

	"importances/core/diagnose"
	"importances/core/fault"
	"importances/core/model"
	"importances/core/problem"
	"importances/core/selection"
	"importances/core/table"
	"importances/core/task"
)

// Curve shows what weights do for a nearest-neighbour model: how well it does with and without them, on rows that
// neither it nor the ranking has seen, against the number of columns kept.
type Curve struct {
	// Measure is "balanced accuracy" for classes, and for numbers "error", the root mean square.
	Measure string `json:"measure"`
	// Chance is the score of a model that knows no column.
	Chance float64 `json:"chance"`
	Points []Point `json:"points"`
	// Enough is the fewest columns that come within one standard error of the best, or 0 if none beats chance.
	// It holds for this model only. The short list says how many columns are needed.
	Enough int `json:"enough"`
	// Rows counts the rows used.
	Rows  int          `json:"rows"`
	Notes []table.Note `json:"notes"`
}

// Point is the held-out score with the best few columns.
type Point struct {
	Columns int     `json:"columns"`
	Score   float64 `json:"score"`
	// Error is the standard error of Score.
	Error float64 `json:"error"`
	// Weighted is the score when each column's differences are multiplied by its weight.
	Weighted float64 `json:"weighted"`
}

const (
	// folds is few, since each one is ranked afresh.
	folds = 3
	// leastRowsPerFold is the fewest on which a score means anything.
	leastRowsPerFold = 10
	// curveBudget bounds rows × rows × (columns + curveOverhead), though the rows are never cut below leastCurveRows.
	curveBudget    = 4e9
	curveOverhead  = 30
	leastCurveRows = 1500
	// beatsChanceErrors is how many standard errors the best point must be from chance. It is more than the usual
	// two, because the best of several points is flattered.
	beatsChanceErrors = 2.5
	// leaksListed is how many columns a note names.
	leaksListed = 5
)

// Curve ranks the columns on two thirds of the rows and tests on the rest, three times over.
func (d *Data) Curve(ctx context.Context, analysis Analysis) (*Curve, error) {
	p, analysis, err := d.prepare(analysis)
	if err != nil {
		return nil, err
	}
	sample, notes := curveSample(p, d.evidenceOf(p))
	rows := sample.Rows
	if len(rows) < leastRowsPerFold*folds || len(p.Active) == 0 {
		return nil, fault.New("too-few-rows", "The curve needs a usable column and at least %d different rows, "+
			"and there are %d. Add more rows.", leastRowsPerFold*folds, len(rows))
	}
	validation := newCrossValidation(p, analysis, sample)
	splits := model.Splits(&validation.target, sample.Structure, folds)
	for i, split := range splits {
		at := func(fractionOfSplit float64) context.Context {
			return task.Within(ctx, "Testing", (float64(i)+fractionOfSplit)/float64(len(splits)))
		}
		if err := validation.runSplit(at, split); err != nil {
			return nil, err
		}
	}
	curve := validation.curve()
	curve.Notes = listed(slices.Concat(notes, validation.leakNotes()))
	return curve, nil
}

// curveSample gives the rows to use, and a note if they are not all.
func curveSample(p *problem.Problem, evidence *problem.Evidence) (problem.Sample, []table.Note) {
	affordable := max(leastCurveRows, int(math.Sqrt(curveBudget/float64(len(p.Active)+1+curveOverhead))))
	if p.Options.Exact {
		affordable = p.Rows
	}
	sample := evidence.Sample(p, affordable)
	if len(sample.Rows) == sample.Available {
		return sample, nil
	}
	note := table.Notef("sampled", nil, "The curve uses a random sample of %s of the %s.",
		fault.Number(affordable), fault.Count(sample.Available, "row"))
	return sample, []table.Note{note.WithRemedy(table.ExactRemedy())}
}

// crossValidation gathers a held-out prediction for every row, at each point of the curve.
type crossValidation struct {
	analysis  Analysis
	columns   []table.Column
	target    table.Column
	structure problem.Structure
	points    []pointPredictions
	// leaks holds the places of the columns that some fold left out.
	leaks map[int]bool
}

// pointPredictions holds the predictions from so many of the best columns, without weights and with them.
type pointPredictions struct {
	columns         int
	plain, weighted []float64
}

func newCrossValidation(p *problem.Problem, analysis Analysis, sample problem.Sample) *crossValidation {
	rows := sample.Rows
	v := &crossValidation{
		analysis:  analysis,
		columns:   table.Take(p.ActiveColumns(), rows),
		target:    p.Target.Column.Take(rows),
		structure: sample.Structure,
		leaks:     map[int]bool{},
	}
	for _, size := range pointSizes(len(v.columns)) {
		v.points = append(v.points, pointPredictions{
			columns:  size,
			plain:    make([]float64, len(rows)),
			weighted: make([]float64, len(rows)),
		})
	}
	return v
}

// pointSizes counts 1, 2, 3, 4, 6, 9 and so on, half as many again each time, and ends with all the columns.
func pointSizes(columns int) []int {
	var sizes []int
	for size := 1; size < columns; size = max(size+1, size*3/2) {
		sizes = append(sizes, size)
	}
	return append(sizes, columns)
}

// runSplit reports its progress through at. Ranking counts as the first half, and predicting as the second.
func (v *crossValidation) runSplit(at func(fraction float64) context.Context, split model.Split) error {
	ranked, err := v.rankFold(at(0), split.Train)
	if err != nil {
		return err
	}
	for place := range ranked.leaks {
		v.leaks[place] = true
	}
	for i, point := range v.points {
		ctx := at(0.5 + 0.5*float64(i)/float64(len(v.points)))
		size := min(point.columns, len(ranked.columns))
		var best []table.Column
		var weights []float64
		for place, weight := range relativeToLargest(ranked.weights[:size]) {
			parts := withMissingAsValue(ranked.columns[place])
			best = append(best, parts...)
			weights = append(weights, slices.Repeat([]float64{weight}, len(parts))...)
		}
		if err := v.predict(ctx, point.plain, best, nil, split); err != nil {
			return err
		}
		if err := v.predict(ctx, point.weighted, best, weights, split); err != nil {
			return err
		}
	}
	return nil
}

// predict writes a prediction for each of a split's test rows.
func (v *crossValidation) predict(
	ctx context.Context, predictions []float64, columns []table.Column, weights []float64, split model.Split,
) error {
	nearest, err := selection.Nearest(ctx, columns, weights, v.target.Len(), split, v.analysis.K)
	if err != nil {
		return err
	}
	for i, prediction := range selection.Predict(nearest, &v.target, split) {
		predictions[split.Test[i]] = prediction
	}
	return nil
}

// relativeToLargest scales weights so that the largest is 1. If all are 0, all become 1.
func relativeToLargest(weights []float64) []float64 {
	scaled := selection.Weights(weights)
	largest := 0.0
	for _, weight := range scaled {
		largest = max(largest, weight)
	}
	for i := range scaled {
		scaled[i] /= largest
	}
	return scaled
}

// curve scores the predictions, and finds how many columns are enough by the one-standard-error rule.
func (v *crossValidation) curve() *Curve {
	target := &v.target
	curve := &Curve{Rows: target.Len()}
	// advantage is how much better the first score is than the second.
	var advantage func(a, b float64) float64
	if target.Kind == table.Categorical {
		curve.Measure = "balanced accuracy"
		curve.Chance = 1 / float64(len(target.Levels))
		advantage = func(a, b float64) float64 { return a - b }
	} else {
		curve.Measure = "error"
		mean := table.SpanOf(target.Numbers).Mean
		curve.Chance, _ = selection.Judge(slices.Repeat([]float64{mean}, target.Len()), target)
		advantage = func(a, b float64) float64 { return b - a }
	}

	var best Point
	for i, predictions := range v.points {
		point := Point{Columns: predictions.columns}
		point.Score, point.Error = selection.Judge(predictions.plain, target)
		point.Error = max(point.Error, model.JackknifeError(v.structure, func(rows []int32) float64 {
			return scoreOnRows(predictions.plain, target, rows)
		}))
		point.Weighted, _ = selection.Judge(predictions.weighted, target)
		curve.Points = append(curve.Points, point)
		if i == 0 || advantage(point.Score, best.Score) > 0 {
			best = point
		}
	}
	if advantage(best.Score, curve.Chance) > beatsChanceErrors*best.Error {
		nearBest := func(point Point) bool { return advantage(best.Score, point.Score) <= best.Error }
		curve.Enough = curve.Points[slices.IndexFunc(curve.Points, nearBest)].Columns
	}
	return curve
}

// scoreOnRows judges some of the guesses. The classes keep their codes, since the guesses are such codes.
func scoreOnRows(guesses []float64, target *table.Column, rows []int32) float64 {
	some := table.Column{Kind: target.Kind, Levels: target.Levels}
	if target.Kind == table.Categorical {
		some.Codes = table.Gather(target.Codes, rows)
	} else {
		some.Numbers = table.Gather(target.Numbers, rows)
	}
	score, _ := selection.Judge(table.Gather(guesses, rows), &some)
	return score
}

func (v *crossValidation) leakNotes() []table.Note {
	var names []string
	for place, column := range v.columns {
		if v.leaks[place] {
			names = append(names, column.Name)
		}
	}
	if names == nil {
		return nil
	}
	note := table.Notef("leak", names, "The curve leaves out %s, for giving the target away.",
		fault.List(names, leaksListed))
	return []table.Note{note.WithRemedy(diagnose.LeakRemedy(names))}
}
