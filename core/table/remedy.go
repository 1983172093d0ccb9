package table

// Remedy is how to act on a note. The page makes a button of it, and the command a flag.
type Remedy struct {
	// Label says in a few words what the remedy does.
	Label string `json:"label"`
	// Changes lists the options to change, all together.
	Changes []Change `json:"changes"`
}

// Change is a change to one option.
type Change struct {
	// Option is the option's name.
	Option string `json:"option"`
	// Action is "add" or "remove" for a list, "enable" for a switch, "disable" to set an option to false,
	// or "choose" where only the user knows the value.
	Action string `json:"action"`
	// Column is set if the values are for that column alone, in the option "missing" or "keep".
	Column string `json:"column,omitempty"`
	// Values holds what to add or remove.
	Values []string `json:"values,omitempty"`
}

// The actions of a Change.
const (
	Add     = "add"
	Remove  = "remove"
	Enable  = "enable"
	Disable = "disable"
	Choose  = "choose"
)

// AddRemedy is the remedy of adding values to an option that is a list.
func AddRemedy(label, option string, values ...string) *Remedy {
	return &Remedy{Label: label, Changes: []Change{{Option: option, Action: Add, Values: values}}}
}

// AddInColumnsRemedy is the remedy of adding values to "missing" or "keep", for the given columns alone.
func AddInColumnsRemedy(label, option string, columns []string, values ...string) *Remedy {
	remedy := &Remedy{Label: label}
	for _, column := range columns {
		remedy.Changes = append(remedy.Changes, Change{Option: option, Action: Add, Column: column, Values: values})
	}
	return remedy
}

// ChooseRemedy is the remedy of giving a reading option a value that only the file's owner knows.
func ChooseRemedy(option string) *Remedy {
	return &Remedy{Label: "Change how it is read", Changes: []Change{{Option: option, Action: Choose}}}
}

// ExactRemedy is the remedy for work that was sampled or screened.
func ExactRemedy() *Remedy {
	return &Remedy{Label: "Do it in full", Changes: []Change{{Option: "exact", Action: Enable}}}
}

// WithRemedy returns the note with a remedy.
func (n Note) WithRemedy(remedy *Remedy) Note {
	n.Remedy = remedy
	return n
}
