package problem

import (
	"cmp"
	"math"
	"slices"

	"importances/core/internal/order"
	"importances/core/table"
)

// The search for groups that have no id. These are judgements.
const (
	// A sample of samplingFactor·√N rows holds 200 pairs even of groups of two.
	samplingFactor = 20
	leastSample    = 2000
	// maxSeeds bounds the columns from which a key of several columns is grown, and maxKeyColumns its length.
	maxSeeds      = 5
	maxKeyColumns = 4
	// leastCombinedGroups is higher than manyGroups, since a combination of columns has many ways to be lucky.
	leastCombinedGroups = 50
	// A single column is a key if it has manyTraits, or one in which two rows agree less often than variedAgreement.
	manyTraits      = 4
	variedAgreement = 0.1
)

// findHiddenGroups looks for rows that share the values of several columns, far beyond chance, as the visits of one
// patient share her height and date of birth. It takes the rows in a random order, and returns nil if it finds none.
func (f *frame) findHiddenGroups(targetPlace int, shuffled []int32) *Groups {
	size := max(leastSample, int(samplingFactor*math.Sqrt(float64(len(shuffled)))))
	places := f.placesWhere(func(place int) bool { return f.profile(place).Aside == "" })
	// A wide table is judged by some of its columns.
	places = places[:min(len(places), maxCandidates*maxSeeds)]
	search := keySearch{rows: min(size, len(shuffled))}
	for _, place := range places {
		search.columns = append(search.columns, f.Columns[place].Take(shuffled[:search.rows]))
	}
	key, traits := search.bestKey(slices.Index(places, targetPlace))
	if key == nil {
		return nil
	}

	var columns []table.Column
	groups := new(Groups)
	for _, i := range slices.Sorted(slices.Values(slices.Concat(key, traits))) {
		columns = append(columns, f.Columns[places[i]])
		groups.Alike = append(groups.Alike, f.Columns[places[i]].Name)
	}
	groups.Partition = partitionByKey(table.RowHashes(columns, f.Rows()))
	if groups.Count < manyGroups || hasDominantPart(groups.Partition) || !implyGroups(groups.Partition, len(columns)-1, len(places)) {
		return nil
	}
	return groups
}

// keySearch is a sample of some columns, among which to find a key: a few that tell the groups apart.
type keySearch struct {
	columns []table.Column
	rows    int
}

// bestKey gives the single column that has the most traits or, failing that, the first combination that has enough.
// The target can be a trait, but no part of a key.
func (s *keySearch) bestKey(target int) (key, traits []int) {
	var seeds []int
	distinct := make([]int, len(s.columns))
	for i := range s.columns {
		distinct[i] = s.columns[i].Distinct(s.rows)
		isMostlyMissing := 2*s.columns[i].Missing() > s.rows
		if i == target || distinct[i] > s.rows-manyGroups || isMostlyMissing {
			continue
		}
		if 2*distinct[i] <= s.rows {
			seeds = append(seeds, i)
		}
		if distinct[i] < manyGroups {
			continue
		}
		found := constantWithin(runsOf(order.Sort(sortableValues(&s.columns[i]))), s.columns, []int{i})
		if len(found) > len(traits) && s.areTraitsOfEntities(found) {
			key, traits = []int{i}, found
		}
	}
	if key != nil {
		return key, traits
	}
	slices.SortStableFunc(seeds, func(a, b int) int { return cmp.Compare(distinct[b], distinct[a]) })
	for _, seed := range seeds[:min(len(seeds), maxSeeds)] {
		if key, traits = s.grow(seed, target); key != nil {
			break
		}
	}
	return key, traits
}

// areTraitsOfEntities reports whether the columns that are constant within one number are enough to make it a key.
// A few labels that follow from a number may be no more than a price list, as a ship's classes and ports are.
func (s *keySearch) areTraitsOfEntities(traits []int) bool {
	isVaried := func(i int) bool { return simpsonIndex(&s.columns[i]) < variedAgreement }
	return len(traits) >= manyTraits || len(traits) >= leastConstantColumns && slices.ContainsFunc(traits, isVaried)
}

// grow adds to a key, one at a time, the column in which its rows agree most beyond chance.
func (s *keySearch) grow(seed, target int) (key, traits []int) {
	key = []int{seed}
	runs := s.runsOfKey(key)
	for len(key) < maxKeyColumns {
		next := s.mostAgreeing(runs, append(slices.Clone(key), target))
		if next < 0 {
			break
		}
		// The seed stays last, so that neighbouring runs differ as little as they can.
		key = slices.Insert(key, 0, next)
		runs = s.runsOfKey(key)
		traits = constantWithin(runs, s.columns, key)
		if len(traits) >= leastConstantColumns && len(runs) >= leastCombinedGroups {
			return key, traits
		}
	}
	return nil, nil
}

// runsOfKey lists the rows with each combination of values, in order.
func (s *keySearch) runsOfKey(key []int) [][]int32 {
	places := make([]float64, s.rows)
	for _, i := range key {
		values := newTime("", sortableValues(&s.columns[i]))
		for row, place := range values.Of {
			places[row] = places[row]*float64(values.Count) + float64(place)
		}
		// Numbering the combinations afresh keeps the numbers small, and so exact.
		places = numbersOf(partitionByValue(places).Of)
	}
	return runsOf(order.Sort(places))
}

// mostAgreeing compares how often neighbouring rows of a run agree in each column with how often any two rows do.
// It returns -1 if no column stands out.
func (s *keySearch) mostAgreeing(runs [][]int32, excluded []int) int {
	best, mostDeviations := -1, float64(clusteredDeviations)
	for i := range s.columns {
		if slices.Contains(excluded, i) {
			continue
		}
		var pairs, agreements float64
		for _, run := range runs {
			for j := 1; j < len(run); j++ {
				pairs++
				if agree(&s.columns[i], run[j-1], run[j]) {
					agreements++
				}
			}
		}
		byChance := simpsonIndex(&s.columns[i])
		deviations := (agreements - pairs*byChance) / math.Sqrt(1+pairs*byChance*(1-byChance))
		if deviations > mostDeviations {
			best, mostDeviations = i, deviations
		}
	}
	return best
}
