package information

import (
	"math"
	"math/bits"
)

// plane is a k-d tree of points, for finding each one's nearest by the larger of its two gaps.
// Node i has the children 2i and 2i+1; all leaves are on one level.
type plane struct {
	points []point
	boxes  []box
	leaves int
}

type point struct {
	x, y float64
	row  int32
}

// box bounds the points from first up to end.
type box struct {
	left, right, bottom, top float64
	first, end               int
}

const leafPoints = 16

func newPlane(across, up *line) *plane {
	n := len(across.rows)
	p := &plane{leaves: 1, points: make([]point, n)}
	for p.leaves*leafPoints < n {
		p.leaves *= 2
	}
	// A point is its place on one line above its place on the other. Each box holds its points in the order of both.
	places, orders, spare := make([]uint64, n), [2][]uint64{make([]uint64, n), make([]uint64, n)}, make([]uint64, n+1)
	for place, row := range up.rows {
		places[row] = uint64(place)
	}
	for place, row := range across.rows {
		orders[0][place] = uint64(place)<<32 | places[row]
		orders[1][places[row]] = orders[0][place]
	}
	p.boxes = make([]box, 2*p.leaves)
	p.boxes[1].end = n
	for node := 1; node < len(p.boxes); node++ {
		b := &p.boxes[node]
		byX, byY := orders[0][b.first:b.end], orders[1][b.first:b.end]
		b.left, b.right = across.values[byX[0]>>32], across.values[byX[len(byX)-1]>>32]
		b.bottom, b.top = up.values[uint32(byY[0])], up.values[uint32(byY[len(byY)-1])]
		if node >= p.leaves {
			continue
		}
		half := len(byX) / 2
		if b.right-b.left >= b.top-b.bottom {
			divide(byY, spare, 32, uint32(byX[half]>>32))
		} else {
			divide(byX, spare, 0, uint32(byY[half]))
		}
		p.boxes[2*node], p.boxes[2*node+1] = box{first: b.first, end: b.first + half}, box{first: b.first + half, end: b.end}
	}
	for i, both := range orders[0] {
		p.points[i] = point{across.values[both>>32], up.values[uint32(both)], across.rows[both>>32]}
	}
	return p
}

// divide moves the points whose place is below a bar to the front, in order and without a branch.
func divide(points, spare []uint64, shift uint, bar uint32) {
	low, high := 0, 0
	for _, both := range points {
		below := int((uint64(uint32(both>>(shift&63))) - uint64(bar)) >> 63)
		points[low], spare[high] = both, both
		low, high = low+below, high+1-below
	}
	copy(points[low:], spare[:high])
}

// radii gives, by row, the distance to the third nearest other point.
func (p *plane) radii() []float64 {
	radii := make([]float64, len(p.points))
	for leaf := p.leaves; leaf < len(p.boxes); leaf++ {
		for _, q := range p.points[p.boxes[leaf].first:p.boxes[leaf].end] {
			radii[q.row] = p.radius(q.x, q.y, leaf)
		}
	}
	return radii
}

// radius searches a point's own leaf, and then the other half of each box around it.
func (p *plane) radius(x, y float64, leaf int) float64 {
	var pending [64]int
	waiting := 0
	for shift := bits.Len(uint(leaf)) - 2; shift >= 0; shift-- {
		pending[waiting&63] = leaf>>shift ^ 1
		waiting++
	}
	pending[waiting&63] = leaf
	// The four least distances so far, the first being to the point itself.
	far := gap(0, math.Inf(1))
	d0, d1, d2, d3 := far, far, far, far
	for waiting++; waiting > 0; {
		waiting--
		node := pending[waiting&63]
		b := &p.boxes[node]
		if reach := math.Float64frombits(d3); one(b.left-x >= reach)|one(x-b.right >= reach)|one(b.bottom-y >= reach)|one(y-b.top >= reach) != 0 {
			continue
		}
		if node < p.leaves {
			low := &p.boxes[2*node]
			nearer := 2*node + (one(x > low.right) | one(y > low.top))
			pending[waiting&63], pending[(waiting+1)&63] = nearer^1, nearer
			waiting += 2
			continue
		}
		for i := range p.points[b.first:b.end] {
			q := &p.points[b.first+i]
			d := max(gap(q.x, x), gap(q.y, y))
			d0, d1, d2, d3 = min(d0, d), min(d1, max(d0, d)), min(d2, max(d1, d)), min(d3, max(d2, d))
		}
	}
	return math.Float64frombits(d3)
}
