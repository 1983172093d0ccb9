package ingest

import (
	"runtime"

	"importances/core/internal/order"
	"importances/core/table"
)

// store keeps rows in columns, within a budget of bytes.
//
// Each row gets a pseudo-random key from its number, and is kept while that is below a limit. Whenever the budget
// is passed, the limit is lowered. What is left is a Bernoulli sample: uniform, seeded, and in the source's order.
type store struct {
	columns []column
	// buffer holds a few rows side by side, so that each column is written several values at a time.
	buffer       []float64
	bufferedRows int
	// rows counts those in the columns, which have room for capacity.
	rows, capacity int
	// offered counts all the source's rows, and committed those ever kept, even if they were dropped since.
	offered, committed int

	// keys has one for each row that is kept.
	keys     []uint32
	keyLimit uint64
	// survivors is memory that shrinkSample uses again.
	survivors []int32

	budget int
	// labelBytes is what the columns' dictionaries take together.
	labelBytes int
	// fraction is how much of the source is consumed, or 0 if that is unknown.
	fraction func() float64
	// startFraction is what the header and titles took, which on a wide table is as much as a row.
	startFraction float64
}

const (
	numberBytes = 8
	keyBytes    = 4
	// sampleSeed is arbitrary, but changing it changes which rows are sampled.
	sampleSeed = 0x5eed
	// Each shrinking drops one row in shrinkOneIn. It is a judgement: more would leave memory unused, and fewer
	// would move the rows more often.
	shrinkOneIn = 8
	// A sample that seems set to take sureExcess times the budget will pass it, unless the later rows are far longer.
	sureExcess = 2
)

// The numbers below are judgements that affect only speed and peak memory.
const (
	// The buffer aims at bufferCells, which is 32 kB and fits a processor's fastest cache.
	bufferCells   = 4096
	minBufferRows = 32
	maxBufferRows = 256
	// The number of rows is extrapolated once minEstimateRows or minEstimateBytes are read.
	minEstimateRows  = 1024
	minEstimateBytes = 1 << 20
	// estimateMargin allows for later rows being a little shorter.
	estimateMargin = 1.02
	// The columns grow by at least one row in minGrowthOneIn, and may pass the budget by one in budgetSlackOneIn.
	minGrowthOneIn   = 8
	budgetSlackOneIn = 16
	// collectAfterBytes is how much is left behind by growing columns before the garbage is collected.
	collectAfterBytes = 16 << 20
)

func newStore(columns []column, budget int, fraction func() float64) *store {
	bufferRows := min(max(bufferCells/len(columns), minBufferRows), maxBufferRows)
	return &store{
		columns:       columns,
		buffer:        make([]float64, bufferRows*len(columns)),
		keyLimit:      1 << 32, // above every key
		budget:        budget,
		fraction:      fraction,
		startFraction: fraction(),
	}
}

// nextRow is where the next row's values go. A label's value is its code.
func (s *store) nextRow() []float64 {
	start := s.bufferedRows * len(s.columns)
	return s.buffer[start : start+len(s.columns)]
}

// wantsNext reports whether the next row to be offered is in the sample. If so, it must be filled in and committed.
func (s *store) wantsNext() bool { return uint64(sampleKey(s.offered+1)) < s.keyLimit }

func (s *store) latestKey() uint32 { return sampleKey(s.offered) }

// sampleKey takes a row's number in the source, from 1.
func sampleKey(row int) uint32 { return uint32(order.Mix(uint64(row)+sampleSeed) >> 32) }

// rowBytes counts every cell as a number, so that the sample does not depend on the columns' kinds.
func (s *store) rowBytes() int { return numberBytes*len(s.columns) + keyBytes }

func (s *store) isOverBudget() bool { return len(s.keys)*s.rowBytes()+s.labelBytes > s.budget }

// commit keeps the row that was offered last.
func (s *store) commit() {
	s.keys = append(s.keys, s.latestKey())
	s.bufferedRows++
	s.committed++
	if s.bufferedRows*len(s.columns) == len(s.buffer) {
		s.flush()
	}
	for len(s.keys) > 1 && s.isOverBudget() {
		s.shrinkSample()
	}
}

