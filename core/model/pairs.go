package model

import "math"

// pair is two candidates that may work only together.
type pair struct {
	columns [2]int
	// cross is set if importance has found them to be partners.
	cross *input
	// difference is the remainder of the first after the second, if they are alike.
	difference *input
}

// A pair's cross has as many parts on each side as leave a cell rowsPerCell rows, within these bounds.
const (
	rowsPerCell            = 50
	fewestParts, mostParts = 3, 10
)

func (s *sample) newPair(first, second int) pair {
	return pair{columns: [2]int{first, second}, difference: s.exactRemainder(first, second)}
}

// partnerPairs lists each pair of partners once.
func (s *sample) partnerPairs() []pair {
	var pairs []pair
	parts := min(max(int(math.Sqrt(float64(s.outcome.rows()/rowsPerCell))), fewestParts), mostParts)
	for place, candidate := range s.candidates {
		partner := candidate.Partner
		if partner != NoPartner && (partner > place || s.candidates[partner].Partner != place) {
			p := s.newPair(place, partner)
			p.cross = new(crossed(&s.inputs[place][0], &s.inputs[partner][0], parts))
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// maxCloseCandidates bounds the search for close pairs, whose work grows with the square. It is a judgement.
const maxCloseCandidates = 150

// closePairs lists near copies of which neither has evidence, such as the dates on which an order was placed and
// sent. Their difference may tell much, and is too fine for the bins in which importance looks for partners. Each
// candidate is paired only with the first of its near copies.
func (s *sample) closePairs() []pair {
	var pairs []pair
	var firsts []int
	for place, candidate := range s.candidates[:min(len(s.candidates), maxCloseCandidates)] {
		if candidate.HasEvidence || !s.inputs[place][0].Ordered {
			continue
		}
		first := s.firstNearCopy(place, firsts)
		if first == NoPartner {
			firsts = append(firsts, place)
		} else if p := s.newPair(place, first); p.difference != nil {
			pairs = append(pairs, p)
		}
	}
	return pairs
}

func (s *sample) firstNearCopy(place int, among []int) int {
	for _, other := range among {
		if likeness(&s.inputs[place][0], &s.inputs[other][0]) >= nearCopyCorrelation {
			return other
		}
	}
	return NoPartner
}
