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
	position int32
	point    []float64
	margin   margin

	here, there []float64
	measured    []measured
}

type measured struct {
	distance uint64
	position int32
}

func (m measured) before(other measured) bool {
	return m.distance < other.distance || m.distance == other.distance && m.position < other.position
}

func (j *judge) ask(position int32) {
	j.position, j.point, j.margin = position, j.Row(j.rows[position], j.here), j.Packed.margin(position)
}

func (j *judge) measure(position int32) measured {
	distance := j.Distance(j.point, j.Row(j.rows[position], j.there), j.euclidean)
	return measured{distance: (math.Float64bits(distance) + 1<<19) >> 20, position: position}
}

// decide appends the K nearest of a shortlist. Only runs whose order is in doubt are measured again.
func (j *judge) decide(nearest []int32, list []candidate) []int32 {
	k := min(j.K, len(list))
	for len(nearest) < k {
		start := len(nearest)
		end, reach := start+1, j.margin.widen(list[start].distance())
		if j.margin.exact() || !j.ordered && (len(list) == k || reach < list[k].distance()) {
			nearest = append(nearest, j.rows[list[start].position()])
			continue
		}
		for end < len(list) && (!j.ordered || list[end].distance() <= j.margin.widen(list[end-1].distance())) {
			end++
		}
		if end == start+1 {
			nearest = append(nearest, j.rows[list[start].position()])
			continue
		}
		j.measured = j.measured[:0]
		for _, c := range list[start:end] {
			j.keep(j.measure(c.position()), k-start)
		}
		nearest = j.appendKept(nearest)
	}
	return nearest
}

// searchAll measures every row of a list, for when nearly all tie in their coarse distance.
func (j *judge) searchAll(nearest []int32, s span) []int32 {
	labels := j.Labels[s.List.Labelling]
	filter := s.List.filter(labels[j.position])
	j.measured = j.measured[:0]
	for position := int32(s.From); int(position) < min(s.To, j.Searched); position++ {
		if position != j.position && (labels[position] == filter.Label) != filter.Others {
			j.keep(j.measure(position), j.K)
		}
	}
	return j.appendKept(nearest)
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
		nearest = append(nearest, j.rows[m.position])
	}
	return nearest
}
