package kernel

import "math"

// Metric says how two rows of float64 values differ. In column c they differ by min(|a-b|, Caps[c]), or by
// IfMissing[c] if either value is NaN. A row's length is a multiple of Unroll.
//
// The columns come in three runs, of which the first two have quicker loops:
//
//	[0, NumbersEnd)          no NaN, and no difference is above its cap
//	[NumbersEnd, LabelsEnd)  no NaN, whole numbers and a cap of 1, so that a difference is 0 or 1
//	[LabelsEnd, ...)         anything
type Metric struct {
	NumbersEnd, LabelsEnd int
	Caps, IfMissing       []float64
}

// WeightedRow is a row within a row-major matrix, and the weight of the differences from it.
type WeightedRow struct {
	// Offset is the index of the row's first column.
	Offset int
	Weight float64
}

// Distance is the sum of the differences between two rows, or of their squares.
func (m *Metric) Distance(a, b []float64, squared bool) float64 { return distance(m, a, b, squared) }

// AddDifferences adds to each column's sum the weighted differences between one row and some others, which lie in
// matrix. It takes as many columns as there are sums.
func (m *Metric) AddDifferences(sums, row, matrix []float64, others []WeightedRow) {
	addDifferences(m, sums, row, matrix, others)
}

// AddRatios adds to each column's sum
//
//	weight * (difference from miss + smoothing) / (difference from hit + smoothing)
//
// Where the denominator is zero, it adds one to the column's place in dropped instead.
func (m *Metric) AddRatios(sums, dropped, row, hit, miss, smoothing []float64, weight float64) {
	addRatios(m, sums, dropped, row, hit, miss, smoothing, weight)
}

func (m *Metric) difference(a, b float64, column int) float64 {
	difference := math.Abs(a - b)
	switch {
	case column < m.NumbersEnd || difference <= m.Caps[column]:
		return difference
	case difference > m.Caps[column]:
		return m.Caps[column]
	}
	return m.IfMissing[column]
}

// distancePlain adds in the order of the vector loop: a sum for each of four lanes, and then those in pairs.
func (m *Metric) distancePlain(a, b []float64, squared bool) float64 {
	var sums [Unroll]float64
	for c := range a {
		difference := m.difference(a[c], b[c], c)
		if squared {
			difference = float64(difference * difference)
		}
		sums[c%Unroll] += difference
	}
	return (sums[0] + sums[2]) + (sums[1] + sums[3])
}

func (m *Metric) addDifferencesPlain(sums, row, matrix []float64, others []WeightedRow) {
	for c := range sums {
		sum := sums[c]
		for _, other := range others {
			sum += float64(other.Weight * m.difference(row[c], matrix[other.Offset+c], c))
		}
		sums[c] = sum
	}
}

func (m *Metric) addRatiosPlain(sums, dropped, row, hit, miss, smoothing []float64, weight float64) {
	for c := range sums {
		denominator := m.difference(row[c], hit[c], c) + smoothing[c]
		if denominator == 0 {
			dropped[c]++
			continue
		}
		numerator := m.difference(row[c], miss[c], c) + smoothing[c]
		sums[c] += float64(weight * (numerator / denominator))
	}
}
