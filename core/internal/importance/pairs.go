package importance

import (
	"context"
	"math"
	"math/bits"
	"time"

	"importances/core/information"
	"importances/core/internal/count"
	"importances/core/internal/order"
	"importances/core/task"
)

// board is what the tasks of the search for pairs share. Columns are in order of their own evidence.
type board struct {
	Layers  [len(pairResolutions)]layer
	Columns int
	Rows    int
	// Z is how many deviations of a normal variable make a pair worth a closer look.
	Z float64
}

// lead is a pair whose joint table holds more than the two columns' own tables.
type lead struct {
	A, B, Resolution int
	// Gain is that surplus of G, less what chi-squared would allow.
	Gain float64
}

type leads struct {
	Found []lead
	Tried int
}

// search is one task's progress, and the memory that it reuses.
type search struct {
	*board
	leads
	table []int32
	fits  []float64
	// bars holds, by degrees of freedom, the surplus that makes a lead.
	bars []float64
}

// batch is the number of columns crossed with one at a time.
const batch = 64

var pairJob = task.Define("pairs", func(b *board, span *[2]int) leads {
	s := search{board: b}
	for i := span[0]; i < span[1]; i++ {
		for resolution := range b.Layers {
			for from := i + 1; from < b.Columns && b.Layers[resolution].levels(i) > 1; from += batch {
				s.try(resolution, i, from, min(from+batch, b.Columns))
			}
		}
	}
	return s.leads
})

// wanted has a bit for each of the columns from one up to another that is to be tried with column i.
// A table needs a few rows for each cell, though the coarsest is always tried; and none is tried twice.
func (b *board) wanted(resolution, i, from, to int) (columns uint64) {
	l, coarser := &b.Layers[resolution], &b.Layers[max(resolution-1, 0)]
	most, repeated := b.Rows/(5*l.levels(i)*l.groups()), coarser.groups() == l.groups() && coarser.levels(i) == l.levels(i)
	for j := from; j < to; j++ {
		if n := l.levels(j); n > 1 && (resolution == 0 || n <= most && (!repeated || coarser.levels(j) != n)) {
			columns |= 1 << (j - from)
		}
	}
	return columns
}

// try crosses column i with the columns from one up to another.
func (s *search) try(resolution, i, from, to int) {
	l, wanted := &s.Layers[resolution], s.wanted(resolution, i, from, to)
	if wanted == 0 {
		return
	}
	s.Tried += bits.OnesCount64(wanted)
	s.table = l.cross(s.table, i, from, to)
	first := l.First[from]
	s.fits = order.Resize(s.fits, int(l.First[to]-first))
	clear(s.fits)
	for table := s.table; len(table) > 0; table = table[len(s.fits)*l.groups():] {
		count.AddFits(s.fits, table, l.groups())
	}
	perLevel := (l.levels(i) - 1) * (l.groups() - 1)
	for ; wanted != 0; wanted &= wanted - 1 {
		j := from + bits.TrailingZeros64(wanted)
		surplus := l.Blank - l.Fits[i] - l.Fits[j]
		for _, fit := range s.fits[l.First[j]-first : l.First[j+1]-first] {
			surplus += fit
		}
		freedom := perLevel * (l.levels(j) - 1)
		for n := len(s.bars); n <= freedom; n++ {
			root := 1 - 2/float64(9*n) + s.Z*math.Sqrt(2/float64(9*n)) // Wilson and Hilferty's quantile
			s.bars = append(s.bars, float64(n)*root*root*root)
		}
		if 2*surplus > s.bars[freedom] {
			gain := 2*surplus - float64(freedom) - deviations*math.Sqrt(float64(2*freedom))
			s.Found = append(s.Found, lead{i, j, resolution, math.Round(gain*1e6) / 1e6})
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
	best = make([][]lead, b.Columns)
	pairs := anchors * (2*b.Columns - anchors - 1) / 2
	// Somewhat short of what the correction for all pairs will ask.
	b.Z = max(0, math.Sqrt(2*math.Log(float64(pairs+1)/partnerAlpha))-1.5)
	perPair := time.Duration(b.Rows+pairOverhead) / 6
	tasks, bounds := task.Blocks(anchors, perPair*time.Duration(b.Columns))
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
func (b *board) given(f, g, resolution int) (Estimate, float64) {
	l := &b.Layers[resolution]
	counts, groups := l.cross(nil, g, f, f+1), l.groups()
	var total, spread float64
	var chance Chance
	for width := l.levels(f) * groups; len(counts) > 0; counts = counts[width:] {
		joint := information.FromCounts(counts[:width], groups)
		part, squares := evidence(joint)
		total, spread, chance = total+part, spread+squares, chance.plus(NewShuffle(joint.Targets).Of(joint.Features))
	}
	alone := information.FromCounts(l.counts(f, f+1), groups)
	shown := 2*(l.Fits[f]-l.Blank) - NewShuffle(alone.Targets).Of(alone.Features).Mean
	return estimate(total, spread, chance, b.Rows), chance.p(total - max(shown, 0))
}
