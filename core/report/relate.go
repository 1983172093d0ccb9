package report

import (
	"context"
	"math"

	"importances/core/fault"
	"importances/core/information"
	"importances/core/internal/importance"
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

const maxRelated = 30

// Relate gives the Relation of every pair of the named columns, in order.
func (d *Data) Relate(ctx context.Context, analysis Analysis, names []string) ([]Relation, error) {
	if len(names) > maxRelated {
		return nil, fault.New("bad-option", "At most 30 columns can be related at once. Name fewer.")
	}
	r, columns, err := d.about(analysis, names)
	if err != nil {
		return nil, err
	}
	y := show(&r.target, 4)
	parts, alone := make([]shown, len(columns)), make([]float64, len(columns))
	for i := range columns {
		parts[i] = show(&columns[i], 4)
		alone[i], _ = beyondChance(information.Tabulate(parts[i].codes, y.codes))
	}
	var relations []Relation
	for i, a := range parts {
		for j := i + 1; j < len(parts); j++ {
			if err := task.Step(ctx, "Relating columns", float64(2*len(relations))/float64(len(parts)*(len(parts)-1))); err != nil {
				return nil, err
			}
			relation, joint := Relation{A: names[i], B: names[j]}, information.Tabulate(a.codes, parts[j].codes)
			if shared, reach := beyondChance(joint); shared > reach {
				relation.Overlap = shared / min(joint.FeatureEntropy(), joint.TargetEntropy())
			}
			if together, reach := beyondChance(information.Tabulate(a.with(parts[j]), y.codes)); together-alone[i]-alone[j] > reach {
				relation.Interaction = together - alone[i] - alone[j]
			}
			relations = append(relations, relation)
		}
	}
	return relations, nil
}

// beyondChance gives the information less its mean under chance, and three of chance's standard deviations.
func beyondChance(joint *information.Joint) (excess, reach float64) {
	chance, twice := importance.NewShuffle(joint.Targets).Of(joint.Features), float64(2*joint.N)
	return joint.MutualInformation() - chance.Mean/twice, 3*math.Sqrt(chance.Variance)/twice + 1e-12
}
