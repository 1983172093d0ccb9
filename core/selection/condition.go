package selection

import (
	"importances/core/information"
	"importances/core/internal/count"
	"importances/core/internal/order"
)

// condition is a column whose entropy is wanted, and another that is known.
type condition struct {
	known, wanted Discrete
	// entropy is H(wanted | known).
	entropy float64
	// cells holds one code for the two in each row, once a feature has been crossed with them by itself.
	cells []int32
}

func newCondition(known, wanted Discrete) *condition {
	entropy := information.Count(known.Codes, known.Levels, wanted.Codes, wanted.Levels).ConditionalEntropy()
	return &condition{known: known, wanted: wanted, entropy: entropy}
}

// entropyGiven is H(wanted | known, x). It may replace the memory that it is given for counts.
func (c *condition) entropyGiven(x Discrete, counts *[]int32) float64 {
	rows, width := len(x.Codes), (c.known.Levels+1)*(c.wanted.Levels+1)
	size := (x.Levels + 1) * width
	if size > 16*rows+1024 {
		seen, both := order.NewIndex(rows), make([]int32, rows)
		for row, code := range x.Codes {
			both[row] = seen.ID(uint64(uint16(code))<<16 | uint64(uint16(c.known.Codes[row])))
		}
		return information.Count(both, seen.Len(), c.wanted.Codes, c.wanted.Levels).ConditionalEntropy()
	}
	if c.cells == nil {
		c.cells = make([]int32, rows)
		for row, code := range c.known.Codes {
			c.cells[row] = (int32(code)+1)*int32(c.wanted.Levels+1) + int32(c.wanted.Codes[row]) + 1
		}
	}
	*counts = order.Resize(*counts, size)
	clear(*counts)
	count.Tally(*counts, x.Codes, c.cells, width, width)
	return -count.Fit(*counts, c.wanted.Levels+1) / float64(rows)
}
