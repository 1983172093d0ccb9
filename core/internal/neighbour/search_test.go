package neighbour

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"importances/core/internal/kernel"
	"importances/core/internal/order"
	"importances/core/internal/reference"
	"importances/core/table"
)

// trial is a table both as a Space and as its definition.
type trial struct {
	rapid.TB
	*Space
	literal reference.Axes
	hashes  []uint64
}

func newTrial(t rapid.TB, columns []table.Column, geometry Geometry) trial {
	rows := columns[0].Len()
	space, err := New(context.Background(), columns, rows, geometry)
	if err != nil {
		t.Fatal(err)
	}
	literal := reference.NewAxes(columns)
	for i, weight := range geometry.Weights {
		literal[i].Weight = weight
	}
	return trial{t, space, literal, table.RowHashes(columns, rows)}
}

// query asks about some random rows, with every sort of list. Some rows cannot be neighbours, label 2 is rare,
// and no row has label 3.
func (t trial) query(r *rand.Rand, asked, k int) Query {
	classes := make([]int32, t.rows)
	for i := range classes {
		classes[i] = r.Int32N(2)
	}
	classes[r.IntN(t.rows)] = 2
	among := reference.Permutation(r, t.rows)[t.rows/20:]
	if r.IntN(2) == 0 {
		slices.SortStableFunc(among, func(a, b int32) int { return int(classes[a] - classes[b]) })
	}
	return Query{
		Asked: reference.Permutation(r, t.rows)[:min(asked, t.rows)], Among: among, RowHashes: t.hashes, K: k,
		Labellings: [][]int32{classes, make([]int32, t.rows)},
		Lists: []List{
			{Label: Own}, {Label: Own, Others: true}, {Label: 1}, {Label: 2}, {Label: 3}, {Label: 0, Others: true},
			{Labelling: 1, Label: Own},
		},
	}
}

// compare checks a search, both ordered and not, against sorting all rows by distance. Where every row is
// asked about, each distance serves both its rows.
func (t trial) compare(q Query) {
	sorted := map[int32][]int32{}
	for _, row := range q.Asked {
		sorted[row] = t.literal.ByDistance(row, q.Among, t.euclidean)
	}
	p := newPlan(newLayout(&q, t.rows), &q, costPerNanosecond)
	if p.asked.From == 0 {
		// Small tables get many groups, and large ones get groups that span more than a panel.
		p.symmetric = true
		p.groupSize = kernel.Tile * (1 + t.rows/300 + t.rows/2000*40)
	}
	for _, q.Ordered = range []bool{true, false} {
		var visited []int32
		err := t.search(context.Background(), &q, p, func(row int32, nearest [][]int32) {
			visited = append(visited, row)
			for i, list := range q.Lists {
				labels := q.Labellings[list.Labelling]
				label := list.Label
				if label == Own {
					label = labels[row]
				}
				got := slices.Clone(nearest[i])
				inList := func(other int32) bool { return (labels[other] == label) != list.Others }
				want := reference.First(q.K, sorted[row], inList)
				if !q.Ordered {
					slices.Sort(got)
					slices.Sort(want)
				}
				if !slices.Equal(got, want) {
					t.Fatalf("row %d, list %+v, K = %d, ordered %v:\n got %v\nwant %v", row, list, q.K, q.Ordered, got, want)
				}
			}
		})
		slices.Sort(visited)
		if err != nil || !slices.Equal(visited, slices.Sorted(slices.Values(q.Asked))) {
			t.Fatalf("visited %v (error: %v), want %v", visited, err, q.Asked)
		}
	}
}

func (t trial) encodings() (encodings []encoding) {
	for _, b := range t.Quantise(order.Sequence(t.rows), Bits16).Blocks {
		encodings = append(encodings, b.Encoding)
	}
	return encodings
}

func TestSearchOfSmallTablesEqualsBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		columns := reference.Features(t, rapid.IntRange(2, 150).Draw(t, "rows"))
		geometry := Geometry{Euclidean: rapid.Bool().Draw(t, "euclidean")}
		if rapid.Bool().Draw(t, "weighted") {
			weight := rapid.SampledFrom([]float64{1, 0.5, 0.3, 1e-3, 0})
			geometry.Weights = rapid.SliceOfN(weight, len(columns), len(columns)).Draw(t, "weights")
		}
		trial := newTrial(t, columns, geometry)
		r := reference.Source(t)
		asked := rapid.SampledFrom([]int{70, 150}).Draw(t, "asked")
		trial.compare(trial.query(r, asked, rapid.IntRange(1, 40).Draw(t, "k")))
	})
}

