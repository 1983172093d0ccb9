package selection

// Weights turns each column's score above that of noise into weights that are not negative and sum to 1,
// for multiplying the columns' gaps in a distance. A score below noise, or NaN, gets 0.
// If no column is above noise, all get the same.
func Weights(excess []float64) []float64 {
	weights, total := make([]float64, len(excess)), 0.0
	for i, e := range excess {
		if e > 0 {
			weights[i], total = e, total+e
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

// floor is the share of probability that is spread evenly.
const floor = 0.1

// Probabilities gives the chance with which a forest should sample each column, from Weights. They sum to 1,
// and a tenth is spread evenly so that a column that the scores missed can still be found.
func Probabilities(weights []float64) []float64 {
	p := make([]float64, len(weights))
	for i, weight := range weights {
		p[i] = (1-floor)*weight + floor/float64(len(weights))
	}
	return p
}

// Penalties gives penalty factors for a regularised linear model, as in the adaptive lasso: inverse to the
// Probabilities, so that none is infinite, and with a mean of 1.
func Penalties(weights []float64) []float64 {
	penalties, mean := Probabilities(weights), 0.0
	for _, p := range penalties {
		mean += 1 / p / float64(len(weights))
	}
	for i, p := range penalties {
		penalties[i] = 1 / p / mean
	}
	return penalties
}
