package information

import (
	"math"
	"math/bits"
)

// kdTree is a k-d tree of points in two dimensions (Bentley 1975). It finds nearest neighbours in the maximum norm,
// max(|Δx|, |Δy|).
//
// The tree is complete, and is stored like a binary heap: the root is node 1, node i has the children 2i and 2i+1,
// and its sibling is i^1.
type kdTree struct {
	// points is ordered so that those of any node are consecutive.
	points []point
	nodes  []node
	// firstLeaf is the number of the first leaf, which is also the number of leaves.
	firstLeaf int
}

type point struct {
	x, y float64
	row  int32
}

// node is the points from first up to end, with their bounding box.
type node struct {
	minX, maxX, minY, maxY float64
	first, end             int
}

const (
	root = 1
	// maxLeafPoints is a judgement that changes no result: larger leaves mean fewer nodes to visit, and more
	// distances to measure in each.
	maxLeafPoints = 16
)

// rankPair is a point while the tree is built: its rank in x in the high 32 bits, and its rank in y in the low.
type rankPair uint64

// The shifts that bring each rank of a rankPair to the bottom.
const (
	xRankShift = 32
	yRankShift = 0
)

func (p rankPair) xRank() uint32 { return uint32(p >> xRankShift) }
func (p rankPair) yRank() uint32 { return uint32(p >> yRankShift) }

// newKDTree builds the tree of two marginals of the same rows, of which there is at least one.
// Each node is split at the median of its wider side.
func newKDTree(x, y *marginal) *kdTree {
	n := len(x.rows)
	leaves := 1
	for leaves*maxLeafPoints < n {
		leaves *= 2
	}
	nodes := make([]node, 2*leaves)
	nodes[root].end = n

	// The points of every node are kept in both orders, so its box and its medians can be read without a search.
	allByX, allByY := rankPairs(x, y)
	scratch := make([]rankPair, n+1)
	for i := root; i < len(nodes); i++ {
		parent := &nodes[i]
		byX := allByX[parent.first:parent.end]
		byY := allByY[parent.first:parent.end]
		parent.minX = x.values[byX[0].xRank()]
		parent.maxX = x.values[byX[len(byX)-1].xRank()]
		parent.minY = y.values[byY[0].yRank()]
		parent.maxY = y.values[byY[len(byY)-1].yRank()]
		if i >= leaves {
			continue
		}
		half := len(byX) / 2
		if parent.maxX-parent.minX >= parent.maxY-parent.minY {
			partition(byY, scratch, xRankShift, byX[half].xRank())
		} else {
			partition(byX, scratch, yRankShift, byY[half].yRank())
		}
		middle := parent.first + half
		nodes[2*i] = node{first: parent.first, end: middle}
		nodes[2*i+1] = node{first: middle, end: parent.end}
	}

	points := make([]point, len(allByX))
	for i, pair := range allByX {
		points[i] = point{x: x.values[pair.xRank()], y: y.values[pair.yRank()], row: x.rows[pair.xRank()]}
	}
	return &kdTree{points: points, nodes: nodes, firstLeaf: leaves}
}

// rankPairs lists the points in order of x, and in order of y.
func rankPairs(x, y *marginal) (byX, byY []rankPair) {
	n := len(x.rows)
	yRankOfRow := make([]uint32, n)
	for rank, row := range y.rows {
		yRankOfRow[row] = uint32(rank)
	}
	byX = make([]rankPair, n)
	byY = make([]rankPair, n)
	for xRank, row := range x.rows {
		yRank := yRankOfRow[row]
		pair := rankPair(xRank)<<xRankShift | rankPair(yRank)<<yRankShift
		byX[xRank] = pair
		byY[yRank] = pair
	}
	return byX, byY
}

// partition moves to the front, stably, the pairs whose rank at the given shift is below the median.
// scratch must be at least as long as pairs.
func partition(pairs, scratch []rankPair, shift uint, median uint32) {
	below, others := 0, 0
	for _, pair := range pairs {
		// To avoid a branch, the pair is written to both sides, and only the right side advances.
		rank := uint32(pair >> (shift & 63))
		isBelow := int((uint64(rank) - uint64(median)) >> 63)
		pairs[below] = pair
		scratch[others] = pair
		below += isBelow
		others += 1 - isBelow
	}
	copy(pairs[below:], scratch[:others])
}

// neighbourDistances gives, by row, the distance from each point to its third nearest other.
func (t *kdTree) neighbourDistances() []float64 {
	distances := make([]float64, len(t.points))
	for leaf := t.firstLeaf; leaf < len(t.nodes); leaf++ {
		for _, p := range t.points[t.nodes[leaf].first:t.nodes[leaf].end] {
			distances[p.row] = t.thirdNearestDistance(p.x, p.y, leaf)
		}
	}
	return distances
}

// thirdNearestDistance is the distance from the tree's point (x, y), which is in the given leaf, to the third
// nearest other point. The search starts at that leaf and works outwards, skipping any node that is too far away.
//
// It is written for Neighbours = 3, so that the least distances stay in registers.
func (t *kdTree) thirdNearestDistance(x, y float64, leaf int) float64 {
	// The stack holds at most one node of each level and one more, and a tree has fewer than 32 levels.
	// Masking an index spares its bounds check.
	const stackMask = 63
	var stack [stackMask + 1]int
	size := 0

	// The leaf, its sibling and the siblings of its ancestors cover every point. The nearest are pushed last.
	depth := bits.Len(uint(leaf)) - 1
	for up := depth - 1; up >= 0; up-- {
		ancestor := leaf >> up
		stack[size&stackMask] = ancestor ^ 1
		size++
	}
	stack[size&stackMask] = leaf
	size++

	// The four least distances so far, as distanceBits. The point finds itself, at distance 0.
	infinity := math.Float64bits(math.Inf(1))
	self, first, second, third := infinity, infinity, infinity, infinity
	nodes := t.nodes
	for size > 0 {
		size--
		i := stack[size&stackMask]
		box := &nodes[i]

		radius := math.Float64frombits(third)
		tooFarInX := indicator(box.minX-x >= radius) | indicator(x-box.maxX >= radius)
		tooFarInY := indicator(box.minY-y >= radius) | indicator(y-box.maxY >= radius)
		if tooFarInX|tooFarInY != 0 {
			continue
		}

		if i < t.firstLeaf {
			// The child that is likely to be nearer is searched first.
			lower := &nodes[2*i]
			pastLower := indicator(x > lower.maxX) | indicator(y > lower.maxY)
			nearer := 2*i + pastLower
			stack[size&stackMask] = nearer ^ 1
			stack[(size+1)&stackMask] = nearer
			size += 2
			continue
		}

		points := t.points[box.first:box.end]
		for j := range points {
			distance := max(distanceBits(points[j].x, x), distanceBits(points[j].y, y))
			// This inserts the distance among the four, in order and without a branch.
			third = min(third, max(second, distance))
			second = min(second, max(first, distance))
			first = min(first, max(self, distance))
			self = min(self, distance)
		}
	}
	return math.Float64frombits(third)
}