func TestSearchOfEveryEncodingEqualsBruteForce(t *testing.T) {
	type makers = []reference.Maker
	normal, category := reference.Normal, reference.Categories(4)
	withOutlier := func(others reference.Maker, value float64) reference.Maker {
		return func(r *rand.Rand, rows int) table.Column {
			column := others(r, rows)
			column.Numbers[0] = value
			return column
		}
	}
	outlier := func(value float64) reference.Maker { return withOutlier(normal, value) }
	unique := func(_ *rand.Rand, rows int) table.Column {
		names := make([]string, rows)
		for i := range names {
			names[i] = strconv.Itoa(i)
		}
		return table.Categories("", names)
	}
	for name, c := range map[string]struct {
		rows, columns, asked int
		makers               makers
		weighted             bool
		// The blocks that the table is meant to exercise:
		manhattan, euclidean []encoding
	}{
		"long": {
			4200, 6, 9, makers{normal}, false,
			[]encoding{fixed16}, []encoding{centredFloats},
		},
		"narrow": {
			2300, 2, 9, makers{normal}, false,
			[]encoding{fixed16}, []encoding{cappedFloats},
		},
		"tied": {
			2300, 5, 9, makers{reference.Tenths(4)}, false,
			[]encoding{fixed16}, []encoding{centredFloats},
		},
		"wide": {
			150, 131, 150, makers{normal}, false,
			[]encoding{fixed16, fixed16}, []encoding{centredFloats, centredFloats},
		},
		"very wide": {
			70, 1030, 9, makers{normal}, false,
			slices.Repeat([]encoding{fixed16}, 17), slices.Repeat([]encoding{centredFloats}, 9),
		},
		"heavy tails": {
			2300, 3, 9, makers{reference.HeavyTailed}, false,
			[]encoding{fixed32}, []encoding{centredFloats},
		},
		"outlier": {
			2300, 5, 9, makers{outlier(1e6)}, false,
			[]encoding{fixed32}, []encoding{centredFloats},
		},
		"far outlier": {
			2300, 5, 9, makers{outlier(1e12)}, false,
			[]encoding{cappedFloats}, []encoding{centredFloats},
		},
		"outlier that would underflow squares": {
			2300, 5, 9, makers{outlier(1e30)}, false,
			[]encoding{cappedFloats}, []encoding{centredFloats},
		},
		"outlier that is clipped": {
			400, 5, 400, makers{outlier(1e99)}, false,
			[]encoding{cappedFloats}, []encoding{centredFloats},
		},
		"outliers both ways, with categories and missing values": {
			300, 8, 300, makers{outlier(1e60), outlier(-1e61), category, withOutlier(normal.WithMissing(), 1e60)}, false,
			[]encoding{cappedFloats}, []encoding{centredFloats, cappedFloats},
		},
		"categories": {
			2300, 9, 9, makers{category, reference.Tenths(2)}, false,
			[]encoding{byteCodes}, []encoding{byteCodes},
		},
		"duplicates": {
			2300, 2, 9, makers{category}, false,
			[]encoding{byteCodes}, []encoding{byteCodes},
		},
		"wide labels": {
			150, 259, 150, makers{category}, false,
			[]encoding{byteCodes, byteCodes}, []encoding{byteCodes, byteCodes},
		},
		"wide missing": {
			70, 131, 35, makers{normal.WithMissing(), category.WithMissing()}, false,
			[]encoding{cappedFloats, cappedFloats}, []encoding{cappedFloats, cappedFloats},
		},
		"weights": {
			2300, 8, 9, makers{normal, category}, true,
			[]encoding{fixed16, cappedFloats}, []encoding{centredFloats, cappedFloats},
		},
		"many levels": {
			300, 2, 300, makers{unique, category}, false,
			[]encoding{byteCodes, cappedFloats}, []encoding{byteCodes, cappedFloats},
		},
		"every sort": {
			2300, 7, 9, makers{normal, category, reference.Tenths(5), category.WithMissing(), normal}, false,
			[]encoding{fixed16, byteCodes, cappedFloats}, []encoding{centredFloats, byteCodes, cappedFloats},
		},
	} {
		for euclidean, encodings := range map[bool][]encoding{false: c.manhattan, true: c.euclidean} {
			t.Run(fmt.Sprintf("%s, euclidean %v", name, euclidean), func(t *testing.T) {
				r := rand.New(rand.NewPCG(1, 2))
				geometry := Geometry{Euclidean: euclidean}
				for c.weighted && len(geometry.Weights) < c.columns {
					geometry.Weights = append(geometry.Weights, r.Float64())
				}
				trial := newTrial(t, reference.Columns(r, c.rows, c.columns, c.makers...), geometry)
				got := trial.encodings()
				if !slices.Equal(got, encodings) {
					t.Errorf("encoded as %v, want %v", got, encodings)
				}
				for _, k := range []int{1, 10, 1000} {
					trial.compare(trial.query(r, c.asked, k))
				}
			})
		}
	}
}

