package information

import (
	"math"

	"importances/core/internal/order"
)

// Kraskov estimates I(x; y), in nats, for two columns of numbers of equal length. It is the first estimator of
// Kraskov, Stögbauer and Grassberger (2004), known as KSG:
//
//	I = ψ(N) + ψ(k) - mean of [ψ(n_x + 1) + ψ(n_y + 1)]
//
// Here ψ is the digamma function and k is Neighbours. A row's radius is its distance to the k-th nearest other row,
// in the maximum norm of the standardised columns. n_x and n_y count the other rows that are nearer than that in
// x alone, and in y alone.
//
// Rows with a NaN are left out. It returns ErrTooFew unless more than k rows remain and both columns vary among
// them. It takes N log N time.
func Kraskov(x, y []float64) (Estimate, error) {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)

	w.keepCompletePairs(x, y)
	n := len(w.x)
	if n <= Neighbours {
		return Estimate{}, ErrTooFew
	}
	// Each column takes its own half of the seeds, so that the two jitters are independent.
	xVaries := w.xMarginal.set(w.x, w.seeds, lowHalf)
	yVaries := w.yMarginal.set(w.y, w.seeds, highHalf)
	if !xVaries || !yVaries {
		return Estimate{}, ErrTooFew
	}

	radiusOfRow := newKDTree(&w.xMarginal, &w.yMarginal).neighbourDistances()
	radii := order.Resize(w.radii, n)
	w.radii = radii
	sum := 0.0
	for _, m := range []*marginal{&w.xMarginal, &w.yMarginal} {
		for rank, row := range m.rows[:len(radii)] {
			radii[rank] = radiusOfRow[row]
		}
		sum += m.sumDigammaOfCounts(radii)
	}
	nats := digamma(n) + digamma(Neighbours) - sum/float64(n)
	return Estimate{Nats: max(0, nats), Tied: w.xMarginal.tied || w.yMarginal.tied}, nil
}

// keepCompletePairs copies the rows that have both values to w.x and w.y, and gives each a seed from its content.
func (w *workspace) keepCompletePairs(x, y []float64) {
	keptX := order.Resize(w.x, len(x))
	keptY := order.Resize(w.y, len(x))
	seeds := order.Resize(w.seeds, len(x))
	hashX, hashY := positionHasher(x), positionHasher(y)
	n := 0
	for row, a := range x {
		b := y[row]
		if math.IsNaN(a) || math.IsNaN(b) {
			continue
		}
		keptX[n] = a
		keptY[n] = b
		// The factor gives (a, b) and (b, a) different seeds.
		seeds[n] = order.Mix(hashX(a) + 3*hashY(b))
		n++
	}
	w.x, w.y, w.seeds = keptX[:n], keptY[:n], seeds[:n]
	w.copies.MakeDistinct(w.seeds)
}
