package information

import (
	"errors"
	"math"
	"sync"

	"gonum.org/v1/gonum/mathext"

	"importances/core/internal/order"
)

// Neighbours is the number of neighbours from which information is estimated without bins.
const Neighbours = 3

// ErrTooFew is returned if too few rows have both values, or if a number does not vary among them.
var ErrTooFew = errors.New("too few rows have both values, or they do not vary")

// Estimate is mutual information estimated from the distances to nearest neighbours, never below 0.
type Estimate struct {
	Nats float64
	// Tied is set if some values were equal. They are then parted by a tiny amount that depends only on the
	// data, which keeps the estimate sound and repeatable.
	Tied bool
}

// memory is what one estimate leaves to the next.
type memory struct {
	x, y, radii   []float64
	codes, places []int32
	keys          []uint64
	copies        order.Copies
	lines         [2]line
}

var memories = sync.Pool{New: func() any { return new(memory) }}

// Kraskov estimates I(x; y) for two columns of numbers of equal length, in N log N time (Kraskov, Stögbauer and
// Grassberger 2004, their first estimator). Rows with a NaN are left out.
//
//	I = ψ(N) + ψ(k) - mean of [ψ(n_x + 1) + ψ(n_y + 1)]
//
// where n_x and n_y count the rows that are nearer in x, and in y, than the k-th nearest is in both.
func Kraskov(x, y []float64) (Estimate, error) {
	m := memories.Get().(*memory)
	defer memories.Put(m)
	xs, ys, keys, n := order.Resize(m.x, len(x)), order.Resize(m.y, len(x)), order.Resize(m.keys, len(x)), 0
	for row, v := range x {
		if !math.IsNaN(v) && !math.IsNaN(y[row]) {
			xs[n], ys[n], keys[n] = v, y[row], order.Mix(order.HashNumber(v)+3*order.HashNumber(y[row]))
			n++
		}
	}
	m.x, m.y, m.keys = xs, ys, keys
	x, y, keys = xs[:n], ys[:n], keys[:n]
	m.copies.Separate(keys)
	across, up := m.lines[0].lay(x, keys, 0), m.lines[1].lay(y, keys, 32)
	if across == nil || up == nil || len(x) <= Neighbours {
		return Estimate{}, ErrTooFew
	}
	radii, sum := newPlane(across, up).radii(), 0.0
	for _, l := range []*line{across, up} {
		m.radii = order.Resize(m.radii, n)
		for place, row := range l.rows {
			m.radii[place] = radii[row]
		}
		sum += l.sumWithin(m.radii)
	}
	return Estimate{Nats: max(0, digamma(len(x))+digamma(Neighbours)-sum/float64(len(x))), Tied: across.tied || up.tied}, nil
}

// Ross estimates I(x; c) for numbers and categories of equal length, in N log N time (Ross 2014). Rows with a
// NaN, a negative code, or a category of their own are left out.
//
//	I = ψ(N) + mean of [ψ(k) - ψ(N_c) - ψ(m)]
//
// where m counts the rows, itself included, that are nearer than the k-th nearest of the row's category.
func Ross(x []float64, codes []int32) (Estimate, error) {
	m := memories.Get().(*memory)
	defer memories.Put(m)
	x, codes, sizes, keys := m.shared(x, codes)
	l := m.lines[0].lay(x, keys, 0)
	if l == nil {
		return Estimate{}, ErrTooFew
	}
	// Each category's values in order, end to end, with room for infinities around each.
	starts := make([]int, len(sizes)+1)
	starts[0] = Neighbours
	for code, size := range sizes {
		starts[code+1] = starts[code] + int(size) + Neighbours
	}
	m.y, m.places, m.radii = order.Resize(m.y, starts[len(sizes)]), order.Resize(m.places, starts[len(sizes)]), order.Resize(m.radii, len(x))
	own, places, radii := m.y, m.places, m.radii
	for _, start := range starts {
		*(*[Neighbours]float64)(own[start-Neighbours:]) = [Neighbours]float64{math.Inf(1), math.Inf(1), math.Inf(1)}
	}
	for place, row := range l.rows {
		at := &starts[codes[row]]
		own[*at], places[*at] = l.values[place], int32(place)
		*at++
	}
	sum := 0.0
	for code, size := range sizes {
		if size == 0 {
			continue
		}
		k := min(Neighbours, int(size)-1)
		sum += float64(size) * (digamma(k) - digamma(int(size)))
		for at := starts[code] - int(size); at < starts[code]; at++ {
			// The k nearest are some from below and the rest from above.
			v, least := own[at], uint64(math.MaxUint64)
			for below := 0; below <= k; below++ {
				least = min(least, max(gap(v, own[at-below]), gap(v, own[at+k-below])))
			}
			radii[places[at]] = math.Float64frombits(least)
		}
	}
	sum -= l.sumWithin(radii)
	return Estimate{Nats: max(0, digamma(len(x))+sum/float64(len(x))), Tied: l.tied}, nil
}

// shared keeps the complete rows whose category has another, and gives each a key for parting ties.
func (m *memory) shared(x []float64, codes []int32) (values []float64, kept, sizes []int32, keys []uint64) {
	var contents []uint64
	m.x, m.codes, m.keys = order.Resize(m.x, len(x)), order.Resize(m.codes, len(x)), order.Resize(m.keys, len(x))
	keys = m.keys
	for row, code := range codes {
		for int(code) >= len(sizes) {
			sizes, contents = append(sizes, 0), append(contents, 0)
		}
		if code >= 0 && !math.IsNaN(x[row]) {
			keys[row] = order.HashNumber(x[row])
			sizes[code]++
			contents[code] += keys[row]
		}
	}
	// Codes follow the order of the rows, so a category is known by its place among the others' contents.
	for place, code := range order.Keys(contents) {
		contents[code] = order.Mix(uint64(place) + 1)
	}
	values, kept, n := m.x, m.codes, 0
	for row, code := range codes {
		if code >= 0 && sizes[code] > 1 && !math.IsNaN(x[row]) {
			values[n], kept[n], keys[n] = x[row], code, order.Mix(keys[row]+contents[code])
			n++
		}
	}
	values, kept, keys = values[:n], kept[:n], keys[:n]
	for code, size := range sizes {
		if size == 1 {
			sizes[code] = 0
		}
	}
	m.copies.Separate(keys)
	return values, kept, sizes, keys
}

var smallDigammas = func() (values [2048]float64) {
	values[1] = mathext.Digamma(1)
	for n := 2; n < len(values); n++ {
		values[n] = values[n-1] + 1/float64(n-1)
	}
	return values
}()

func digamma(n int) float64 {
	if uint(n) < uint(len(smallDigammas)) {
		return smallDigammas[n]
	}
	return mathext.Digamma(float64(n))
}
