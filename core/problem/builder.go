package problem

import (
	"slices"

	"importances/core/fault"
	"importances/core/table"
)

// Builder makes problems from one table, one at a time. It never changes the table, and remembers what the
// problems have in common, so that a second question is answered sooner.
type Builder struct {
	// whole has every row.
	whole *frame
	// subset has the rows with a value in column subsetFor: the last target that had missing values.
	subset    *frame
	subsetFor int
}

// NewBuilder takes a table's columns and, if they are known, the spans of their numbers.
func NewBuilder(columns []table.Column, spans []table.Span) *Builder {
	return &Builder{whole: newFrame(columns, spans)}
}

// Profile describes a column of the whole table.
func (b *Builder) Profile(column int) Profile { return b.whole.profile(column) }

// Build prepares a problem, or says why the options make none.
func (b *Builder) Build(options Options) (*Problem, error) {
	names := b.whole.Names()
	if options.Target == "" {
		return nil, fault.New("no-target", "Name the column to explain as the target. Choose from %s.",
			fault.List(names, namesOffered))
	}
	// Locating the included names too catches one that is misspelt.
	places, err := table.Locate(names, append([]string{options.Target}, options.Include...)...)
	if err != nil {
		return nil, err
	}
	targetPlace := places[0]
	rows, targetColumn, notes := b.rowsWithTarget(targetPlace)
	target, err := newTarget(targetColumn, options)
	if err != nil {
		return nil, err
	}
	featurePlaces, err := placesToRank(names, targetPlace, options.Exclude)
	if err != nil {
		return nil, err
	}

	p := &Problem{Options: options, Target: target, Rows: rows.Rows(), Notes: notes, frame: rows, targetPlace: targetPlace}
	if err := p.placeRoles(); err != nil {
		return nil, err
	}
	p.RowsLeftOut = b.whole.Rows() - p.Rows
	p.addFeatures(featurePlaces)
	return p, nil
}

// namesOffered is how many columns an error lists to choose from.
const namesOffered = 20

// RememberBins keeps the bins that scoring made for a problem's features, so that later problems start with them.
func (b *Builder) RememberBins(p *Problem, byFeature []Binned) {
	if p.frame.bins != p.Options.Bins {
		p.frame.bins = p.Options.Bins
		p.frame.binned = make([]Binned, len(p.frame.Columns))
	}
	for feature, binned := range byFeature {
		p.frame.binned[p.Features[feature].place] = binned
	}
}

// rowsWithTarget gives the rows that have a value of the target, the target on those rows, and a note on any others.
func (b *Builder) rowsWithTarget(place int) (*frame, table.Column, []table.Note) {
	column := &b.whole.Columns[place]
	missing := b.whole.profile(place).Missing
	if missing == 0 {
		return b.whole, *column, nil
	}
	if isTickBox(column, missing) {
		classes := marksAndBlanks(column)
		return b.whole, classes, []table.Note{blankClassNote(&classes, missing)}
	}
	rows := b.rowsWithValue(place)
	return rows, rows.Columns[place], []table.Note{missingTargetNote(column.Name, missing)}
}

func (b *Builder) rowsWithValue(column int) *frame {
	if b.subset == nil || b.subsetFor != column {
		b.subset = nil // The old copy can then be freed while the new one is made.
		present := b.whole.Columns[column].Present()
		b.subset = newFrame(table.Take(b.whole.Columns, present), nil)
		b.subsetFor = column
	}
	return b.subset
}

func placesToRank(names []string, target int, exclude []string) ([]int, error) {
	excluded, err := table.Locate(names, exclude...)
	if err != nil {
		return nil, err
	}
	leftOut := make([]bool, len(names))
	leftOut[target] = true
	for _, place := range excluded {
		leftOut[place] = true
	}
	places := make([]int, 0, len(names))
	for place := range names {
		if !leftOut[place] {
			places = append(places, place)
		}
	}
	if len(places) == 0 {
		return nil, fault.New("no-features", "There is no column to rank beside the target. "+
			"If the file has more columns, set its delimiter; or exclude fewer.")
	}
	return places, nil
}

