package information

import (
	"maps"
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"importances/core/internal/count"
	"importances/core/internal/reference"
	"importances/core/table"
)

func TestMutualInformationAgreesWithScikitLearn(t *testing.T) {
	reference.Compare(t, "mi", 1e-12, reference.Each(func(f, y table.Column) (float64, error) {
		return MutualInformation(f.Codes, y.Codes), nil
	}))
}

// drawCodes draws two related columns with missing values, and with few levels or more than are counted densely.
func drawCodes(t *rapid.T) (f []int32, y []int16) {
	r, rows := reference.Source(t), rapid.IntRange(1, 300).Draw(t, "rows")
	levels := rapid.SampledFrom([]int32{1, 2, 7, 90})
	fLevels, yLevels, related := levels.Draw(t, "f levels"), levels.Draw(t, "y levels"), r.Float64()
	for range rows {
		feature, target := r.Int32N(fLevels+1), r.Int32N(yLevels+1)
		if r.Float64() < related {
			target = feature % (yLevels + 1)
		}
		f, y = append(f, feature-1), append(y, int16(target-1))
	}
	return f, y
}

func TestMutualInformationEqualsItsOtherForms(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, y := drawCodes(t)
		j := Tabulate(f, y)
		width := len(j.Targets)
		fs := make([]float64, len(j.Features))
		ys := make([]float64, width)
		joint := make([]float64, len(j.Features)*width)
		for i := range f {
			fs[f[i]+1]++
			ys[y[i]+1]++
			joint[int(f[i]+1)*width+int(y[i]+1)]++
		}
		product := make([]float64, len(joint))
		for i := range product {
			product[i] = fs[i/width] * ys[i%width]
		}
		must := func(v float64, err error) float64 {
			if err != nil {
				t.Fatal(err)
			}
			return v
		}
		same := func(name string, got, want float64) {
			if !(math.Abs(got-want) <= 1e-12) || got < 0 {
				t.Fatalf("%s: got %v, want %v", name, got, want)
			}
		}
		mean := 0.0
		for v, divergence := range j.Divergences() {
			mean += fs[v] / float64(len(f)) * divergence
			if fs[v] > 0 {
				same("a value's divergence", divergence, must(KLDivergence(joint[v*width:][:width], ys)))
			}
		}
		mi := MutualInformation(f, y)
		same("H(y)", j.TargetEntropy(), must(Entropy(ys)))
		same("H(f)", j.FeatureEntropy(), must(Entropy(fs)))
		same("H(f,y) - H(f)", ConditionalEntropy(y, f), must(Entropy(joint))-must(Entropy(fs)))
		same("H(y) - H(y|f)", mi, j.TargetEntropy()-j.ConditionalEntropy())
		same("KL(joint ‖ product)", mi, must(KLDivergence(joint, product)))
		same("mean divergence", mi, mean)
		same("I(y; f)", mi, MutualInformation(y, f))
	})
}

func TestSparseAndDenseCountsAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, y := drawCodes(t)
		const height, width = 91, 95
		counts := make([]int32, height*width)
		count.CrossTabulate(counts, f, y, width, width+1)
		dense := FromCounts(counts, width)
		sparse := new(Joint)
		sparse.reset(height, width)
		countSparse(sparse, f, y)
		if !reflect.DeepEqual(dense, sparse) {
			t.Fatalf("dense %v\nsparse %v", dense, sparse)
		}
		got, want := map[[2]int32]int32{}, map[[2]int32]int32{}
		for _, cell := range dense.Cells {
			got[[2]int32{cell.Feature - 1, cell.Target - 1}] = cell.Count
		}
		for i := range f {
			want[[2]int32{f[i], int32(y[i])}]++
		}
		if !maps.Equal(got, want) {
			t.Fatalf("got %v\nwant %v", got, want)
		}
	})
}

// A full table of these columns would have 10^10 cells.
func TestUniqueValuesTellTheLogarithmOfTheRows(t *testing.T) {
	codes := make([]int32, 100_000)
	for i := range codes {
		codes[i] = int32(i)
	}
	if got, want := MutualInformation(codes, codes), math.Log(100_000); !(math.Abs(got-want) <= 1e-9) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNoRowsHoldNoInformation(t *testing.T) {
	j := Tabulate([]int32{}, []int32{})
	if got := [...]float64{j.MutualInformation(), j.ConditionalEntropy(), j.TargetEntropy()}; got != [3]float64{} {
		t.Errorf("got %v", got)
	}
}
