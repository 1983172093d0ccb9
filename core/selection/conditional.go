package selection

import (
	"importances/core/information"
	"importances/core/internal/count"
	"importances/core/internal/order"
)

// A full contingency table is used if it has at most maxCellsPerRow cells for each row of data, plus
// alwaysDenseCells. Both are judgements: a larger table is mostly zeros, which take longer to clear and sum
// than the rows take to hash.
const (
	maxCellsPerRow   = 16
	alwaysDenseCells = 1024
)

// conditional is the distribution of one column given another. What a feature x adds to it is
//
//	I(x; outcome | given) = H(outcome | given) - H(outcome | given, x)
type conditional struct {
	outcome, given Discrete
	// entropy is H(outcome | given), in nats.
	entropy float64
	// pairCodes holds one code for each row's pair of given and outcome. It is nil until it is needed.
	pairCodes []int32
}

func newConditional(outcome, given Discrete) *conditional {
	joint := information.Count(given.Codes, given.Levels, outcome.Codes, outcome.Levels)
	return &conditional{outcome: outcome, given: given, entropy: joint.ConditionalEntropy()}
}

// entropyWith is H(outcome | given, x), in nats. It counts in the memory of *scratch, which it may replace.
func (c *conditional) entropyWith(x Discrete, scratch *[]int32) float64 {
	rows := len(x.Codes)
	// Missing is one more value of each column.
	outcomes := c.outcome.Levels + 1
	pairs := (c.given.Levels + 1) * outcomes
	cells := (x.Levels + 1) * pairs
	if cells > maxCellsPerRow*rows+alwaysDenseCells {
		return c.sparseEntropyWith(x)
	}
	if c.pairCodes == nil {
		c.pairCodes = pairCodes(c.given, c.outcome)
	}
	counts := order.Resize(*scratch, cells)
	*scratch = counts
	clear(counts)
	count.CrossTabulate(counts, x.Codes, c.pairCodes, pairs, pairs)
	// Read with a column for each outcome, the same counts have a row for each pair of x and given.
	return -count.LogLikelihood(counts, outcomes) / float64(rows)
}

// sparseEntropyWith is entropyWith in memory that is linear in the rows. It numbers only those pairs of x and
// given that occur.
func (c *conditional) sparseEntropyWith(x Discrete) float64 {
	seen := order.NewKeyIndex(len(x.Codes))
	pairs := make([]int32, len(x.Codes))
	for row, code := range x.Codes {
		key := uint64(uint16(code))<<16 | uint64(uint16(c.given.Codes[row]))
		pairs[row] = seen.ID(key)
	}
	return information.Count(pairs, seen.Len(), c.outcome.Codes, c.outcome.Levels).ConditionalEntropy()
}

// pairCodes gives each row's cell, from 0, in a table with a row for each value of a and a column for each value
// of b. Missing comes first in both.
func pairCodes(a, b Discrete) []int32 {
	width := int32(b.Levels + 1)
	codes := make([]int32, len(a.Codes))
	for row, code := range a.Codes {
		codes[row] = (int32(code)+1)*width + int32(b.Codes[row]) + 1
	}
	return codes
}
