package report

import (
	"context"
	"math"
	"slices"

	"importances/core/fault"
	"importances/core/problem"
	"importances/core/score"
	"importances/core/selection"
	"importances/core/table"
)

// The ways to select, beside the greedy methods.
const (
	selectRecommended = "recommended"
	selectTop         = "top"
	selectFDR         = "fdr"
)

var (
	greedySelectors = []string{string(selection.MRMR), string(selection.JMI), string(selection.CMIM)}
	selectors       = append([]string{selectRecommended, selectTop, selectFDR}, greedySelectors...)
)

// selected is the result of the stage that orders, chooses and weights features.
type selected struct {
	// order lists all features, best first.
	order []int
	// features lists those chosen, in the order chosen, and gains holds a greedy method's criterion at each.
	features []int
	gains    []float64
	// list is empty unless the short list was asked for.
	list *selection.List
	// uses is by feature, and zero for those that are set aside.
	uses  []use
	notes []table.Note
}

// use is a feature's part in a distance, a forest and a linear model.
type use struct {
	weight, probability, penalty float64
}

// orderFeatures does all but the choosing.
func orderFeatures(p *problem.Problem, scores *score.Scores) *selected {
	return &selected{order: p.Order(scores.Strengths()), uses: usesOf(p, scores), list: new(selection.List)}
}

// selectFeatures adds the choice to the result of orderFeatures.
func selectFeatures(ctx context.Context, p *problem.Problem, analysis Analysis, results stageResults) (*selected, error) {
	s, scores := new(*results.selected), results.scores
	var ranked []int
	for _, feature := range s.order[:len(p.Active)] {
		if !math.IsNaN(scores.Values[scores.Leading][feature]) {
			ranked = append(ranked, feature)
		}
	}
	switch analysis.Select {
	case selectTop:
		s.features = ranked[:min(analysis.Top, len(ranked))]
	case selectFDR:
		lacksEvidence := func(feature int) bool { return scores.Importance.ByFeature[feature].Q >= analysis.FDR }
		s.features = slices.DeleteFunc(ranked, lacksEvidence)
	case selectRecommended:
		list, err := selection.ShortList(ctx, selection.Basis{
			Problem:    p,
			Evidence:   results.evidence,
			Importance: scores.Importance,
			Findings:   results.findings,
			OnlyOrder:  analysis.onlyOrder,
		})
		if err != nil {
			return nil, err
		}
		s.list, s.features, s.notes = list, list.Features, list.Notes
	default:
		if err := s.selectGreedily(ctx, p, analysis, scores.Binned); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// usesOf weights the active features by how far the metric that sets the order puts them above chance.
func usesOf(p *problem.Problem, scores *score.Scores) []use {
	aboveChance := make([]float64, len(p.Active))
	for i, feature := range p.Active {
		// Importance can be a little above 0 by luck, and weights must not magnify that.
		byImportance := scores.Metrics[scores.Leading].ID == score.ImportanceID
		if !byImportance || scores.Importance.ByFeature[feature].BeatsChance(p.Options.FDR) {
			aboveChance[i] = scores.AboveChance(feature)
		}
	}
	weights := selection.Weights(aboveChance)
	probabilities := selection.Probabilities(weights)
	penalties := selection.Penalties(weights)
	uses := make([]use, len(p.Features))
	for i, feature := range p.Active {
		uses[feature] = use{weight: weights[i], probability: probabilities[i], penalty: penalties[i]}
	}
	return uses
}

func (s *selected) selectGreedily(
	ctx context.Context, p *problem.Problem, analysis Analysis, binned []problem.Binned,
) error {
	var candidates []int
	var columns []selection.Discrete
	// Equal strengths go by name, so that the order of the columns cannot break a tie.
	for _, feature := range p.OrderActive(make([]float64, len(p.Features))) {
		variable := &p.Features[feature].Variable
		if variable.Levels > math.MaxInt16 {
			name := p.Features[feature].Column.Name
			s.notes = append(s.notes, table.Notef("screened", []string{name},
				"%s has too many labels for %s, and was not considered.", fault.Quote(name), analysis.Select))
			continue
		}
		codes := binned[feature]
		if variable.Categorical() {
			codes = variable.CodesAsBins()
		}
		candidates = append(candidates, feature)
		columns = append(columns, selection.Discrete(codes))
	}
	target := selection.Discrete(p.Target.Variable.Binned)
	picks, err := selection.Greedy(ctx, selection.Method(analysis.Select), columns, target, analysis.Top)
	for _, pick := range picks {
		s.features = append(s.features, candidates[pick.Feature])
		s.gains = append(s.gains, pick.Gain)
	}
	return err
}
