package score

import (
	"errors"
	"math"
	"slices"
)

// aucByChance is the AUC of a column that tells nothing.
const aucByChance = 0.5

var errOneClass = errors.New("the rows that have a value are all of one class")

func (p *pair) informationValue() (float64, error) { return p.joint().InformationValue(), nil }

// informationValueBaseline rests on the information value being about chi-squared times 1/n₁ + 1/n₂ under chance.
func (p *pair) informationValueBaseline() float64 {
	joint := p.joint()
	chiSquared := p.informationBaseline() * float64(2*joint.N)
	return chiSquared * (1/float64(joint.Targets[1]) + 1/float64(joint.Targets[2]))
}

// rankSums counts the rows with a value, and sums their ranks: first for the other class, then for the positive one.
func (p *pair) rankSums() (rows, sums [2]float64) {
	positive, ranks := slices.Max(p.Target.Numbers), p.ranks()
	for _, row := range p.sorted().Rows {
		class := 0
		if p.Target.Numbers[row] == positive {
			class = 1
		}
		rows[class]++
		sums[class] += ranks[row]
	}
	return rows, sums
}

// auc is Mann and Whitney's U over the number of pairs, written by the difference of the classes' mean ranks.
func (p *pair) auc() (float64, error) {
	rows, sums := p.rankSums()
	if rows[0] == 0 || rows[1] == 0 {
		return 0, errOneClass
	}
	return aucByChance + (sums[1]/rows[1]-sums[0]/rows[0])/(rows[0]+rows[1]), nil
}

// aucBaseline lies the mean size of a normal variable, with U's variance under chance, from one half.
func (p *pair) aucBaseline() float64 {
	rows, _ := p.rankSums()
	return aucByChance + math.Sqrt(2/math.Pi*(rows[0]+rows[1]+1)/(12*rows[0]*rows[1]))
}
