package neighbour

import (
	"math"
	"slices"
)

// exactRefiner settles in float64 what the coarse distances leave in doubt, for one query row at a time.
type exactRefiner struct {
	space *Space
	input *searchInput
	// rows gives the row at each position.
	rows []int32
	// ordered asks for neighbours nearest first. Otherwise they come in order of position, which likewise does not
	// depend on which of them were in doubt.
	ordered bool

	queryPosition int
	// queryPoint holds the query's coordinates, or is nil until they are needed.
	queryPoint               []float64
	queryBuffer, otherBuffer []float64
	// best holds the nearest of the rows just measured, nearest first.
	best []measuredRow
}

func newExactRefiner(s *Space, input *searchInput, rows []int32, ordered bool) *exactRefiner {
	return &exactRefiner{
		space:       s,
		input:       input,
		rows:        rows,
		ordered:     ordered,
		queryBuffer: make([]float64, s.Width()),
		otherBuffer: make([]float64, s.Width()),
	}
}

// measuredRow is a candidate with its true distance.
type measuredRow struct {
	// distanceKey orders as the distance does, once that is rounded to 32 bits of fraction.
	distanceKey uint64
	candidate   candidate
}

// ignoredBits of a float64's 52 bits of fraction are rounded away before distances are compared.
const ignoredBits = 20

func (m measuredRow) nearerThan(other measuredRow) bool {
	if m.distanceKey != other.distanceKey {
		return m.distanceKey < other.distanceKey
	}
	return m.candidate.position() < other.candidate.position()
}

func (r *exactRefiner) setQuery(position int) {
	r.queryPosition = position
	r.queryPoint = nil
}

func (r *exactRefiner) measure(c candidate) measuredRow {
	if r.queryPoint == nil {
		r.queryPoint = r.space.Row(r.rows[r.queryPosition], r.queryBuffer)
	}
	other := r.space.Row(r.rows[c.position()], r.otherBuffer)
	distance := r.space.Distance(r.queryPoint, other, r.space.euclidean)
	const half = 1 << (ignoredBits - 1)
	return measuredRow{distanceKey: (math.Float64bits(distance) + half) >> ignoredBits, candidate: c}
}

// refine fills nearest, which is empty, with the positions of the K nearest of a shortlist that is in order of
// position. It may reorder the shortlist. Only the rows whose place is in doubt are measured again.
func (r *exactRefiner) refine(nearest []int32, list []candidate, margin errorMargin) []int32 {
	if r.ordered {
		return r.refineOrder(nearest, list, margin)
	}
	return r.refineSet(nearest, list, margin)
}

// refineSet settles only which rows are among the nearest.
func (r *exactRefiner) refineSet(nearest []int32, list []candidate, margin errorMargin) []int32 {
	k := r.input.K
	if len(list) <= k {
		return appendPositions(nearest, list)
	}
	slices.Sort(list)
	// A row is certain if even its widened distance is below that of the first row left out.
	firstLeftOut := list[k].distance()
	certain := 0
	for certain < k && (margin.exact() || margin.widen(list[certain].distance()) < firstLeftOut) {
		certain++
	}
	nearest = appendPositions(nearest, list[:certain])
	if certain < k {
		r.selectBest(list[certain:], k-certain)
		nearest = r.appendBest(nearest)
	}
	slices.Sort(nearest)
	return nearest
}

// refineOrder settles their order too. It cuts the shortlist into runs in which each row is within the margin of
// the one before, so that only the order within a run is in doubt.
func (r *exactRefiner) refineOrder(nearest []int32, list []candidate, margin errorMargin) []int32 {
	slices.Sort(list)
	k := min(r.input.K, len(list))
	if margin.exact() {
		return appendPositions(nearest, list[:k])
	}
	for len(nearest) < k {
		start := len(nearest)
		end := start + 1
		for end < len(list) && list[end].distance() <= margin.widen(list[end-1].distance()) {
			end++
		}
		if end == start+1 {
			nearest = append(nearest, list[start].position())
			continue
		}
		r.selectBest(list[start:end], k-start)
		nearest = r.appendBest(nearest)
	}
	return nearest
}

// trim leaves only the K nearest in a shortlist, in the order that they had.
func (r *exactRefiner) trim(list []candidate) []candidate {
	r.selectBest(list, r.input.K)
	kept := list[:0]
	for _, c := range list {
		if slices.ContainsFunc(r.best, func(m measuredRow) bool { return m.candidate == c }) {
			kept = append(kept, c)
		}
	}
	return kept
}

// searchExhaustively is refine for a shortlist that overflowed: it measures every row of the List.
func (r *exactRefiner) searchExhaustively(nearest []int32, list locatedList) []int32 {
	labels := r.input.Labels[list.List.Labelling]
	filter := list.List.filter(labels[r.queryPosition])
	self := int(r.input.Selves[r.queryPosition])
	r.best = r.best[:0]
	for position := list.From; position < min(list.To, r.input.Searched); position++ {
		if position != self && filter.Passes(labels[position]) {
			r.offer(r.measure(newCandidate(0, position)), r.input.K)
		}
		if len(r.best) == r.input.K && r.best[r.input.K-1].distanceKey == 0 {
			break // no later row can be nearer
		}
	}
	nearest = r.appendBest(nearest)
	if !r.ordered {
		slices.Sort(nearest)
	}
	return nearest
}

// selectBest measures some candidates, and leaves the k nearest in best.
func (r *exactRefiner) selectBest(list []candidate, k int) {
	r.best = r.best[:0]
	for _, c := range list {
		r.offer(r.measure(c), k)
	}
}

// offer is a step of an insertion sort that keeps only the k nearest.
func (r *exactRefiner) offer(m measuredRow, k int) {
	if len(r.best) == k {
		if !m.nearerThan(r.best[k-1]) {
			return
		}
		r.best = r.best[:k-1]
	}
	at := len(r.best)
	for at > 0 && m.nearerThan(r.best[at-1]) {
		at--
	}
	r.best = slices.Insert(r.best, at, m)
}

func (r *exactRefiner) appendBest(positions []int32) []int32 {
	for _, m := range r.best {
		positions = append(positions, m.candidate.position())
	}
	return positions
}

func appendPositions(positions []int32, list []candidate) []int32 {
	for _, c := range list {
		positions = append(positions, c.position())
	}
	return positions
}
