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

// Relation is how two columns stand to each other, both in four bins. Both figures are beyond chance, and
// are 0 unless they exceed three of its standard deviations.
type Relation struct {
	A string `json:"a"`
	B string `json:"b"`
	// Overlap is their mutual information as a share of the lesser entropy, from 0 to 1.
	Overlap float64 `json:"overlap"`
	// Interaction is how much more they tell about the target together than apart, in nats.
	Interaction float64 `json:"interaction"`
}

const (
	// relationParts is that of the finest view in the search for pairs.
	relationParts = 4
	// roundingError, in nats, is no evidence even where chance has no spread.
	roundingError = 1e-12
)

// Relate gives the Relation of every pair of some of a problem's columns, in order.
func Relate(ctx context.Context, p *problem.Problem, columns []table.Column) ([]Relation, error) {
	target := partitionOf(&p.Target.Column, relationParts)
	parts := make([]partition, len(columns))
	alone := make([]float64, len(columns))
	for i := range columns {
		parts[i] = partitionOf(&columns[i], relationParts)
		alone[i], _ = beyondChance(information.Tabulate(parts[i].codes, target.codes))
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
			together, allowance := beyondChance(information.Tabulate(parts[a].crossedWith(parts[b]), target.codes))
			interaction := together - alone[a] - alone[b]
			if interaction > allowance {
				relation.Interaction = interaction
			}
			relations = append(relations, relation)
		}
	}
	return relations, nil
}

// beyondChance gives the mutual information less its mean under chance, and what to allow for chance's spread.
func beyondChance(joint *information.Joint) (excess, allowance float64) {
	null := chance.Permutation{}.ForTarget(joint.Targets).Moments(joint.Features)
	gPerNat := float64(2 * joint.N)
	excess = joint.MutualInformation() - null.Mean/gPerNat
	allowance = importance.Deviations*math.Sqrt(null.Variance)/gPerNat + roundingError
	return excess, allowance
}
