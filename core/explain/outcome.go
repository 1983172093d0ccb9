package explain

import (
	"math"
	"slices"

	"importances/core/chance"
	"importances/core/internal/order"
	"importances/core/problem"
	"importances/core/table"
)

// Outcome is a problem's target on the rows that count as evidence, ready to be compared between sets of rows.
type Outcome struct {
	problem  *problem.Problem
	evidence *problem.Evidence
	target   *table.Column
	// usual is the mean of a number, the rate of the later of two classes, or that of the commonest of more.
	usual series
	// classes holds the target's classes, or a few bins of it.
	classes partition
	// groups lists the rows of each group. It is nil if the target does not vary within groups.
	groups [][]int32
}

// series is a number for each row, whose means are compared.
type series struct {
	Measure
	// values holds the numbers less Overall, over scale. So their squares neither overflow nor cancel.
	values   []float64
	scale    float64
	variance float64
	// isAmount is set for numbers of which none is negative, so that a ratio of means makes sense.
	isAmount bool
}

// When another measure is taken than the usual one, and when groups are allowed for. These are judgements.
const (
	// The rate of a bin replaces a number's mean only where the means are alike and the rates are not, as where only
	// the spread changes. Rates differ if they lie sureDeviations into chi-squared's tail.
	sureDeviations = 4
	// Classes that are written as numbers are a scale, with a mean, from leastScaleSteps of them. Fewer may be codes.
	leastScaleSteps = 5
	// With mostlyBetween of its variance between groups, too little of a column is left to compare within them.
	mostlyBetween = 0.9
	// With allBetween, the target is a trait of each group.
	allBetween = 1 - 1e-6
	// Backfitting ends when no mean moves by more than settled standard deviations, or after maxFittingCycles.
	settled          = 1e-6
	maxFittingCycles = 60
	// maxLabelsCompared bounds the labels of a column, or of the target, that are told apart.
	maxLabelsCompared = 255
)

// NewOutcome prepares a problem's target.
func NewOutcome(p *problem.Problem, evidence *problem.Evidence) *Outcome {
	o := &Outcome{problem: p, evidence: evidence, target: evidence.Column(&p.Target.Column)}
	if o.target.Kind == table.Categorical {
		o.classes = partitionOf(o.target, maxLabelsCompared)
	} else {
		o.classes = o.partition(Viewed{Column: &p.Target.Column}, targetBins, 0)
	}
	numbers := p.Target.Column.Numbers
	switch {
	case len(p.Target.Column.Levels) == 2:
		o.usual = o.rateOfLevel(positiveCode(p))
	case o.target.Kind != table.Categorical, numbers != nil && len(o.target.Levels) >= leastScaleSteps:
		o.usual = newSeries(Measure{Unit: "target"}, evidence.Column(&table.Column{Numbers: numbers, Kind: table.Numeric}).Numbers)
	default:
		o.usual = o.rateOfLevel(commonestCodes(&p.Target.Column, 1)[0])
	}
	summary := evidence.Dependence.Group
	if groups := evidence.Structure.Groups; groups != nil && summary.Matters() && summary.Between < allBetween {
		o.groups = groups.RowsByPart()
	}
	return o
}

// positiveCode is that of the later of two classes, or of the larger if they are numbers.
func positiveCode(p *problem.Problem) int32 {
	numbers := p.Target.Variable.Numbers
	return p.Target.Column.Codes[slices.Index(numbers, slices.Max(numbers))]
}

// rateOfLevel takes a code of the whole target. If none of its rows count, another class stands in.
func (o *Outcome) rateOfLevel(code int32) series {
	label := o.problem.Target.Column.Levels[code]
	row := slices.Index(o.target.Codes, int32(slices.Index(o.target.Levels, label)))
	return o.rateOf(int(o.classes.codes[max(row, 0)]))
}

func (o *Outcome) rateOf(class int) series {
	inClass := make([]float64, len(o.classes.codes))
	for row, code := range o.classes.codes {
		if int(code) == class {
			inClass[row] = 1
		}
	}
	return newSeries(Measure{Unit: "share", Class: o.classes.labels[class]}, inClass)
}

func newSeries(measure Measure, numbers []float64) series {
	span := table.SpanOf(numbers)
	s := series{Measure: measure, values: make([]float64, len(numbers)), isAmount: span.Low >= 0}
	s.scale = max(-span.Low, span.High, leastWidth)
	rows, mean := float64(len(numbers)), 0.0
	for _, number := range numbers {
		mean += number / s.scale
	}
	mean /= rows
	for row, number := range numbers {
		s.values[row] = number/s.scale - mean
		s.variance += s.values[row] * s.values[row] / rows
	}
	s.Overall = s.inUnits(mean)
	return s
}

// inUnits undoes the scaling. It rounds, so that the order of the rows cannot show.
func (s *series) inUnits(scaled float64) float64 {
	return min(max(problem.Round12(scaled)*s.scale, -math.MaxFloat64), math.MaxFloat64) + 0
}

