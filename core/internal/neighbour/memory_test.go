package neighbour

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"importances/core/internal/kernel"
	"importances/core/internal/order"
	"importances/core/internal/reference"
)

const (
	manyClasses = 200
	classSize   = 5
	largeK      = 1000
)

// manyClassesSearch is ReliefF's search on many small classes: a List for each class, whose rows are together.
func manyClassesSearch(t *testing.T) (*searchInput, plan) {
	const rows = manyClasses * classSize
	columns := reference.Columns(rand.New(rand.NewPCG(1, 2)), rows, 3, reference.Normal)
	trial := newTrial(t, columns, Geometry{})
	classes := make([]int32, rows)
	for row := range classes {
		classes[row] = int32(row / classSize)
	}
	all := order.Sequence(rows)
	q := Query{Asked: all, Among: all, RowHashes: trial.hashes, Labellings: [][]int32{classes}, K: largeK}
	for class := range int32(manyClasses) {
		q.Lists = append(q.Lists, List{Label: class})
	}
	p := newPlan(newLayout(&q, rows), &q, trial.distanceCost())
	return trial.newSearchInput(&q, p.layout), p
}

func bytesAllocatedBy(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// A shortlist for 5 rows holds 9 distances of 4 bytes and 18 candidates of 8, with 52 bytes to describe it: 232 in
// all. Growing slices by appending can allocate five times that. One for K rows would take 20,000 bytes.
func TestShortlistsAreNoLargerThanTheirClass(t *testing.T) {
	const mostBytesEach = 5 * 232
	input, _ := manyClassesSearch(t)
	allocated := bytesAllocatedBy(func() { newGroup(input, rowRange{0, kernel.Tile}) })
	each := allocated / (kernel.Tile * manyClasses)
	if each > mostBytesEach {
		t.Errorf("a shortlist took %d bytes, want at most %d", each, mostBytesEach)
	}
}

// Tasks can be handed out far ahead of the merging, so a group must not be made until its result comes.
func TestWaitingTasksHoldNoShortlists(t *testing.T) {
	input, p := manyClassesSearch(t)
	gathered := newCandidates(input, nil)
	tasks := p.tasks()
	for _, task := range tasks {
		gathered.withLimits(task)
	}
	if len(tasks) < 2 || len(gathered.groups) > 0 {
		t.Errorf("%d waiting tasks hold %d groups, want several tasks and no group", len(tasks), len(gathered.groups))
	}
}
