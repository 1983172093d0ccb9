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

	"importances/core/internal/order"
	"importances/core/internal/reference"
	"importances/core/table"
	"importances/core/task"
)

// trial is a table both as a Space and as its definition.
type trial struct {
	rapid.TB
	*Space
	literal reference.Axes
	points  []uint64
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
		Asked: reference.Permutation(r, t.rows)[:min(asked, t.rows)], Among: among, Points: t.points, K: k,
		Labellings: [][]int32{classes, make([]int32, t.rows)},
		Lists: []List{
			{Label: Own}, {Label: Own, Others: true}, {Label: 1}, {Label: 2}, {Label: 3}, {Label: 0, Others: true},
			{Labelling: 1, Label: Own},
		},
	}
}

// compare checks a search, both ordered and not, against sorting all rows by distance.
func (t trial) compare(q Query) {
	sorted := map[int32][]int32{}
	for _, row := range q.Asked {
		sorted[row] = t.literal.ByDistance(row, q.Among, t.euclidean)
	}
	for _, q.Ordered = range []bool{true, false} {
		var visited []int32
		err := t.Search(context.Background(), q, func(row int32, nearest [][]int32) {
			visited = append(visited, row)
			for i, list := range q.Lists {
				labels, label := q.Labellings[list.Labelling], list.Label
				if label == Own {
					label = labels[row]
				}
				got := slices.Clone(nearest[i])
				want := reference.First(q.K, sorted[row], func(other int32) bool { return (labels[other] == label) != list.Others })
				if !q.Ordered {
					slices.Sort(got)
					slices.Sort(want)
				}
				if !slices.Equal(got, want) {
					t.Fatalf("row %d, list %+v, K = %d, ordered %v:\n got %v\nwant %v", row, list, q.K, q.Ordered, got, want)
				}
			}
		})
		if err != nil || !slices.Equal(visited, q.Asked) {
			t.Fatalf("visited %v (error: %v), want %v", visited, err, q.Asked)
		}
	}
}

func (t trial) forms() (forms []form) {
	for _, b := range t.pack(order.Sequence(t.rows)).Blocks {
		forms = append(forms, b.Form)
	}
	return forms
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
		trial.compare(trial.query(reference.Source(t), 70, rapid.IntRange(1, 40).Draw(t, "k")))
	})
}

func TestSearchOfEveryFormEqualsBruteForce(t *testing.T) {
	type makers = []reference.Maker
	normal, category := reference.Normal, reference.Categories(4)
	outlier := func(r *rand.Rand, rows int) table.Column {
		column := normal(r, rows)
		column.Numbers[0] = 1e6
		return column
	}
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
		manhattan, euclidean []form
	}{
		"long":        {4200, 6, 9, makers{normal}, false, []form{quantised}, []form{products}},
		"narrow":      {2300, 2, 9, makers{normal}, false, []form{quantised}, []form{mixed}},
		"tied":        {2300, 5, 9, makers{reference.Tenths(4)}, false, []form{quantised}, []form{products}},
		"wide":        {150, 131, 35, makers{normal}, false, []form{quantised, quantised}, []form{products, products}},
		"very wide":   {70, 1030, 9, makers{normal}, false, slices.Repeat([]form{quantised}, 17), slices.Repeat([]form{products}, 9)},
		"heavy tails": {2300, 3, 9, makers{reference.HeavyTailed}, false, []form{quantised}, []form{products}},
		"outlier":     {2300, 5, 9, makers{outlier}, false, []form{mixed}, []form{products}},
		"categories":  {2300, 9, 9, makers{category, reference.Tenths(2)}, false, []form{labels}, []form{labels}},
		"duplicates":  {2300, 2, 9, makers{category}, false, []form{labels}, []form{labels}},
		"wide labels": {150, 131, 35, makers{category}, false, []form{labels, labels}, []form{labels, labels}},
		"wide gaps":   {70, 131, 35, makers{normal.WithGaps(), category.WithGaps()}, false, []form{mixed, mixed}, []form{mixed, mixed}},
		"weights":     {2300, 8, 9, makers{normal, category}, true, []form{quantised, mixed}, []form{products, mixed}},
		"many levels": {math.MaxUint16 + 2, 1, 1, makers{unique}, false, []form{mixed}, []form{mixed}},
		"every sort": {
			2300, 7, 9, makers{normal, category, reference.Tenths(5), category.WithGaps(), normal}, false,
			[]form{quantised, labels, mixed}, []form{products, labels, mixed},
		},
	} {
		for euclidean, forms := range map[bool][]form{false: c.manhattan, true: c.euclidean} {
			t.Run(fmt.Sprintf("%s, euclidean %v", name, euclidean), func(t *testing.T) {
				r, geometry := rand.New(rand.NewPCG(1, 2)), Geometry{Euclidean: euclidean}
				for c.weighted && len(geometry.Weights) < c.columns {
					geometry.Weights = append(geometry.Weights, r.Float64())
				}
				trial := newTrial(t, reference.Columns(r, c.rows, c.columns, c.makers...), geometry)
				if got := trial.forms(); !slices.Equal(got, forms) {
					t.Errorf("packed as %v, want %v", got, forms)
				}
				for _, k := range []int{1, 10, 1000} {
					trial.compare(trial.query(r, c.asked, k))
				}
			})
		}
	}
}

// Two clusters, each far tighter than float32 resolves, leave more rows in doubt than a shortlist holds.
func TestSearchThatOverflowsItsShortlistsEqualsBruteForce(t *testing.T) {
	const rows, k = 3000, 5
	r := rand.New(rand.NewPCG(3, 4))
	clusters := reference.Numbers(func(r *rand.Rand) float64 { return float64(r.IntN(2)) + 1e-9*r.Float64() })
	for _, euclidean := range []bool{false, true} {
		trial := newTrial(t, reference.Columns(r, rows, 1, clusters), Geometry{Euclidean: euclidean})
		f := &field{Packed: trial.pack(order.Sequence(rows)), Searched: rows, K: k, Labels: [][]int32{make([]int32, 2*rows)}}
		f.Lists = spans([]List{{Label: Own}}, f.Labels, rows)
		var lengths []int32
		err := coarseJob.Run(t.Context(), task.Batch[field, []int32, shortlists]{
			Shared: f, Count: 1,
			Input: func(int) []int32 { return []int32{0} },
			Merge: func(_ int, found shortlists) { lengths = found.Lengths },
		})
		if err != nil || !slices.Equal(lengths, []int32{-1}) {
			t.Fatalf("the shortlist did not overflow: lengths %v, error %v", lengths, err)
		}
		trial.compare(trial.query(r, 20, k))
	}
}
