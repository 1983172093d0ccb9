package csv

import (
	"runtime"

	"importances/core/internal/order"
	"importances/core/table"
)

// column is a column being read. Its plan's kind says whether it fills numbers, or codes and labels.
type column struct {
	plan     plan
	evidence evidence
	// fixed is set if the plan's kind is no longer open to evidence.
	fixed bool
	// weighed counts the cells in the evidence. Plain numbers join it later, all at once.
	weighed int

	numbers []float64
	codes   []int32
	labels  dictionary
	// levels replaces labels once the file is read, and surveyed is set if they may yet be numbers or dates.
	levels   []string
	surveyed bool
	// trimmed is set if spaces were taken off any level, so that some may now be equal.
	trimmed bool
}

// store keeps rows in columns, within a budget of bytes. Past it, it keeps the rows whose random key is
// below a bar, and lowers the bar as needed: a uniform sample that stays in the file's order.
type store struct {
	columns []column
	// stage holds a few rows side by side, so that each column is written several values at a time.
	stage  []float64
	staged int
	// rows counts those in the columns, which have room for capacity; seen counts all that were offered.
	rows, capacity, seen int
	// committed counts the rows ever kept, including those thinned out since.
	committed int
	keys      []uint32
	bar       uint64

	// kept is memory for thinning.
	kept []int32

	budget, labelBytes int
	// progress is the fraction of the file consumed, or 0 if unknown.
	progress func() float64
}

func newStore(columns []column, budget int, progress func() float64) *store {
	stageRows := min(max(4096/len(columns), 16), 256)
	return &store{columns: columns, stage: make([]float64, stageRows*len(columns)), bar: 1 << 32, budget: budget, progress: progress}
}

// row is where the next row's values go. A label's value is its code.
func (s *store) row() []float64 {
	return s.stage[s.staged*len(s.columns):][:len(s.columns)]
}

// offer counts a row of the file, and says whether to fill it in and commit it.
func (s *store) offer() bool {
	s.seen++
	return uint64(s.key()) < s.bar
}

func (s *store) key() uint32 { return uint32(order.Mix(uint64(s.seen)+0x5eed) >> 32) }

// rowBytes counts every cell as a number, so that the sample does not depend on the columns' kinds.
func (s *store) rowBytes() int { return 8*len(s.columns) + 4 }

func (s *store) commit() {
	s.keys = append(s.keys, s.key())
	s.staged++
	s.committed++
	if s.staged*len(s.columns) == len(s.stage) {
		s.flush()
	}
	for len(s.keys) > 1 && len(s.keys)*s.rowBytes()+s.labelBytes > s.budget {
		s.thin()
	}
}

// flush moves the staged rows into the columns.
func (s *store) flush() {
	if s.staged == 0 {
		return
	}
	if s.rows+s.staged > s.capacity {
		s.grow()
	}
	width, end := len(s.columns), s.rows+s.staged
	for i := range s.columns {
		c, cells := &s.columns[i], s.stage[i:]
		if c.plan.kind == table.Categorical {
			c.codes = c.codes[:end]
			for r := range c.codes[s.rows:] {
				c.codes[s.rows+r] = int32(cells[r*width])
			}
			continue
		}
		c.numbers = c.numbers[:end]
		fresh := c.numbers[s.rows:]
		for r := range fresh {
			fresh[r] = cells[r*width]
		}
	}
	s.rows, s.staged = end, 0
}

// grow makes room for as many rows as the file seems to have, so that columns are seldom copied.
func (s *store) grow() {
	needed := s.rows + s.staged
	wanted := 2 * needed
	if done := s.progress(); done > 0 && (needed >= 1024 || needed*s.rowBytes() > 1<<20 || done == 1) {
		wanted = max(int(float64(needed)/done*1.02), needed+needed/8)
	}
	s.capacity = max(needed, min(wanted, s.budget/(s.rowBytes()+s.labelBytes/needed)+needed/16+1, s.budget/s.rowBytes()+1))
	freed := 0
	for i := range s.columns {
		if c := &s.columns[i]; c.plan.kind == table.Categorical {
			c.codes = append(make([]int32, 0, s.capacity), c.codes...)
		} else {
			c.numbers = append(make([]float64, 0, s.capacity), c.numbers...)
		}
		// WebAssembly never returns memory, so let the next columns use that of the last.
		if freed += 8 * s.rows; freed > 16<<20 {
			runtime.GC()
			freed = 0
		}
	}
}

// relabel turns a column that has had no value so far into one of labels.
func (s *store) relabel(i int) {
	c := &s.columns[i]
	c.numbers, c.codes = nil, make([]int32, s.rows, s.capacity)
	for r := range c.codes {
		c.codes[r] = table.MissingCode
	}
	for r := range s.staged {
		s.stage[r*len(s.columns)+i] = table.MissingCode
	}
}

// thin drops about an eighth of the rows.
func (s *store) thin() {
	s.flush()
	s.bar -= s.bar/8 + 1
	kept := s.kept[:0]
	for r, key := range s.keys {
		if uint64(key) < s.bar {
			kept = append(kept, int32(r))
		}
	}
	s.keys, s.kept, s.rows, s.labelBytes = compact(s.keys, kept), kept, len(kept), 0
	for i := range s.columns {
		c := &s.columns[i]
		if c.plan.kind != table.Categorical {
			c.numbers = compact(c.numbers, kept)
			continue
		}
		c.codes = compact(c.codes, kept)
		c.labels.keep(c.codes)
		s.labelBytes += c.labels.size()
	}
}

func compact[T any](values []T, kept []int32) []T {
	for i, row := range kept {
		values[i] = values[row]
	}
	return values[:len(kept)]
}
