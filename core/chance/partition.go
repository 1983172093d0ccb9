package chance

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
	for part, size := range p.Sizes() {
		parts[part] = memory[:0:size]
		memory = memory[size:]
	}
	for row, part := range p.Of {
		parts[part] = append(parts[part], int32(row))
	}
	return parts
}

// TakeOffMeans subtracts from each value the mean of its part.
func (p *Partition) TakeOffMeans(values []float64) {
	parts := make([]struct{ mean, rows float64 }, p.Count)
	for row, part := range p.Of {
		parts[part].mean += values[row]
		parts[part].rows++
	}
	for i := range parts {
		parts[i].mean /= max(parts[i].rows, 1)
	}
	for row, part := range p.Of {
		values[row] -= parts[part].mean
	}
}

// Clustering says by how many normal deviations a side differs more between the parts than chance would have it.
func (p *Partition) Clustering(side Side) float64 { return p.clustering(standardise(side, nil)) }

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
	standard := standardise(side, nil)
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
	sums := make([]float64, side.dimensions())
	for _, rows := range p.RowsByPart() {
		if len(rows) == 0 {
			continue
		}
		parts++
		for _, row := range rows {
			sums[side.place[row]] += side.value[row]
		}
		for _, row := range rows {
			sum := &sums[side.place[row]]
			squares += *sum * *sum / float64(len(rows))
			*sum = 0 // so that each dimension counts once
		}
	}
	return squares - side.meanSquare*float64(len(p.Of)), parts
}