// searchFirstTile runs the one task that seeks the first rows' k nearest among all.
func (t trial) searchFirstTile(k int) taskResult {
	all := order.Sequence(t.rows)
	q := Query{
		Asked: all, Among: all, RowHashes: t.hashes, K: k,
		Labellings: [][]int32{make([]int32, t.rows)}, Lists: []List{{Label: Own}},
	}
	input := t.newSearchInput(&q, newLayout(&q, t.rows))
	return new(coarseSearch).run(input, &searchTask{Asked: rowRange{0, kernel.Tile}, Among: rowRange{0, t.rows}})
}

// Two clusters, each far tighter than float32 resolves, leave more rows in doubt than a shortlist holds.
func TestSearchThatOverflowsItsShortlistsEqualsBruteForce(t *testing.T) {
	const rows, k = 5000, 5
	r := rand.New(rand.NewPCG(3, 4))
	clusters := reference.Numbers(func(r *rand.Rand) float64 { return float64(r.IntN(2)) + 1e-9*r.Float64() })
	for _, euclidean := range []bool{false, true} {
		trial := newTrial(t, reference.Columns(r, rows, 1, clusters), Geometry{Euclidean: euclidean})
		result := trial.searchFirstTile(k)
		if len(result.Overflows) == 0 {
			t.Fatal("no shortlist overflowed")
		}
		trial.compare(trial.query(r, 40, k))
	}
}

// The rows in doubt outgrow the owner's lists, and with the more rows a task's too.
func TestSymmetricSearchOfTightClustersEqualsBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	clusters := reference.Numbers(func(r *rand.Rand) float64 { return float64(min(r.IntN(20), 1)) + 1e-12*r.Float64() })
	for _, rows := range []int{500, 2000} {
		trial := newTrial(t, reference.Columns(r, rows, 1, clusters), Geometry{})
		q := trial.query(r, rows, 3)
		q.Lists = q.Lists[len(q.Lists)-1:]
		trial.compare(q)
	}
}

// Scaled to a range of 1e30, the other rows differ by 1e-30, whose square is 0 in float32. All would then be in doubt.
func TestAFarOutRowLeavesFewRowsInDoubt(t *testing.T) {
	const rows, k = 3000, 5
	for _, outlier := range []float64{1e30, -1e30, 1e99, -1e300} {
		for _, euclidean := range []bool{false, true} {
			columns := reference.Columns(rand.New(rand.NewPCG(7, 8)), rows, 6, reference.Normal)
			for _, column := range columns {
				column.Numbers[rows-1] = outlier
			}
			result := newTrial(t, columns, Geometry{Euclidean: euclidean}).searchFirstTile(k)
			if len(result.Overflows) > 0 || len(result.Kept) > 2*k*kernel.Tile {
				t.Errorf("%g: %d rows kept, and %d overflows", outlier, len(result.Kept), len(result.Overflows))
			}
		}
	}
}

// Clipped to the same ceiling, the far rows of one column would all seem to be in one place.
func TestSearchAmongClippedRowsEqualsBruteForce(t *testing.T) {
	const rows, farRows = 400, 20
	r := rand.New(rand.NewPCG(9, 10))
	columns := reference.Columns(r, rows, 4, reference.Normal)
	for row := range farRows {
		columns[row%len(columns)].Numbers[1+row] = math.Pow(10, 90+9*r.Float64())
	}
	for _, euclidean := range []bool{false, true} {
		trial := newTrial(t, columns, Geometry{Euclidean: euclidean})
		for _, k := range []int{2, rows - farRows/2} {
			trial.compare(trial.query(r, rows, k))
		}
	}
}
