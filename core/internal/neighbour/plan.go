package neighbour

import (
	"math"
	"time"

	"importances/core/internal/kernel"
)

// plan cuts a search into tasks. The rows asked about are taken in groups, each with its tasks in turn.
type plan struct {
	layout
	// groupSize is a multiple of kernel.Tile.
	groupSize int
	// A symmetric plan has a task for each pair of groups, and uses each distance for both its rows.
	// Any other has one task for each group, which measures it against all rows.
	symmetric bool
	// work is a rough time for the whole search on one thread.
	work time.Duration
}

const (
	// neighbourNanoseconds is the rough time of keeping a shortlist, for each neighbour wanted.
	neighbourNanoseconds = 150
	// taskNanoseconds is long enough to repay a message to a helper, and short enough to cancel without delay.
	taskNanoseconds = 6e6

	// A symmetric plan halves the time of measuring, but about doubles that of keeping the shortlists. It breaks
	// even where measuring takes twice as long as keeping, and is chosen at twice that.
	minMeasuringToKeeping = 4
	// It also measures between rows that are asked about but not searched, in vain. So most must be searched.
	minSearchedShare = 0.75
	// It has every row's shortlists open at once. They may take this much of the 512 MB that a phone allows.
	maxShortlistBytes = 128 << 20
	// A shortlist takes two candidates and a float32 for each neighbour, and about so much besides.
	shortlistBytesPerNeighbour = 20
	shortlistOverheadBytes     = 100

	// These bound its groups, by judgement. Enough groups keep several helpers busy, and large groups send fewer
	// limits and candidates for each distance.
	minSymmetricGroups    = 6
	minSymmetricGroupSize = 2 * kernel.Tile
	maxSymmetricGroupSize = 2 * panelRows
)

// newPlan takes the Space's distanceCost.
func newPlan(l layout, q *Query, distanceCost int) plan {
	// These times are in nanoseconds, and the last two are for one row asked about.
	perDistance := float64(distanceCost) / costPerNanosecond
	measuring := float64(l.searched) * perDistance
	keeping := float64(neighbourNanoseconds * q.K * len(q.Lists))

	p := plan{
		layout:    l,
		symmetric: measuring > minMeasuringToKeeping*keeping && allowsSymmetry(l, q),
		work:      time.Duration(float64(len(q.Asked)) * (measuring + keeping)),
	}
	size := max(int(taskNanoseconds/(measuring+keeping)), 1)
	if p.symmetric {
		// A task then measures the square of the size.
		size = min(int(math.Sqrt(taskNanoseconds/perDistance)), len(l.rows)/minSymmetricGroups, maxSymmetricGroupSize)
		size = max(size, minSymmetricGroupSize)
	}
	p.groupSize = kernel.RoundUp(size, kernel.Tile)
	return p
}

func allowsSymmetry(l layout, q *Query) bool {
	allAsked := l.asked.From == 0
	mostSearched := float64(l.searched) >= minSearchedShare*float64(len(l.rows))
	shortlistBytes := len(l.rows) * len(q.Lists) * (shortlistBytesPerNeighbour*q.K + shortlistOverheadBytes)
	return allAsked && mostSearched && shortlistBytes <= maxShortlistBytes
}

// tasks lists them without their Limits. Every row meets the others in order of position.
func (p *plan) tasks() (tasks []searchTask) {
	for from := p.asked.From; from < p.asked.To; from += p.groupSize {
		group := p.groupAt(from)
		if !p.symmetric {
			tasks = append(tasks, searchTask{Asked: group, Among: rowRange{From: 0, To: p.searched}})
			continue
		}
		for other := from; other < p.asked.To; other += p.groupSize {
			tasks = append(tasks, searchTask{Asked: group, Among: p.groupAt(other), Symmetric: other > from})
		}
	}
	return tasks
}

func (p *plan) groupAt(from int) rowRange {
	return rowRange{From: from, To: min(from+p.groupSize, p.asked.To)}
}
