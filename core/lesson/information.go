package lesson

import (
	"math"
	"slices"

	"importances/core/information"
	"importances/core/selection"
)

// Counts is a contingency table, with a row for each value of a feature f and a column for each of the target y,
// and the steps from it to their mutual information. Information is in nats.
type Counts struct {
	// Joint holds the counts as probabilities, and Independent the products of its margins.
	Joint       [][]float64 `json:"joint"`
	Independent [][]float64 `json:"independent"`
	// Shares and Entropies give each row's probability, and the entropy within it.
	Shares    []float64 `json:"shares"`
	Entropies []float64 `json:"entropies"`
	// Entropy is H(y), and Conditional H(y|f).
	Entropy     float64 `json:"entropy"`
	Conditional float64 `json:"conditional"`
	// Terms holds each cell's p ln(p / independent).
	Terms [][]float64 `json:"terms"`
	// Sum, Difference and Divergence are the mutual information by its three formulas.
	Sum        float64 `json:"sum"`
	Difference float64 `json:"difference"`
	Divergence float64 `json:"divergence"`
}

// Count works out Counts from the rows of a contingency table.
func Count(rows [][]float64) (*Counts, error) {
	var cells []int32
	for _, row := range rows {
		for _, count := range row {
			cells = append(cells, int32(count))
		}
	}
	contingency := information.FromCounts(cells, len(rows[0]))
	c := &Counts{
		Entropy:     contingency.TargetEntropy(),
		Conditional: contingency.ConditionalEntropy(),
		Sum:         contingency.MutualInformation(),
	}
	c.Difference = c.Entropy - c.Conditional

	total := float64(contingency.N)
	for i, row := range rows {
		share := float64(contingency.Features[i]) / total
		entropy, _ := information.Entropy(row) // an empty row has none
		joint := make([]float64, len(row))
		independent := make([]float64, len(row))
		for j, count := range row {
			joint[j] = count / total
			independent[j] = share * float64(contingency.Targets[j]) / total
		}
		c.Shares = append(c.Shares, share)
		c.Entropies = append(c.Entropies, entropy)
		c.Joint = append(c.Joint, joint)
		c.Independent = append(c.Independent, independent)
		c.Terms = append(c.Terms, divergenceTerms(joint, independent))
	}
	var err error
	c.Divergence, err = information.KLDivergence(slices.Concat(c.Joint...), slices.Concat(c.Independent...))
	return c, err
}

// divergenceTerms gives each outcome's p ln(p/q), which is 0 where p is.
func divergenceTerms(p, q []float64) []float64 {
	terms := make([]float64, len(p))
	for i := range p {
		if p[i] > 0 {
			terms[i] = p[i] * math.Log(p[i]/q[i])
		}
	}
	return terms
}

// Direction is KL(p‖q) in nats, with p as probabilities and each outcome's term.
type Direction struct {
	P     []float64 `json:"p"`
	Terms []float64 `json:"terms"`
	Total float64   `json:"total"`
}

// Diverge gives the Kullback–Leibler divergences between two lists of counts: KL(p‖q), and then KL(q‖p).
func Diverge(p, q []float64) (both [2]Direction, err error) {
	p, q = selection.Weights(p), selection.Weights(q) // as shares of their sums
	both[0], err = newDirection(p, q)
	if err != nil {
		return both, err
	}
	both[1], err = newDirection(q, p)
	return both, err
}

func newDirection(p, q []float64) (Direction, error) {
	total, err := information.KLDivergence(p, q)
	return Direction{P: p, Terms: divergenceTerms(p, q), Total: total}, err
}
