package importance

import (
	"math"
	"math/rand/v2"
	"testing"

	"importances/core/chance"
	"importances/core/internal/order"
	"importances/core/problem"
	"importances/core/table"
)

// inflated is a law under which G is so many times what independent rows would give.
type inflated struct {
	chance.Permutation
	factor float64
	tables chance.TableLaw
}

func (l inflated) scale(m chance.Moments) chance.Moments {
	return chance.Moments{Mean: l.factor * m.Mean, Variance: l.factor * l.factor * m.Variance}
}

func (l inflated) ForTarget(sizes []int32) chance.TableLaw {
	return inflated{factor: l.factor, tables: chance.Permutation{}.ForTarget(sizes)}
}

func (l inflated) Moments(sizes []int32) chance.Moments { return l.scale(l.tables.Moments(sizes)) }

func (l inflated) Trend(rows, freedom float64) chance.Moments {
	return l.scale(chance.Permutation{}.Trend(rows, freedom))
}

func TestEveryViewAndPairUsesTheLawThatIsPassedIn(t *testing.T) {
	const rows = 1000
	rng := rand.New(rand.NewPCG(1, 1))
	values := make([][]float64, 4)
	for range rows {
		a, b, c := rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()
		for i, value := range []float64{a, b, c, math.Copysign(1, a*b) + c} {
			values[i] = append(values[i], value)
		}
	}
	var columns []table.Column
	for i, name := range []string{"a", "b", "c", "y"} {
		columns = append(columns, table.Numbers(name, values[i]))
	}
	p, err := problem.NewBuilder(columns, nil).Build(problem.Options{Target: "y", Bins: 10})
	if err != nil {
		t.Fatal(err)
	}
	target := NewTarget(&p.Target, p.FindEvidence())
	resultsUnder := func(law chance.Law) []*Result {
		examiner := NewExaminer(target, law)
		var singles []Single
		for _, numbers := range values[:3] {
			sorted := order.Sort(numbers)
			ranks := sorted.Ranks(make([]float64, rows))
			singles = append(singles, examiner.Alone(&Column{Numbers: numbers, Sorted: sorted, Ranks: ranks}))
		}
		results, err := Combine(t.Context(), p, target, law, singles)
		if err != nil {
			t.Fatal(err)
		}
		return results.ByFeature
	}

	if got := resultsUnder(chance.Permutation{}); got[0].Partner != 1 || got[2].Q > 1e-6 {
		t.Errorf("with independent rows, a works with b and c works alone: got %+v and %+v", got[0], got[2])
	}
	// If all the rows count as one, nothing is evidence.
	for _, result := range resultsUnder(inflated{factor: rows}) {
		if result.Q < 0.5 || result.Value > 0 || result.HasPartner() {
			t.Errorf("got %+v", result)
		}
	}
}

func TestInteractionOfWorkedTables(t *testing.T) {
	// An exclusive or has flat two-way margins, so 5 rows are fitted to each cell, and G = 2·40·ln 2.
	exclusiveOr := threeWayTable{counts: []int32{10, 0, 0, 10, 0, 10, 10, 0}, sides: [3]int{2, 2, 2}}
	if got := exclusiveOr.interaction(); math.Abs(got-80*math.Ln2) > 1e-9 {
		t.Errorf("got %v, want %v", got, 80*math.Ln2)
	}
	// Both halves have an odds ratio of 4, which is what no three-way interaction means.
	sameOdds := threeWayTable{counts: []int32{20, 10, 10, 20, 40, 10, 30, 30}, sides: [3]int{2, 2, 2}}
	if got := sameOdds.interaction(); math.Abs(got) > 1e-9 {
		t.Errorf("got %v, want 0", got)
	}
}
