package relief

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"importances/core/internal/neighbour"
	"importances/core/internal/reference"
	"importances/core/table"
)

// literal computes the scores straight from their formulas. It takes only the order of ties, and the shuffled
// target, from the code under test.
type literal struct {
	*problem
	axes reference.Axes
}

func newLiteral(t *rapid.T, features []table.Column, target table.Column, options Options) literal {
	known := target.Present()
	features = table.Take(features, known)
	target = target.Take(known)
	p, err := prepare(t.Context(), features, target, options, neighbour.Geometry{}, func(int) cost { return cost{perPair: 1} })
	if err != nil {
		t.Fatal(err)
	}
	return literal{p, reference.NewAxes(features)}
}

// zeros starts a score for each feature, which stays NaN for those that do not vary.
func (l literal) zeros() []float64 {
	scores := make([]float64, len(l.axes))
	for f, axis := range l.axes {
		if !axis.Varies {
			scores[f] = math.NaN()
		}
	}
	return scores
}

func (l literal) ratio(classes []int32, smoothing float64) (scores []float64, dropped []int) {
	scores, dropped = l.zeros(), make([]int, len(l.axes))
	for x := range int32(len(classes)) {
		others := l.axes.ByDistance(x, l.shuffled, true)
		hits := reference.First(l.K, others, func(row int32) bool { return classes[row] == classes[x] })
		misses := reference.First(l.K, others, func(row int32) bool { return classes[row] != classes[x] })
		m := min(len(hits), len(misses))
		for k := range m {
			for f, axis := range l.axes {
				above := axis.Difference(x, misses[k]) + smoothing*axis.MeanDifference()
				below := axis.Difference(x, hits[k]) + smoothing*axis.MeanDifference()
				if below > 0 {
					scores[f] += above / below * float64(l.K) / float64(m) / float64(len(classes))
				} else if axis.Varies {
					dropped[f]++
				}
			}
		}
	}
	return scores, dropped
}

func (l literal) reliefF() []float64 {
	scores := l.zeros()
	classes := l.target.Codes
	sizes := l.target.Counts()
	n := float64(len(classes))
	for x := range int32(len(classes)) {
		others := l.axes.ByDistance(x, l.shuffled, false)
		for class := range int32(len(sizes)) {
			weight := -1.0
			if class != classes[x] {
				weight = float64(sizes[class]) / n / (1 - float64(sizes[classes[x]])/n)
			}
			nearest := reference.First(l.K, others, func(row int32) bool { return classes[row] == class })
			for _, other := range nearest {
				for f, axis := range l.axes {
					scores[f] += weight * axis.Difference(x, other) / float64(len(nearest)) / n
				}
			}
		}
	}
	return scores
}

func (l literal) rReliefF() []float64 {
	var pairs [][2]int32
	for x := range int32(len(l.shuffled)) {
		others := l.axes.ByDistance(x, l.shuffled, false)
		for _, other := range others[:min(l.K, len(others))] {
			pairs = append(pairs, [2]int32{x, other})
		}
	}
	scores, y := l.zeros(), reference.NewAxis(l.target)
	for f, axis := range l.axes {
		var unlike, alike, ifUnlike, ifAlike float64
		for _, pair := range pairs {
			d, t := axis.Difference(pair[0], pair[1]), y.Difference(pair[0], pair[1])
			unlike += t
			alike += 1 - t
			ifUnlike += d * t
			ifAlike += d * (1 - t)
		}
		if unlike > 0 {
			scores[f] += ifUnlike / unlike
		}
		if alike > 0 {
			scores[f] -= ifAlike / alike
		}
	}
	return scores
}

func (l literal) multiSURF() []float64 {
	scores, n := l.zeros(), int32(len(l.shuffled))
	for x := range n {
		var rows []int32
		var distances []float64
		for other := range n {
			distance := 0.0
			for _, axis := range l.axes {
				distance += axis.Difference(x, other)
			}
			if other != x {
				rows = append(rows, other)
				distances = append(distances, distance)
			}
		}
		mean, deviation := stat.PopMeanStdDev(distances, nil)
		sides := map[float64][]int32{}
		for i, other := range rows {
			sign := 1.0
			if distances[i] < (mean-deviation/2)*(1-1e-10) {
				if l.target.Codes[other] == l.target.Codes[x] {
					sign = -1
				}
				sides[sign] = append(sides[sign], other)
			}
		}
		for sign, side := range sides {
			for _, other := range side {
				for f, axis := range l.axes {
					scores[f] += sign * axis.Difference(x, other) / float64(len(side)) / float64(n)
				}
			}
		}
	}
	return scores
}
