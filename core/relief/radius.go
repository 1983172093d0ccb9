package relief

import (
	"math"
	"slices"
)

const (
	// radiusTolerance shrinks the radius by far more than float64 rounds, so that a distance that equals the radius
	// is never within it.
	radiusTolerance = 1e-10
	// doubtFactor is the most that a distance and the radius can together be off, in errors of one distance. The
	// distance and the mean are off by one each and half the deviation by a half, which makes 2.5; the rest is to spare.
	doubtFactor = 2.6
)

// withinRadius lists, in buffer, the positions whose distance from the row at self is below MultiSURF's radius:
// the mean of the distances less half their standard deviation. It overwrites distances[self].
//
// A distance d may be off by absoluteError + relativeError*d. The list is certain if no such errors could change it.
func withinRadius[T float32 | float64](
	buffer []int32, distances []T, self int, absoluteError, relativeError float64,
) (near []int32, certain bool) {
	mean, deviation := momentsOfOthers(distances, self)
	radius := (mean - deviation/2) * (1 - radiusTolerance)
	doubt := doubtFactor * (absoluteError + relativeError*(mean+deviation))

	distances[self] = T(math.Inf(1))
	n := 0
	for position, distance := range distances {
		// Writing every position, and stepping on by 0 or 1, spares a branch that would be unpredictable.
		buffer[n] = int32(position)
		n += oneIfNegative(float64(distance) - (radius + doubt))
	}
	near = buffer[:n]
	inDoubt := func(position int32) bool { return float64(distances[position]) >= radius-doubt }
	return near, !slices.ContainsFunc(near, inDoubt)
}

// momentsOfOthers gives the mean and the population standard deviation of all the distances but distances[self],
// which it overwrites.
//
// It takes one pass, by the shifted-data algorithm: one of the distances is subtracted from all, so that the squares
// do not cancel. Giving self that same distance makes its terms zero.
func momentsOfOthers[T float32 | float64](distances []T, self int) (mean, deviation float64) {
	distances[self] = distances[(self+1)%len(distances)]
	shift := float64(distances[self])
	var sum, squares float64
	for _, distance := range distances {
		shifted := float64(distance) - shift
		sum += shifted
		squares += shifted * shifted
	}
	n := float64(len(distances) - 1)
	variance := max(squares-sum*sum/n, 0) / n
	return shift + sum/n, math.Sqrt(variance)
}

// oneIfNegative is the sign bit of x, which takes no branch.
func oneIfNegative(x float64) int { return int(math.Float64bits(x) >> 63) }
