package model

import "math"

// From nearCopyCorrelation a number has no evidence of its own, and from copyCorrelation it is tested only by its
// remainder.
const nearCopyCorrelation, copyCorrelation = 0.95, 0.99

// From sameBinsCorrelation most rows have both numbers in the same bin, so their bins show little of how they differ.
const sameBinsCorrelation = 0.998

// correlationRows is enough to tell a correlation near those to about 0.005.
const correlationRows = 500

// likeness is the size of two numbers' rank correlation, and 0 for labels.
func likeness(a, b *input) float64 {
	if !a.Ordered || !b.Ordered {
		return 0
	}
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
	return math.Abs(float64(n*sumXY-sumX*sumY)) / spread
}
