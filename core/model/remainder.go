package model

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"importances/core/chance"
	"importances/core/table"
)

// Where numbers are much alike, as two dates of one order or neighbouring wavelengths are, what one adds lies in how
// it differs from another. Trees cannot see that, since they cut one column at a time. So such a number also
// enters by its remainder: what a linear regression on the one that it is most like leaves of it.

// A remainder is used from this share of the variance that the regression explains. It is a judgement.
const alikeShare = 0.72

// leastRemainder is the share of the variance below which only rounding errors are left.
const leastRemainder = 1e-12

// direction gives values centred and scaled to length 1, with 0 for missing. The dot product of two is their correlation.
func direction(values []float64) []float64 {
	centred := chance.Centred(values)
	if squares := floats.Dot(centred, centred); squares > 0 {
		floats.Scale(1/math.Sqrt(squares), centred)
	}
	return centred
}

// remainderBins is how many bins lie on each side of 0.
const remainderBins = 16

// remainderOf gives one number's remainder after another, in bins. It is nil if the two are unlike, or the same.
func remainderOf(own, other []float64) *input {
	remainder, along := direction(own), direction(other)
	r := floats.Dot(remainder, along)
	if r*r < alikeShare || 1-r*r < leastRemainder {
		return nil
	}
	floats.AddScaled(remainder, -r, along)
	typical := floats.Norm(remainder, 1) / float64(len(remainder))
	in := &input{Codes: make([]uint8, len(remainder)), Levels: 2*remainderBins + 1, Ordered: true}
	for row, value := range remainder {
		if !math.IsNaN(own[row]) && !math.IsNaN(other[row]) {
			// This lies between -1 and 1, and keeps the values' order, so it spares a sort.
			squeezed := value / (math.Abs(value) + typical)
			in.Codes[row] = uint8(1 + remainderBins*(1+squeezed))
		}
	}
	return in
}

// asNumbers gives each row's bin. A remainder of those shows only the differences that a model of bins could use.
func (in *input) asNumbers() []float64 {
	numbers := make([]float64, len(in.Codes))
	for row, code := range in.Codes {
		numbers[row] = table.CodeAsNumber(int32(code) - 1)
	}
	return numbers
}

// exactRemainder is remainderOf for two candidates' own values, or nil if either is labels.
func (s *sample) exactRemainder(place, other int) *input {
	if !s.inputs[place][0].Ordered || !s.inputs[other][0].Ordered {
		return nil
	}
	numbersOf := func(place int) []float64 {
		return table.Rescale(table.Gather(s.candidates[place].Column.Numbers, s.rows))
	}
	return remainderOf(numbersOf(place), numbersOf(other))
}
