package problem

import (
	"cmp"
	"slices"
	"strings"

	"importances/core/chance"
	"importances/core/internal/order"
	"importances/core/table"
)

// When a column says whose row it is. These are judgements that keep a category which merely matters a feature.
const (
	// manyGroups is the number of values from which a name, or some constant columns, are sign enough alone.
	manyGroups = 20
	// fewGroups is the number from which both together are.
	fewGroups = 8
	// leastConstantColumns is more than one, since one may just be another name for the same category.
	leastConstantColumns = 2
	// clusteredDeviations is how surely another column must differ between the groups, to bear out a weak name.
	// It is high because many columns are tried.
	clusteredDeviations = 6
	// One numeric column in witnessesPerClustered must do so.
	witnessesPerClustered = 4
	// A column and a time are the table's key if chance would repeat at least leastCollisions of their pairs of
	// values, and keyRarity times as many as do repeat.
	leastCollisions = 10
	keyRarity       = 20
	// maxCandidates bounds the columns that are tried as the group, as time, or as a witness for either.
	maxCandidates = 40
	// codesPerValue is the most whole numbers that may lie in the range of some codes, for each that is used.
	codesPerValue = 2
)

// groupSign is how sure it is that a column says whose row it is.
type groupSign int

const (
	noSign groupSign = iota
	// weakSign becomes impliedSign if other columns differ between the groups.
	weakSign
	impliedSign
	namedSign
	keySign
)

// groupCandidate is a column that may say whose row it is.
type groupCandidate struct {
	place  int
	groups chance.Partition
	sign   groupSign
	// designEffect is Kish's, less 1: how much the target's variance grows with these groups.
	designEffect float64
}

// findGroupColumn gives the place of the column that says whose row it is, or -1. Of several with equally good
// signs, it takes the one whose groups matter most for the target.
func (f *frame) findGroupColumn(targetPlace, timePlace int, target *table.Column) int {
	times := f.timeCandidates(targetPlace)
	var candidates []groupCandidate
	for _, place := range f.groupCandidates(targetPlace, len(times) > 0) {
		if place == timePlace {
			continue
		}
		values := sortableValues(&f.Columns[place])
		candidate := groupCandidate{place: place, groups: partitionByValue(values)}
		if candidate.sign = f.groupSignOf(&candidate, values, times); candidate.sign != noSign {
			candidates = append(candidates, candidate)
		}
	}
	f.bearOutWeakSigns(candidates, targetPlace)

	best := groupCandidate{place: -1}
	for _, candidate := range candidates {
		if candidate.sign == weakSign {
			continue
		}
		candidate.designEffect = Round12(candidate.groups.ShareBetween(SideOf(target)) * (meanGroupSize(candidate.groups) - 1))
		if cmp.Or(cmp.Compare(candidate.sign, best.sign), cmp.Compare(candidate.designEffect, best.designEffect)) > 0 {
			best = candidate
		}
	}
	return best.place
}

// groupCandidates lists the columns of repeated labels or whole numbers, those with a telling name first.
func (f *frame) groupCandidates(targetPlace int, hasTime bool) []int {
	leastValues := fewGroups
	if hasTime {
		leastValues = 2
	}
	var named, others []int
	for _, place := range f.placesWhere(func(place int) bool {
		column, profile := &f.Columns[place], f.profile(place)
		if place == targetPlace || profile.Aside != "" {
			return false
		}
		if column.Kind == table.Categorical {
			return len(column.Levels) >= leastValues
		}
		return profile.wholeNumbersInRange() >= float64(leastValues) && column.Whole()
	}) {
		switch name := f.Columns[place].Name; {
		case namedAs(name, timeWords), mentions(name, clockWords):
		case namedAsID(name), namedAs(name, personWords), namedAs(name, placeWords):
			named = append(named, place)
		default:
			others = append(others, place)
		}
	}
	return firstFew(append(named, others...))
}

