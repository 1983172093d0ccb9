package csv

import (
	"cmp"
	"math"
	"slices"

	"importances/core/fault"
	"importances/core/ingest"
	"importances/core/table"
)

// file turns a complete pass into a File.
func (p *pass) file() (*File, error) {
	p.weigh()
	l, columns := p.layout, p.store.columns
	if p.store.rows < min(p.store.seen, 2) {
		return nil, fault.New("memory", "Not even two rows fit in %v MB. Raise the memory option.", p.options.Memory)
	}
	// Separators at the end of each line make columns with no name and no value.
	for n := len(columns); n > 1 && (n > len(l.written) || l.written[n-1] == "") && columns[n-1].empty(); n-- {
		columns = columns[:n-1]
	}
	file := finish(columns, l.names, p.options, l.delimiter)
	file.FileRows, file.layout = p.store.seen, l
	file.Settings.Delimiter, file.Settings.Skip, file.Settings.Header = string(l.delimiter), &l.skip, &l.header
	var sampled []table.Note
	if file.Rows() < file.FileRows {
		sampled = append(sampled, table.Notef("sampled", nil, "The file has %s, more than fit in %v MB, so all results come from a random sample of %s. To keep more, raise the memory option.",
			fault.Count(file.FileRows, "row"), p.options.Memory, fault.Number(file.Rows())).WithRemedy(table.ChooseRemedy("memory")))
	}
	file.Notes = slices.Concat(sampled, l.notes, p.notes(), file.Notes)
	return file, nil
}

func (c *column) empty() bool {
	return c.plan.kind != table.Categorical && c.evidence.values+c.evidence.dashes == 0
}

// FromColumns gives columns that did not come from a file the same treatment as those that did: labels that
// are all numbers or dates become such, and the options that concern values apply. It takes over their memory.
func FromColumns(given []table.Column, options Options) (*File, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	t := table.Table{Columns: given}
	if t.Rows() == 0 {
		return nil, fault.New("empty", "There are no rows of data. Give at least one column with some values.")
	}
	names := t.Names()
	columns, err := newColumns(names, '.', &options)
	if err = cmp.Or(err, table.SameLength(given, t.Rows())); err != nil {
		return nil, err
	}
	for i, from := range given {
		c := &columns[i]
		if from.Kind != table.Categorical && c.plan.kind == table.Categorical {
			from = table.Spell(from.Name, from.Numbers)
		}
		if from.Kind == table.Categorical {
			c.codes, c.levels = from.Codes, from.Levels
			if !c.fixed {
				c.plan.kind = table.Categorical
			}
			continue
		}
		c.numbers, c.plan.kind, c.fixed = from.Numbers, from.Kind, true
		for row, v := range c.numbers {
			if math.IsInf(v, 0) {
				c.numbers[row] = math.NaN()
				c.evidence.infinite++
			}
		}
	}
	file := finish(columns, names, &options, ',')
	file.FileRows = file.Rows()
	return file, nil
}

// finish gives each column its final kind and values, with notes on what was lost or guessed.
func finish(columns []column, names []string, options *Options, delimiter byte) *File {
	for i := range columns {
		if c := &columns[i]; c.codes != nil {
			c.survey(options)
		}
	}
	plans, guessed := decide(columns, options, delimiter)
	file := &File{Dataset: ingest.Dataset{Settings: *options}}
	file.Columns = make([]table.Column, len(columns))
	missing := missingNumbers(options)
	var doubts doubts
	for i, plan := range plans {
		c := &columns[i]
		if plan.kind == table.Categorical {
			file.Columns[i] = tidyLabels(table.Column{Name: names[i], Kind: plan.kind, Codes: c.codes, Levels: c.levels}, c.trimmed, options)
			file.Notes = append(file.Notes, similarLabels(&file.Columns[i])...)
			continue
		}
		if c.codes != nil {
			c.convert(plan, options)
		}
		for row := 0; row < len(c.numbers) && len(missing) > 0; row++ {
			if slices.Contains(missing, c.numbers[row]) {
				c.numbers[row] = math.NaN()
			}
		}
		file.Columns[i] = table.Column{Name: names[i], Kind: plan.kind, Numbers: c.numbers}
		file.Notes = append(file.Notes, c.evidence.losses(names[i], plan)...)
		doubts.add(names[i], &c.evidence, plan, guessed[i])
	}
	file.Notes = append(file.Notes, doubts.notes()...)
	doubts.settle(&file.Settings)
	codeNotes, spans := ingest.MissingCodes(file.Columns, options.Keep)
	file.Notes = append(file.Notes, codeNotes...)
	file.Spans = spans
	return file
}

