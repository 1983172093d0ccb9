package report

import (
	"importances/core/fault"
	"importances/core/problem"
)

// roleOf reads the option group or time: a column's name, false for none, or nothing to have it worked out.
func roleOf(option string, given any) (problem.Role, error) {
	switch given := given.(type) {
	case nil:
		return problem.Role{}, nil
	case string:
		return problem.Role{Column: given}, nil
	case bool:
		if !given {
			return problem.Role{None: true}, nil
		}
	}
	return problem.Role{}, fault.New("bad-option", "The option %s must be a column's name, or false for none.", option)
}

// withRoles records what was worked out. Groups without an id, and the file's order as time, have no name, so those
// stay unset, and are worked out again.
func (a Analysis) withRoles(found problem.Dependence) Analysis {
	switch {
	case found.Group != nil && found.Group.Column != "":
		a.Group = found.Group.Column
	case found.Group == nil && a.wantsImportance():
		a.Group = false
	}
	switch {
	case found.Time != nil && found.Time.Column != "":
		a.Time = found.Time.Column
	case found.Time == nil && a.wantsImportance():
		a.Time = false
	}
	return a
}
