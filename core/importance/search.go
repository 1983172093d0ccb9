package importance

import (
	"context"
	"math"
	"math/bits"
	"time"

	"importances/core/chance"
	"importances/core/internal/count"
	"importances/core/internal/order"
	"importances/core/task"
)

const (
	// pairBudget bounds pairs × (rows + pairOverhead). It covers 1,200 columns of 2,000 rows in well under a second.
	pairBudget = 2e9
	// pairOverhead is the fixed work of trying a pair, in rows.
	pairOverhead = 600
	// rowsPerNanosecond is about how fast a pair is tried.
	rowsPerNanosecond = 6
	// screeningSlack lowers the screen by so many normal deviations from what the test of a pair will ask. The screen
	// uses plain chi-squared, and must not lose a pair that the test would pass.
	screeningSlack = 1.5
	// candidatesKept is the number of each column's candidates that are tested.
	candidatesKept = 3
	// minRowsPerCell is the usual rule of thumb for chi-squared.
	minRowsPerCell = 5
	// columnsPerBatch is the number of columns crossed with one at a time: as many as a mask has bits.
	columnsPerBatch = 64
	// gainScale rounds gains to six places, so that the order of rows cannot decide between equal pairs.
	gainScale = 1e6
)

// pairSearch screens pairs of columns for those worth a test. It is what the tasks share. Here a column's number is
// its place in the order of what the columns show alone.
type pairSearch struct {
	Indexes       [len(pairResolutions)]bitmapIndex
	Rows, Columns int
	// Anchors is the number of first columns that are tried with every other.
	Anchors int
	// Z is how far into chi-squared's tail a candidate must lie, in normal deviations.
	Z float64
}

// candidate is a pair whose joint table holds more than the two columns' own tables.
type candidate struct {
	A, B, Resolution int
	// Gain is that surplus of G, less what chi-squared would allow.
	Gain float64
}

// candidates is the outcome of a search.
type candidates struct {
	// byColumn holds each column's best.
	byColumn    [][]candidate
	tablesTried int
}

func newPairSearch(target *Target, singles []*Single, exact bool) *pairSearch {
	s := &pairSearch{Rows: len(target.Codes), Columns: len(singles), Anchors: len(singles)}
	for resolution := range s.Indexes {
		s.Indexes[resolution] = newBitmapIndex(&target.BitLayouts[resolution], singles, resolution)
	}
	for !exact && s.Anchors > 1 && s.pairs()*(s.Rows+pairOverhead) > pairBudget {
		s.Anchors--
	}
	// The largest of n normal variables is about √(2 ln n).
	s.Z = max(0, math.Sqrt(2*math.Log(float64(s.pairs()+1)/partnerAlpha))-screeningSlack)
	return s
}

// pairs counts those that have an anchor in them.
func (s *pairSearch) pairs() int { return s.Anchors * (2*s.Columns - s.Anchors - 1) / 2 }

func (s *pairSearch) run(ctx context.Context) (*candidates, error) {
	found := &candidates{byColumn: make([][]candidate, s.Columns)}
	timePerPair := time.Duration(s.Rows+pairOverhead) / rowsPerNanosecond
	tasks, bounds := task.Blocks(s.Anchors, timePerPair*time.Duration(s.Columns))
	err := pairJob.Run(ctx, task.Batch[pairSearch, anchorRange, screened]{
		Stage:  "Searching pairs",
		Shared: s,
		Count:  tasks,
		Work:   timePerPair * time.Duration(s.pairs()),
		Input: func(i int) anchorRange {
			from, to := bounds(i)
			return anchorRange{From: from, To: to}
		},
		Merge: func(_ int, result screened) {
			found.tablesTried += result.TablesTried
			for _, pair := range result.Candidates {
				found.byColumn[pair.A] = keepBest(found.byColumn[pair.A], pair)
				found.byColumn[pair.B] = keepBest(found.byColumn[pair.B], pair)
			}
		},
	})
	return found, err
}

func keepBest(kept []candidate, pair candidate) []candidate {
	if len(kept) < candidatesKept {
		return append(kept, pair)
	}
	worst := 0
	for i := range kept {
		if kept[i].Gain < kept[worst].Gain {
			worst = i
		}
	}
	if pair.Gain > kept[worst].Gain {
		kept[worst] = pair
	}
	return kept
}

