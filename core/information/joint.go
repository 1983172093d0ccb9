package information

import (
	"math"
	"slices"

	"importances/core/internal/count"
	"importances/core/internal/order"
)

// Code is the type of a column's codes.
type Code = count.Code

// Joint counts the rows with each pair of a feature's value and a target's.
type Joint struct {
	// Cells holds the pairs that occur, in order of feature and then of target.
	Cells []Cell
	// Features and Targets count the rows with each value. Index 0 is missing, so code c is at c+1.
	Features, Targets []int32
	// N counts all rows.
	N int

	// table is the memory of the full table, if there was one.
	table []int32
}

// Cell is the count of one pair. Feature and Target index the Joint's slices of those names.
type Cell struct{ Feature, Target, Count int32 }

// Tabulate counts the pairs in two columns of codes. It panics if their lengths differ.
func Tabulate[F, Y Code](f []F, y []Y) *Joint {
	if len(f) == 0 {
		return Count(f, 0, y, 0)
	}
	return Count(f, int(slices.Max(f))+1, y, int(slices.Max(y))+1)
}

// Count is Tabulate for a caller who knows that the codes are below fLevels and yLevels.
// Its time and memory are linear in the rows, however many levels there are.
func Count[F, Y Code](f []F, fLevels int, y []Y, yLevels int) *Joint {
	return Recount(new(Joint), f, fLevels, y, yLevels)
}

// Recount is Count in the memory of a Joint that is no longer needed.
func Recount[F, Y Code](j *Joint, f []F, fLevels int, y []Y, yLevels int) *Joint {
	if len(f) != len(y) {
		panic("information: columns of unequal length")
	}
	height, width := fLevels+1, yLevels+1
	if height*width > 4*len(f)+1024 {
		return countSparse(j.reset(height, width), f, y)
	}
	j.table = order.Resize(j.table, height*width)
	clear(j.table)
	count.Tally(j.table, f, y, width, width+1)
	return j.fill(j.table, width)
}

// FromCounts makes a Joint from a full table, given row by row with one row for each value of the feature.
func FromCounts(counts []int32, width int) *Joint { return new(Joint).fill(counts, width) }

func (j *Joint) fill(counts []int32, width int) *Joint {
	j.reset(len(counts)/width, width)
	j.Cells = slices.Grow(j.Cells, min(len(counts), 1<<12))
	for feature := range j.Features {
		for target, n := range counts[feature*width:][:width] {
			if n > 0 {
				j.add(Cell{int32(feature), int32(target), n})
			}
		}
	}
	return j
}

func countSparse[F, Y Code](j *Joint, f []F, y []Y) *Joint {
	keys, width := make([]uint64, len(f)), len(j.Targets)
	for i := range keys {
		keys[i] = uint64(int(f[i])+1)*uint64(width) + uint64(int(y[i])+1)
	}
	rows := order.Keys(keys)
	for start, end := 0, 1; start < len(rows); end++ {
		if row := rows[start]; end == len(rows) || keys[rows[end]] != keys[row] {
			j.add(Cell{int32(f[row]) + 1, int32(y[row]) + 1, int32(end - start)})
			start = end
		}
	}
	return j
}

func (j *Joint) reset(height, width int) *Joint {
	j.Cells, j.Features, j.Targets, j.N = j.Cells[:0], order.Resize(j.Features, height), order.Resize(j.Targets, width), 0
	clear(j.Features)
	clear(j.Targets)
	return j
}

func (j *Joint) add(cell Cell) {
	j.Cells = append(j.Cells, cell)
	j.Features[cell.Feature] += cell.Count
	j.Targets[cell.Target] += cell.Count
	j.N += int(cell.Count)
}

// Surprise is ln(p(f,y) / (p(f) p(y))) for a cell: its pointwise mutual information.
func (j *Joint) Surprise(cell Cell) float64 {
	return math.Log(float64(cell.Count) * float64(j.N) / (float64(j.Features[cell.Feature]) * float64(j.Targets[cell.Target])))
}

// MutualInformation is Σ p(f,y) ln(p(f,y) / (p(f) p(y))), from the counts as they are. It equals
// H(y) - H(y|f), and is above 0 even for unrelated columns: the more so, the more values they have.
func (j *Joint) MutualInformation() float64 {
	sum := 0.0
	for _, cell := range j.Cells {
		sum += float64(cell.Count) * j.Surprise(cell)
	}
	return max(sum/float64(max(j.N, 1)), 0)
}

// ConditionalEntropy is H(y|f) = -Σ p(f) Σ p(y|f) ln p(y|f): the uncertainty left once the feature is known.
func (j *Joint) ConditionalEntropy() float64 {
	sum := 0.0
	for _, cell := range j.Cells {
		sum += float64(cell.Count) * math.Log(float64(j.Features[cell.Feature])/float64(cell.Count))
	}
	return sum / float64(max(j.N, 1))
}

// TargetEntropy is H(y).
func (j *Joint) TargetEntropy() float64 { return entropyOf(j.Targets, j.N) }

// FeatureEntropy is H(f).
func (j *Joint) FeatureEntropy() float64 { return entropyOf(j.Features, j.N) }

func entropyOf(counts []int32, n int) float64 {
	sum := 0.0
	for _, count := range counts {
		if count > 0 {
			sum += float64(count) * math.Log(float64(n)/float64(count))
		}
	}
	return sum / float64(max(n, 1))
}

// Divergences gives KL(p(y|f=v) ‖ p(y)) for each value v, indexed like Features: which values carry the
// information. Their mean, weighted by Features, is the mutual information.
func (j *Joint) Divergences() []float64 {
	divergences := make([]float64, len(j.Features))
	for _, cell := range j.Cells {
		divergences[cell.Feature] += float64(cell.Count) / float64(j.Features[cell.Feature]) * j.Surprise(cell)
	}
	for v, divergence := range divergences {
		divergences[v] = max(divergence, 0)
	}
	return divergences
}

// MutualInformation is I(f; y) for two columns of codes of equal length.
func MutualInformation[F, Y Code](f []F, y []Y) float64 { return Tabulate(f, y).MutualInformation() }

// ConditionalEntropy is H(y|f) for two columns of codes of equal length.
func ConditionalEntropy[Y, F Code](y []Y, f []F) float64 { return Tabulate(f, y).ConditionalEntropy() }

// Shape counts the values of the feature and of the target that occur.
func (j *Joint) Shape() (features, targets int) {
	for _, n := range j.Features {
		features += min(int(n), 1)
	}
	for _, n := range j.Targets {
		targets += min(int(n), 1)
	}
	return features, targets
}

// GainRatio is MI / H(f), which holds back features with many values. It is 0 for a constant feature.
func (j *Joint) GainRatio() float64 { return ratio(j.MutualInformation(), j.FeatureEntropy()) }

// SymmetricUncertainty is 2·MI / (H(f) + H(y)), in [0, 1]. It is 0 if both are constant.
func (j *Joint) SymmetricUncertainty() float64 {
	return ratio(2*j.MutualInformation(), j.FeatureEntropy()+j.TargetEntropy())
}

func ratio(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return min(part/whole, 1)
}
