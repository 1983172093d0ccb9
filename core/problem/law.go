package problem

import (
	"cmp"
	"slices"

	"importances/core/chance"
	"importances/core/internal/order"
	"importances/core/table"
)

const (
	// longestRun is the most periods that are compared with each other in the test within periods. It is a judgement:
	// a shorter run leaves less of a slow drift, and a longer one more of a slow effect.
	longestRun = 8
	// enoughUnits is the number from which a test on units can reach a small p-value: with 20, about one in 100,000.
	enoughUnits = 20
)

// thatMatters leaves out groups that the target does not differ between, since no column can seem to matter through
// those. Beside time they stay, because each may drift by itself.
func (s Structure) thatMatters(target *table.Column) Structure {
	if s.Groups != nil && s.Time == nil && s.Groups.Clustering(SideOf(target)) < chance.AlikeDeviations {
		s.Groups = nil
	}
	return s
}

// law deals rows into units and strata. It goes by the rows' hashes wherever it has a choice, so that neither their
// order nor the groups' names can decide.
func (s Structure) law(hashes []uint64) chance.Dependence {
	var law chance.Dependence
	if s.Groups == nil && s.Time == nil {
		return law
	}
	inOrder := rowsInOrder(s.Time, hashes)
	strata := &law.Strata
	if s.Groups != nil {
		units := chance.Units{Partition: s.Groups.dealt(hashes), Previous: previousInGroup(inOrder, s.Groups)}
		law.Units = append(law.Units, units)
		strata.Partitions = append(strata.Partitions, s.groupRuns(inOrder))
	}
	if s.Time != nil {
		law.Units = append(law.Units, chance.Units{Partition: s.Time.blocks(), Previous: previousInGroup(inOrder, nil), InTime: true})
		strata.Partitions = append(strata.Partitions, s.Time.runs())
		strata.Clock = numbersOf(s.Time.Of)
	}

	for _, units := range law.Units {
		// A run of several periods is itself a time series, so its rows cannot be parted, however few the units.
		holdsRuns := units.InTime && s.Time.runLength() > 1
		if units.Count >= enoughUnits || holdsRuns && strata.Units == nil {
			strata.Units = append(strata.Units, units.Partition)
		}
	}
	if strata.Units == nil {
		// Within a few large groups or periods, the rows themselves are independent.
		strata.Units = []chance.Partition{dealtRows(hashes)}
	}
	return law
}

// rowsInOrder lists the rows by time, if there is any, and then in a random order.
func rowsInOrder(time *Time, hashes []uint64) []int32 {
	shuffled := table.Shuffled(hashes)
	if time == nil {
		return shuffled
	}
	periods := make([]uint64, len(shuffled))
	for place, row := range shuffled {
		periods[place] = uint64(time.Of[row])
	}
	return table.Gather(shuffled, order.Argsort(periods))
}

// previousInGroup gives the row before each one in its group, or -1. Without groups, all rows are one.
func previousInGroup(inOrder []int32, groups *Groups) []int32 {
	if groups == nil {
		groups = &Groups{Partition: chance.Partition{Of: make([]int32, len(inOrder)), Count: 1}}
	}
	latest := slices.Repeat([]int32{-1}, groups.Count)
	previous := make([]int32, len(inOrder))
	for _, row := range inOrder {
		group := groups.Of[row]
		previous[row] = latest[group]
		latest[group] = row
	}
	return previous
}

// dealt deals whole groups into units in turn, the largest first, so that the units are of about equal size.
func (g *Groups) dealt(hashes []uint64) chance.Partition {
	sizes := g.Sizes()
	contents := make([]uint64, g.Count)
	for row, group := range g.Of {
		contents[group] += hashes[row] >> 32 // the half that ignores names
	}
	largestFirst := order.Sequence(g.Count)
	slices.SortFunc(largestFirst, func(a, b int32) int {
		return cmp.Or(cmp.Compare(sizes[b], sizes[a]), cmp.Compare(contents[a], contents[b]))
	})
	unitOf := make([]int32, g.Count)
	for place, group := range largestFirst {
		unitOf[group] = int32(place % chance.MaxUnits)
	}
	return chance.Partition{Of: table.Gather(unitOf, g.Of), Count: min(g.Count, chance.MaxUnits)}
}

func dealtRows(hashes []uint64) chance.Partition {
	units := chance.Partition{Of: make([]int32, len(hashes)), Count: min(len(hashes), chance.MaxUnits)}
	for place, row := range table.Shuffled(hashes) {
		units.Of[row] = int32(place % units.Count)
	}
	return units
}

// runLength is the number of periods in a run: as many as leave enough runs, and enough for two rows.
func (t *Time) runLength() int {
	shortest := 1
	if len(t.Of) < 2*t.Count {
		shortest = 2
	}
	return min(max(t.Count/enoughUnits, shortest), longestRun)
}

// runs cuts time into short runs of periods. The last takes those that are left over.
func (t *Time) runs() chance.Partition {
	length := t.runLength()
	runs := chance.Partition{Of: make([]int32, len(t.Of)), Count: max(1, t.Count/length)}
	for row, period := range t.Of {
		runs.Of[row] = int32(min(int(period)/length, runs.Count-1))
	}
	return runs
}

// blocks joins neighbouring runs into units.
func (t *Time) blocks() chance.Partition {
	runs := t.runs()
	return Stretches(runs, chance.MaxUnits)
}

// Stretches joins neighbouring parts into at most so many, of about equal numbers of rows.
func Stretches(parts chance.Partition, most int) chance.Partition {
	if parts.Count <= most {
		return parts
	}
	stretchOf := make([]int32, parts.Count)
	var count, rowsBefore int
	lastShare := -1
	for part, size := range parts.Sizes() {
		if share := rowsBefore * most / len(parts.Of); share != lastShare {
			lastShare = share
			count++
		}
		stretchOf[part] = int32(count - 1)
		rowsBefore += size
	}
	return chance.Partition{Of: table.Gather(stretchOf, parts.Of), Count: count}
}

// groupRuns cuts each long group into runs of its own periods, since a group may drift by itself.
func (s Structure) groupRuns(inOrder []int32) chance.Partition {
	if s.Time == nil {
		return s.Groups.Partition
	}
	length := s.Time.runLength()
	if length < longestRun/2 {
		length = longestRun
	}
	// Number each group's periods, and then cut those numbers.
	periodsSeen := make([]int, s.Groups.Count)
	latest := slices.Repeat([]int32{-1}, s.Groups.Count)
	ownPeriod := make([]int, len(inOrder))
	for _, row := range inOrder {
		group := s.Groups.Of[row]
		if latest[group] != s.Time.Of[row] {
			latest[group] = s.Time.Of[row]
			periodsSeen[group]++
		}
		ownPeriod[row] = periodsSeen[group] - 1
	}
	keys := make([]uint64, len(inOrder))
	for row, group := range s.Groups.Of {
		lastRun := max(periodsSeen[group]/length-1, 0)
		keys[row] = order.Mix(uint64(group)<<32 | uint64(min(ownPeriod[row]/length, lastRun)))
	}
	return partitionByKey(keys)
}
