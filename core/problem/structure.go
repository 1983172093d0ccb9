package problem

import (
	"fmt"
	"math"

	"importances/core/chance"
	"importances/core/fault"
	"importances/core/internal/order"
	"importances/core/table"
)

// Role is the user's word on which column plays a part, as the group or as time. The zero value leaves it open.
type Role struct {
	Column string
	None   bool
}

func (r Role) isOpen() bool { return r.Column == "" && !r.None }

// Structure is how some rows depend on each other. With neither Groups nor Time, they are independent.
type Structure struct {
	Groups *Groups
	Time   *Time
}

// Groups says whose row each one is.
type Groups struct {
	chance.Partition
	// Column names the id. If there is none, Alike names the columns in which a group's rows agree.
	Column string
	Alike  []string
}

// Time puts rows in order. Its parts are the periods, the earliest first.
type Time struct {
	chance.Partition
	// Column is empty if the file's order stands for time.
	Column string
	// Values holds each row's time.
	Values []float64
}

// Take gives the structure of some of the rows.
func (s Structure) Take(rows []int32) Structure {
	var taken Structure
	if s.Groups != nil {
		groups := *s.Groups
		groups.Partition = partitionByValue(numbersOf(table.Gather(groups.Of, rows)))
		taken.Groups = &groups
	}
	if s.Time != nil {
		taken.Time = newTime(s.Time.Column, table.Gather(s.Time.Values, rows))
	}
	return taken
}

// newTime takes rows without a time as one last period.
func newTime(column string, values []float64) *Time {
	sorted := order.Sort(values)
	periods := chance.Partition{Of: order.AssignBins(make([]int32, len(values)), sorted, sorted.Ends), Count: len(sorted.Ends)}
	if len(sorted.Rows) < len(values) {
		for row, period := range periods.Of {
			if period < 0 {
				periods.Of[row] = int32(periods.Count)
			}
		}
		periods.Count++
	}
	return &Time{Partition: periods, Column: column, Values: values}
}

// partitionByValue gives each value a part, in ascending order, and each row without a value a part of its own.
func partitionByValue(values []float64) chance.Partition {
	sorted := order.Sort(values)
	p := chance.Partition{Of: order.AssignBins(make([]int32, len(values)), sorted, sorted.Ends), Count: len(sorted.Ends)}
	for row, part := range p.Of {
		if part < 0 {
			p.Of[row] = int32(p.Count)
			p.Count++
		}
	}
	return p
}

// partitionByKey gives each key a part.
func partitionByKey(keys []uint64) chance.Partition {
	ids := order.NewKeyIndex(len(keys))
	p := chance.Partition{Of: make([]int32, len(keys))}
	for row, key := range keys {
		p.Of[row] = ids.ID(key)
	}
	p.Count = ids.Len()
	return p
}

func numbersOf(codes []int32) []float64 {
	numbers := make([]float64, len(codes))
	for row, code := range codes {
		numbers[row] = table.CodeAsNumber(code)
	}
	return numbers
}

// valueAt gives a cell as a number, which for a label is its code. It is NaN if the cell is missing.
func valueAt(column *table.Column, row int32) float64 {
	if column.Kind == table.Categorical {
		return table.CodeAsNumber(column.Codes[row])
	}
	return column.Numbers[row]
}

// agree reports whether two rows have the same value in a column, or both lack one.
func agree(column *table.Column, a, b int32) bool {
	x, y := valueAt(column, a), valueAt(column, b)
	return x == y || math.IsNaN(x) && math.IsNaN(y)
}

// sortableValues gives a column as numbers in the order of its values, which for labels is alphabetical.
func sortableValues(column *table.Column) []float64 {
	if column.Kind != table.Categorical {
		return column.Numbers
	}
	// Indexed by the code plus one, so that missing comes first.
	placeOf := make([]float64, len(column.Levels)+1)
	placeOf[0] = math.NaN()
	for place, code := range alphabetical(column.Levels) {
		placeOf[code+1] = float64(place)
	}
	values := make([]float64, len(column.Codes))
	for row, code := range column.Codes {
		values[row] = placeOf[code+1]
	}
	return values
}