// placesWhere lists the columns that pass a test, by name, so that the order of the columns cannot decide.
func (f *frame) placesWhere(passes func(place int) bool) []int {
	var places []int
	for place := range f.Columns {
		if passes(place) {
			places = append(places, place)
		}
	}
	slices.SortFunc(places, func(a, b int) int { return strings.Compare(f.Columns[a].Name, f.Columns[b].Name) })
	return places
}

func firstFew(places []int) []int { return places[:min(len(places), maxCandidates)] }

func (f *frame) groupSignOf(candidate *groupCandidate, values []float64, times []int) groupSign {
	column, profile := &f.Columns[candidate.place], f.profile(candidate.place)
	if slices.ContainsFunc(times, func(time int) bool { return areKey(candidate.groups, &f.Columns[time]) }) {
		return keySign
	}
	runs := runsOf(order.Sort(values))
	if len(runs) < fewGroups || hasDominantPart(candidate.groups) {
		return noSign
	}
	many := len(runs) >= manyGroups
	stronglyNamed := namedAsID(column.Name) || namedAs(column.Name, personWords)
	if stronglyNamed && many {
		return namedSign
	}

	constant := constantWithin(runs, f.Columns, []int{candidate.place})
	named := stronglyNamed || isNumberOfSomething(column.Name) || namedAs(column.Name, placeWords) || lookLikeCodes(column.Levels)
	if named && len(constant) > 0 && (many || stronglyNamed || len(constant) >= leastConstantColumns) {
		return namedSign
	}
	if !many {
		return noSign
	}
	// Whole numbers that are far apart are more likely a trait of each group, such as an income, than its id.
	isCode := column.Kind == table.Categorical || profile.wholeNumbersInRange() <= float64(codesPerValue*len(runs))
	if isCode && implyGroups(candidate.groups, len(constant), len(f.Columns)) {
		return impliedSign
	}
	if named && mostRowsShare(candidate.groups) {
		return weakSign
	}
	return noSign
}

// areKey reports whether no group has two rows at one time, although chance would give many.
func areKey(groups chance.Partition, time *table.Column) bool {
	rows := len(groups.Of)
	periods := newTime("", time.Numbers).Partition
	sameGroup := (meanGroupSize(groups) - 1) / float64(rows-1)
	expected := float64(rows) * (meanGroupSize(periods) - 1) / 2 * sameGroup
	if expected < leastCollisions {
		return false
	}
	keys := make([]uint64, rows)
	for row := range keys {
		keys[row] = order.Mix(uint64(groups.Of[row])<<32 | uint64(periods.Of[row]))
	}
	collisions := float64(rows) * (meanGroupSize(partitionByKey(keys)) - 1) / 2
	return keyRarity*collisions <= expected
}

// meanGroupSize is the size of a row's part, averaged over the rows.
func meanGroupSize(p chance.Partition) float64 {
	squares := 0.0
	for _, size := range p.Sizes() {
		squares += float64(size) * float64(size)
	}
	return squares / float64(len(p.Of))
}

// hasDominantPart reports whether one part has over a third of the rows, as "none" or "other" may in a category.
func hasDominantPart(p chance.Partition) bool { return 3*slices.Max(p.Sizes()) > len(p.Of) }

// mostRowsShare reports whether at least half of the rows are in a part with another.
func mostRowsShare(p chance.Partition) bool {
	alone := 0
	for _, size := range p.Sizes() {
		if size == 1 {
			alone++
		}
	}
	return 2*alone <= len(p.Of)
}

// implyGroups reports whether so many constant columns make groups of a partition. Where most rows stand alone,
// the others must be near copies: alike in half of the columns.
func implyGroups(p chance.Partition, constant, columns int) bool {
	return constant >= leastConstantColumns && (mostRowsShare(p) || 2*(constant+1) >= columns)
}

// lookLikeCodes recognises labels such as P001 and C-17: all end in a digit, and none has a space.
func lookLikeCodes(labels []string) bool {
	return len(labels) > 0 && !slices.ContainsFunc(labels, func(label string) bool {
		return strings.TrimRight(label, "0123456789") == label || strings.Contains(label, " ")
	})
}
