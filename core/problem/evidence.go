package problem

import (
	"importances/core/chance"
	"importances/core/fault"
	"importances/core/internal/order"
	"importances/core/table"
)

// Evidence says which of a problem's rows count as evidence, and how those depend on each other. It takes several
// passes over the whole table, so it is found only on demand.
type Evidence struct {
	// Rows lists the rows that count, or is nil if all do. Copies of other rows do not, and nor do those of a class of
	// one or two: both would make chance patterns look real.
	Rows []int32
	// Shuffled lists all rows in a random order that depends only on their content.
	Shuffled []int32
	// Structure and Law are of the rows that count.
	Structure  Structure
	Law        chance.Dependence
	Dependence Dependence
	Notes      []table.Note

	// hashes is of the rows that count.
	hashes []uint64
	// allDiffer is set if no two of all the rows are identical.
	allDiffer bool
}

const (
	// rowsPerIgnoredCopy lets up to 1% of the rows be copies: too few to move a p-value, so not worth a note.
	rowsPerIgnoredCopy = 100
	// tinyClass is the size of class about which nothing can be learnt, though a coincidence in it looks like much.
	tinyClass = 2
	// Tiny classes are left out only if they have at most one row in rowsPerTinyClassRow. More are the table's nature.
	rowsPerTinyClassRow = 10
)

// FindEvidence looks for copied rows, groups and time.
func (p *Problem) FindEvidence() *Evidence {
	e := p.rowsThatCount()
	e.setStructure(p, p.findStructure(e))
	return e
}

// EvidenceWith is FindEvidence for rows whose structure is known.
func (p *Problem) EvidenceWith(known Structure) *Evidence {
	e := p.rowsThatCount()
	if e.Rows != nil {
		known = known.Take(e.Rows)
	}
	e.setStructure(p, known)
	return e
}

// KnownEvidence is what is known without any search: only which column is the group. It has no Law.
func (p *Problem) KnownEvidence() *Evidence {
	e := &Evidence{Structure: Structure{Groups: p.groups()}}
	e.Dependence = e.Structure.summary(&p.Target.Column)
	e.Notes = e.Dependence.notes(p.Target.Column.Name)
	return e
}

func (p *Problem) rowsThatCount() *Evidence {
	columns := append(p.ActiveColumns(), p.Target.Column)
	hashes := table.RowHashes(columns, p.Rows)
	firsts := firstOfEach(hashes)
	e := &Evidence{Shuffled: table.Shuffled(hashes), hashes: hashes, allDiffer: len(firsts) == p.Rows}
	e.Rows = originalRows(columns, hashes, firsts, p.Rows/rowsPerIgnoredCopy)
	if e.Rows != nil {
		e.Notes = append(e.Notes, table.Notef("duplicate-rows", nil, "%s only repeat another row. "+
			"Copies add no evidence, so importance counts each row once; the other metrics count them all.",
			fault.Count(p.Rows-len(e.Rows), "row")))
	}
	if kept := withoutTinyClasses(e.Column(&p.Target.Column)); kept != nil {
		if e.Rows != nil {
			kept = table.Gather(e.Rows, kept)
		}
		e.Rows = kept
	}
	if e.Rows != nil {
		e.hashes = table.Gather(hashes, e.Rows)
	}
	return e
}

// withoutTinyClasses lists the rows of the other classes, or returns nil if there is nothing to leave out.
func withoutTinyClasses(target *table.Column) []int32 {
	sizes := target.Counts()
	tinyRows := 0
	for _, size := range sizes {
		if size <= tinyClass {
			tinyRows += size
		}
	}
	if tinyRows == 0 || tinyRows*rowsPerTinyClassRow > target.Len() {
		return nil
	}
	var kept []int32
	for row, class := range target.Codes {
		if sizes[class] > tinyClass {
			kept = append(kept, int32(row))
		}
	}
	return kept
}

func (e *Evidence) setStructure(p *Problem, structure Structure) {
	e.Structure = structure
	target := e.Column(&p.Target.Column)
	e.Law = structure.thatMatters(target).law(e.hashes)
	e.Dependence = structure.summary(target)
	e.Notes = append(e.Notes, e.Dependence.notes(p.Target.Column.Name)...)
}

