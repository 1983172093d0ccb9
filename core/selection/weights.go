package selection

// Weights turns each column's excess, its score less that of noise, into a weight for the column's differences in
// a distance:
//
//	w_i = max(excess_i, 0) / Σ max(excess_j, 0)
//
// The weights are not negative and sum to 1. An excess of NaN counts as 0. If no column is above noise, all get
// the same weight.
func Weights(excess []float64) []float64 {
	weights := make([]float64, len(excess))
	total := 0.0
	for i, e := range excess {
		if e > 0 {
			weights[i] = e
			total += e
		}
	}
	for i := range weights {
		if total == 0 {
			weights[i] = 1 / float64(len(weights))
		} else {
			weights[i] /= total
		}
	}
	return weights
}

// uniformShare is the share of probability that is spread evenly. It is a judgement: more would waste draws on
// noise, and less would hide a column that the scores missed.
const uniformShare = 0.1

// Probabilities gives the chance with which a forest should sample each of n columns, from their Weights:
//
//	p_i = 0.9 w_i + 0.1 / n
//
// They sum to 1, and none is 0, so a column that the scores missed can still be found.
func Probabilities(weights []float64) []float64 {
	probabilities := make([]float64, len(weights))
	for i, weight := range weights {
		probabilities[i] = (1-uniformShare)*weight + uniformShare/float64(len(weights))
	}
	return probabilities
}

// Penalties gives penalty factors for a regularised linear model, as in the adaptive lasso (Zou 2006), from the
// columns' Weights. With p their Probabilities:
//
//	penalty_i = (1 / p_i) / mean of (1 / p_j)
//
// They are finite, and their mean is 1.
func Penalties(weights []float64) []float64 {
	probabilities := Probabilities(weights)
	meanInverse := 0.0
	for _, p := range probabilities {
		meanInverse += 1 / p / float64(len(probabilities))
	}
	penalties := make([]float64, len(probabilities))
	for i, p := range probabilities {
		penalties[i] = 1 / p / meanInverse
	}
	return penalties
}