// SideOf gives a column as the null laws take it: labels as they are, and numbers as their ranks.
func SideOf(column *table.Column) chance.Side {
	if column.Kind == table.Categorical {
		return chance.Side{Codes: column.Codes, Levels: len(column.Levels)}
	}
	return chance.Side{Values: order.Sort(column.Numbers).Ranks(make([]float64, column.Len()))}
}

// Dependence is a Structure as a report states it.
type Dependence struct {
	Group *GroupSummary `json:"group,omitempty"`
	Time  *TimeSummary  `json:"time,omitempty"`
}

// GroupSummary says that the rows come in groups.
type GroupSummary struct {
	// Column names the id, if there is one.
	Column string `json:"column,omitempty"`
	// Alike names the columns that gave the groups away, if there is no id.
	Alike []string `json:"alike,omitempty"`
	// Count is the number of groups.
	Count int `json:"count"`
	// Between is the share of the target's variance that lies between the groups, beyond chance, from 0 to 1.
	Between float64 `json:"between"`
}

// leastBetween is a judgement: with less, an effect within groups is much the same as one on all rows.
const leastBetween = 0.05

// Matters reports whether the groups differ enough in the target to speak of effects within and between them.
func (g *GroupSummary) Matters() bool { return g.Between >= leastBetween }

// TimeSummary says that the rows come in time.
type TimeSummary struct {
	// Column names the time, unless the file's order stands for it.
	Column string `json:"column,omitempty"`
	// Count is the number of different times.
	Count int `json:"count"`
}

func (s Structure) summary(target *table.Column) Dependence {
	var summary Dependence
	if groups := s.Groups; groups != nil {
		side := chance.Side{Codes: target.Codes, Levels: len(target.Levels)}
		if target.Kind != table.Categorical {
			side = chance.Side{Values: table.Rescale(append([]float64(nil), target.Numbers...))}
		}
		summary.Group = &GroupSummary{
			Column:  groups.Column,
			Alike:   groups.Alike,
			Count:   groups.Count,
			Between: Round12(groups.ShareBetween(side)),
		}
	}
	if s.Time != nil {
		summary.Time = &TimeSummary{Column: s.Time.Column, Count: s.Time.Count}
	}
	return summary
}

// columnsListed is how many columns a note names.
const columnsListed = 3

// notes says what was found and what follows from it, in one note or none.
func (d Dependence) notes(target string) []table.Note {
	if d.Group == nil && d.Time == nil {
		return nil
	}
	note := table.Note{Code: "dependent-rows", Remedy: &table.Remedy{Label: "Take the rows as independent"}}
	found := func(option, column, sentence string) {
		note.Message += sentence + " "
		note.Remedy.Changes = append(note.Remedy.Changes, table.Change{Option: option, Action: table.Disable})
		if column != "" {
			note.Columns = append(note.Columns, column)
		}
	}
	if d.Group != nil {
		found("group", d.Group.Column, d.Group.sentence(target))
	}
	if d.Time != nil {
		found("time", d.Time.Column, d.Time.sentence())
	}
	note.Message += "Rows that are alike for such a reason are less evidence than their number suggests. Importance " +
		"allows for that, so a column that only " + d.falseSign() + " does not count."
	return []table.Note{note}
}

func (d Dependence) falseSign() string {
	switch {
	case d.Time == nil:
		return "tells the groups apart"
	case d.Group == nil:
		return "drifts as the target does"
	}
	return "tells the groups apart, or drifts as the target does,"
}

func (g *GroupSummary) sentence(target string) string {
	by := "one for each " + fault.Quote(g.Column)
	if g.Column == "" {
		by = "each alike in " + fault.List(g.Alike, columnsListed)
	}
	return fmt.Sprintf("The rows come in %s, %s, and %.0f%% of the variation in %s lies between those.",
		fault.Count(g.Count, "group"), by, 100*g.Between, fault.Quote(target))
}

func (t *TimeSummary) sentence() string {
	if t.Column == "" {
		return "Rows that are near each other in the file are alike, so its order is taken for time."
	}
	return "The rows follow each other in time, by " + fault.Quote(t.Column) + "."
}
