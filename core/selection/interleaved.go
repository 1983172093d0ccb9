package selection

import (
	"context"
	"slices"
	"time"

	"importances/core/internal/count"
	"importances/core/internal/kernel"
	"importances/core/internal/order"
	"importances/core/table"
	"importances/core/task"
)

// The rough time that counting one group of interleaved features takes. It sizes tasks and changes no result.
const (
	groupCostPerRow = 4 * time.Nanosecond
	groupCostFixed  = 5 * time.Microsecond
)

// interleavedFeatures holds the features that have few levels, in groups that vector instructions count at once.
type interleavedFeatures struct {
	// features lists them fewest levels first, since a group costs as much as its member with the most.
	features []int32
	// groups holds their codes in that order, kernel.Lanes features to a group.
	groups []count.Interleaved
	// sent is set once the groups have been in a batch of tasks, after which helpers may still have them.
	sent bool
}

// hasFewLevels reports whether a feature is counted among the interleavedFeatures, and not by itself.
func hasFewLevels(feature Discrete) bool { return feature.Levels <= count.MaxInterleavedLevels }

// interleave groups those of the features that have few levels.
func interleave(features []Discrete) *interleavedFeatures {
	levels := make([]uint64, len(features))
	codes := make([][]int16, len(features))
	few := 0
	for i, feature := range features {
		levels[i] = uint64(feature.Levels)
		codes[i] = feature.Codes
		if hasFewLevels(feature) {
			few++
		}
	}
	f := &interleavedFeatures{features: order.Argsort(levels)[:few]}
	for members := range slices.Chunk(f.features, kernel.Lanes) {
		mostLevels := features[members[len(members)-1]].Levels
		f.groups = append(f.groups, count.Interleave(table.Gather(codes, members), mostLevels))
	}
	return f
}

// likelihoodTask asks for the log-likelihoods of the groups from From up to To.
type likelihoodTask struct {
	From, To int
	Strata   count.Strata
}

var likelihoodJob = task.Define("log-likelihoods", logLikelihoods)

// logLikelihoods gives a value for every lane of the task's groups, whether or not a feature is in it.
func logLikelihoods(groups *[]count.Interleaved, t *likelihoodTask) []float64 {
	var all []float64
	for _, group := range (*groups)[t.From:t.To] {
		lanes := group.LogLikelihoods(&t.Strata)
		all = append(all, lanes[:]...)
	}
	return all
}

// eachEntropy calls visit with H(outcome | given, x), in nats, for each of the features x.
func (f *interleavedFeatures) eachEntropy(
	ctx context.Context, c *conditional, visit func(feature int, entropy float64),
) error {
	rows := len(c.given.Codes)
	strata := count.Stratify(c.given.Codes, c.given.Levels, c.outcome.Codes, c.outcome.Levels)
	groupCost := time.Duration(rows)*groupCostPerRow + groupCostFixed
	tasks, groupsOf := task.Blocks(len(f.groups), groupCost)

	batch := task.Batch[[]count.Interleaved, likelihoodTask, []float64]{
		Shared: &f.groups,
		Again:  f.sent,
		Count:  tasks,
		Work:   groupCost * time.Duration(len(f.groups)),
		Input: func(i int) likelihoodTask {
			from, to := groupsOf(i)
			return likelihoodTask{From: from, To: to, Strata: *strata}
		},
		Merge: func(i int, likelihoods []float64) {
			from, _ := groupsOf(i)
			features := f.features[from*kernel.Lanes:]
			usedLanes := min(len(likelihoods), len(features))
			for lane, likelihood := range likelihoods[:usedLanes] {
				visit(int(features[lane]), -likelihood/float64(max(rows, 1)))
			}
		},
	}
	f.sent = true
	return likelihoodJob.Run(ctx, batch)
}
