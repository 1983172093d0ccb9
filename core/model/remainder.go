package model

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"importances/core/chance"
	"importances/core/table"
)

// Where numbers are much alike, as two dates of one order or neighbouring wavelengths are, what one adds lies in how
// it differs from the others. Trees cannot see that, since they cut one column at a time. So such a number also
// enters by its remainder: what a linear regression on the others leaves of it.

// A remainder is used from this share of the variance that the regression explains. It is a judgement.
const alikeShare = 0.5

// leastRemainder is the share of the variance below which only rounding errors are left.
const leastRemainder = 1e-12

// direction is a number's values, centred and scaled to length 1, with 0 for missing. The dot product of two is their
// correlation. It is nil for labels.
type direction []float64

func newDirection(column *table.Column) direction {
	if column.Kind == table.Categorical {
		return nil
	}
	return normalised(chance.Centred(table.Rescale(slices.Clone(column.Numbers))), 0)
}

// normalised scales values in place. It gives nil unless their sum of squares is above least.
func normalised(values []float64, least float64) direction {
	squares := floats.Dot(values, values)
	if squares <= least {
		return nil
	}
	floats.Scale(1/math.Sqrt(squares), values)
	return values
}

// regression is that of one number on others, which come one at a time and at right angles to each other.
type regression struct {
	own       direction
	explained float64
	// remainder is worked out only when it is wanted. It has had the first few of the others taken off.
	remainder []float64
	takenOff  int
}

// add takes one more of the others into account.
func (r *regression) add(other direction) {
	if r.own != nil {
		correlation := floats.Dot(r.own, other)
		r.explained += correlation * correlation
	}
}

// remainderAfter is given all the others so far. These are the steps of the Gram–Schmidt process.
func (r *regression) remainderAfter(others []direction) []float64 {
	if r.remainder == nil {
		r.remainder = slices.Clone(r.own)
	}
	for _, other := range others[r.takenOff:] {
		floats.AddScaled(r.remainder, -floats.Dot(r.remainder, other), other)
	}
	r.takenOff = len(others)
	return r.remainder
}

// newPart gives the direction in which the number differs from the others, or nil if it does not.
func (r *regression) newPart(others []direction) direction {
	if r.own == nil {
		return nil
	}
	return normalised(slices.Clone(r.remainderAfter(others)), leastRemainder)
}

// remainderBins is how many bins lie on each side of 0.
const remainderBins = 16

// input gives the remainder in bins, or nil if the number is too unlike the others, or is made of them. The number's
// own input says where it is missing.
func (r *regression) input(others []direction, own *input) *input {
	if r.explained < alikeShare || 1-r.explained < leastRemainder {
		return nil
	}
	remainder := r.remainderAfter(others)
	typical := floats.Norm(remainder, 1)/float64(len(remainder)) + math.SmallestNonzeroFloat64
	in := &input{Codes: make([]uint8, len(remainder)), Levels: 2*remainderBins + 1, Ordered: true}
	for row, value := range remainder {
		if own.Codes[row] != 0 {
			// This lies between -1 and 1, and keeps the values' order, so it spares a sort.
			squeezed := value / (math.Abs(value) + typical)
			in.Codes[row] = uint8(1 + remainderBins*(1+squeezed))
		}
	}
	return in
}
