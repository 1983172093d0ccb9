// Package selection puts scores to use: choosing columns, weighting them, and sampling them in forests.
package selection

import (
	"context"
	"math"
	"slices"

	"importances/core/task"
)

// Method is a greedy way to choose columns that do not repeat each other. With S the columns chosen so far,
// each picks the column x with the most:
type Method string

// The methods. All three start with the highest I(x; y).
const (
	// MRMR is I(x; y) less the mean of I(x; s) over S.
	MRMR Method = "mrmr"
	// JMI is the mean of I(x, s; y) over S.
	JMI Method = "jmi"
	// CMIM is the least of I(x; y) and every I(x; y | s). It stops when that is 0 for all that remain.
	CMIM Method = "cmim"
)

// Discrete is a column as codes from 0 up to Levels, with -1 for missing, which is a value of its own.
type Discrete struct {
	Codes  []int16
	Levels int
}

// Pick is a chosen feature, with the value of the method's criterion when it was chosen, in nats.
type Pick struct {
	Feature int
	Gain    float64
}

// Greedy chooses up to top features, all of the target's length. Of equals, the first wins.
// Information is counted as it is, so a column with very many values has an unfair lead.
func Greedy(ctx context.Context, method Method, features []Discrete, target Discrete, top int) ([]Pick, error) {
	nothing := Discrete{Codes: slices.Repeat([]int16{-1}, len(target.Codes))}
	all, entropy := newCandidates(features), entropyGiven(target, nothing)
	alone, err := all.entropies(task.Within(ctx, stage, 0), target, nothing)
	if err != nil {
		return nil, err
	}
	for i, left := range alone {
		alone[i] = entropy - left
	}
	gains, sums := slices.Clone(alone), make([]float64, len(features))
	var picks []Pick
	for len(picks) < min(top, len(features)) {
		if n := float64(len(picks)); n > 0 {
			last := picks[len(picks)-1].Feature
			wanted, known, before := target, features[last], entropy
			switch method {
			case MRMR:
				wanted, known, before = known, nothing, entropyGiven(known, nothing)
			case CMIM:
				before -= alone[last]
			}
			lefts, err := all.entropies(task.Within(ctx, stage, n/float64(top)), wanted, known)
			if err != nil {
				return nil, err
			}
			for i, left := range lefts {
				sums[i] += before - left
				switch method {
				case MRMR:
					gains[i] = alone[i] - sums[i]/n
				case JMI:
					gains[i] = sums[i] / n
				default:
					gains[i] = min(gains[i], before-left)
				}
			}
		}
		best := bestOf(gains, picks)
		if method == CMIM && best.Gain <= tie {
			break
		}
		picks = append(picks, best)
	}
	return picks, nil
}

const stage = "Choosing columns"

// tie is the difference within which two values of a criterion are equal.
const tie = 1e-12

// bestOf finds the first of the best among the features not yet picked.
func bestOf(gains []float64, picks []Pick) Pick {
	for _, pick := range picks {
		gains[pick.Feature] = math.Inf(-1)
	}
	best := Pick{Gain: math.Inf(-1)}
	for i, gain := range gains {
		if gain > best.Gain+tie {
			best = Pick{Feature: i, Gain: gain}
		}
	}
	return best
}
