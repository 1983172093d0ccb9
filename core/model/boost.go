package model

import (
	"slices"

	"importances/core/internal/order"
	"importances/core/task"
)

// study is what all the trials of one search share: the outcome, and which rows each fold's model learns from.
type study struct {
	Outcome outcome
	Splits  []Split
	// Untouched lists rows that every model predicts, and that nothing is learnt from or chosen by.
	Untouched []int32
}

// ensemble is a model for each split, known only by what it predicts.
type ensemble struct {
	// Predictions is by split.
	Predictions [][]float64
	// Loss is the mean over the rows, each as predicted by the model that held it out.
	Loss float64
}

func (s *study) baseline() ensemble {
	var e ensemble
	for _, split := range s.Splits {
		e.Predictions = append(e.Predictions, s.Outcome.baseline(split.Train))
	}
	e.Loss = s.heldOutLoss(e.Predictions)
	return e
}

func (s *study) heldOutRows() int {
	rows := 0
	for _, split := range s.Splits {
		rows += len(split.Test)
	}
	return rows
}

func (s *study) heldOutLoss(predictions [][]float64) float64 {
	sum := 0.0
	for i, split := range s.Splits {
		sum += s.Outcome.loss(predictions[i], split.Test)
	}
	return sum / float64(s.heldOutRows())
}

// trial asks how much better an ensemble gets with some new inputs beside its old ones.
type trial struct {
	// From has the models of some splits in a row, of which FirstSplit is the first.
	From       ensemble
	FirstSplit int
	New, Old   []input
	Pace       pace
}

// pace says how quickly boosting learns, and when it stops.
type pace struct {
	LearningRate float64
	// SplitPenalty is the least gain of a split, as a chi-squared statistic.
	SplitPenalty float64
	MaxRounds    int
	// It stops after Patience rounds in a row that lower the held-out loss by under LeastProgress of the gain so far.
	Patience      int
	LeastProgress float64
}

// A trial must show its worth in a few rounds. The model that says how much is explained takes more care.
// These are judgements.
var (
	quick   = pace{LearningRate: 0.35, SplitPenalty: 7, MaxRounds: 40, Patience: 2, LeastProgress: 0.01}
	careful = pace{LearningRate: 0.15, SplitPenalty: 0.5, MaxRounds: 120, Patience: 8, LeastProgress: 0.001}
)

// maxOldInputs is how many of the old inputs one tree may use, so that a long list costs no more than a short one.
const maxOldInputs = 6

var trialJob = task.Define("trial", func(s *study, t *trial) ensemble {
	return s.part(t.FirstSplit, len(t.From.Predictions)).boost(t)
})

// part is the study with only some of its splits.
func (s *study) part(first, splits int) *study {
	return &study{Outcome: s.Outcome, Splits: s.Splits[first:][:splits], Untouched: s.Untouched}
}

// boost adds trees to all the models in step, and returns them as they were when their held-out loss was least.
// Going on from the old models, and not starting afresh, is what makes a trial quick.
func (s *study) boost(t *trial) ensemble {
	best := ensemble{Loss: t.From.Loss}
	var current [][]float64
	var train, others [][]int32
	for i, split := range s.Splits {
		best.Predictions = append(best.Predictions, slices.Clone(t.From.Predictions[i]))
		current = append(current, slices.Clone(t.From.Predictions[i]))
		train = append(train, slices.Clone(split.Train))
		others = append(others, slices.Concat(split.Test, s.Untouched))
	}
	g := newGrower(&s.Outcome, t.Pace, len(t.New)+min(len(t.Old), maxOldInputs))
	// Each contrast must get its turn before the trial is given up.
	allowedIdle := t.Pace.Patience + s.Outcome.contrasts() - 1
	for round, idle := 0, 0; round < t.Pace.MaxRounds && idle < allowedIdle; round++ {
		inputs, contrast := t.inputsOfRound(round), s.Outcome.contrast(round)
		for i := range s.Splits {
			g.addTree(current[i], inputs, contrast, train[i], others[i])
		}
		loss := s.heldOutLoss(current)
		idle++
		if best.Loss-loss > t.Pace.LeastProgress*(t.From.Loss-best.Loss) {
			idle = 0
		}
		if loss < best.Loss {
			best.Loss = loss
			for i := range current {
				copy(best.Predictions[i], current[i])
			}
		}
	}
	return best
}

// inputsOfRound gives the new inputs, and a seeded sample of the old.
func (t *trial) inputsOfRound(round int) []*input {
	var inputs []*input
	for i := range t.New {
		inputs = append(inputs, &t.New[i])
	}
	keys := make([]uint64, len(t.Old))
	for i := range keys {
		keys[i] = order.Mix(uint64(round*len(keys) + i + 1))
	}
	for _, i := range order.Argsort(keys)[:min(len(keys), maxOldInputs)] {
		inputs = append(inputs, &t.Old[i])
	}
	return inputs
}
