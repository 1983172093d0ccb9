package csv

import (
	"strings"
	"unicode/utf8"

	"importances/core/table"
)

// pass is one reading of a file's rows under the columns' plans.
type pass struct {
	*rows
	store *store
}

func newPass(rows *rows, columns []column) *pass {
	rows.lanes = make([]lane, len(columns))
	p := &pass{rows: rows, store: newStore(columns, int(rows.options.Memory*1e6), rows.fraction)}
	for i := range columns {
		columns[i] = column{plan: columns[i].plan, fixed: columns[i].fixed}
		p.mark(i)
	}
	return p
}

// mark lets a column's plain numbers or known labels take the short way.
func (p *pass) mark(i int) {
	plan, l := p.store.columns[i].plan, &p.lanes[i]
	l.mark, l.quick, l.numeric = never, 0, plan.kind == table.Numeric
	if l.labels = nil; plan.kind == table.Categorical {
		l.labels = &p.store.columns[i].labels
	}
	if l.numeric && plan.decimal != p.delimiter {
		l.mark = uint16(plan.decimal)
	}
	if l.numeric && i < len(p.lanes)-1 {
		l.quick = 0xff
	}
}

// row reads one row, and returns false at the end of the file.
func (p *pass) row() (bool, error) {
	values := p.store.row()
	if more, err := p.next(values); !more || !p.store.offer() {
		return more, err
	}
	for _, f := range p.fields {
		c := &p.store.columns[f.column]
		if c.plan.kind != table.Categorical {
			var err error
			if values[f.column], err = p.measure(f, c); err != nil {
				return false, err
			}
			if c.plan.kind != table.Categorical {
				continue
			}
		}
		// The short way cannot read doubled quotes, and where one label has them the next often does.
		if p.lanes[f.column].labels = &c.labels; f.escaped {
			p.lanes[f.column].labels = nil
		}
		size := c.labels.size()
		code := c.labels.code(p.text(f))
		if code < 0 {
			return false, badEncoding(p.lastLine)
		}
		values[f.column] = float64(code)
		p.store.labelBytes += c.labels.size() - size
	}
	p.store.commit()
	return true, nil
}

// measure reads a cell of a column of numbers or dates. If it is the column's first value and is neither,
// the column turns to labels.
func (p *pass) measure(f field, c *column) (float64, error) {
	cell, e := strings.TrimSpace(view(p.text(f))), &c.evidence
	first, words := e.values+e.dashes == 0 && c.weighed == p.store.committed && !c.fixed, e.words
	c.weighed++
	value := e.add(cell, 1, p.options, c.plan)
	switch {
	case first && e.dates > 0 && c.plan.kind != table.Date:
		c.plan.kind = table.Date
		c.plan.reading, _ = (&conventions{options: p.options}).reading(e)
		p.mark(f.column)
		return new(evidence).add(cell, 1, p.options, c.plan), nil
	case first && e.words+e.padded > 0:
		c.plan.kind, c.evidence = table.Categorical, evidence{}
		p.mark(f.column)
		p.store.relabel(f.column)
	case e.words > words && !utf8.ValidString(cell):
		return 0, badEncoding(p.lastLine)
	case e.words > words && words == 0:
		e.firstLine = p.lastLine
	}
	return value, nil
}

// weigh completes the evidence of each column with what its plain numbers have shown since the last call.
func (p *pass) weigh() {
	p.store.flush()
	for i := range p.store.columns {
		if c := &p.store.columns[i]; c.plan.kind != table.Categorical {
			c.evidence.values += p.store.committed - c.weighed
			c.evidence.shapes.add(c.plan.decimal, p.lanes[i].shapes)
			c.weighed, p.lanes[i].shapes = p.store.committed, 0
		}
	}
}

// replan weighs the evidence, and reports whether the rows read so far must be read again under new plans.
// At the end of the file, the kinds that it finds are final.
func (p *pass) replan(end bool) (again bool) {
	p.weigh()
	columns := p.store.columns
	plans, _ := decide(columns, p.options, p.delimiter)
	for i, plan := range plans {
		c := &columns[i]
		// Labels can be turned into anything afterwards, and a column with no values may yet show its kind.
		if c.plan.kind == table.Categorical || !end && c.evidence.values == 0 {
			continue
		}
		again = again || c.evidence.tellsApart(plan, c.plan)
		c.plan, c.fixed = plan, c.fixed || end && plan.kind != table.Categorical
		p.mark(i)
	}
	return again
}
