package correlation

import (
	"errors"
	"math"
	"slices"

	"importances/core/internal/kernel"
)

// A column with a magnitude above hugeValue is multiplied by hugeValueScale before it is summed. Either way, 2^31
// differences between its values sum to less than the largest float64, about 1.8e308. The scale is a power of two,
// so it changes no digit.
const (
	hugeValue      = 1e290
	hugeValueScale = 0x1p-40
)

// Eta is the correlation ratio η of numbers x and categories, in [0, 1]. With x̄_c the mean of a row's category:
//
//	η = √(Σ (x̄_c - x̄)² / Σ (x - x̄)²)
//
// η² is the share of x's variance that lies between the categories: the effect size of one-way analysis of variance.
// It returns ErrLengths, ErrTooFew, or ErrConstant if x does not vary or there is only one category.
func Eta(x []float64, codes []int32) (float64, error) {
	if len(x) != len(codes) {
		return 0, ErrLengths
	}
	if len(x) < minRows {
		return 0, ErrTooFew
	}
	// η is Pearson's correlation of the values with the means of their categories.
	means, categories := categoryMeans(x, codes)
	eta, err := Pearson(x, means)
	if errors.Is(err, ErrConstant) && categories > 1 {
		values, _ := completeRows(x, means)
		if slices.Min(values) < slices.Max(values) {
			return 0, nil // the values vary, and every category has the same mean
		}
	}
	return max(eta, 0), err
}

// categoryMeans gives each row the mean of x in its category, or NaN if there is none, and counts the categories
// that have a mean. All the means are shifted and scaled alike, which changes no correlation.
func categoryMeans(x []float64, codes []int32) (means []float64, categories int) {
	scale := 1.0
	low, high, _, _ := kernel.Extent(x)
	if max(high, -low) > hugeValue {
		scale = hugeValueScale
	}
	// Sums are taken around one of the values, so that a large offset costs no digits.
	codes = codes[:len(x)]
	origin := firstCompleteValue(x, codes) * scale

	groups := make([]struct{ rows, sum float64 }, max(slices.Max(codes), 0)+1)
	for i, code := range codes {
		if code >= 0 && !math.IsNaN(x[i]) {
			group := &groups[code]
			group.rows++
			group.sum += x[i]*scale - origin
		}
	}
	for _, group := range groups {
		if group.rows > 0 {
			categories++
		}
	}

	means = make([]float64, len(codes))
	for i, code := range codes {
		if code >= 0 {
			means[i] = groups[code].sum / groups[code].rows
		} else {
			means[i] = math.NaN()
		}
	}
	return means, categories
}

// firstCompleteValue is x in the first row that has both a number and a category, or NaN if no row has.
func firstCompleteValue(x []float64, codes []int32) float64 {
	for i, v := range x {
		if codes[i] >= 0 && !math.IsNaN(v) {
			return v
		}
	}
	return math.NaN()
}