// placeRoles finds the columns that the options name as the group and as time. If the group is left open, it looks
// for one, since that column is no feature.
func (p *Problem) placeRoles() (err error) {
	p.timePlace, err = p.placeOfRole("time", p.Options.Time)
	if err != nil {
		return err
	}
	if p.Options.Group.isOpen() {
		p.groupPlace = p.frame.findGroupColumn(p.targetPlace, p.timePlace, &p.Target.Column)
		return nil
	}
	p.groupPlace, err = p.placeOfRole("group", p.Options.Group)
	if err == nil && p.groupPlace >= 0 && p.groupPlace == p.timePlace {
		return fault.New("bad-option", "%s cannot be both the group and the time. Choose one.", fault.Quote(p.Options.Group.Column))
	}
	return err
}

func (p *Problem) placeOfRole(option string, role Role) (int, error) {
	if role.Column == "" {
		return -1, nil
	}
	places, err := table.Locate(p.frame.Names(), role.Column)
	if err != nil {
		return -1, err
	}
	if places[0] == p.targetPlace {
		return -1, fault.Option(option, role.Column, "a column other than the target, or false")
	}
	if aside := p.frame.profile(places[0]).Aside; aside == Empty || aside == Constant {
		return -1, fault.Option(option, role.Column, "a column with at least two different values, or false")
	}
	return places[0], nil
}

func (p *Problem) addFeatures(places []int) {
	p.Features = make([]Feature, len(places))
	for i, place := range places {
		column := &p.frame.Columns[place]
		profile := p.frame.profile(place)
		feature := Feature{Column: column, Variable: VariableOf(column), Missing: profile.Missing, place: place}
		if p.frame.bins == p.Options.Bins {
			feature.Variable.Binned = p.frame.binned[place]
		}
		switch {
		case place == p.groupPlace && !slices.Contains(p.Options.Include, column.Name):
			feature.Aside = GroupID
		case p.setsAside(column.Name, profile):
			feature.Aside = profile.Aside
			p.Notes = append(p.Notes, profile.note(column.Name))
		default:
			p.Active = append(p.Active, i)
		}
		p.Features[i] = feature
	}
}

// setsAside applies the include option, which can bring back any column but an empty one.
func (p *Problem) setsAside(name string, profile Profile) bool {
	if profile.Aside == "" {
		return false
	}
	return profile.Aside == Empty || !slices.Contains(p.Options.Include, name)
}

func missingTargetNote(target string, rows int) table.Note {
	return table.Notef("missing-target", []string{target},
		"Left out: %s without a value for %s. If a word such as NA is a real value there, say so.",
		fault.Count(rows, "row"), fault.Quote(target)).WithRemedy(table.ChooseRemedy("keep"))
}

// frame is some rows of the table, with what has been worked out about their columns.
type frame struct {
	table.Table
	// spans may be nil, and so may any of the profiles.
	spans    []table.Span
	profiles []*Profile
	// binned holds the columns that have been put into the given number of bins.
	binned []Binned
	bins   int
}

func newFrame(columns []table.Column, spans []table.Span) *frame {
	return &frame{
		Table:    table.Table{Columns: columns},
		spans:    spans,
		profiles: make([]*Profile, len(columns)),
		binned:   make([]Binned, len(columns)),
	}
}

func (f *frame) profile(place int) Profile {
	if f.profiles[place] == nil {
		f.profiles[place] = new(profileOf(&f.Columns[place], f.span(place)))
	}
	return *f.profiles[place]
}

func (f *frame) span(place int) table.Span {
	if f.spans != nil {
		return f.spans[place]
	}
	return table.SpanOf(f.Columns[place].Numbers)
}