// convert turns a column's labels into numbers or dates.
func (c *column) convert(p plan, options *Options) {
	values := make([]float64, len(c.levels)+1)
	values[0] = math.NaN()
	for code, label := range c.levels {
		values[code+1] = new(evidence).add(label, 1, options, p)
	}
	c.numbers = make([]float64, len(c.codes))
	for row, code := range c.codes {
		c.numbers[row] = values[code+1]
	}
}

// losses notes the cells of a column of numbers or dates that became gaps without saying that they are.
func (e *evidence) losses(name string, p plan) []table.Note {
	var notes []table.Note
	what, strays := "a number", e.values-e.numbers()
	if p.kind == table.Date {
		what, strays = "a date", e.values-e.readable[p.reading]
	}
	if strays > 0 {
		seen := ""
		if len(e.examples) > 0 {
			seen = " (" + fault.Quote(e.examples[0])
			if e.firstLine > 0 {
				seen += " on line " + fault.Number(e.firstLine)
			}
			seen += ")"
		}
		notes = append(notes, table.Notef("stray-values", []string{name}, "In %s, %s could not be read as %s%s and counted as missing. If the column holds labels, list it as categorical.",
			fault.Quote(name), fault.Count(strays, "cell"), what, seen).WithRemedy(&table.Remedy{Label: "Read as labels", Changes: []table.Change{
			{Option: "categorical", Action: table.Add, Values: []string{name}},
			{Option: "numeric", Action: table.Remove, Values: []string{name}},
		}}))
	}
	if e.infinite > 0 {
		notes = append(notes, table.Notef("infinite", []string{name}, "In %s, %s counted as missing. To score such rows, put a large number there.", fault.Quote(name), fault.Count(e.infinite, "infinite value")))
	}
	return notes
}

// doubts gathers the decimal marks and date orders that columns depend on, and which of them were guessed.
type doubts struct {
	marks, orders map[string]bool
	// guesses lists the columns for each guessed mark or order.
	guesses map[string][]string
	example string
}

func (d *doubts) add(name string, e *evidence, p plan, guessed bool) {
	if d.guesses == nil {
		d.marks, d.orders, d.guesses = map[string]bool{}, map[string]bool{}, map[string][]string{}
	}
	choice := string(p.decimal)
	switch {
	case p.kind == table.Numeric && e.shapes.either(shapeSure|shapeAmbiguous):
		d.marks[choice] = true
	case p.kind == table.Date && p.reading != dottedTime && (e.doubtful != "" || slices.Min(e.readable[:]) < e.dates):
		choice = dateOrders[p.reading]
		d.orders[choice] = true
	default:
		return
	}
	if guessed {
		d.guesses[choice], d.example = append(d.guesses[choice], name), cmp.Or(d.example, e.doubtful)
	}
}

func (d *doubts) notes() []table.Note {
	var notes []table.Note
	for _, mark := range []byte(".,") {
		if names := d.guesses[string(mark)]; names != nil {
			notes = append(notes, table.Notef("ambiguous-numbers", names, `In %s, numbers like 1,234 or 1.234 can be read in two ways. "%c" was taken as the decimal mark; if that is wrong, set decimal to "%c".`,
				fault.List(names, 5), mark, otherMark(mark)).WithRemedy(table.ChooseRemedy("decimal")))
		}
	}
	for reading, part := range [...]string{dayFirst: "day", monthFirst: "month", yearFirst: "year"} {
		if names := d.guesses[dateOrders[reading]]; names != nil {
			notes = append(notes, table.Notef("ambiguous-dates", names, `In %s, dates like %s do not show which part is the day. They were read with the %s first; if that is wrong, set dates to "dmy", "mdy" or "ymd".`,
				fault.List(names, 5), fault.Quote(d.example), part).WithRemedy(table.ChooseRemedy("dates")))
		}
	}
	return notes
}

// settle records the mark and the order if the columns agree. If they do not, reading with neither set
// is what gives the same table again.
func (d *doubts) settle(settings *Options) {
	for setting, used := range map[*string]map[string]bool{&settings.Decimal: d.marks, &settings.Dates: d.orders} {
		for choice := range used {
			if len(used) == 1 {
				*setting = choice
			}
		}
	}
}
