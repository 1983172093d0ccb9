package importance

import (
	"context"
	"math"
	"time"

	"importances/core/information"
	"importances/core/internal/count"
	"importances/core/task"
)

// board is what the tasks of the search for pairs share. Columns are in order of their own evidence.
type board struct {
	Columns [][len(pairResolutions)]Planes
	Starts  [len(pairResolutions)][]int32
	// Blank is -N·H(y) at each resolution.
	Blank [len(pairResolutions)]float64
	Rows  int
	// Z is how many deviations of a normal variable make a pair worth a closer look.
	Z float64
}

// lead is a pair whose joint table holds more than the two columns' own tables.
type lead struct {
	A, B, Resolution int32
	// Gain is that surplus of G, less what chi-squared would allow.
	Gain float64
}

type leads struct {
	Found []lead
	Tried int
}

type cells = [maxLevels * maxLevels * maxPairClasses]int32

var pairJob = task.Define("pairs", func(b *board, span *[2]int) leads {
	var found leads
	counts := new(cells)
	for i := span[0]; i < span[1]; i++ {
		for resolution := range pairResolutions {
			b.search(i, resolution, counts, &found)
		}
	}
	return found
})

// search tries one column with each of those after it.
func (b *board) search(i, resolution int, counts *cells, found *leads) {
	starts, f := b.Starts[resolution], &b.Columns[i][resolution]
	groups := len(starts) - 1
	if f.Levels < 2 {
		return
	}
	repeated := resolution > 0 && len(b.Starts[resolution-1]) == len(starts) && b.Columns[i][resolution-1].Levels == f.Levels
	var bars [maxLevels + 1]float64 // by the other's levels
	for j := i + 1; j < len(b.Columns); j++ {
		g := &b.Columns[j][resolution]
		// A table needs a few rows for each cell, though the coarsest is always tried.
		if g.Levels < 2 || repeated && b.Columns[j][resolution-1].Levels == g.Levels || resolution > 0 && 5*f.Levels*g.Levels*groups > b.Rows {
			continue
		}
		found.Tried++
		surplus := 2 * (count.Fit(cross(counts[:], f, g, starts), groups) - f.Fit - g.Fit + b.Blank[resolution])
		freedom := float64((f.Levels - 1) * (g.Levels - 1) * (groups - 1))
		if bars[g.Levels] == 0 {
			root := 1 - 2/(9*freedom) + b.Z*math.Sqrt(2/(9*freedom)) // Wilson and Hilferty's quantile
			bars[g.Levels] = freedom * root * root * root
		}
		if surplus > bars[g.Levels] {
			gain := surplus - freedom - deviations*math.Sqrt(2*freedom)
			found.Found = append(found.Found, lead{int32(i), int32(j), int32(resolution), math.Round(gain*1e6) / 1e6})
		}
	}
}

const (
	// pairBudget bounds pairs × (rows + pairOverhead). It covers 1,200 columns of 2,000 rows.
	pairBudget   = 2e9
	pairOverhead = 600
	// leadsKept is the number of each column's leads that get the closer look.
	leadsKept = 3
)

// affordable is the number of columns that can be tried with all others.
func affordable(columns, rows int, exact bool) int {
	count, pairs := 0, 0
	for ; count < columns && (exact || count == 0 || (pairs+columns-1-count)*(rows+pairOverhead) <= pairBudget); count++ {
		pairs += columns - 1 - count
	}
	return count
}

// findLeads gives each column's best leads, and the number of tables tried.
func (b *board) findLeads(ctx context.Context, anchors int) (best [][]lead, tried int, err error) {
	best = make([][]lead, len(b.Columns))
	pairs := anchors * (2*len(b.Columns) - anchors - 1) / 2
	// Somewhat short of what the correction for all pairs will ask.
	b.Z = max(0, math.Sqrt(2*math.Log(float64(pairs+1)/partnerAlpha))-1.5)
	perPair := time.Duration(b.Rows+pairOverhead) / 3
	tasks, bounds := task.Blocks(anchors, perPair*time.Duration(len(b.Columns)))
	err = pairJob.Run(ctx, task.Batch[board, [2]int, leads]{
		Stage: "Searching pairs", Shared: b, Count: tasks, Work: perPair * time.Duration(pairs),
		Input: func(i int) [2]int {
			from, to := bounds(i)
			return [2]int{from, to}
		},
		Merge: func(_ int, found leads) {
			tried += found.Tried
			for _, l := range found.Found {
				best[l.A], best[l.B] = keepLead(best[l.A], l), keepLead(best[l.B], l)
			}
		},
	})
	return best, tried, err
}

func keepLead(kept []lead, l lead) []lead {
	if len(kept) < leadsKept {
		return append(kept, l)
	}
	worst := 0
	for i := range kept {
		if kept[i].Gain < kept[worst].Gain {
			worst = i
		}
	}
	if l.Gain > kept[worst].Gain {
		kept[worst] = l
	}
	return kept
}

// given measures what column f tells once column g is known, with the target shuffled only within each
// level of g. Its p-value is for the part beyond what f tells alone.
func (b *board) given(f, g, resolution int32) (Estimate, float64) {
	starts, own, other := b.Starts[resolution], &b.Columns[f][resolution], &b.Columns[g][resolution]
	groups := len(starts) - 1
	counts := cross(make([]int32, own.Levels*other.Levels*groups), other, own, starts)
	var total, spread float64
	var chance Chance
	for width := own.Levels * groups; len(counts) > 0; counts = counts[width:] {
		joint := information.FromCounts(counts[:width], groups)
		part, squares := evidence(joint)
		total, spread, chance = total+part, spread+squares, chance.plus(NewShuffle(joint.Targets).Of(joint.Features))
	}
	alone := information.FromCounts(own.Counts, groups)
	shown := 2*(own.Fit-b.Blank[resolution]) - NewShuffle(alone.Targets).Of(alone.Features).Mean
	return estimate(total, spread, chance, b.Rows), chance.p(total - max(shown, 0))
}
