package information_test

import (
	"math"
	"testing"

	"importances/core/fault"
	"importances/core/information"
	"importances/core/internal/reference"
	"importances/core/table"
)

func TestEntropyAgreesWithSciPy(t *testing.T) {
	reference.Compare(t, "entropy", 1e-12, reference.Each(func(p, _ table.Column) (float64, error) {
		return information.Entropy(p.Numbers)
	}))
}

func TestKLDivergenceAgreesWithSciPy(t *testing.T) {
	reference.Compare(t, "kl", 1e-12, reference.Each(func(p, q table.Column) (float64, error) {
		return information.KLDivergence(p.Numbers, q.Numbers)
	}))
}

func TestBadDistributionsAreRefused(t *testing.T) {
	for _, bad := range [][]float64{{}, {0, 0}, {2, -1}, {1, math.NaN()}, {1, math.Inf(1)}} {
		good := []float64{1, 1}[:len(bad)]
		_, alone := information.Entropy(bad)
		_, first := information.KLDivergence(bad, good)
		_, second := information.KLDivergence(good, bad)
		for _, err := range []error{alone, first, second} {
			if err == nil || fault.From(err).Code != "bad-distribution" {
				t.Errorf("%v: got error %v", bad, err)
			}
		}
	}
	_, err := information.KLDivergence([]float64{1}, []float64{1, 1})
	if err == nil || fault.From(err).Code != "unequal-lengths" {
		t.Errorf("unequal lengths: got error %v", err)
	}
}
