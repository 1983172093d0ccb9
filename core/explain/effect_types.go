package explain

// Level is the target's rate or mean among some rows.
type Level struct {
	Label string  `json:"label"`
	Rows  int     `json:"rows"`
	Value float64 `json:"value"`
	// Interval is a 95% interval for Value.
	Interval [2]float64 `json:"interval"`
}

// Measure says what the values of some Levels are.
type Measure struct {
	// Unit is "share" for a rate from 0 to 1, and "target" for a mean in the target's own unit. That of a date is
	// seconds since 1970.
	Unit string `json:"unit" ts:"\"share\" | \"target\""`
	// Class is the class whose rate it is.
	Class string `json:"class,omitempty"`
	// Overall is the value over all rows.
	Overall float64 `json:"overall"`
	// WithinGroups is set if the differences between groups were taken off, so that like is compared with like.
	WithinGroups bool `json:"withinGroups,omitempty"`
}

// Effect says which way a column moves the target, by how much, and how surely.
type Effect struct {
	// Text is one plain sentence, without a full stop.
	Text string `json:"text"`
	Measure
	// Direction is "up" or "down" if the target rises or falls with the column, "mixed" if it turns or the column has
	// no order, and "none" without evidence.
	Direction string `json:"direction" ts:"\"up\" | \"down\" | \"none\" | \"mixed\""`
	// High and Low are the two sets of rows that Text compares.
	High Level `json:"high"`
	Low  Level `json:"low"`
	// Difference is High's value less Low's, and Interval a 95% interval for it.
	Difference float64    `json:"difference"`
	Interval   [2]float64 `json:"interval"`
	// Levels is for a small chart, in the order of the column. Without evidence, it has only the two that are compared.
	Levels []Level `json:"levels"`
}

// ByValue is the target's rate or mean by the values of a column.
type ByValue struct {
	Measure
	Levels []Level `json:"levels"`
	// Lines has one for each value of the partner, if one was given.
	Lines []Line `json:"lines,omitempty"`
}

// Line is ByValue among the rows with one value of the partner. It has the same labels, so a level may have no rows.
type Line struct {
	Label  string  `json:"label"`
	Levels []Level `json:"levels"`
}

// EvidenceRow is a row of a weight-of-evidence table.
type EvidenceRow struct {
	Label     string  `json:"label"`
	Rows      int     `json:"rows"`
	Positives int     `json:"positives"`
	Rate      float64 `json:"rate"`
	// Weight is ln(a/b), where a and b are the row's shares of the positive class and of the other.
	Weight float64 `json:"weight"`
	// InformationValue is (a - b) times Weight.
	InformationValue float64 `json:"informationValue"`
}