// How a column is cut for comparing.
const (
	// edgeSlack is the share of a bin's rows by which an edge may move to reach a round number.
	edgeSlack = 0.25
	// Edges are placed on a sample of rowsPerEdge rows for each bin squared, which spares sorting a long column.
	rowsPerEdge = 64
)

// partition cuts a column, on the rows that count, into about so many round bins or so many labels.
func (o *Outcome) partition(viewed Viewed, bins, labels int) partition {
	column, view := o.evidence.Column(viewed.Column), viewed.View
	if column.Kind == table.Categorical {
		// Of many labels, those with too few rows to say anything about are joined.
		common := 0
		for _, rows := range column.Counts() {
			if rows >= leastOwnSpread {
				common++
			}
		}
		labels = min(labels, max(common, smallChartLevels))
	}
	if column.Kind == table.Categorical || view.Kind != "" {
		return partitionInView(column, view, bins, labels, edgeSlack)
	}
	shuffled := o.evidence.Shuffled
	sample := new(viewed.Column.Take(shuffled[:min(len(shuffled), rowsPerEdge*bins*bins)]))
	if sample.Distinct(2) < 2 {
		sample = column
	}
	sorted := order.Sort(sample.Numbers)
	return partitionAtEdges(column, edgesAt(sample, sorted, sorted.QuantileCuts(bins), edgeSlack)).withMissing()
}

// seriesFor picks what to compare between some parts: the usual measure, or the rate of the class that differs most.
func (o *Outcome) seriesFor(parts partition) series {
	classes := len(o.classes.labels)
	if classes <= 2 {
		return o.usual
	}
	rows := float64(len(parts.codes))
	counts := make([]float64, len(parts.labels)*classes)
	sizes, sums, classSizes := make([]float64, len(parts.labels)), make([]float64, len(parts.labels)), make([]float64, classes)
	for row, part := range parts.codes {
		class := int(o.classes.codes[row])
		counts[int(part)*classes+class]++
		classSizes[class]++
		sizes[part]++
		sums[part] += o.usual.values[row]
	}
	// Each measure is judged by its sum of squares between the parts over its variance, which is chi-squared by chance.
	usual, best, bestClass := 0.0, 0.0, 0
	for part, size := range sizes {
		usual += sums[part] * sums[part] / max(size, 1) / o.usual.variance
	}
	for class, classSize := range classSizes {
		rate, told := classSize/rows, 0.0
		for part, size := range sizes {
			surplus := counts[part*classes+class] - size*rate
			told += surplus * surplus / max(size, 1) / (rate * (1 - rate))
		}
		if told = problem.Round12(told / rows); told > best {
			best, bestClass = told, class
		}
	}
	sure := chance.ChiSquaredQuantile(max(len(sizes)-1, 1), sureDeviations)
	meansDiffer := usual > chance.ChiSquaredQuantile(max(len(sizes)-1, 1), chance.Z95)
	if o.usual.Unit == "target" && (meansDiffer || best*rows <= sure) {
		return o.usual
	}
	return o.rateOf(bestClass)
}

// shareBetweenGroups is the part of the variance of the parts' indicators that lies between the groups.
func (o *Outcome) shareBetweenGroups(parts partition) float64 {
	inGroup, inAll := make([]float64, len(parts.labels)), make([]float64, len(parts.labels))
	rows := float64(len(parts.codes))
	var byGroup, overall float64
	for _, group := range o.groups {
		for _, row := range group {
			// Counting one more row adds 2n + 1 to the square of a count n.
			part := parts.codes[row]
			byGroup += (2*inGroup[part] + 1) / float64(len(group))
			overall += (2*inAll[part] + 1) / rows
			inGroup[part]++
			inAll[part]++
		}
		for _, row := range group {
			inGroup[parts.codes[row]] = 0
		}
	}
	return (byGroup - overall) / (rows - overall)
}

// withoutGroupEffects takes each group's own level off a series. It fits the groups and the parts together, by
// backfitting, and so gives the differences of a fixed-effects regression.
func (o *Outcome) withoutGroupEffects(s *series, parts partition) []float64 {
	adjusted := make([]float64, len(s.values))
	means := make([]float64, len(parts.labels))
	for range maxFittingCycles {
		sums, sizes := make([]float64, len(means)), make([]float64, len(means))
		for _, group := range o.groups {
			level := 0.0
			for _, row := range group {
				level += s.values[row] - means[parts.codes[row]]
			}
			level /= float64(len(group))
			for _, row := range group {
				adjusted[row] = s.values[row] - level
				sums[parts.codes[row]] += adjusted[row]
				sizes[parts.codes[row]]++
			}
		}
		moved := 0.0
		for part := range means {
			mean := sums[part] / max(sizes[part], 1)
			moved = max(moved, math.Abs(mean-means[part]))
			means[part] = mean
		}
		if moved <= settled*math.Sqrt(s.variance) {
			break
		}
	}
	return adjusted
}
