package model

import "math"

// twinCorrelation is the rank correlation from which two numbers are so alike that trees can hardly see their
// difference, which is all that one adds to the other. It is a judgement.
const twinCorrelation = 0.85

// From nearCopyCorrelation a number has no evidence of its own, and from copyCorrelation it is tested only by that
// difference.
const nearCopyCorrelation, copyCorrelation = 0.95, 0.99

// twin is the picked input that an option is most like, and how the two differ if they are much alike.
type twin struct {
	correlation float64
	difference  *input
}

// meet makes a picked input an option's twin, if it is more like the option than the twin so far.
func (t *twin) meet(own, picked *input) {
	if !own.Ordered || !picked.Ordered {
		return
	}
	r := correlationOfCodes(own, picked)
	if math.Abs(r) < t.correlation {
		return
	}
	t.correlation = math.Abs(r)
	if t.correlation >= twinCorrelation && min(own.Levels, picked.Levels) > coarseParts {
		t.difference = new(differenceOf(own, picked, r < 0))
	}
}

// correlationRows is enough to tell a correlation near twinCorrelation to about 0.01.
const correlationRows = 500

func correlationOfCodes(a, b *input) float64 {
	var n, sumX, sumY, sumXX, sumYY, sumXY int
	for row, code := range a.Codes[:min(len(a.Codes), correlationRows)] {
		x, y := int(code), int(b.Codes[row])
		if x != 0 && y != 0 {
			n++
			sumX += x
			sumY += y
			sumXX += x * x
			sumYY += y * y
			sumXY += x * y
		}
	}
	spread := math.Sqrt(float64(n*sumXX-sumX*sumX) * float64(n*sumYY-sumY*sumY))
	if spread == 0 {
		return 0
	}
	return float64(n*sumXY-sumX*sumY) / spread
}

// maxDifference is the most bins by which a difference is told apart, on either side.
const maxDifference = 15

// differenceOf counts the bins by which one number lies above another, or above its reverse.
func differenceOf(a, b *input, reversed bool) input {
	in := input{Codes: make([]uint8, len(a.Codes)), Levels: 2*maxDifference + 2, Ordered: true}
	for row, code := range a.Codes {
		other := int(b.Codes[row])
		if code == 0 || other == 0 {
			continue
		}
		if reversed {
			other = b.Levels - other
		}
		difference := int(code) - other*a.Levels/b.Levels
		in.Codes[row] = uint8(1 + maxDifference + min(max(difference, -maxDifference), maxDifference))
	}
	return in
}