// flush moves the buffered rows into the columns.
func (s *store) flush() {
	if s.bufferedRows == 0 {
		return
	}
	total := s.rows + s.bufferedRows
	if total > s.capacity {
		s.grow(s.capacityFor(total))
	}
	width := len(s.columns)
	for i := range s.columns {
		c := &s.columns[i]
		values := s.buffer[i:]
		if c.holdsLabels() {
			c.codes = c.codes[:total]
			gatherEvery(c.codes[s.rows:], values, width)
			continue
		}
		c.numbers = c.numbers[:total]
		gatherEvery(c.numbers[s.rows:], values, width)
	}
	s.rows = total
	s.bufferedRows = 0
}

// gatherEvery fills a column with the first of some values, and then each that lies a step further on.
func gatherEvery[T float64 | int32](column []T, values []float64, step int) {
	at := 0
	for row := range column {
		column[row] = T(values[at])
		at += step
	}
}

// capacityFor gives room for as many rows as the source seems to have, so that the columns are seldom copied,
// but not for many more than the budget holds.
func (s *store) capacityFor(needed int) int {
	wanted := 2 * needed
	fraction := s.fraction()
	seenEnough := needed >= minEstimateRows || needed*s.rowBytes() > minEstimateBytes || fraction == 1
	if fraction > s.startFraction && seenEnough {
		ofRows := (fraction - s.startFraction) / (1 - s.startFraction)
		estimate := int(float64(needed) / ofRows * estimateMargin)
		wanted = max(estimate, needed+needed/minGrowthOneIn)
	}
	labelBytesPerRow := s.labelBytes / needed
	fitWithLabels := s.budget/(s.rowBytes()+labelBytesPerRow) + needed/budgetSlackOneIn
	fitWithoutLabels := s.budget / s.rowBytes()
	// The one row more is that which passes the budget.
	return max(needed, min(wanted, fitWithLabels+1, fitWithoutLabels+1))
}

func (s *store) grow(capacity int) {
	s.capacity = capacity
	garbageBytes := 0
	for i := range s.columns {
		c := &s.columns[i]
		if c.holdsLabels() {
			c.codes = append(make([]int32, 0, capacity), c.codes...)
		} else {
			c.numbers = append(make([]float64, 0, capacity), c.numbers...)
		}
		// WebAssembly never returns memory, so let the next columns use what the last ones left.
		garbageBytes += numberBytes * s.rows
		if garbageBytes > collectAfterBytes {
			runtime.GC()
			garbageBytes = 0
		}
	}
}

// turnToLabels makes a column that has had no value so far into one of labels.
func (s *store) turnToLabels(i int) {
	c := &s.columns[i]
	c.numbers = nil
	c.codes = make([]int32, s.rows, s.capacity)
	for row := range c.codes {
		c.codes[row] = table.MissingCode
	}
	for row := range s.bufferedRows {
		s.buffer[row*len(s.columns)+i] = table.MissingCode
	}
}

// lowerLimit takes one step, and then those that the source's size makes sure to follow. The sample at the end is
// the same, and far fewer rows are read only to be dropped again.
func (s *store) lowerLimit() {
	rowsAtEnd := 0.0
	if fraction := s.fraction(); fraction > 0 {
		rowsAtEnd = float64(len(s.keys)) / fraction
	}
	for {
		s.keyLimit -= s.keyLimit/shrinkOneIn + 1
		rowsAtEnd -= rowsAtEnd / shrinkOneIn
		if rowsAtEnd*float64(s.rowBytes()) <= sureExcess*float64(s.budget) {
			return
		}
	}
}

// shrinkSample lowers the limit on keys, and drops the rows and labels that are no longer in the sample.
func (s *store) shrinkSample() {
	s.flush()
	s.lowerLimit()
	survivors := s.survivors[:0]
	for row, key := range s.keys {
		if uint64(key) < s.keyLimit {
			survivors = append(survivors, int32(row))
		}
	}
	s.survivors = survivors
	s.keys = keepRows(s.keys, survivors)
	s.rows = len(survivors)
	s.labelBytes = 0
	for i := range s.columns {
		c := &s.columns[i]
		if !c.holdsLabels() {
			c.numbers = keepRows(c.numbers, survivors)
			continue
		}
		c.codes = keepRows(c.codes, survivors)
		c.dictionary.KeepOnly(c.codes)
		s.labelBytes += c.dictionary.Bytes()
	}
}

// keepRows moves the given rows, which are in rising order, to the front, and drops the rest.
func keepRows[T any](values []T, rows []int32) []T {
	for i, row := range rows {
		values[i] = values[row]
	}
	return values[:len(rows)]
}
