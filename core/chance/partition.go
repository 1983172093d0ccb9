package chance

import "importances/core/internal/order"

// Partition puts each row into one of so many parts.
type Partition struct {
	Of    []int32
	Count int
}

// Sizes counts the rows of each part.
func (p *Partition) Sizes() []int {
	sizes := make([]int, p.Count)
	for _, part := range p.Of {
		sizes[part]++
	}
	return sizes
}

// RowsByPart lists the rows of each part, in their order.
func (p *Partition) RowsByPart() [][]int32 {
	memory := make([]int32, len(p.Of))
	parts := make([][]int32, p.Count)
	next := p.Sizes()
	start := 0
	for part, size := range next {
		parts[part] = memory[start : start+size : start+size]
		next[part] = start
		start += size
	}
	for row, part := range p.Of {
		memory[next[part]] = int32(row)
		next[part]++
	}
	return parts
}

// TakeOffMeans subtracts from each value the mean of its part. It returns the sum of squares that this takes off.
func (p *Partition) TakeOffMeans(values []float64) (squares float64) {
	parts := make([]struct{ mean, rows float64 }, p.Count)
	values = values[:len(p.Of)]
	for row, part := range p.Of {
		parts[part].mean += values[row]
		parts[part].rows++
	}
	for i := range parts {
		if part := &parts[i]; part.rows > 0 {
			part.mean /= part.rows
			squares += part.rows * part.mean * part.mean
		}
	}
	for row, part := range p.Of {
		values[row] -= parts[part].mean
	}
	return squares
}

// Clustering says by how many normal deviations a side differs more between the parts than chance would have it.
func (p *Partition) Clustering(side Side) float64 { return p.clustering(side.scores()) }

// clustering is Pearson's chi-squared test for levels, and its analogue, the analysis of variance, for values.
func (p *Partition) clustering(side *scores) float64 {
	chiSquared, parts := p.betweenSquares(side)
	freedom := side.freedom * float64(parts-1)
	if freedom <= 0 {
		return 0
	}
	return normalDeviate(chiSquared, freedom)
}

// ShareBetween is the part of a side's variance that lies between the parts, beyond what chance would put there
// (Kelley's epsilon squared). For levels it is the mean over their indicators.
func (p *Partition) ShareBetween(side Side) float64 {
	standard := side.scores()
	between, parts := p.betweenSquares(standard)
	rows := float64(len(p.Of))
	if standard.freedom == 0 || parts == len(p.Of) {
		return 0
	}
	within := 1 - between/(rows*standard.freedom)
	return min(1, max(0, 1-within*(rows-1)/(rows-float64(parts))))
}

// betweenSquares is the sum of squares of a side between the parts that have rows, and their number.
func (p *Partition) betweenSquares(side *scores) (squares float64, parts int) {
	// A cell is the rows of one part in one dimension.
	dimensions := side.dimensions()
	sums := make([]float64, min(p.Count*dimensions, len(p.Of)))
	cells := p.cellsOf(side)
	for row, cell := range cells {
		sums[cell] += side.value[row]
	}
	sizes := p.Sizes()
	for row, cell := range cells {
		squares += side.value[row] * sums[cell] / float64(sizes[p.Of[row]])
	}
	for _, size := range sizes {
		parts += min(size, 1)
	}
	return squares - side.meanSquare*float64(len(p.Of)), parts
}

// cellsOf numbers the pairs of a part and a dimension, below the number of such pairs and that of the rows.
func (p *Partition) cellsOf(side *scores) []int32 {
	dimensions := side.dimensions()
	cells := make([]int32, len(p.Of))
	if p.Count*dimensions <= len(p.Of) {
		for row, part := range p.Of {
			cells[row] = part*int32(dimensions) + side.place[row]
		}
		return cells
	}
	used := order.NewKeyIndex(len(p.Of))
	for row, part := range p.Of {
		cells[row] = used.ID(uint64(part)<<32 | uint64(side.place[row]))
	}
	return cells
}
