package ingest

import (
	"maps"
	"slices"

	"importances/core/cell"
	"importances/core/fault"
	"importances/core/table"
)

// valueList is the option Missing or Keep, whichever form it was given in.
type valueList struct {
	everywhere []string
	byColumn   map[string][]string
}

// add takes in a list, a map from columns to lists, or a list of both. It reports whether the form was one of those.
// The forms with "any" are those that JSON is decoded to.
func (l *valueList) add(given any) bool {
	switch given := given.(type) {
	case nil:
	case []string:
		l.everywhere = append(l.everywhere, given...)
	case []any:
		for _, item := range given {
			if text, isText := item.(string); isText {
				l.everywhere = append(l.everywhere, text)
			} else if item == nil || !l.add(item) {
				return false
			}
		}
	case map[string][]string:
		for column, values := range given {
			l.addInColumn(column, values)
		}
	case map[string]any:
		for column, values := range given {
			var inner valueList
			if !inner.add(values) || inner.byColumn != nil {
				return false
			}
			l.addInColumn(column, inner.everywhere)
		}
	default:
		return false
	}
	return true
}

func (l *valueList) addInColumn(column string, values []string) {
	if l.byColumn == nil {
		l.byColumn = map[string][]string{}
	}
	l.byColumn[column] = append(l.byColumn[column], values...)
}

// in gives the values that apply to a column.
func (l *valueList) in(column string) []string {
	own := l.byColumn[column]
	if own == nil {
		return l.everywhere
	}
	return slices.Concat(l.everywhere, own)
}

// listedValues holds what the user has said means missing, and what does not.
type listedValues struct {
	missing, keep valueList
}

func parseListedValues(o *Options) (listed listedValues, err error) {
	const forms = `a list of texts such as ["-999"], or lists by column such as {"kids": ["99"]}`
	if !listed.missing.add(o.Missing) {
		return listed, fault.New("bad-option", "The option missing must be %s.", forms)
	}
	if !listed.keep.add(o.Keep) {
		return listed, fault.New("bad-option", "The option keep must be %s.", forms)
	}
	return listed, nil
}

// checkColumns returns an error if a list names a column that the table lacks.
func (l *listedValues) checkColumns(names []string) error {
	for _, list := range []valueList{l.missing, l.keep} {
		if _, err := table.Locate(names, slices.Sorted(maps.Keys(list.byColumn))...); err != nil {
			return err
		}
	}
	return nil
}

func (l *listedValues) in(column string) exceptions {
	return exceptions{missing: l.missing.in(column), keep: l.keep.in(column)}
}

// exceptions are the user's additions to the usual spellings of missing, and exemptions from them, for one column.
type exceptions struct {
	missing, keep []string
}

// presence judges a trimmed cell.
func (e *exceptions) presence(text string) cell.Presence {
	return cell.PresenceOf(text, e.missing, e.keep)
}