// groups gives those of the group column, or nil.
func (p *Problem) groups() *Groups {
	if p.groupPlace < 0 {
		return nil
	}
	column := &p.frame.Columns[p.groupPlace]
	return &Groups{Partition: partitionByValue(sortableValues(column)), Column: column.Name}
}

// findStructure looks at every column of the table, since an id or a date says as much when it is excluded.
func (p *Problem) findStructure(e *Evidence) Structure {
	s := Structure{Groups: p.groups()}
	rows, shuffled := p.frame, e.Shuffled
	if e.Rows != nil {
		s = s.Take(e.Rows)
		rows = newFrame(table.Take(rows.Columns, e.Rows), nil)
		shuffled = table.Shuffled(e.hashes)
	}
	timeGiven := func(groups *Groups) *Time {
		switch {
		case p.timePlace >= 0:
			column := &rows.Columns[p.timePlace]
			return newTime(column.Name, sortableValues(column))
		case p.Options.Time.None:
			return nil
		}
		time := rows.findTime(p.targetPlace, e.Column(&p.Target.Column), groups, e.hashes)
		// Keeping the first of each set of copies makes an order of its own, so the whole file must show one too.
		isOrderOfSome := time != nil && time.Column == "" && e.Rows != nil
		if isOrderOfSome && !p.frame.orderIsTime(p.targetPlace, signalsOf(&p.Target.Column), groups) {
			return nil
		}
		return time
	}
	s.Time = timeGiven(s.Groups)
	if s.Groups != nil || p.Options.Group.None || rows.Rows() < EnoughRows {
		return s
	}

	hidden := rows.findHiddenGroups(p.targetPlace, shuffled)
	if hidden == nil {
		hidden = rows.findNearCopies(p.targetPlace, shuffled)
	}
	if hidden == nil || s.Time != nil && s.Time.Column != "" && hidden.arePeriodsOf(s.Time) {
		return s
	}
	return Structure{Groups: hidden, Time: timeGiven(hidden)}
}

// periodShare is the part of time's variance that lies between groups that are merely short stretches of it.
const periodShare = 0.99

// arePeriodsOf reports whether the groups are only stretches of time, such as the days that share a monthly index.
func (g *Groups) arePeriodsOf(time *Time) bool {
	return g.ShareBetween(chance.Side{Values: numbersOf(time.Of)}) >= periodShare
}

// Column gives a column on the rows that count.
func (e *Evidence) Column(column *table.Column) *table.Column {
	if e.Rows == nil {
		return column
	}
	return new(column.Take(e.Rows))
}

// Sample is some of a problem's rows, with their structure.
type Sample struct {
	Rows      []int32
	Structure Structure
	// Available counts the rows that it was drawn from.
	Available int
}

// Sample draws up to so many of the rows that count, in a random order, and without a single copy.
// Rows that are held out must come from these, or a row could be tested on its twin.
func (e *Evidence) Sample(p *Problem, most int) Sample {
	places := e.Shuffled
	if e.Rows != nil || !e.allDiffer {
		places = e.shuffledWithoutCopies(p)
	}
	drawn := places[:min(most, len(places))]
	rows := drawn
	if e.Rows != nil {
		rows = table.Gather(e.Rows, drawn)
	}
	return Sample{Rows: rows, Structure: e.Structure.Take(drawn), Available: len(places)}
}

// shuffledWithoutCopies gives places among the rows that count.
func (e *Evidence) shuffledWithoutCopies(p *Problem) []int32 {
	columns := append(p.ActiveColumns(), p.Target.Column)
	if e.Rows != nil {
		columns = table.Take(columns, e.Rows)
	}
	places := originalRows(columns, e.hashes, firstOfEach(e.hashes), 1)
	if places == nil {
		places = order.Sequence(len(e.hashes))
	}
	return table.Gather(places, table.Shuffled(table.Gather(e.hashes, places)))
}

// markingShare is the part of a column's variance that must lie between groups, for it to do little but mark them.
const markingShare = 0.25

// MarksGroups reports whether a column's side differs much from group to group.
func (e *Evidence) MarksGroups(side chance.Side) bool {
	groups := e.Structure.Groups
	return groups != nil && groups.ShareBetween(side) >= markingShare
}
