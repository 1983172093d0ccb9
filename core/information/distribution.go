// Package information measures uncertainty, and how much of it one column removes from another.
// Every result is in nats; divide by math.Ln2 for bits.
//
// Columns are given as codes: 0, 1, 2, ... for their values and -1 for missing, which is a value of its own.
// Bins makes such codes from numbers.
package information

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"importances/core/fault"
)

// Entropy is the Shannon entropy of a distribution, in nats:
//
//	H(p) = -Σ p ln p
//
// It takes probabilities or counts, and scales them to sum to 1. It returns an error unless they are finite,
// none is negative, and some are positive.
func Entropy(p []float64) (float64, error) {
	p, err := normalise(p)
	if err != nil {
		return 0, err
	}
	return max(stat.Entropy(p), 0), nil
}

// KLDivergence is the Kullback-Leibler divergence, in nats: the cost of expecting q when the truth is p.
//
//	KL(p‖q) = Σ p ln(p/q)
//
// It is +Inf if q is 0 anywhere that p is not. The two must have the same length, and each is taken as by Entropy.
func KLDivergence(p, q []float64) (float64, error) {
	if len(p) != len(q) {
		return 0, fault.New("unequal-lengths",
			"The distributions have %d and %d values. Give both the same length.", len(p), len(q))
	}
	p, err := normalise(p)
	if err != nil {
		return 0, err
	}
	q, err = normalise(q)
	if err != nil {
		return 0, err
	}
	return max(stat.KullbackLeibler(p, q), 0), nil
}

// normalise returns a copy of weights that sums to 1.
func normalise(weights []float64) ([]float64, error) {
	total := floats.Sum(weights)
	canScale := total > 0 && !math.IsInf(total, 0) // false for NaN, and for no weights at all
	if !canScale || floats.Min(weights) < 0 {
		return nil, fault.New("bad-distribution",
			"A distribution must be probabilities or counts: finite, none negative, and not all zero.")
	}
	p := make([]float64, len(weights))
	for i, weight := range weights {
		p[i] = weight / total
	}
	return p, nil
}
