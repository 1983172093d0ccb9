package report

import (
	"context"

	"importances/core/correlation"
)

// metrics is the list from which the API, the command line and the page learn what can be computed.
var metrics = []Metric{
	{
		ID: importanceID, Title: "Importance", Unit: "nats", Best: "high", Lesson: "noise",
		Meaning: "What the column tells about the target beyond chance, alone or with a partner.",
		takes:   anything, usual: always, all: scoreImportance,
	},
	{
		ID: "mi", Title: "Mutual information", Unit: "nats", Best: "high", Lesson: "mutual-information",
		Meaning: "How much of the target's uncertainty the column removes, in any shape. Not corrected for chance.",
		takes:   anything, usual: always, bins: true, cost: 2,
		column: func(p *pair) (float64, error) { return p.joint().MutualInformation(), nil },
		noise:  informationNoise,
	},
	{
		ID: "conditional-entropy", Title: "Conditional entropy", Unit: "nats", Best: "low", Lesson: "entropy",
		Meaning: "The uncertainty about the target that is left once the column is known. Lower is better.",
		takes:   anything, usual: always, bins: true, cost: 1,
		column: func(p *pair) (float64, error) { return p.joint().ConditionalEntropy(), nil },
		noise:  func(p *pair) float64 { return p.entropy - informationNoise(p) },
	},
	{
		ID: "pearson", Title: "Pearson correlation", Best: "far", Lesson: "correlation",
		Meaning: "How close the column and the target come to a straight line, from -1 to 1.",
		takes:   numbers, usual: always, cost: 2,
		column: func(p *pair) (float64, error) { return correlation.Pearson(p.numbers(), p.target.Numbers) },
		noise:  correlationNoise,
	},
	{
		ID: "spearman", Title: "Spearman correlation", Best: "far", Lesson: "correlation",
		Meaning: "How steadily the target rises or falls with the column, from -1 to 1. Outliers do not sway it.",
		takes:   numbers, usual: always, sorts: true, cost: 5, column: (*pair).spearman, noise: correlationNoise,
	},
	{
		ID: "eta", Title: "Correlation ratio", Best: "high", Lesson: "correlation",
		Meaning: "How far apart the means of a number lie across categories, from 0 to 1.",
		takes:   oneOfEach, usual: always, cost: 6, noise: etaNoise,
		column: func(p *pair) (float64, error) { return correlation.Eta(p.sides()) },
	},
	{
		ID: "cramers-v", Title: "Cramér's V", Best: "high", Lesson: "correlation",
		Meaning: "How strongly two categories go together, from 0 to 1. Many labels inflate it.",
		takes:   categories, usual: always, cost: 4, noise: etaNoise,
		column: func(p *pair) (float64, error) { return correlation.CramersV(p.Codes, p.target.Codes) },
	},
	{
		ID: "gain-ratio", Title: "Gain ratio", Best: "high", Lesson: "mutual-information",
		Meaning: "Mutual information over the column's own entropy, which holds back columns with many values.",
		takes:   anything, bins: true, cost: 2,
		column: func(p *pair) (float64, error) { return p.joint().GainRatio(), nil },
		noise:  func(p *pair) float64 { return informationNoise(p) / p.joint().FeatureEntropy() },
	},
	{
		ID: "symmetric-uncertainty", Title: "Symmetric uncertainty", Best: "high", Lesson: "mutual-information",
		Meaning: "Mutual information over the mean entropy of the column and the target, from 0 to 1.",
		takes:   anything, bins: true, cost: 2,
		column: func(p *pair) (float64, error) { return p.joint().SymmetricUncertainty(), nil },
		noise:  func(p *pair) float64 { return 2 * informationNoise(p) / (p.joint().FeatureEntropy() + p.entropy) },
	},
	{
		ID: "mi-knn", Title: "Nearest-neighbour MI", Unit: "nats", Best: "high", Lesson: "mutual-information",
		Meaning: "Mutual information without bins, as scikit-learn estimates it. Noisy on small tables.",
		takes:   anything, cost: 100, column: (*pair).nearestInformation, noise: nearestNoise,
	},
	{
		ID: "relief", Title: "Relief ratio", Best: "high", Lesson: "relief",
		Meaning: "How much more the column differs between near rows of different classes than of the same class.",
		takes:   classes, usual: forClasses, slow: true, orderBy: "relief-excess",
		all: func(ctx context.Context, r *ranking) ([]float64, error) {
			result, err := r.reliefRatio(ctx)
			return result.Scores, err
		},
	},
	{
		ID: "relief-excess", Title: "Relief excess", Best: "high", Lesson: "relief",
		Meaning: "The Relief ratio less its value under a shuffled target. It sees columns that work together.",
		takes:   classes, slow: true,
		all: func(ctx context.Context, r *ranking) ([]float64, error) {
			result, err := r.reliefRatio(ctx)
			return result.Excess, err
		},
	},
	{
		ID: "relieff", Title: "ReliefF", Best: "high", Lesson: "relief",
		Meaning: "How much the column separates near rows whose targets differ. It sees columns that work together.",
		takes:   anything, usual: forNumbers, all: reliefF, slow: true,
	},
	{
		ID: "multisurf", Title: "MultiSURF", Best: "high", Lesson: "relief",
		Meaning: "Like ReliefF, but every row within a distance counts as near, so it needs no K.",
		takes:   anything, all: multiSURF, slow: true,
	},
}
