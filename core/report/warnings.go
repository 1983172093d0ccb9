package report

import (
	"context"
	"math"
	"slices"

	"importances/core/diagnose"
	"importances/core/fault"
	"importances/core/internal/importance"
	"importances/core/internal/order"
	"importances/core/table"
)

const (
	// significant is the false discovery rate below which a column counts as beating chance.
	significant = 0.05
	// compared bounds the columns that are searched for redundancy and for sums, and suspects those checked as leaks.
	compared = 2000
	suspects = 30
	// recodedCells bounds the cells that are tried as labels.
	recodedCells = 4e6
)

// warn looks for what makes a ranking mislead.
func (r *ranking) warn(ctx context.Context) error {
	e := r.evidence
	best := r.sortFeatures(e.unclamped())[:len(r.active)]
	if !r.Exact && len(best) > compared {
		best = best[:compared]
		r.notes = append(r.notes, table.Notef("screened", nil, "Only the best %s were searched for redundancy and for sums that give the target. To search all, set exact.", fault.Count(compared, "column")))
	}
	columns := make([]table.Column, len(best))
	for place, feature := range best {
		columns[place] = r.frame.columns[r.sources[feature]]
	}
	r.warnOfLeaks(columns)
	examiner := importance.NewExaminer(e.target)
	r.warnOfRows(examiner)
	r.warnOfCodes(examiner, best, columns)
	if !slices.ContainsFunc(e.results, func(result *importance.Result) bool { return result != nil && result.Q < significant }) {
		r.notes = append(r.notes, table.Notef("no-evidence", nil, "No column tells more about %s than chance would, so the order means nothing. More rows, or other columns, may help.", fault.Quote(r.Target)))
	}

	groups, complete, err := diagnose.Redundant(ctx, columns, e.shuffled, r.Exact)
	if err == nil && !complete {
		r.notes = append(r.notes, table.Notef("screened", nil, "So many columns are correlated that not every pair was checked for redundancy. To check all, set exact."))
	}
	e.sameAs = map[int]int{}
	for _, group := range groups {
		names := make([]string, len(group))
		for i, place := range group {
			if names[i] = columns[place].Name; i > 0 {
				e.sameAs[int(best[place])] = int(best[group[0]])
			}
		}
		r.notes = append(r.notes, table.Notef("redundant", names, "%s are much the same. Each is scored in full, so their importances do not add up; one of them is enough.", fault.List(names, 6)))
	}
	return err
}

func (r *ranking) warnOfLeaks(best []table.Column) {
	e := r.evidence
	target := e.original(&r.target)
	leaks := diagnose.Sums(best, &r.target, e.shuffled)
	for place, feature := range e.byAlone {
		// A column that predicts almost perfectly holds much of the target's entropy.
		if e.singles[feature].Best.Excess < 0.3*r.entropy {
			continue
		}
		if place >= suspects && !r.Exact && place*r.frame.rows() > 2e7 {
			r.notes = append(r.notes, table.Notef("screened", nil, "Only the best %s were checked as leaks. To check all, set exact.", fault.Count(place, "column")))
			break
		}
		if note := diagnose.Leak(new(e.original(&r.frame.columns[r.sources[feature]])), &target); note != nil {
			leaks = append(leaks, *note)
		}
	}
	e.leaks = map[string]bool{}
	for _, note := range leaks {
		for _, name := range note.Columns {
			e.leaks[name] = true
		}
	}
	r.notes = append(leaks, r.notes...)
}

// warnOfCodes notes whole numbers that show nothing as amounts but much as labels, as a shop's number may.
func (r *ranking) warnOfCodes(examiner *importance.Examiner, best []int32, columns []table.Column) {
	e, cells := r.evidence, 0
	for place, feature := range best {
		column := &columns[place]
		if cells > recodedCells || column.Kind != table.Numeric || e.results[feature].Q < significant || !column.Whole() {
			continue
		}
		if cells += column.Len(); column.Distinct(fewClasses+1) <= fewClasses {
			continue
		}
		labels := table.Spell(column.Name, e.original(column).Numbers)
		alone := examiner.Alone(&importance.Column{Codes: labels.Codes, Levels: len(labels.Levels)})
		if alone.P < 1e-6 && alone.Best.Bound > 0.02*r.entropy {
			r.notes = append(r.notes, table.Notef("coded-labels", []string{column.Name}, "%s shows nothing as a number, but would as a set of labels. If its values are codes, list it under categorical.", fault.Quote(column.Name)))
		}
	}
}

// warnOfRows notes too few rows, a rare class, and a target that depends on where a row is in the file.
func (r *ranking) warnOfRows(examiner *importance.Examiner) {
	e, name := r.evidence, fault.Quote(r.Target)
	rows := len(e.target.Codes)
	if rows < 100 {
		r.notes = append(r.notes, table.Notef("few-rows", nil, "With only %s, just strong effects can show, and the order is unsure. More rows would help most.", fault.Count(rows, "row")))
	}
	var rare []string
	for code, count := range r.target.Counts() {
		if count < 20 && count*3*len(r.target.Levels) <= r.frame.rows() || 100*count*len(r.target.Levels) < 2*r.frame.rows() && count < 200 {
			rare = append(rare, r.target.Levels[code])
		}
	}
	if slices.Sort(rare); rare != nil {
		r.notes = append(r.notes, table.Notef("rare-class", []string{r.Target}, "Few rows have %s in %s, so the ranking says little about what sets those apart. Add such rows, or merge classes.", fault.List(rare, 5), name))
	}

	positions := make([]float64, rows)
	for row := range positions {
		positions[row] = float64(row)
	}
	drift := examiner.Alone(&importance.Column{Numbers: positions, Ranks: positions, Sorted: order.Sort(positions)})
	if drift.P > 1e-4 || drift.Best.Bound < 0.02*r.entropy {
		return
	}
	concerned, also := []string{r.Target}, ""
	for i, f := range r.features {
		if numbers := r.variables[i].Numbers; f.Aside == "identifier" && numbers != nil && !math.IsNaN(numbers[0]) && slices.IsSorted(numbers) {
			concerned, also = append(concerned, f.Name), ", and so with the row counter "+fault.Quote(f.Name)
		}
	}
	r.notes = append(r.notes, table.Notef("row-order", concerned, "%s drifts down the file%s. If the file is just sorted, no harm is done. If it is in time order, anything that changes over time will look important: check such columns on a later period.", name, also))
}
