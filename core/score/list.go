package score

import "time"

// The ids that other code refers to.
const (
	spearmanID     = "spearman"
	reliefID       = "relief"
	reliefExcessID = "relief-excess"
	reliefFID      = "relieff"
	multiSURFID    = "multisurf"
)

// definitions is the list from which the API, the command line and the page learn what can be computed.
// Its times are rough. They only size tasks and decide whether other workers help.
var definitions = []*definition{
	{
		Metric: Metric{
			ID: ImportanceID, Title: "Importance", Unit: "nats", Best: "high", Lesson: "noise",
			Meaning: "What the column tells about the target beyond chance, alone or with a partner.",
		},
		domain:    anything,
		byDefault: always,
	},
	{
		Metric: Metric{
			ID: "mi", Title: "Mutual information", Unit: "nats", Best: "high", Lesson: "mutual-information",
			Meaning: "How much of the target's uncertainty the column removes, in any shape. Not corrected for chance.",
		},
		domain:     anything,
		byDefault:  always,
		univariate: (*pair).mutualInformation,
		timePerRow: 2 * time.Nanosecond,
		needsBins:  true,
		baseline:   (*pair).informationBaseline,
	},
	{
		Metric: Metric{
			ID: "conditional-entropy", Title: "Conditional entropy", Unit: "nats", Best: "low", Lesson: "entropy",
			Meaning: "The uncertainty about the target that is left once the column is known. Lower is better.",
		},
		domain:     anything,
		byDefault:  always,
		univariate: (*pair).conditionalEntropy,
		timePerRow: time.Nanosecond,
		needsBins:  true,
		baseline:   (*pair).conditionalEntropyBaseline,
	},
	{
		Metric: Metric{
			ID: "pearson", Title: "Pearson correlation", Best: "far", Lesson: "correlation",
			Meaning: "How close the column and the target come to a straight line, from -1 to 1.",
		},
		domain:     bothOrdered,
		byDefault:  always,
		univariate: (*pair).pearson,
		timePerRow: 2 * time.Nanosecond,
		baseline:   (*pair).correlationBaseline,
	},
	{
		Metric: Metric{
			ID: spearmanID, Title: "Spearman correlation", Best: "far", Lesson: "correlation",
			Meaning: "How steadily the target rises or falls with the column, from -1 to 1. Outliers do not sway it.",
		},
		domain:     bothOrdered,
		byDefault:  always,
		univariate: (*pair).spearman,
		timePerRow: 5 * time.Nanosecond,
		needsSort:  true,
		baseline:   (*pair).correlationBaseline,
	},
	{
		Metric: Metric{
			ID: "eta", Title: "Correlation ratio", Best: "high", Lesson: "correlation",
			Meaning: "How far apart the means of a number lie across categories, from 0 to 1.",
		},
		domain:     oneOfEach,
		byDefault:  always,
		univariate: (*pair).correlationRatio,
		timePerRow: 6 * time.Nanosecond,
		baseline:   (*pair).associationBaseline,
	},
	{
		Metric: Metric{
			ID: "cramers-v", Title: "Cramér's V", Best: "high", Lesson: "correlation",
			Meaning: "How strongly two categories go together, from 0 to 1. Many labels inflate it.",
		},
		domain:     bothCategorical,
		byDefault:  always,
		univariate: (*pair).cramersV,
		timePerRow: 4 * time.Nanosecond,
		baseline:   (*pair).associationBaseline,
	},
	{
		Metric: Metric{
			ID: "gain-ratio", Title: "Gain ratio", Best: "high", Lesson: "mutual-information",
			Meaning: "Mutual information over the column's own entropy, which holds back columns with many values.",
		},
		domain:     anything,
		univariate: (*pair).gainRatio,
		timePerRow: 2 * time.Nanosecond,
		needsBins:  true,
		baseline:   (*pair).gainRatioBaseline,
	},
	{
		Metric: Metric{
			ID: "symmetric-uncertainty", Title: "Symmetric uncertainty", Best: "high", Lesson: "mutual-information",
			Meaning: "Mutual information over the mean entropy of the column and the target, from 0 to 1.",
		},
		domain:     anything,
		univariate: (*pair).symmetricUncertainty,
		timePerRow: 2 * time.Nanosecond,
		needsBins:  true,
		baseline:   (*pair).symmetricUncertaintyBaseline,
	},
	{
		Metric: Metric{
			ID: "mi-knn", Title: "Nearest-neighbour MI", Unit: "nats", Best: "high", Lesson: "mutual-information",
			Meaning: "Mutual information without bins, as scikit-learn estimates it. Noisy on small tables.",
		},
		domain:     anything,
		univariate: (*pair).nearestNeighbourInformation,
		timePerRow: 100 * time.Nanosecond,
		baseline:   (*pair).nearestNeighbourBaseline,
	},
	{
		Metric: Metric{
			ID: "information-value", Title: "Information value", Best: "high", Lesson: "kl-divergence",
			Meaning: "How differently two classes spread over the column's values, as in credit scoring. Many labels inflate it.",
		},
		domain:     twoClasses,
		univariate: (*pair).informationValue,
		timePerRow: 2 * time.Nanosecond,
		needsBins:  true,
		baseline:   (*pair).informationValueBaseline,
	},
	{
		Metric: Metric{
			ID: "auc", Title: "AUC", Best: "far", Centre: aucByChance, Lesson: "correlation",
			Meaning: "The chance that a row of the positive class has the larger value. 0.5 is no relation.",
		},
		domain:     orderedAndTwoClasses,
		univariate: (*pair).auc,
		timePerRow: 5 * time.Nanosecond,
		needsSort:  true,
		baseline:   (*pair).aucBaseline,
	},
	{
		Metric: Metric{
			ID: reliefID, Title: "Relief ratio", Best: "high", Lesson: "relief",
			Meaning: "How much more the column differs between near rows of different classes than of the same class.",
		},
		domain:       classTarget,
		byDefault:    forClasses,
		orderedBy:    reliefExcessID,
		multivariate: reliefRatio,
	},
	{
		Metric: Metric{
			ID: reliefExcessID, Title: "Relief excess", Best: "high", Lesson: "relief",
			Meaning: "The Relief ratio less its value under a shuffled target. It sees columns that work together.",
		},
		domain:       classTarget,
		multivariate: reliefRatio,
	},
	{
		Metric: Metric{
			ID: reliefFID, Title: "ReliefF", Best: "high", Lesson: "relief",
			Meaning: "How much the column separates near rows whose targets differ. It sees columns that work together.",
		},
		domain:       anything,
		byDefault:    forNumbers,
		multivariate: reliefF,
	},
	{
		Metric: Metric{
			ID: multiSURFID, Title: "MultiSURF", Best: "high", Lesson: "relief",
			Meaning: "Like ReliefF, but every row within a distance counts as near, so it needs no K.",
		},
		domain:       anything,
		multivariate: multiSURF,
	},
}
