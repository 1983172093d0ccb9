package information

import (
	"math"

	"importances/core/internal/order"
)

// Ross estimates I(x; c), in nats, for a column of numbers and a column of classes of equal length (Ross 2014):
//
//	I = ψ(N) + mean of [ψ(k) - ψ(N_c) - ψ(m)]
//
// Here ψ is the digamma function, N_c is the size of the row's class, and k is the lesser of Neighbours and N_c - 1.
// A row's radius is its distance to the k-th nearest other row of its class. m counts the rows of any class that
// are nearer than that, the row itself included.
//
// Rows with a NaN, a negative code, or a class to themselves are left out. It returns ErrTooFew unless x varies
// among the rest. It takes N log N time.
func Ross(x []float64, codes []int32) (Estimate, error) {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)

	classSizes := w.keepRowsWithClassmates(x, codes)
	n := len(w.x)
	all := &w.xMarginal
	varies := all.set(w.x, w.seeds, lowHalf)
	if !varies {
		return Estimate{}, ErrTooFew
	}
	w.byClass.set(all, w.codes, classSizes)

	w.radii = order.Resize(w.radii, n)
	sum := 0.0
	for class, size := range classSizes {
		if size == 0 {
			continue
		}
		k := min(Neighbours, size-1)
		sum += float64(size) * (digamma(k) - digamma(size))
		w.byClass.writeRadii(w.radii, class, size, k)
	}
	sum -= all.sumDigammaOfCounts(w.radii)
	nats := digamma(n) + sum/float64(n)
	return Estimate{Nats: max(0, nats), Tied: all.tied}, nil
}

// keepRowsWithClassmates copies to w.x and w.codes the complete rows whose class has another complete row, and gives
// each a seed from its content. It returns the number of rows kept in each class.
func (w *workspace) keepRowsWithClassmates(x []float64, codes []int32) (classSizes []int) {
	seeds := order.Resize(w.seeds, len(x))
	hashOf := positionHasher(x)
	var classHashes []uint64 // the sum of the hashes of each class's values
	for row, class := range codes {
		for int(class) >= len(classSizes) {
			classSizes = append(classSizes, 0)
			classHashes = append(classHashes, 0)
		}
		if class >= 0 && !math.IsNaN(x[row]) {
			hash := hashOf(x[row])
			seeds[row] = hash
			classSizes[class]++
			classHashes[class] += hash
		}
	}

	// Codes depend on the order of the rows, so they must stay out of the seeds. The rank of a class's hash does not.
	classSeeds := make([]uint64, len(classSizes))
	for rank, class := range order.Argsort(classHashes) {
		classSeeds[class] = order.Mix(uint64(rank) + 1)
	}
	for class, size := range classSizes {
		if size == 1 {
			classSizes[class] = 0
		}
	}

	keptX := order.Resize(w.x, len(x))
	keptCodes := order.Resize(w.codes, len(x))
	n := 0
	for row, class := range codes {
		if class < 0 || math.IsNaN(x[row]) {
			continue
		}
		if classSizes[class] > 0 {
			keptX[n] = x[row]
			keptCodes[n] = class
			seeds[n] = order.Mix(seeds[row] + classSeeds[class])
			n++
		}
	}
	w.x, w.codes, w.seeds = keptX[:n], keptCodes[:n], seeds[:n]
	w.copies.MakeDistinct(w.seeds)
	return classSizes
}

// classValues holds the values of a marginal class by class, each class in ascending order.
type classValues struct {
	// values has Neighbours infinities before and after each class, so that a search can run past either end.
	values []float64
	// ranks holds the rank of each of those values in the marginal.
	ranks []int32
	// ends holds the position in values after each class.
	ends []int
}

// set replaces the content of c. The codes give the class of each of the marginal's rows.
func (c *classValues) set(m *marginal, codes []int32, classSizes []int) {
	length := len(m.rows) + Neighbours*(len(classSizes)+1)
	values := order.Resize(c.values, length)
	ranks := order.Resize(c.ranks, length)[:len(values)]

	// next holds the position of each class's next value.
	next := make([]int, len(classSizes))
	padding := values[:Neighbours]
	for i := range padding {
		padding[i] = math.Inf(1)
	}
	start := Neighbours
	for class, size := range classSizes {
		next[class] = start
		copy(values[start+size:], padding)
		start += size + Neighbours
	}

	sorted := m.values[:len(m.rows)]
	for rank, row := range m.rows {
		position := &next[codes[row]]
		values[*position] = sorted[rank]
		ranks[*position] = int32(rank)
		*position++
	}
	c.values, c.ranks, c.ends = values, ranks, next
}

// writeRadii finds the distance from each value of a class to the k-th nearest other, and writes it to radii at the
// value's rank in the marginal. k is at most Neighbours, and less than the class's size.
func (c *classValues) writeRadii(radii []float64, class, size, k int) {
	values, ranks := c.values, c.ranks
	end := c.ends[class]
	for i := end - size; i < end; i++ {
		// A value and its k nearest are consecutive, so each window of k + 1 values around it is tried.
		v := values[i]
		radius := uint64(math.MaxUint64)
		for first := i - k; first <= i; first++ {
			farthest := max(distanceBits(v, values[first]), distanceBits(v, values[first+k]))
			radius = min(radius, farthest)
		}
		radii[ranks[i]] = math.Float64frombits(radius)
	}
}
