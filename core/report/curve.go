package report

import (
	"context"
	"math"
	"slices"

	"importances/core/diagnose"
	"importances/core/fault"
	"importances/core/ingest"
	"importances/core/selection"
	"importances/core/table"
	"importances/core/task"
)

// Curve answers "how many columns do I need?": how well a nearest-neighbour model does on rows that neither it
// nor the ranking has seen, against the number of columns kept.
type Curve struct {
	// Measure is "balanced accuracy" for classes, and for numbers "error", the root mean square.
	Measure string `json:"measure"`
	// Chance is the score of a model that knows no column.
	Chance float64 `json:"chance"`
	Points []Point `json:"points"`
	// Enough is the fewest columns that come within one standard error of the best, or 0 if none beats chance.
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
	// Weighted is the score when each column's gaps are multiplied by its weight.
	Weighted float64 `json:"weighted"`
}

const (
	folds = 3
	// curveCells bounds rows × rows × columns, though the rows are never cut below curveRows.
	curveCells = 4e9
	curveRows  = 1500
)

// Curve ranks the columns on two thirds of the rows and tests on the rest, three times over.
func (d *Data) Curve(ctx context.Context, analysis Analysis) (*Curve, error) {
	r, err := d.begin(analysis)
	if err != nil {
		return nil, err
	}
	curve := &Curve{Measure: "balanced accuracy", Notes: []table.Note{}}
	rows := r.curveRows(curve)
	columns, target := table.Take(r.activeColumns(), rows), r.target.Take(rows)
	if curve.Rows = len(rows); len(rows) < 10*folds || len(columns) == 0 {
		return nil, fault.New("too-few-rows", "The curve needs a usable column and at least 30 different rows, and there are %d. Add more rows.", len(rows))
	}
	for size := 1; ; size = min(max(size+1, size*3/2), len(columns)) {
		if curve.Points = append(curve.Points, Point{Columns: size}); size == len(columns) {
			break
		}
	}
	// By point: every row's guess, plain and weighted.
	guesses := make([][2][]float64, len(curve.Points))
	for i := range guesses {
		guesses[i] = [2][]float64{make([]float64, len(rows)), make([]float64, len(rows))}
	}
	leaks := map[string]bool{}
	for fold, split := range splits(&target) {
		best, weights, err := r.rankFold(task.Within(ctx, "Testing", float64(2*fold)/(2*folds)), columns, &target, split.Train, leaks)
		if err != nil {
			return nil, err
		}
		for i, point := range curve.Points {
			size := min(point.Columns, len(best))
			ctx := task.Within(ctx, "Testing", (float64(2*fold+1)+float64(i)/float64(len(guesses)))/(2*folds))
			for way, w := range [2][]float64{nil, relative(weights[:size])} {
				nearest, err := selection.Nearest(ctx, best[:size], w, len(rows), split, r.K)
				if err != nil {
					return nil, err
				}
				for j, guess := range selection.Predict(nearest, &target, split) {
					guesses[i][way][split.Test[j]] = guess
				}
			}
		}
	}
	var left []string
	for _, column := range columns {
		if leaks[column.Name] {
			left = append(left, column.Name)
		}
	}
	if left != nil {
		curve.Notes = append(curve.Notes, table.Notef("leak", left, "The curve leaves out %s, which seemed to leak the target.", fault.List(left, 5)))
	}
	curve.judge(guesses, &target)
	return curve, nil
}

// curveRows gives the rows to use in a random order. Copies are left out, so that no row is tested on its twin.
func (r *ranking) curveRows(curve *Curve) []int32 {
	columns := append(r.activeColumns(), r.target)
	hashes := table.RowHashes(columns, r.frame.rows())
	rows := table.Shuffled(hashes)
	if originals := diagnose.Originals(columns, hashes, 1); originals != nil {
		rows = table.Gather(originals, table.Shuffled(table.Gather(hashes, originals)))
	}
	if most := max(curveRows, int(math.Sqrt(curveCells/float64(len(columns)+30)))); len(rows) > most && !r.Exact {
		curve.Notes = append(curve.Notes, table.Notef("sampled", nil, "The curve uses a random sample of %s of the %s. To use all, set exact.", fault.Number(most), fault.Count(len(rows), "row")))
		rows = rows[:most]
	}
	return rows
}

// splits deals the rows into folds, each class evenly.
func splits(target *table.Column) (all [folds]selection.Split) {
	dealt := make([]int, len(target.Levels)+1)
	for row := range target.Len() {
		class := 0
		if target.Codes != nil {
			class = int(target.Codes[row])
		}
		for fold := range all {
			if dealt[class]%folds == fold {
				all[fold].Test = append(all[fold].Test, int32(row))
			} else {
				all[fold].Train = append(all[fold].Train, int32(row))
			}
		}
		dealt[class]++
	}
	return all
}

// rankFold orders and weighs the columns on the training rows alone, and adds the leaks that it leaves out.
func (r *ranking) rankFold(ctx context.Context, columns []table.Column, target *table.Column, train []int32, leaks map[string]bool) (best []table.Column, weights []float64, err error) {
	file := &ingest.Dataset{Table: table.Table{Columns: table.Take(append(slices.Clip(columns), *target), train)}}
	if target.Codes == nil {
		file.Settings.Numeric = []string{r.Target}
	}
	analysis := Analysis{Target: r.Target, Metrics: r.Metrics[:1], K: r.K, Bins: r.Bins, Smoothing: r.Smoothing, Exact: r.Exact, Select: byRank, Top: len(columns)}
	if r.greedy() {
		analysis.Select, analysis.Top = r.Select, max(r.Top, 30)
	}
	data := New(file)
	data.cleaned = true
	fold, err := data.begin(analysis)
	if err == nil {
		err = fold.run(ctx)
	}
	if err != nil {
		return nil, nil, err
	}
	fold.fillUses()
	used := make([]bool, len(columns))
	for _, i := range slices.Concat(fold.chosen, fold.ordered()) {
		if f := &fold.features[i]; fold.evidence != nil && fold.evidence.leaks[f.Name] {
			leaks[f.Name] = true
		} else if !used[i] && f.Weight != nil {
			used[i], best, weights = true, append(best, columns[i]), append(weights, *f.Weight)
		}
	}
	return best, weights, nil
}

// relative scales weights so that the largest is 1. If all are 0, all become 1.
func relative(weights []float64) []float64 {
	scaled, largest := selection.Weights(weights), 0.0
	for _, weight := range scaled {
		largest = max(largest, weight)
	}
	for i := range scaled {
		scaled[i] /= largest
	}
	return scaled
}

func (c *Curve) judge(guesses [][2][]float64, target *table.Column) {
	better := 1.0
	if c.Chance = 1 / float64(max(len(target.Levels), 1)); target.Codes == nil {
		c.Measure, better = "error", -1
		c.Chance, _ = selection.Judge(slices.Repeat([]float64{table.SpanOf(target.Numbers).Mean}, target.Len()), target)
	}
	best := &c.Points[0]
	for i := range c.Points {
		p := &c.Points[i]
		p.Score, p.Error = selection.Judge(guesses[i][0], target)
		if p.Weighted, _ = selection.Judge(guesses[i][1], target); better*p.Score > better*best.Score {
			best = p
		}
	}
	if better*(best.Score-c.Chance) > 2.5*best.Error {
		c.Enough = c.Points[slices.IndexFunc(c.Points, func(p Point) bool { return better*(best.Score-p.Score) <= best.Error })].Columns
	}
}
