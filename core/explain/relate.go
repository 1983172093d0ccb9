package explain

import (
	"context"
	"math"

	"importances/core/chance"
	"importances/core/importance"
	"importances/core/information"
	"importances/core/problem"
	"importances/core/table"
	"importances/core/task"
)

// Relation is how two columns stand to each other.
type Relation struct {
	A string `json:"a"`
	B string `json:"b"`
	// Overlap is their mutual information as a share of the lesser entropy, from 0 to 1, with both in four bins.
	// It is beyond chance, and 0 unless it exceeds three of chance's standard deviations.
	Overlap float64 `json:"overlap"`
	// Interaction is what one adds to the other's importance, in nats. It is 0 unless one is the other's partner.
	Interaction float64 `json:"interaction"`
}

const (
	// relationParts is that of the finest view in the search for pairs.
	relationParts = 4
	// roundingError, in nats, is no evidence even where chance has no spread.
	roundingError = 1e-12
)

// Relate gives the Relation of every pair of some of a problem's columns, in order.
func Relate(
	ctx context.Context, p *problem.Problem, columns []table.Column, results *importance.Results,
) ([]Relation, error) {
	parts := make([]partition, len(columns))
	for i := range columns {
		parts[i] = partitionOf(&columns[i], relationParts)
	}

	var relations []Relation
	pairs := len(columns) * (len(columns) - 1) / 2
	for a := range columns {
		for b := a + 1; b < len(columns); b++ {
			if err := task.Step(ctx, "Relating columns", float64(len(relations))/float64(pairs)); err != nil {
				return nil, err
			}
			relation := Relation{A: columns[a].Name, B: columns[b].Name}
			joint := information.Tabulate(parts[a].codes, parts[b].codes)
			shared, allowance := beyondChance(joint)
			if shared > allowance {
				relation.Overlap = shared / min(joint.FeatureEntropy(), joint.TargetEntropy())
			}
			relation.Interaction = interactionOf(p, results, relation.A, relation.B)
			relations = append(relations, relation)
		}
	}
	return relations, nil
}

// interactionOf is the most that either of two named columns gains from having the other as its partner.
func interactionOf(p *problem.Problem, results *importance.Results, a, b string) float64 {
	gain := 0.0
	for feature, result := range results.ByFeature {
		if result == nil || !result.HasPartner() {
			continue
		}
		own, partner := p.Features[feature].Column.Name, p.Features[result.Partner].Column.Name
		if own == a && partner == b || own == b && partner == a {
			gain = max(gain, result.Unclamped-max(result.Alone.Bound, 0))
		}
	}
	return problem.Round12(gain)
}

// beyondChance gives the mutual information less its mean under chance, and what to allow for chance's spread.
func beyondChance(joint *information.Joint) (excess, allowance float64) {
	null := chance.Permutation{}.ForTarget(joint.Targets).Moments(joint.Features)
	gPerNat := float64(2 * joint.N)
	excess = joint.MutualInformation() - null.Mean/gPerNat
	allowance = importance.Deviations*math.Sqrt(null.Variance)/gPerNat + roundingError
	return excess, allowance
}
