package report

import (
	"slices"

	"importances/core/fault"
	"importances/core/information"
	"importances/core/internal/order"
	"importances/core/table"
)

// Explanation shows why a column scores as it does.
type Explanation struct {
	// Entropy is H(y), which is the sum of Information, I(f; y), and Remaining, H(y|f). Chance is what a
	// shuffled target would give for Information.
	Entropy     float64 `json:"entropy"`
	Information float64 `json:"information"`
	Remaining   float64 `json:"remaining"`
	Chance      float64 `json:"chance"`
	// Targets labels the target's commonest classes, or five bins of it, and Overall gives their shares.
	Targets []string  `json:"targets"`
	Overall []float64 `json:"overall"`
	// Parts holds the column's bins, or its commonest labels.
	Parts []Part `json:"parts"`
	// Density is set for two numbers with many values. It counts the rows by the column (across) and the target.
	Density *Grid `json:"density,omitempty"`
	// Pair is set if a second column was given. It shows the target by the column (across) and that one.
	Pair *Grid `json:"pair,omitempty"`
}

// Part is the rows with one value of a column, or in one bin.
type Part struct {
	Label string `json:"label"`
	Rows  int    `json:"rows"`
	// Shares follows the Explanation's Targets.
	Shares []float64 `json:"shares"`
	// Divergence is KL(p(y | this part) ‖ p(y)), in nats.
	Divergence float64 `json:"divergence"`
}

// Grid is a heat map.
type Grid struct {
	// Measure says what the values are.
	Measure string `json:"measure"`
	// Unit is "rows" for counts, "share" for shares from 0 to 1, and "target" for the target's own unit.
	Unit string `json:"unit"`
	// Across labels the columns from the left, and Up the rows from the bottom.
	Across []string `json:"across"`
	Up     []string `json:"up"`
	// Values is by row and then column, and null where there is nothing to show.
	Values [][]*float64 `json:"values"`
}

// Explain shows how the first of the named columns bears on the target, alone and with the second if there is one.
func (d *Data) Explain(analysis Analysis, names []string) (*Explanation, error) {
	r, columns, err := d.about(analysis, names)
	if err != nil {
		return nil, err
	}
	column, y := &columns[0], r.y.Binned
	whole := &pair{variable: new(variableOf(column)), target: &r.y, bins: r.Bins, scratch: new(scratch)}
	e := &Explanation{Entropy: r.entropy, Information: whole.joint().MutualInformation(), Remaining: whole.joint().ConditionalEntropy(), Chance: informationNoise(whole)}

	parts, targets := show(column, min(r.Bins, 30)), show(&r.target, 5)
	if column.Kind == table.Categorical {
		parts = show(column, 14)
	}
	if r.target.Kind == table.Categorical {
		targets = show(&r.target, 6)
	}
	joint := information.Count(parts.codes, len(parts.labels), targets.codes, len(targets.labels))
	divergences := information.Count(parts.codes, len(parts.labels), y.Codes, y.Levels).Divergences()
	for e.Targets = targets.labels; len(e.Overall) < len(e.Targets); {
		e.Overall = append(e.Overall, float64(joint.Targets[1+len(e.Overall)])/float64(joint.N))
	}
	for i, label := range parts.labels {
		e.Parts = append(e.Parts, Part{Label: label, Rows: int(joint.Features[i+1]), Shares: make([]float64, len(e.Targets)), Divergence: divergences[i+1]})
	}
	for _, cell := range joint.Cells {
		e.Parts[cell.Feature-1].Shares[cell.Target-1] = float64(cell.Count) / float64(joint.Features[cell.Feature])
	}
	if column.Kind != table.Categorical && r.target.Kind != table.Categorical && min(column.Distinct(30), r.target.Distinct(30)) == 30 {
		e.Density = density(column, &r.target)
	}
	if len(columns) > 1 {
		e.Pair = pairGrid(show(column, 5), show(&columns[1], 5), &r.target, targets)
	}
	return e, nil
}

// about starts an analysis, and gives the named columns on its rows.
func (d *Data) about(analysis Analysis, names []string) (*ranking, []table.Column, error) {
	r, err := d.begin(analysis)
	if err != nil {
		return nil, nil, err
	}
	if len(names) == 0 {
		return nil, nil, fault.New("bad-option", "Name at least one column.")
	}
	places, err := table.Locate(d.file.Names(), names...)
	columns := make([]table.Column, len(places))
	for i, place := range places {
		columns[i] = r.frame.columns[place]
	}
	return r, columns, err
}

// gridOf takes the sum of value over each cell's rows, and divides it by their number if mean is set.
func gridOf(across, up []string, rows int, cell func(row int) (x, y int, value float64), mean bool) *Grid {
	g := &Grid{Across: across, Up: up}
	sums, counts := make([]float64, len(across)*len(up)), make([]float64, len(across)*len(up))
	for row := range rows {
		if x, y, value := cell(row); x >= 0 && y >= 0 {
			counts[y*len(across)+x]++
			sums[y*len(across)+x] += value / float64(rows) // which cannot overflow
		}
	}
	values := make([]*float64, len(sums))
	for i, count := range counts {
		if count > 0 && mean {
			values[i] = new(sums[i] * (float64(rows) / count))
		} else if count > 0 {
			values[i] = &counts[i]
		}
	}
	g.Values = slices.Collect(slices.Chunk(values, len(across)))
	return g
}

// density counts rows in equal steps. The outermost hundredths go in the edge cells, so that outliers leave room.
func density(x, y *table.Column) *Grid {
	scale := func(column *table.Column, count int) steps {
		rows := order.Sort(column.Numbers).Rows
		return steps{column.Numbers[rows[len(rows)/200]], column.Numbers[rows[len(rows)-1-len(rows)/200]], count}
	}
	across, up := scale(x, 28), scale(y, 16)
	g := gridOf(across.labels(x.Kind), up.labels(y.Kind), x.Len(), func(row int) (int, int, float64) {
		return across.of(x.Numbers[row]), up.of(y.Numbers[row]), 1
	}, false)
	g.Measure, g.Unit = "rows", "rows"
	return g
}

// pairGrid shows a numeric target's mean, or else the share of the class that differs most from cell to cell.
func pairGrid(a, b shown, target *table.Column, targets shown) *Grid {
	if target.Kind == table.Numeric {
		g := gridOf(a.labels, b.labels, len(a.codes), func(row int) (int, int, float64) { return int(a.codes[row]), int(b.codes[row]), target.Numbers[row] }, true)
		g.Measure, g.Unit = "mean "+target.Name, "target"
		return g
	}
	class := int16(len(targets.labels) - 1)
	if class > 1 {
		joint := information.Tabulate(a.with(b), targets.codes)
		told := make([]float64, len(targets.labels))
		for _, cell := range joint.Cells {
			told[cell.Target-1] += float64(cell.Count) * joint.Surprise(cell)
		}
		class = int16(slices.Index(told, slices.Max(told)))
	}
	g := gridOf(a.labels, b.labels, len(a.codes), func(row int) (int, int, float64) {
		if targets.codes[row] == class {
			return int(a.codes[row]), int(b.codes[row]), 1
		}
		return int(a.codes[row]), int(b.codes[row]), 0
	}, true)
	g.Measure, g.Unit = "share of "+target.Name+" = "+targets.labels[class], "share"
	return g
}

// with gives a code for each pair of parts.
func (s shown) with(other shown) []int16 {
	both := make([]int16, len(s.codes))
	for row, code := range s.codes {
		both[row] = code*int16(len(other.labels)) + other.codes[row]
	}
	return both
}
