package problem

import (
	"importances/core/fault"
	"importances/core/table"
)

// Evidence says which of a problem's rows count as evidence: all but the copies of other rows, which add nothing
// and would make chance patterns look real. It takes a pass over the whole table, so it is found only on demand.
type Evidence struct {
	// Originals lists the rows that count, or is nil if all do.
	Originals []int32
	// Shuffled lists all rows in a random order that depends only on their content.
	Shuffled []int32
	Notes    []table.Note
}

// rowsPerIgnoredCopy lets up to 1% of the rows be copies: too few to move a p-value, so not worth a note.
const rowsPerIgnoredCopy = 100

// FindEvidence looks for copied rows.
func (p *Problem) FindEvidence() *Evidence {
	columns, hashes := p.hashRows()
	evidence := &Evidence{
		Originals: originalRows(columns, hashes, p.Rows/rowsPerIgnoredCopy),
		Shuffled:  table.Shuffled(hashes),
	}
	if evidence.Originals != nil {
		evidence.Notes = []table.Note{table.Notef("duplicate-rows", nil, "%s only repeat another row. "+
			"Copies add no evidence, so importance counts each row once; the other metrics count them all.",
			fault.Count(p.Rows-len(evidence.Originals), "row"))}
	}
	return evidence
}

// Column gives a column on the rows that count.
func (e *Evidence) Column(column *table.Column) *table.Column {
	if e.Originals == nil {
		return column
	}
	return new(column.Take(e.Originals))
}

// ShuffledOriginals lists the rows in a random order that depends only on their content, without a single copy.
// Rows that are held out must come from these, or a row could be tested on its twin.
func (p *Problem) ShuffledOriginals() []int32 {
	columns, hashes := p.hashRows()
	originals := originalRows(columns, hashes, 1)
	if originals == nil {
		return table.Shuffled(hashes)
	}
	return table.Gather(originals, table.Shuffled(table.Gather(hashes, originals)))
}

// hashRows gives the active columns followed by the target, and a hash of each row of those.
func (p *Problem) hashRows() (columns []table.Column, hashes []uint64) {
	columns = append(p.ActiveColumns(), p.Target.Column)
	return columns, table.RowHashes(columns, p.Rows)
}