// anchorRange is one task's anchors, each of which is tried with all later columns.
type anchorRange struct {
	From, To int
}

// screened is one task's result.
type screened struct {
	Candidates  []candidate
	TablesTried int
}

// searchTask is one task's progress, and the memory that it reuses.
type searchTask struct {
	*pairSearch
	screened
	table          []int32
	logLikelihoods []float64
	// criticalValues holds, by degrees of freedom, the surplus of G that makes a candidate.
	criticalValues []float64
}

var pairJob = task.Define("pairs", func(search *pairSearch, anchors *anchorRange) screened {
	t := searchTask{pairSearch: search}
	for anchor := anchors.From; anchor < anchors.To; anchor++ {
		for resolution := range search.Indexes {
			if search.Indexes[resolution].levels(anchor) <= 1 {
				continue
			}
			for from := anchor + 1; from < search.Columns; from += columnsPerBatch {
				t.screen(resolution, anchor, from, min(from+columnsPerBatch, search.Columns))
			}
		}
	}
	return t.screened
})

// worthTrying has a bit for each column of a range that is to be tried with an anchor. The coarsest table always is.
// A finer one needs enough rows for its cells, and must differ from the one before.
func (s *pairSearch) worthTrying(resolution, anchor, from, to int) (mask uint64) {
	index := &s.Indexes[resolution]
	coarser := &s.Indexes[max(resolution-1, 0)]
	mostLevels := s.Rows / (minRowsPerCell * index.levels(anchor) * index.groups())
	anchorIsFiner := coarser.groups() != index.groups() || coarser.levels(anchor) != index.levels(anchor)
	for column := from; column < to; column++ {
		levels := index.levels(column)
		if levels <= 1 {
			continue
		}
		if resolution == 0 || levels <= mostLevels && (anchorIsFiner || coarser.levels(column) != levels) {
			mask |= 1 << (column - from)
		}
	}
	return mask
}

// screen crosses an anchor with a range of columns, and keeps the pairs that tell more together than apart.
func (t *searchTask) screen(resolution, anchor, from, to int) {
	mask := t.worthTrying(resolution, anchor, from, to)
	if mask == 0 {
		return
	}
	t.TablesTried += bits.OnesCount64(mask)
	index := &t.Indexes[resolution]
	byLevel := t.jointLogLikelihoods(index, anchor, from, to)
	firstLevel := index.FirstLevel[from]
	freedomPerLevel := (index.levels(anchor) - 1) * (index.groups() - 1)
	for ; mask != 0; mask &= mask - 1 {
		column := from + bits.TrailingZeros64(mask)
		// This is N times the interaction information: I(a, b; y) - I(a; y) - I(b; y).
		surplus := index.NullLogLikelihood - index.LogLikelihoods[anchor] - index.LogLikelihoods[column]
		for _, term := range byLevel[index.FirstLevel[column]-firstLevel : index.FirstLevel[column+1]-firstLevel] {
			surplus += term
		}
		freedom := freedomPerLevel * (index.levels(column) - 1)
		for len(t.criticalValues) <= freedom {
			t.criticalValues = append(t.criticalValues, chance.ChiSquaredQuantile(len(t.criticalValues), t.Z))
		}
		if 2*surplus > t.criticalValues[freedom] {
			gain := 2*surplus - float64(freedom) - Deviations*math.Sqrt(float64(2*freedom))
			gain = math.Round(gain*gainScale) / gainScale
			t.Candidates = append(t.Candidates, candidate{A: anchor, B: column, Resolution: resolution, Gain: gain})
		}
	}
}

// jointLogLikelihoods gives a term for each level of a range of columns. Those of one column add up to the target's
// log-likelihood given that column and the anchor.
func (t *searchTask) jointLogLikelihoods(index *bitmapIndex, anchor, from, to int) []float64 {
	t.table = index.crossTabulate(t.table, anchor, from, to)
	levels := int(index.FirstLevel[to] - index.FirstLevel[from])
	t.logLikelihoods = order.Resize(t.logLikelihoods, levels)
	clear(t.logLikelihoods)
	for start := 0; start < len(t.table); start += levels * index.groups() {
		count.AddRowLogLikelihoods(t.logLikelihoods, t.table[start:], index.groups())
	}
	return t.logLikelihoods
}
