package neighbour

import (
	"math"
	"slices"
	"sync"
)

// candidate is a row that may be among the nearest. It holds the bits of a coarse distance above a position, so that
// candidates sort as plain numbers by distance and then by position.
type candidate uint64

func newCandidate(distance float32, position int) candidate {
	return candidate(math.Float32bits(distance))<<32 | candidate(position)
}

func (c candidate) position() int32   { return int32(uint32(c)) }
func (c candidate) distance() float32 { return math.Float32frombits(uint32(c >> 32)) }

// candidates gathers what the tasks have found for the rows that are not finished yet.
//
// How much a task is told of the others' results depends on timing. That only spares it work, and changes no result.
type candidates struct {
	input   *searchInput
	refiner *exactRefiner
	// lock guards groups, which withLimits reads from any goroutine.
	lock sync.Mutex
	// groups is keyed by a group's first position.
	groups map[int]*group
}

// group holds the shortlists of a range of rows, numbered as in kthBounds.
type group struct {
	kthBounds
	rows       rowRange
	shortlists []shortlist
}

// shortlist holds the candidates for one List of one row, in order of position.
type shortlist struct {
	candidates []candidate
	// overflowedAt is the coarse distance from which candidates may be lacking, as when a task left some out, or infinity.
	overflowedAt float32
}

const (
	// A shortlist starts with room for initialRoom times the neighbours that it can have.
	initialRoom = 2
	// One that has more than crowdedPerNeighbour*K + crowdedExtra candidates after pruning is refined early.
	// The values are a judgement: lower ones save memory, and measure more rows that would have been overtaken.
	crowdedPerNeighbour = 4
	crowdedExtra        = 32
)

func newCandidates(input *searchInput, refiner *exactRefiner) *candidates {
	return &candidates{input: input, refiner: refiner, groups: map[int]*group{}}
}

// newGroup cuts all its shortlists from one allocation.
func newGroup(input *searchInput, rows rowRange) *group {
	g := &group{rows: rows}
	g.reset(input, rows)
	g.shortlists = make([]shortlist, len(g.specs))
	memory := make([]candidate, initialRoom*len(g.least))
	for i, spec := range g.specs {
		isPadding := spec.k == 0
		if !isPadding {
			room := initialRoom * spec.size()
			g.shortlists[i] = shortlist{candidates: memory[initialRoom*spec.start:][:0:room]}
			g.shortlists[i].overflowedAt = input.Rows.ReliableBelow
		}
	}
	return g
}

// groupOf makes the group if it is new. The caller holds the lock.
func (c *candidates) groupOf(rows rowRange) *group {
	g := c.groups[rows.From]
	if g == nil {
		g = newGroup(c.input, rows)
		c.groups[rows.From] = g
	}
	return g
}

// withLimits gives a task the limits found so far.
func (c *candidates) withLimits(t searchTask) searchTask {
	c.lock.Lock()
	defer c.lock.Unlock()
	if !t.Symmetric && c.groups[t.Asked.From] == nil {
		// Nothing is known yet. Making the group here would take memory for every task that is waiting to be merged.
		return t
	}
	for _, rows := range t.served() {
		t.Limits = append(t.Limits, c.groupOf(rows).limits...)
	}
	return t
}

// merge adds a task's result to the shortlists.
func (c *candidates) merge(t *searchTask, result taskResult) {
	c.lock.Lock()
	defer c.lock.Unlock()
	asked := c.groupOf(t.Asked)
	var among *group
	if t.Symmetric {
		among = c.groupOf(t.Among)
	}
	// find turns the task's number for a shortlist into a group and that group's number for it.
	find := func(number int32) (*group, int) {
		if int(number) < len(asked.shortlists) {
			return asked, int(number)
		}
		return among, int(number) - len(asked.shortlists)
	}
	for _, a := range result.Kept {
		g, i := find(a.Shortlist)
		if a.Distance > g.limits[i] {
			continue
		}
		list := &g.shortlists[i]
		if len(list.candidates) == cap(list.candidates) {
			c.makeRoom(g, i)
		}
		g.admit(i, a.Distance)
		list.candidates = append(list.candidates, newCandidate(a.Distance, int(a.Position)))
	}
	for _, o := range result.Overflows {
		g, i := find(o.Shortlist)
		g.shortlists[i].overflowedAt = min(g.shortlists[i].overflowedAt, o.Distance)
	}
}

// makeRoom prunes a full shortlist. If it is still crowded, its doubts are settled at once, or they would pile up.
func (c *candidates) makeRoom(g *group, i int) {
	list := g.prune(i)
	if len(list.candidates) > crowdedPerNeighbour*c.input.K+crowdedExtra {
		c.refiner.setQuery(g.rows.From + i%g.rows.padded())
		list.candidates = c.refiner.trim(list.candidates)
		return
	}
	// A quarter more room keeps the next pruning from coming at once.
	list.candidates = slices.Grow(list.candidates, len(list.candidates)/4+1)
}

// prune drops the candidates of a shortlist that nearer ones have overtaken.
func (g *group) prune(i int) *shortlist {
	list := &g.shortlists[i]
	n := 0
	for _, c := range list.candidates {
		// As in coarseSearch.prune, this compiles to no branch.
		step := 0
		if g.stillCandidate(i, c.distance()) {
			step = 1
		}
		list.candidates[n] = c
		n += step
	}
	list.candidates = list.candidates[:n]
	return list
}

// mayLackNeighbours reports whether a task left out rows that could be among a shortlist's nearest.
func (g *group) mayLackNeighbours(i int) bool {
	overflowedAt := g.shortlists[i].overflowedAt
	return overflowedAt < infinity && overflowedAt <= g.specs[i].margin.widen(g.kth(i))
}

// finish visits each row of a group whose tasks have all been merged, and frees the group.
func (c *candidates) finish(rows rowRange, visit func(row int32, nearest [][]int32)) {
	c.lock.Lock()
	g := c.groups[rows.From]
	delete(c.groups, rows.From)
	c.lock.Unlock()

	refiner := c.refiner
	nearest := make([][]int32, len(c.input.Lists))
	for position := rows.From; position < rows.To; position++ {
		refiner.setQuery(position)
		for list := range nearest {
			i := rows.shortlistOf(list, position)
			found := nearest[list][:0]
			if g.mayLackNeighbours(i) {
				found = refiner.searchExhaustively(found, c.input.Lists[list])
			} else {
				found = refiner.refine(found, g.prune(i).candidates, g.specs[i].margin)
			}
			for n, neighbourPosition := range found {
				found[n] = refiner.rows[neighbourPosition]
			}
			nearest[list] = found
		}
		visit(refiner.rows[position], nearest)
	}
}
