// Package lesson works out the steps that the teaching figures show, with the code that the reports use.
package lesson

import (
	"context"
	"math"

	"importances/core/information"
	"importances/core/internal/order"
	"importances/core/relief"
	"importances/core/selection"
	"importances/core/table"
)

// Counts is a table of counts, with a row for each value of a feature, taken apart. Information is in nats.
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

// Count takes a table apart.
func Count(rows [][]float64) (*Counts, error) {
	var counts []int32
	for _, row := range rows {
		for _, n := range row {
			counts = append(counts, int32(n))
		}
	}
	joint := information.FromCounts(counts, len(rows[0]))
	c := &Counts{Entropy: joint.TargetEntropy(), Conditional: joint.ConditionalEntropy(), Sum: joint.MutualInformation()}
	c.Difference = c.Entropy - c.Conditional
	var together, apart []float64
	for i, row := range rows {
		share, start := float64(joint.Features[i])/float64(joint.N), len(together)
		entropy, _ := information.Entropy(row) // an empty row has none
		for j, n := range row {
			together, apart = append(together, n/float64(joint.N)), append(apart, share*float64(joint.Targets[j])/float64(joint.N))
		}
		c.Shares, c.Entropies = append(c.Shares, share), append(c.Entropies, entropy)
		c.Joint, c.Independent, c.Terms = append(c.Joint, together[start:]), append(c.Independent, apart[start:]), append(c.Terms, terms(together[start:], apart[start:]))
	}
	var err error
	c.Divergence, err = information.KLDivergence(together, apart)
	return c, err
}

func terms(p, q []float64) []float64 {
	parts := make([]float64, len(p))
	for i := range p {
		if p[i] > 0 {
			parts[i] = p[i] * math.Log(p[i]/q[i])
		}
	}
	return parts
}

// Direction is KL(p‖q) in nats, with p as probabilities and each outcome's term.
type Direction struct {
	P     []float64 `json:"p"`
	Terms []float64 `json:"terms"`
	Total float64   `json:"total"`
}

// Diverge compares two lists of counts in both directions.
func Diverge(p, q []float64) (both [2]Direction, err error) {
	p, q = selection.Weights(p), selection.Weights(q)
	for i := range both {
		both[i] = Direction{P: p, Terms: terms(p, q)}
		if both[i].Total, err = information.KLDivergence(p, q); err != nil {
			break
		}
		p, q = q, p
	}
	return both, err
}

// points makes the columns of a scatter: x, y and the class.
func points(scatter [][]float64) ([]table.Column, table.Column) {
	return []table.Column{table.Numbers("x", scatter[0]), table.Numbers("y", scatter[1])}, table.Spell("class", scatter[2])
}

// Trace lists every step of the Relief ratio on a scatter.
func Trace(ctx context.Context, scatter [][]float64, k int, smoothing float64) ([]relief.Step, error) {
	var steps []relief.Step
	features, target := points(scatter)
	_, err := relief.Ratio(ctx, features, target, smoothing, relief.Options{K: k, Trace: func(step relief.Step) { steps = append(steps, step) }})
	return steps, err
}

// Vote is each point of a scatter classed by its nearest others.
type Vote struct {
	Nearest [][]int32 `json:"nearest"`
	Right   []bool    `json:"right"`
	// Accuracy is balanced over the classes.
	Accuracy float64 `json:"accuracy"`
}

// Weigh lets the k nearest vote when x and y have the given weights.
func Weigh(ctx context.Context, scatter [][]float64, weights []float64, k int) (*Vote, error) {
	features, target := points(scatter)
	all := order.Sequence(target.Len())
	split := selection.Split{Train: all, Test: all}
	nearest, err := selection.Nearest(ctx, features, weights, target.Len(), split, k)
	if err != nil {
		return nil, err
	}
	vote, guesses := &Vote{Nearest: nearest}, selection.Predict(nearest, &target, split)
	for row, guess := range guesses {
		vote.Right = append(vote.Right, guess == float64(target.Codes[row]))
	}
	vote.Accuracy, _ = selection.Judge(guesses, &target)
	return vote, nil
}
