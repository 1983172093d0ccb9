package count

import "math"

const (
	// lookupSize is the number of counts whose x ln x is looked up. It is a judgement: the table takes 32 kB,
	// about a processor's first-level cache, and few cells of a contingency table hold more.
	lookupSize = 4096
	// lookupMask is applied to an index into the table, so that the compiler needs no bounds check.
	lookupMask = lookupSize - 1
)

// xLogXLookup holds x ln x at index x.
var xLogXLookup = func() (values [lookupSize]float64) {
	for x := 2; x < len(values); x++ {
		values[x] = float64(x) * math.Log(float64(x))
	}
	return values
}()

// XLogX is x ln x for a count x, and 0 for 0.
func XLogX(x int32) float64 {
	if uint32(x) < lookupSize {
		return xLogXLookup[x]
	}
	return float64(x) * math.Log(float64(x))
}

// LogLikelihood is the maximised multinomial log-likelihood of y given f, in nats, for a table of the given width:
//
//	Σ_f Σ_y n(f,y) ln(n(f,y) / n(f))  =  -N·H(y|f)
//
// It is 0 if f settles y, and negative otherwise.
func LogLikelihood(counts []int32, width int) float64 {
	// Rows are taken a block at a time, so that their terms need no memory from the heap.
	const blockRows = 64
	var block [blockRows]float64
	sum := 0.0
	for len(counts) >= width {
		byRow := block[:min(blockRows, len(counts)/width)]
		AddRowLogLikelihoods(byRow, counts, width)
		for i, term := range byRow {
			sum += term
			byRow[i] = 0
		}
		counts = counts[len(byRow)*width:]
	}
	return sum
}

// AddRowLogLikelihoods adds to byRow[i] the log-likelihood of row i of a table of the given width.
// With t the row's total, that is
//
//	Σ n ln(n / t)  =  Σ n ln n - t ln t
//
// The table must have at least len(byRow) rows, and no negative count.
func AddRowLogLikelihoods(byRow []float64, counts []int32, width int) {
	if width == 2 {
		addBinaryLogLikelihoods(byRow, counts)
		return
	}
	for i := range byRow {
		row := counts[:width]
		counts = counts[width:]

		// The terms are looked up before the total shows whether all were in range, which saves a pass.
		sum := 0.0
		total := int32(0)
		for _, n := range row {
			sum += xLogXLookup[n&lookupMask]
			total += n
		}
		if uint32(total) < lookupSize {
			byRow[i] += sum - xLogXLookup[total]
		} else {
			byRow[i] += largeRowLogLikelihood(row, total)
		}
	}
}

// addBinaryLogLikelihoods is AddRowLogLikelihoods for a target of two classes, the commonest kind,
// without the inner loop.
func addBinaryLogLikelihoods(byRow []float64, counts []int32) {
	for i := range byRow {
		row := (*[2]int32)(counts)
		counts = counts[2:]

		total := row[0] + row[1]
		if uint32(total) < lookupSize {
			byRow[i] += xLogXLookup[row[0]&lookupMask] + xLogXLookup[row[1]&lookupMask] - xLogXLookup[total]
		} else {
			byRow[i] += largeRowLogLikelihood(row[:], total)
		}
	}
}

// largeRowLogLikelihood is the log-likelihood of a row whose counts may be too large to look up.
func largeRowLogLikelihood(row []int32, total int32) float64 {
	sum := -XLogX(total)
	for _, n := range row {
		sum += XLogX(n)
	}
	return sum
}
