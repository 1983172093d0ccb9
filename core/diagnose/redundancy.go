package diagnose

import (
	"context"
	"slices"

	"importances/core/fault"
	"importances/core/problem"
	"importances/core/table"
	"importances/core/task"
)

const (
	// comparedRows is the sample on which two columns are compared. On so many, a rank correlation near 0.95 has a
	// standard error of about 0.002.
	comparedRows = 2000
	// maxComparisons bounds the pairs compared in full, beyond one for each column.
	maxComparisons = 3000
	// namesListed is how many of a group's columns its note names.
	namesListed = 6
)

// redundancy is the outcome of the search for columns that are much the same.
type redundancy struct {
	sameAs map[int]int
	notes  []table.Note
}

// findRedundancy keeps leaks out of the groups, or leaving out both a leak and its twins would leave nothing.
func (s *subject) findRedundancy(ctx context.Context, leaks map[int]Leak) (*redundancy, error) {
	groups, complete, err := clusterColumns(ctx, s.ColumnsOf(s.best), s.evidence.Shuffled, s.arePartners, s.Options.Exact)
	if err != nil {
		return nil, err
	}
	found := &redundancy{sameAs: map[int]int{}}
	if !complete {
		found.notes = screened("So many columns are correlated that not every pair was checked for redundancy.")
	}
	for _, places := range groups {
		var features []int
		for _, place := range places {
			if leaks[s.best[place]] == NoLeak {
				features = append(features, s.best[place])
			}
		}
		if len(features) < 2 {
			continue
		}
		for _, feature := range features[1:] {
			found.sameAs[feature] = features[0]
		}
		names := s.NamesOf(features)
		note := table.Notef("redundant", names, "%s are much the same. Each is scored in full, so their importances "+
			"do not add up; one of them is enough.", fault.List(names, namesListed))
		found.notes = append(found.notes, note.WithRemedy(table.AddRemedy("Keep only the best", "exclude", names[1:]...)))
	}
	return found, nil
}

// arePartners takes two places among the best features.
func (s *subject) arePartners(a, b int) bool {
	first, second := s.best[a], s.best[b]
	return s.importance.ByFeature[first].Partner == second || s.importance.ByFeature[second].Partner == first
}

// cluster is a column that is like no earlier one, and the later ones that are like it.
type cluster struct {
	members []int
	// values and sketch are the first member's. They are unset if it is labels, which have no order to compare.
	values []float64
	sketch sketch
}

// clusterColumns is leader clustering: each column joins the first cluster whose first column it is like, so give
// the best columns first, and the rows in a random order. It returns the clusters of two or more, as places among
// the columns, and whether the budget let every likely pair be compared.
func clusterColumns(
	ctx context.Context, columns []table.Column, rows []int32, arePartners func(a, b int) bool, exact bool,
) (groups [][]int, complete bool, err error) {
	if len(rows) < problem.EnoughRows {
		return nil, true, nil
	}
	if !exact {
		rows = rows[:min(len(rows), comparedRows)]
	}
	c := clustering{byPartition: map[uint64]*cluster{}, comparisonsLeft: maxComparisons + len(columns), arePartners: arePartners, exact: exact}
	for place := range columns {
		if err := task.Step(ctx, "Comparing columns", float64(place)/float64(len(columns))); err != nil {
			return nil, false, err
		}
		c.add(place, &columns[place], rows)
	}
	for _, cluster := range c.clusters {
		if len(cluster.members) > 1 {
			groups = append(groups, cluster.members)
		}
	}
	return groups, c.withinBudget(), nil
}

type clustering struct {
	clusters []*cluster
	// byPartition finds the cluster whose first column splits the rows in a given way.
	byPartition     map[uint64]*cluster
	comparisonsLeft int
	// arePartners keeps two columns apart that are nearly the same, and yet tell by their difference.
	arePartners func(a, b int) bool
	exact       bool
}

func (c *clustering) withinBudget() bool { return c.comparisonsLeft >= 0 || c.exact }

func (c *clustering) add(place int, column *table.Column, rows []int32) {
	values := valuesAt(column, rows)
	partition, telling := hashPartition(values, column.Kind)
	if recoded := c.byPartition[partition]; telling && recoded != nil {
		recoded.members = append(recoded.members, place)
		return
	}
	own := &cluster{members: []int{place}}
	if column.Kind != table.Categorical || len(column.Levels) == 2 {
		own.values = values
		own.sketch = sketchOf(values)
		if correlated := c.firstCorrelated(own); correlated != nil {
			correlated.members = append(correlated.members, place)
			return
		}
	}
	c.clusters = append(c.clusters, own)
	if telling {
		c.byPartition[partition] = own
	}
}

func (c *clustering) firstCorrelated(own *cluster) *cluster {
	for _, other := range c.clusters {
		if other.values == nil || !own.sketch.resembles(&other.sketch) {
			continue
		}
		if slices.ContainsFunc(other.members, func(member int) bool { return c.arePartners(member, own.members[0]) }) {
			continue
		}
		c.comparisonsLeft--
		if c.withinBudget() && muchTheSame(own.values, other.values) {
			return other
		}
	}
	return nil
}

func valuesAt(column *table.Column, rows []int32) []float64 {
	if column.Kind == table.Categorical {
		return column.CodesAt(make([]float64, len(rows)), rows)
	}
	return table.Gather(column.Numbers, rows)
}
