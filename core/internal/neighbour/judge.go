package neighbour

import (
	"math"
	"slices"
)

// judge settles in float64 what the coarse distances leave in doubt.
type judge struct {
	*Space
	*field
	rows    []int32
	ordered bool

	// Of the row being asked about:
	position int
	point    []float64

	here, there []float64
	measured    []measured
}

type measured struct {
	exact uint64
	candidate
}

func (m measured) before(other measured) bool {
	return m.exact < other.exact || m.exact == other.exact && m.position() < other.position()
}

func (j *judge) ask(position int) {
	j.position, j.point = position, nil
}

func (j *judge) measure(c candidate) measured {
	if j.point == nil {
		j.point = j.Row(j.rows[j.position], j.here)
	}
	distance := j.Distance(j.point, j.Row(j.rows[c.position()], j.there), j.euclidean)
	return measured{exact: (math.Float64bits(distance) + 1<<19) >> 20, candidate: c}
}

// decide appends the positions of the K nearest of a shortlist, which is in order of position. Unless they are
// to be ordered, they stay so. Only rows whose place is in doubt are measured again.
func (j *judge) decide(nearest []int32, list []candidate, m margin) []int32 {
	if len(list) <= j.K && !j.ordered {
		for _, c := range list {
			nearest = append(nearest, c.position())
		}
		return nearest
	}
	slices.Sort(list)
	k := min(j.K, len(list))
	for len(nearest) < k {
		start := len(nearest)
		end := start + 1
		if m.exact() || !j.ordered && m.widen(list[start].distance()) < list[k].distance() {
			nearest = append(nearest, list[start].position())
			continue
		}
		for end < len(list) && (!j.ordered || list[end].distance() <= m.widen(list[end-1].distance())) {
			end++
		}
		if end == start+1 {
			nearest = append(nearest, list[start].position())
			continue
		}
		j.keepOf(list[start:end], k-start)
		nearest = j.appendKept(nearest)
	}
	return j.arranged(nearest)
}

// arranged puts positions in an order that does not depend on which were in doubt.
func (j *judge) arranged(positions []int32) []int32 {
	if !j.ordered {
		slices.Sort(positions)
	}
	return positions
}

// trim leaves only the K nearest in a shortlist, in the order that they had.
func (j *judge) trim(list []candidate) []candidate {
	j.keepOf(list, j.K)
	kept := list[:0]
	for _, c := range list {
		if slices.ContainsFunc(j.measured, func(m measured) bool { return m.candidate == c }) {
			kept = append(kept, c)
		}
	}
	return kept
}

// searchAll measures every row of a list, for when nearly all tie in their coarse distance.
func (j *judge) searchAll(nearest []int32, s span) []int32 {
	labels := j.Labels[s.List.Labelling]
	filter := s.List.filter(labels[j.position])
	j.measured = j.measured[:0]
	for position := s.From; position < min(s.To, j.Searched); position++ {
		if position != int(j.Selves[j.position]) && filter.Passes(labels[position]) {
			j.keep(j.measure(candidate(position)), j.K)
		}
	}
	return j.arranged(j.appendKept(nearest))
}

// keepOf measures some candidates, and keeps the k nearest.
func (j *judge) keepOf(list []candidate, k int) {
	j.measured = j.measured[:0]
	for _, c := range list {
		j.keep(j.measure(c), k)
	}
}

// keep adds to the sorted list of the k nearest measured.
func (j *judge) keep(m measured, k int) {
	if len(j.measured) == k {
		if !m.before(j.measured[k-1]) {
			return
		}
		j.measured = j.measured[:k-1]
	}
	at := len(j.measured)
	for at > 0 && m.before(j.measured[at-1]) {
		at--
	}
	j.measured = slices.Insert(j.measured, at, m)
}

func (j *judge) appendKept(nearest []int32) []int32 {
	for _, m := range j.measured {
		nearest = append(nearest, m.position())
	}
	return nearest
}
