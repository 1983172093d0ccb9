package table_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"importances/core/fault"
	"importances/core/internal/reference"
	"importances/core/table"
)

var (
	nan          = math.NaN()
	negativeZero = math.Copysign(0, -1)
)

// cell writes a value as text, and a missing one as "".
func cell(column table.Column, row int) string {
	switch {
	case !column.Has(row):
		return ""
	case column.Kind == table.Categorical:
		return column.Levels[column.Codes[row]]
	default:
		return strconv.FormatFloat(column.Numbers[row], 'g', -1, 64)
	}
}

func TestACategoricalColumnDescribesItself(t *testing.T) {
	column := table.Categories("pet", []string{"dog", "", "cat", "dog"})
	if !slices.Equal(column.Levels, []string{"dog", "cat"}) || !slices.Equal(column.Codes, []int32{0, -1, 1, 0}) {
		t.Fatalf("got %+v", column)
	}
	if got := column.Counts(); !slices.Equal(got, []int{2, 1}) {
		t.Errorf("Counts = %v", got)
	}
	if got := column.Present(); !slices.Equal(got, []int32{0, 2, 3}) {
		t.Errorf("Present = %v", got)
	}
	if got := column.Missing(); got != 1 {
		t.Errorf("Missing = %v", got)
	}
	numbers := column.CodesAt(make([]float64, 4), []int32{2, 1, 0})
	if slices.Compare(numbers, []float64{1, nan, 0}) != 0 {
		t.Errorf("CodesAt = %v", numbers)
	}
}

func TestSpellGivesEachNumberALabel(t *testing.T) {
	column := table.Spell("x", []float64{2.5, negativeZero, nan, 1e21, 0, 2.5, 1e-7, nan})
	wantLevels := []string{"2.5", "0", "1000000000000000000000", "0.0000001"}
	wantCodes := []int32{0, 1, -1, 2, 1, 0, 3, -1}
	if !slices.Equal(column.Levels, wantLevels) || !slices.Equal(column.Codes, wantCodes) {
		t.Errorf("got %+v", column)
	}
}

func TestSpeltLabelsReadBackAsTheirNumbers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		numbers := rapid.SliceOf(rapid.Float64()).Draw(t, "numbers")
		column := table.Spell("x", numbers)
		for row, want := range numbers {
			got, err := strconv.ParseFloat(cell(column, row), 64)
			if err != nil || got != want {
				t.Fatalf("%v is spelt %q", want, cell(column, row))
			}
		}
	})
}

func TestTakeKeepsValuesAndDropsUnusedLevels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const length = 20
		columns := reference.Features(t, length)
		rows := rapid.SliceOfN(rapid.Int32Range(0, length-1), 0, 2*length).Draw(t, "rows")
		for i, taken := range table.Take(columns, rows) {
			original := columns[i]
			if taken.Name != original.Name || taken.Kind != original.Kind || taken.Len() != len(rows) {
				t.Fatalf("got %+v from %+v", taken, original)
			}
			var wantLevels []string
			for position, row := range rows {
				want := cell(original, int(row))
				if cell(taken, position) != want {
					t.Fatalf("row %d is %q, want %q", row, cell(taken, position), want)
				}
				isNewLabel := want != "" && !slices.Contains(wantLevels, want)
				if original.Kind == table.Categorical && isNewLabel {
					wantLevels = append(wantLevels, want)
				}
			}
			if !slices.Equal(taken.Levels, wantLevels) {
				t.Fatalf("levels are %q, want %q", taken.Levels, wantLevels)
			}
		}
	})
}

func TestLocateFindsTheFirstOfEachName(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"", "a", "A", "b", "c"})
		names := rapid.SliceOfN(name, 0, 10).Draw(t, "names")
		wanted := rapid.SliceOfN(name, 0, 4).Draw(t, "wanted")
		var want []int
		for _, name := range wanted {
			want = append(want, slices.Index(names, name))
		}
		got, err := table.Locate(names, wanted...)
		if slices.Contains(want, -1) {
			if err == nil || fault.From(err).Code != "unknown-column" {
				t.Fatalf("got %v, %v; want an unknown column", got, err)
			}
		} else if err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}

func TestSameLengthNamesTheOddColumn(t *testing.T) {
	columns := []table.Column{table.Numbers("a", []float64{1, 2}), table.Categories("b", []string{"x"})}
	if err := table.SameLength(columns[:1], 2); err != nil {
		t.Error(err)
	}
	const want = `Column "b" has 1 value where 2 are expected. Give every column the same length.`
	if err := table.SameLength(columns, 2); err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}
