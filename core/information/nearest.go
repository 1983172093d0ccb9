package information

import (
	"errors"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mathext"

	"importances/core/internal/order"
	"importances/core/table"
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

// Kraskov estimates I(x; y) for two columns of numbers of equal length, in N log N time (Kraskov, Stögbauer and
// Grassberger 2004, their first estimator). Rows with a NaN are left out.
//
//	I = ψ(N) + ψ(k) - mean of [ψ(n_x + 1) + ψ(n_y + 1)]
//
// where n_x and n_y count the rows that are nearer in x, and in y, than the k-th nearest is in both.
func Kraskov(x, y []float64) (Estimate, error) {
	rows := make([]int32, 0, len(x))
	for row, v := range x {
		if !math.IsNaN(v) && !math.IsNaN(y[row]) {
			rows = append(rows, int32(row))
		}
	}
	x, y = table.Gather(x, rows), table.Gather(y, rows)
	keys := make([]uint64, len(x))
	for row := range keys {
		keys[row] = order.Mix(order.HashNumber(x[row]) + 3*order.HashNumber(y[row]))
	}
	order.Separate(keys)
	across, up := newLine(x, keys, 0), newLine(y, keys, 32)
	if across == nil || up == nil || len(x) <= Neighbours {
		return Estimate{}, ErrTooFew
	}
	radii, sum := newPlane(across, up).radii(), 0.0
	for _, l := range []*line{across, up} {
		for place, row := range l.rows {
			sum += digamma(l.within(place, radii[row]))
		}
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
	x, codes, sizes, keys := shared(x, codes)
	l := newLine(x, keys, 0)
	if l == nil {
		return Estimate{}, ErrTooFew
	}
	// Each category's places on the line, in order, end to end.
	starts, places := make([]int32, len(sizes)+1), make([]int32, len(x))
	for code := range len(sizes) - 1 {
		starts[code+2] = starts[code+1] + sizes[code]
	}
	for place, row := range l.rows {
		places[starts[codes[row]+1]] = int32(place)
		starts[codes[row]+1]++
	}
	sum, own := 0.0, make([]float64, 0, int(slices.Max(sizes))+2*Neighbours)
	far := [Neighbours]float64{math.Inf(1), math.Inf(1), math.Inf(1)}
	for code, size := range sizes {
		if size == 0 {
			continue
		}
		own = append(own[:0], far[:]...)
		for _, place := range places[starts[code]:starts[code+1]] {
			own = append(own, l.values[place])
		}
		own = append(own, far[:]...)
		k := min(Neighbours, int(size)-1)
		sum += float64(size) * (digamma(k) - digamma(int(size)))
		for i, place := range places[starts[code]:starts[code+1]] {
			sum -= digamma(l.within(int(place), kthGap((*[2*Neighbours + 1]float64)(own[i:]), k)))
		}
	}
	return Estimate{Nats: max(0, digamma(len(x))+sum/float64(len(x))), Tied: l.tied}, nil
}

// shared keeps the complete rows whose category has another, and gives each a key for parting ties.
func shared(x []float64, codes []int32) (values []float64, kept, sizes []int32, keys []uint64) {
	var contents []uint64
	keys = make([]uint64, len(x))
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
	values, kept, n := make([]float64, len(x)), make([]int32, len(x)), 0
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
	order.Separate(keys)
	return values, kept, sizes, keys
}

// kthGap is the distance from the middle of some values in order to the k-th nearest of the others.
func kthGap(around *[2*Neighbours + 1]float64, k int) float64 {
	v, below := around[Neighbours], 0 // how many of the k nearest lie below
	for i := 1; i <= k; i++ {
		below += one(math.Abs(v-around[Neighbours-i]) < around[Neighbours+k+1-i]-v)
	}
	gaps := [2]float64{v - around[Neighbours-below], around[Neighbours+k-below] - v}
	return gaps[one(gaps[1] > gaps[0])&1]
}

// one is 1 for true. It compiles without a branch, which here would be a coin toss.
func one(condition bool) int {
	n := 0
	if condition {
		n = 1
	}
	return n
}

// greater is max without its care for NaN, which costs a call in WebAssembly.
func greater(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

// line is a column in order, in standard deviations, with its ties parted.
type line struct {
	rows   []int32
	values []float64
	tied   bool
}

var sorters = sync.Pool{New: func() any { return new(order.Sorted) }}

// newLine takes 32 bits of each key, from shift up. It returns nil if the values do not vary.
func newLine(x []float64, keys []uint64, shift uint) *line {
	span := table.SpanOf(x)
	low, width := span.Low/2, span.High/2-span.Low/2
	if !(width > 0) {
		return nil
	}
	// Summed in whole numbers, so that the order of the rows cannot change a bit.
	parted, n := make([]float64, len(x)), float64(len(x))
	var sum, squares uint64
	for row, v := range x {
		parted[row] = (v/2 - low) / width
		sum += uint64(int64(parted[row] * 0x1p32))
	}
	mean := float64(sum) / n * 0x1p-32
	unit := math.Exp2(math.Floor(62 - math.Log2(n)))
	for _, v := range parted {
		squares += uint64(int64((v - mean) * (v - mean) * unit))
	}
	scale := 1 / math.Sqrt(float64(squares)/unit/n)
	for row, v := range parted {
		parted[row] = (v-mean)*scale + float64(int32(keys[row]>>shift))*(1e-10*0x1p-31)
	}
	sorted := sorters.Get().(*order.Sorted)
	defer sorters.Put(sorted)
	l := &line{rows: slices.Clone(sorted.Sort(parted).Rows)}
	l.values = table.Gather(parted, l.rows)
	for place := 1; place < len(x) && !l.tied; place++ {
		l.tied = x[l.rows[place]] == x[l.rows[place-1]]
	}
	return l
}

// within counts the values nearer than radius to the one at a place, itself included.
func (l *line) within(place int, radius float64) int {
	values, v := l.values, l.values[place]
	if place >= 8 && place+8 < len(values) {
		if w := (*[17]float64)(values[place-8:]); v-w[0] >= radius && w[16]-v >= radius { // few, so count them all
			n := 1
			for i := 1; i < 8; i++ {
				n += one(v-w[i] < radius) + one(w[i+8]-v < radius)
			}
			return n
		}
	}
	below, above := 0, 0
	// Gallop outward, and then halve back.
	step := 1
	for ; step <= place-below && v-values[place-below-step] < radius; step *= 2 {
		below += step
	}
	for step /= 2; step > 0; step /= 2 {
		if step <= place-below && v-values[place-below-step] < radius {
			below += step
		}
	}
	for step = 1; place+above+step < len(values) && values[place+above+step]-v < radius; step *= 2 {
		above += step
	}
	for step /= 2; step > 0; step /= 2 {
		if place+above+step < len(values) && values[place+above+step]-v < radius {
			above += step
		}
	}
	return below + 1 + above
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
