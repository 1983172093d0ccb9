package table

// Gather copies the values at the given rows, in that order. A row may be given more than once.
func Gather[T any](values []T, rows []int32) []T {
	taken := make([]T, len(rows))
	for i, row := range rows {
		taken[i] = values[row]
	}
	return taken
}

// Take copies the given rows, in that order. The copy has only the levels that occur in those rows, in order of
// first appearance, so its codes may differ from the original's.
func (c *Column) Take(rows []int32) Column {
	taken := Column{Name: c.Name, Kind: c.Kind}
	if c.Kind != Categorical {
		taken.Numbers = Gather(c.Numbers, rows)
		return taken
	}
	taken.Codes = Gather(c.Codes, rows)
	newCodePlusOne := make([]int32, len(c.Levels)) // 0 for a level that has not appeared
	for i, code := range taken.Codes {
		if code == MissingCode {
			continue
		}
		if newCodePlusOne[code] == 0 {
			newCodePlusOne[code] = taken.addLevel(c.Levels[code]) + 1
		}
		taken.Codes[i] = newCodePlusOne[code] - 1
	}
	return taken
}

// Take copies the given rows of every column, as [Column.Take] does.
func Take(columns []Column, rows []int32) []Column {
	taken := make([]Column, len(columns))
	for i := range columns {
		taken[i] = columns[i].Take(rows)
	}
	return taken
}
