package report

import (
	"context"
	"math"
	"slices"

	"importances/core/fault"
	"importances/core/selection"
	"importances/core/table"
)

// The ways to select, beside the greedy methods.
const (
	recommended = "recommended"
	byRank      = "top"
	byEvidence  = "fdr"
)

var selectors = []string{recommended, byRank, byEvidence, string(selection.MRMR), string(selection.JMI), string(selection.CMIM)}

func (a *Analysis) greedy() bool { return slices.Index(selectors, a.Select) >= 3 }

// choose selects features, once the metric that sets the order is known.
func (r *ranking) choose(ctx context.Context) error {
	if r.greedy() {
		return r.chooseGreedily(ctx)
	}
	ranked := slices.DeleteFunc(r.ordered(), func(i int32) bool { return r.features[i].Aside != "" || math.IsNaN(r.scores[r.leading()][i]) })
	switch r.Select {
	case byRank:
		r.chosen = ranked[:min(r.Top, len(ranked))]
	case byEvidence:
		r.chosen = slices.DeleteFunc(ranked, func(i int32) bool { return r.evidence.results[i].Q >= r.FDR })
	case recommended:
		r.chosen = r.recommend(ranked)
	}
	return nil
}

// recommend takes the features that beat chance, but no leak and only one of each redundant group. One that
// only works with a partner comes with it, or not at all.
func (r *ranking) recommend(ranked []int32) (chosen []int32) {
	e, taken := r.evidence, map[int]bool{}
	groupOf := func(feature int) int {
		if group, redundant := e.sameAs[feature]; redundant {
			return group
		}
		return feature
	}
	take := func(feature int) bool {
		group := groupOf(feature)
		if e.leaks[r.features[feature].Name] {
			return false
		}
		if !taken[group] {
			taken[group], chosen = true, append(chosen, int32(feature))
		}
		return true
	}
	for _, i := range ranked {
		result := e.results[i]
		if result.Q >= r.FDR && result.Partner < 0 || result.Hidden && e.leaks[r.features[result.Partner].Name] {
			continue
		}
		needsTwin := result.Partner >= 0 && groupOf(result.Partner) == groupOf(int(i))
		if !take(int(i)) || !result.Hidden && !needsTwin || slices.Contains(chosen, int32(result.Partner)) {
			continue
		}
		// Two columns may be nearly the same and still tell by their difference.
		if take(result.Partner) && !slices.Contains(chosen, int32(result.Partner)) {
			chosen = append(chosen, int32(result.Partner))
		}
	}
	return chosen
}

func (r *ranking) chooseGreedily(ctx context.Context) error {
	var candidates []int32
	var columns []selection.Discrete
	// By name, so that the order of the columns cannot break a tie.
	for _, i := range r.sortFeatures(make([]float64, len(r.features)))[:len(r.active)] {
		v := &r.variables[i]
		if v.Levels > math.MaxInt16 {
			r.notes = append(r.notes, table.Notef("screened", []string{r.features[i].Name}, "%s has too many labels for %s, and was not considered.", fault.Quote(r.features[i].Name), r.Select))
			continue
		}
		candidates, columns = append(candidates, i), append(columns, v.discrete())
	}
	picks, err := selection.Greedy(ctx, selection.Method(r.Select), columns, r.y.Binned, r.Top)
	for _, pick := range picks {
		r.chosen, r.gains = append(r.chosen, candidates[pick.Feature]), append(r.gains, pick.Gain)
	}
	return err
}

// weights gives each active feature's weight, from the metric that sets the order.
func (r *ranking) weights() []float64 {
	m := r.leading()
	excess := make([]float64, len(r.active))
	for i, feature := range r.active {
		excess[i] = r.metrics[m].strength(r.scores[m][feature]) - r.metrics[m].strength(r.noise[feature])
	}
	return selection.Weights(excess)
}

// fillUses writes each active feature's weight, probability and penalty.
func (r *ranking) fillUses() {
	weights := r.weights()
	probabilities, penalties := selection.Probabilities(weights), selection.Penalties(weights)
	for i, feature := range r.active {
		f := &r.features[feature]
		f.Weight, f.Probability, f.Penalty = &weights[i], &probabilities[i], &penalties[i]
	}
}
