package count_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"importances/core/internal/count"
	"importances/core/internal/kernel"
	"importances/core/internal/reference"
)

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-9*max(1, math.Abs(want)) }

func TestTallyPutsMissingFirst(t *testing.T) {
	counts := make([]int32, 9)
	count.CrossTabulate(counts, []int16{-1, 0, 0, 1, 1}, []int32{1, 0, 0, -1, 1}, 3, 4)
	want := []int32{
		0, 0, 1,
		0, 2, 0,
		1, 0, 1,
	}
	if !slices.Equal(counts, want) {
		t.Errorf("got %v, want %v", counts, want)
	}
}

// The logarithm of 2^k is k ln 2. The lookup table ends just below 2^12.
func TestXLogXOfPowersOfTwo(t *testing.T) {
	if got := count.XLogX(0); got != 0 {
		t.Errorf("0 ln 0 = %v", got)
	}
	for k := range 31 {
		x := int32(1) << k
		if got := count.XLogX(x); !near(got, float64(x)*float64(k)*math.Ln2) {
			t.Errorf("x ln x of 2^%d = %v", k, got)
		}
	}
}

func TestFitIsTheLogLikelihood(t *testing.T) {
	// Totals fall on both sides of the end of the lookup table, and the rows fill more than one block.
	cell := rapid.SampledFrom([]int32{0, 0, 1, 2, 7, 2047, 2048, 4095, 4096, 100_000})
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(1, 4).Draw(t, "width")
		height := rapid.SampledFrom([]int{0, 1, 5, 64, 65, 130}).Draw(t, "height")
		counts := rapid.SliceOfN(cell, width*height, width*height).Draw(t, "counts")

		const before = 10.0
		fits := slices.Repeat([]float64{before}, height)
		count.AddRowLogLikelihoods(fits, counts, width)
		wantSum := 0.0
		for i, fit := range fits {
			row := counts[i*width:][:width]
			want := rowLogLikelihood(row)
			if !near(fit, before+want) {
				t.Fatalf("%v adds %v, want %v", row, fit-before, want)
			}
			wantSum += want
		}
		if got := count.LogLikelihood(counts, width); !near(got, wantSum) {
			t.Fatalf("got %v, want %v", got, wantSum)
		}
	})
}

// rowLogLikelihood is Σ n ln(n / total).
func rowLogLikelihood(row []int32) float64 {
	total := 0.0
	for _, n := range row {
		total += float64(n)
	}
	sum := 0.0
	for _, n := range row {
		if n > 0 {
			sum += float64(n) * math.Log(float64(n)/total)
		}
	}
	return sum
}

func TestStratifyGroupsRowsByBothColumns(t *testing.T) {
	given := []int16{1, 0, 1, -1, 0, 1}
	outcome := []int16{1, 0, -1, 1, 0, 1}
	strata := count.Stratify(given, 2, outcome, 2)
	wantRows := []int32{3, 1, 4, 2, 0, 5}
	wantEnds := [][]int32{{1}, {3}, {4, 6}}
	if !slices.Equal(strata.Rows, wantRows) || !slices.EqualFunc(strata.CellEnds, wantEnds, slices.Equal) {
		t.Errorf("got %+v", strata)
	}
}

// drawCodes draws codes below levels. Missing is among them half the time, and always if there is no level.
func drawCodes(r *rand.Rand, rows, levels int) []int16 {
	lowest := -r.IntN(2)
	if levels == 0 {
		lowest = -1
	}
	codes := make([]int16, rows)
	for row := range codes {
		codes[row] = int16(lowest + r.IntN(levels-lowest))
	}
	return codes
}

func TestInterleavedColumnsHaveTheLikelihoodsOfTheirOwnTables(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := reference.Source(t)
		// The larger sizes pass the end of a block of rows, and of the lookup table.
		rows := []int{0, 1, 40, 40, 300, 300, 1100, 9000}[r.IntN(8)]
		levels := rapid.SampledFrom([]int{1, 2, 5, 11, count.MaxInterleavedLevels}).Draw(t, "levels")
		givenLevels := rapid.IntRange(0, 4).Draw(t, "levels given")
		outcomeLevels := rapid.IntRange(1, 3).Draw(t, "outcomes")
		given := drawCodes(r, rows, givenLevels)
		outcome := drawCodes(r, rows, outcomeLevels)
		columns := make([][]int16, rapid.IntRange(1, kernel.Lanes).Draw(t, "columns"))
		for lane := range columns {
			columns[lane] = drawCodes(r, rows, levels)
		}

		interleaved := count.Interleave(columns, levels)
		got := interleaved.LogLikelihoods(count.Stratify(given, givenLevels, outcome, outcomeLevels))
		for lane, column := range columns {
			// The table has a row for each pair of given and x.
			width := outcomeLevels + 1
			counts := make([]int32, (givenLevels+1)*(levels+1)*width)
			for row, x := range column {
				pair := int(given[row]+1)*(levels+1) + int(x+1)
				counts[pair*width+int(outcome[row]+1)]++
			}
			want := 0.0
			for row := range slices.Chunk(counts, width) {
				want += rowLogLikelihood(row)
			}
			if !near(got[lane], want) {
				t.Fatalf("lane %d: got %v, want %v", lane, got[lane], want)
			}
		}
	})
}
