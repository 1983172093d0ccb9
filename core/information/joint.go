package information

import (
	"slices"

	"importances/core/internal/count"
	"importances/core/internal/order"
)

// Code is the type of a column's codes.
type Code = count.Code

// Joint is a contingency table: it counts the rows with each pair of a feature's value and a target's.
type Joint struct {
	// Cells holds the pairs that occur, in order of feature and then of target.
	Cells []Cell
	// Features and Targets are the marginal totals: they count the rows with each value.
	// Index 0 is missing, so code c is at c+1.
	Features, Targets []int32
	// N counts all rows.
	N int

	// dense is the memory of the full table, zeros included, kept for Recount.
	dense []int32
}

// Cell is the count of one pair. Feature and Target index the Joint's Features and Targets.
type Cell struct{ Feature, Target, Count int32 }

// Rows are counted into a full table if it has at most maxCellsPerRow cells for each row, plus alwaysDenseCells.
// Both are judgements that change no result: a larger table is mostly zeros, which take longer to clear and scan
// than the rows take to sort.
const (
	maxCellsPerRow   = 4
	alwaysDenseCells = 1024
)

// maxReservedCells is the most Cells that room is made for in advance, since a large table may be mostly zeros.
const maxReservedCells = 4096

// Tabulate cross-tabulates two columns of codes. It panics if their lengths differ.
func Tabulate[F, Y Code](f []F, y []Y) *Joint {
	if len(f) == 0 {
		return Count(f, 0, y, 0)
	}
	fLevels := int(slices.Max(f)) + 1
	yLevels := int(slices.Max(y)) + 1
	return Count(f, fLevels, y, yLevels)
}

// Count is Tabulate for a caller who knows that the codes are below fLevels and yLevels.
// Its time and memory are linear in the rows and the levels, however many pairs of levels there are.
func Count[F, Y Code](f []F, fLevels int, y []Y, yLevels int) *Joint {
	return Recount(new(Joint), f, fLevels, y, yLevels)
}

// Recount is Count in the memory of j, whose content it replaces. It returns j.
func Recount[F, Y Code](j *Joint, f []F, fLevels int, y []Y, yLevels int) *Joint {
	if len(f) != len(y) {
		panic("information: columns of unequal length")
	}
	height, width := fLevels+1, yLevels+1 // missing takes the first row and the first column
	j.reset(height, width)
	if height*width > maxCellsPerRow*len(f)+alwaysDenseCells {
		countSparse(j, f, y)
		return j
	}
	j.dense = order.Resize(j.dense, height*width)
	clear(j.dense)
	count.CrossTabulate(j.dense, f, y, width, width+1)
	j.addDense(j.dense)
	return j
}

// FromCounts makes a Joint from a full table, given row by row with one row for each value of the feature.
// The width, at least 1, is the number of values of the target. Features and Targets follow the table's own
// rows and columns: no place is added for missing.
func FromCounts(counts []int32, width int) *Joint {
	j := new(Joint)
	j.reset(len(counts)/width, width)
	j.addDense(counts)
	return j
}

// reset makes j an empty table of the given shape.
func (j *Joint) reset(height, width int) {
	j.Cells = j.Cells[:0]
	j.Features = order.Resize(j.Features, height)
	j.Targets = order.Resize(j.Targets, width)
	clear(j.Features)
	clear(j.Targets)
	j.N = 0
}

// add appends a cell, and counts it in the totals.
func (j *Joint) add(cell Cell) {
	j.Cells = append(j.Cells, cell)
	j.Features[cell.Feature] += cell.Count
	j.Targets[cell.Target] += cell.Count
	j.N += int(cell.Count)
}

// addDense fills an empty j from a full table of the same shape.
func (j *Joint) addDense(counts []int32) {
	width := len(j.Targets)
	j.Cells = slices.Grow(j.Cells, min(len(counts), maxReservedCells))
	for feature := range j.Features {
		for target, n := range counts[feature*width:][:width] {
			if n > 0 {
				j.add(Cell{Feature: int32(feature), Target: int32(target), Count: n})
			}
		}
	}
}

// countSparse fills an empty j without a full table. It sorts the rows by cell, and counts each run.
func countSparse[F, Y Code](j *Joint, f []F, y []Y) {
	y = y[:len(f)]
	width := uint64(len(j.Targets))
	cellOf := make([]uint64, len(f))
	for row := range f {
		cellOf[row] = uint64(int(f[row])+1)*width + uint64(int(y[row])+1)
	}
	rows := order.Argsort(cellOf)
	for len(rows) > 0 {
		first := rows[0]
		cell := cellOf[first]
		run := 1
		for run < len(rows) && cellOf[rows[run]] == cell {
			run++
		}
		j.add(Cell{Feature: int32(f[first]) + 1, Target: int32(y[first]) + 1, Count: int32(run)})
		rows = rows[run:]
	}
}

// Shape counts the values of the feature and of the target that occur.
func (j *Joint) Shape() (features, targets int) {
	return countPositive(j.Features), countPositive(j.Targets)
}

func countPositive(counts []int32) int {
	positive := 0
	for _, n := range counts {
		positive += min(int(n), 1)
	}
	return positive
}
